/* The words of a formula: numbers, texts in quotes, names and symbols. */
#ifndef DEEM_FORMULA_TOKENS_H
#define DEEM_FORMULA_TOKENS_H

#include "base/arena.h"

typedef enum deem_token_kind {
    DEEM_TOKEN_END,
    DEEM_TOKEN_NUMBER,
    DEEM_TOKEN_TEXT,
    DEEM_TOKEN_NAME, /* the words and, or, not, true and false too */
    DEEM_TOKEN_SYMBOL
} deem_token_kind;

typedef struct deem_token {
    deem_token_kind kind;
    const char *start;
    uint32_t length;
    const char *fault; /* the cause and the mend, if it is a bad number or text; else NULL */
} deem_token;

/* The first token at or after `from`, in a terminated text. */
deem_token deem_token_at(const char *from);

bool deem_token_is(const deem_token *token, const char *word);

/* The cause and the mend if the token is another language's way to say something; else NULL. */
const char *deem_token_foreign_mend(const deem_token *token);

/* Here and below, NULL or false means that memory is short. A name, or a text with its quotes
   undone. */
const char *deem_token_text(const deem_token *token, deem_arena *arena);

typedef struct deem_token_number {
    double value;  /* the nearest, which may be infinite */
    bool is_whole; /* and under 2^64 */
    uint64_t whole;
} deem_token_number;

bool deem_token_read_number(const deem_token *token, deem_arena *arena, deem_token_number *number);

#endif
