/* Files that are compiled into the command, as terminated text. The build makes their definitions,
   with embed.sh. */
#ifndef TOOLS_SUPPORT_ASSETS_H
#define TOOLS_SUPPORT_ASSETS_H

/* From report/page/. */
extern const unsigned char page_html[];
extern const unsigned char page_style[];
extern const unsigned char page_script[];

/* The bundle of studio/page/, in a command that has the studio. */
extern const unsigned char studio_html[];
extern const unsigned char studio_style[];
extern const unsigned char studio_script[];

/* curves/stock.json. */
extern const unsigned char stock_curves_json[];

#endif
