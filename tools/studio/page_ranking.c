#include "studio/page_ranking.h"

#include "base/json_writer.h"
#include "report/judge.h"
#include "support/ranking_json.h"
#include "trace/ranking_lines.h"

void json_add_page_ranking(deem_text *json, const deem_explanation *judged,
                           const char *held_label) {
    deem_json_open(json, "layout", '{');
    deem_json_add_string(json, "name", judged->ranking.profile);
    deem_line_add_options(json, judged);
    deem_json_close(json, '}');
    judged_add_choice(json, judged, held_label);
    deem_line_add_candidates(json, &judged->ranking);
    json_add_held_and_flips(json, &judged->ranking);
}

void json_add_empty_page_ranking(deem_text *json, const char *profile) {
    deem_json_open(json, "layout", '{');
    deem_json_add_string(json, "name", profile);
    deem_json_add_raw(json, "options", "[]");
    deem_json_close(json, '}');
    deem_json_add_raw(json, "choice", "null");
    json_add_ranking(json, &(deem_ranking){0});
}
