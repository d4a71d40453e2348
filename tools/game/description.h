/* Reads the description of a loaded model (docs/describe.md) as the library writes it. It spells
   out every inherited option, so it can be far too large to hold. Each function returns false,
   after saying why, if the library fails. */
#ifndef TOOLS_GAME_DESCRIPTION_H
#define TOOLS_GAME_DESCRIPTION_H

#include "json/document.h"
#include <deem/model.h>
#include <stdio.h>

typedef enum description_part {
    DESCRIPTION_ENTRY,  /* an item of one of the top lists, such as a curve or a profile */
    DESCRIPTION_OPTION, /* an option of a profile */
    DESCRIPTION_NODE    /* an object inside a tree */
} description_part;

/* `list` is the top list in which the object lies, such as "trees". An option is whole. In any
 * other `object`, the objects within it are null. */
typedef void (*description_visitor)(void *user, const char *list, description_part part,
                                    const deem_json *object);

/* Visits the parts in the order in which they end. Of equal options, it visits only the first. */
bool description_visit(deem_reasoner *reasoner, description_visitor visit, void *user);

/* Writes the description as json_write() would. An option that equals an earlier one is written as
   a number: the index of that one among the options that are written in full. */
bool description_write(deem_reasoner *reasoner, FILE *file);

#endif
