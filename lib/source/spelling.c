#include "source/spelling.h"

#include "base/nearest.h"
#include <string.h>

bool deem_spelling_read(const char *text, deem_spelling *spelling) {
    const char *dot = strchr(text, '.');
    if (!dot) {
        *spelling = (deem_spelling){DEEM_INPUT_GAME, text};
    } else if (strncmp(text, "context.", strlen("context.")) == 0) {
        *spelling = (deem_spelling){DEEM_INPUT_CONTEXT, dot + 1};
    } else if (strncmp(text, "agent.", strlen("agent.")) == 0) {
        *spelling = (deem_spelling){DEEM_INPUT_AGENT, dot + 1};
    } else if (strcmp(text, "time.running") == 0) {
        *spelling = (deem_spelling){DEEM_INPUT_RUNNING, text};
    } else if (strcmp(text, "time.since_ended") == 0) {
        *spelling = (deem_spelling){DEEM_INPUT_SINCE_ENDED, text};
    } else {
        return false;
    }
    return true;
}

deem_words deem_spelling_mend(const char *text) {
    const char *dot = strchr(text, '.');
    deem_words board = {""};
    deem_words_add(&board, text);
    board.text[strcspn(board.text, ".")] = '\0';
    deem_nearest nearest_board = {.wanted = board.text};
    deem_nearest_offer(&nearest_board, "context");
    deem_nearest_offer(&nearest_board, "agent");
    if (dot && nearest_board.best) {
        deem_words mended = {""};
        deem_words_add(&mended, nearest_board.best);
        deem_words_add(&mended, dot);
        return deem_words_suggest(mended.text, "");
    }
    deem_nearest nearest = {.wanted = text};
    deem_nearest_offer(&nearest, "time.running");
    deem_nearest_offer(&nearest, "time.since_ended");
    return deem_words_suggest(nearest.best,
                              "write \"context.KEY\", \"agent.KEY\", \"time.running\", "
                              "\"time.since_ended\", or a registered name with no dot");
}
