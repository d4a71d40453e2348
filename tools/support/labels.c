#include "support/labels.h"

#include <string.h>

const deem_candidate *label_find_candidate(const deem_ranking *ranking, const char *label) {
    for (size_t i = 0; ranking && label && i < ranking->count; i++) {
        if (strcmp(ranking->candidates[i]->label, label) == 0) {
            return ranking->candidates[i];
        }
    }
    return NULL;
}

void label_add_option(deem_text *text, const deem_ranking *ranking, const char *label) {
    const deem_candidate *candidate = label_find_candidate(ranking, label);
    if (candidate) {
        deem_text_add(text, candidate->option);
    } else {
        deem_text_add_bytes(text, label, strcspn(label, "("));
    }
}
