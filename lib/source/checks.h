/* The builder's checks. Each reports what is wrong among the source's faults. */
#ifndef DEEM_SOURCE_CHECKS_H
#define DEEM_SOURCE_CHECKS_H

#include "source/source.h"

/* What messages call a key. */
deem_words deem_key_label(const deem_key_rule *key);

/* The value, with each number that lies a hair outside the key's bounds moved onto them, as a
   program's arithmetic may leave it. `numbers` is room for DEEM_MOST_LISTED_NUMBERS. */
deem_written deem_forgive_rounding(const deem_key_rule *key, deem_written value,
                                   deem_written_number *numbers);

/* The second says why a name is not sound, and returns false. `what` is what it calls the name. */
bool deem_name_is_sound(const char *name);
bool deem_refuse_name(deem_source *source, const char *what, const char *name);

/* Each returns whether the value is sound. */
bool deem_check_value(deem_source *source, const deem_key_rule *key, const deem_written *value);
bool deem_check_argument(deem_source *source, const char *name, const deem_written *value);

/* The number of a key's choice, or -1. */
int deem_choice_number(const deem_key_rule *key, const char *text);

/* Checks what only the whole of an element can show, as it ends. */
void deem_check_complete(deem_source *source, deem_draft *draft);

#endif
