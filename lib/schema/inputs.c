/* The names of the inputs that deem supplies. A name with no dot is one that the game registers. */
#include "base/nearest.h"
#include "schema/schema.h"

const deem_built_in_input *deem_built_in_inputs(void) {
    static const deem_built_in_input inputs[] = {
        {"context", DEEM_INPUT_CONTEXT, true},
        {"agent", DEEM_INPUT_AGENT, true},
        {"time.running", DEEM_INPUT_RUNNING, false},
        {"time.since_ended", DEEM_INPUT_SINCE_ENDED, false},
        {"time.alive", DEEM_INPUT_ALIVE, false},
        {"candidate.current", DEEM_INPUT_CURRENT, false},
        {0}};
    return inputs;
}

bool deem_input_name_parse(const char *text, deem_input_kind *kind, const char **key) {
    for (const deem_built_in_input *input = deem_built_in_inputs(); input->name; input++) {
        size_t length = strlen(input->name);
        if (!strncmp(text, input->name, length) && text[length] == (input->takes_key ? '.' : 0)) {
            *kind = input->kind;
            *key = input->takes_key ? text + length + 1 : text;
            return true;
        }
    }
    *kind = DEEM_INPUT_GAME;
    *key = text;
    return !strchr(text, '.');
}

deem_words deem_input_name_mend(const char *text) {
    deem_words prefix = deem_words_of("%.*s", (int)strcspn(text, "."), text);
    deem_nearest nearest_prefix = {.wanted = prefix.text};
    deem_nearest nearest = {.wanted = text};
    deem_words all = {"write "};
    for (const deem_built_in_input *input = deem_built_in_inputs(); input->name; input++) {
        deem_nearest_consider(input->takes_key ? &nearest_prefix : &nearest, input->name);
        all = deem_words_of("%s\"%s%s\", ", all.text, input->name, input->takes_key ? ".KEY" : "");
    }
    if (nearest_prefix.best) {
        deem_words mended = deem_words_of("%s%s", nearest_prefix.best, text + strcspn(text, "."));
        return deem_words_suggest(mended.text, "");
    }
    all = deem_words_of("%sor a registered name with no dot", all.text);
    return deem_words_suggest(nearest.best, all.text);
}
