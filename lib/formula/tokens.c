#include "formula/tokens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Past this, any number that fits in a formula is 0 or infinite. */
    GREATEST_EXPONENT = 100000,
    EXPONENT_TEXT_SIZE = 24
};

/* What other languages and word processors write. A symbol comes before those that begin it. */
static const struct {
    const char *written;
    const char *mend;
} foreign_tokens[] = {
    {"===", "=== is no operator; write =="},
    {"!==", "!== is no operator; write !="},
    {"=>", "=> is no operator; write >="},
    {"=<", "=< is no operator; write <="},
    {"<>", "<> is no operator; write !="},
    {"&&", "&& is no operator; write and"},
    {"||", "|| is no operator; write or"},
    {"**", "** is no operator; multiply, as in x * x, or use a curve"},
    {"=", "a single = does not compare; write =="},
    {"&", "& is no operator; write and"},
    {"|", "| is no operator; write or"},
    {"!", "! is no operator; write not"},
    {"^", "^ is no operator; multiply, as in x * x, or use a curve"},
    {"%", "% is no operator; write mod(a, b), or 0.5 for 50%"},
    {"?", "? is no operator; write if(test, a, b)"},
    {";", "a semicolon does not part arguments; write a comma"},
    {"\"", "double quotes do not make a text here; write 'text'"},
    {"AND", "AND is no operator; write and"},
    {"OR", "OR is no operator; write or"},
    {"\xc3\x97", "\xc3\x97 is no operator; write *"},
    {"\xc3\xb7", "\xc3\xb7 is no operator; write /"},
    {"\xe2\x88\x92", "\xe2\x88\x92 is no operator; write -"},
    {"\xe2\x89\xa0", "\xe2\x89\xa0 is no operator; write !="},
    {"\xe2\x89\xa4", "\xe2\x89\xa4 is no operator; write <="},
    {"\xe2\x89\xa5", "\xe2\x89\xa5 is no operator; write >="},
};

enum {
    FOREIGN_TOKEN_COUNT = sizeof foreign_tokens / sizeof *foreign_tokens
};

static const char *skip_token_digits(const char *at) {
    return at + strspn(at, "0123456789");
}

static bool is_name_byte(char byte) {
    return (unsigned char)byte >= 0x80 || byte == '_' || byte == '.' ||
           (byte >= '0' && byte <= '9') || (byte >= 'a' && byte <= 'z') ||
           (byte >= 'A' && byte <= 'Z');
}

static const char *after_number_token(const char *start, const char **fault) {
    const char *end = skip_token_digits(start);
    if (end == start) {
        *fault = "a number needs a digit before its point; write 0.5, not .5";
    } else if (*start == '0' && end > start + 1) {
        *fault = "a number cannot begin with a spare 0; remove it";
    }
    if (*end == '.') {
        end = skip_token_digits(end + 1);
        if (end[-1] == '.') {
            *fault = "a number needs a digit after its point; write 1 or 1.0, not 1.";
        }
    }
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        end = skip_token_digits(exponent);
        if (end == exponent) {
            *fault = "a number needs digits after its e; write, say, 1e3";
        }
    }
    return end;
}

static const char *after_text_token(const char *start, const char **fault) {
    const char *end = start;
    do {
        end = strchr(end + 1, '\'');
        if (!end) {
            *fault = "this text never ends; add the closing quote, and double any that is inside";
            return start + strlen(start);
        }
    } while (*++end == '\'');
    return end;
}

static const char *after_symbol_token(const char *start) {
    size_t length = strchr("<>=!", *start) && start[1] == '=' ? 2 : 1;
    for (size_t i = 0; i < FOREIGN_TOKEN_COUNT; i++) {
        size_t foreign = strlen(foreign_tokens[i].written);
        if (foreign > length && strncmp(start, foreign_tokens[i].written, foreign) == 0) {
            length = foreign;
        }
    }
    return start + length;
}

deem_token deem_token_at(const char *from) {
    deem_token token = {DEEM_TOKEN_END, from + strspn(from, " \t\r\n"), 0, NULL};
    const char *end = token.start;
    const char *digits = end + (*end == '.');
    if (skip_token_digits(digits) != digits) {
        token.kind = DEEM_TOKEN_NUMBER;
        end = after_number_token(end, &token.fault);
    } else if (is_name_byte(*end)) {
        token.kind = DEEM_TOKEN_NAME;
        while (is_name_byte(*end)) {
            end++;
        }
    } else if (*end == '\'') {
        token.kind = DEEM_TOKEN_TEXT;
        end = after_text_token(end, &token.fault);
    } else if (*end != '\0') {
        token.kind = DEEM_TOKEN_SYMBOL;
        end = after_symbol_token(end);
    }
    token.length = (uint32_t)(end - token.start);
    return token;
}

bool deem_token_is(const deem_token *token, const char *word) {
    return *token->start == *word && strncmp(token->start, word, token->length) == 0 &&
           word[token->length] == '\0';
}

const char *deem_token_foreign_mend(const deem_token *token) {
    for (size_t i = 0; i < FOREIGN_TOKEN_COUNT; i++) {
        if (deem_token_is(token, foreign_tokens[i].written)) {
            return foreign_tokens[i].mend;
        }
    }
    return NULL;
}

const char *deem_token_text(const deem_token *token, deem_arena *arena) {
    char *text = deem_arena_zeroed(arena, token->length + 1, 1);
    size_t quotes = token->kind == DEEM_TOKEN_TEXT;
    for (size_t from = quotes, to = 0; text && from < token->length - quotes; from++) {
        text[to++] = token->start[from];
        from += token->start[from] == '\'';
    }
    return text;
}

/* Whether digits * 10^exponent is a whole number under 2^64. The digits do not end in 0. */
static bool read_whole_number(const char *digits, size_t count, long exponent, uint64_t *whole) {
    bool fits = exponent >= 0 || count == 0;
    *whole = 0;
    for (size_t i = 0; fits && count > 0 && i < count + (size_t)exponent; i++) {
        unsigned digit = i < count ? (unsigned)(digits[i] - '0') : 0;
        fits = *whole <= (UINT64_MAX - digit) / 10;
        *whole = *whole * 10 + digit;
    }
    return fits;
}

/* strtod() reads a decimal point as the host's locale has it, so it is given none. */
bool deem_token_read_number(const deem_token *token, deem_arena *arena, deem_token_number *number) {
    char *digits = deem_arena_take(arena, token->length + EXPONENT_TEXT_SIZE);
    if (!digits) {
        return false;
    }
    const char *at = token->start;
    const char *end = at + token->length;
    const char *point = skip_token_digits(at);
    size_t count = 0;
    long exponent = 0;
    for (; at < end && *at != 'e' && *at != 'E'; at++) {
        digits[count] = *at;
        count += at != point;
        exponent -= at > point;
    }
    long written = at < end ? strtol(at + 1, NULL, 10) : 0;
    exponent += written > GREATEST_EXPONENT    ? GREATEST_EXPONENT
                : written < -GREATEST_EXPONENT ? -GREATEST_EXPONENT
                                               : written;
    for (; count > 0 && digits[count - 1] == '0'; count--) {
        exponent++;
    }
    (void)snprintf(digits + count, EXPONENT_TEXT_SIZE, "e%ld", exponent);
    number->value = count > 0 ? strtod(digits, NULL) : 0;
    number->is_whole = read_whole_number(digits, count, exponent, &number->whole);
    return true;
}
