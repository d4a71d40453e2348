/* Whether a value has the form that its key wants. */
#include "base/nearest.h"
#include "source/builder.h"
#include "source/spelling.h"

#include <float.h>
#include <math.h>

/* The least double that rounds to an infinite float. */
#define FORM_FLOAT_OVERFLOW 0x1.ffffffp127

static const char *const form_descriptions[] = {
    [DEEM_FORM_BOOL] = "true or false",
    [DEEM_FORM_NUMBER] = "a number",
    [DEEM_FORM_NONNEGATIVE] = "a number, 0 or more",
    [DEEM_FORM_POSITIVE] = "a number above 0",
    [DEEM_FORM_FRACTION] = "a number from 0 to 1",
    [DEEM_FORM_INTEGER] = "a whole number from -2147483648 to 2147483647",
    [DEEM_FORM_COUNT] = "a whole number from 1 to 4294967295",
    [DEEM_FORM_RANGE] = "two numbers, [low, high]",
    [DEEM_FORM_POINT] = "[x, y] or [x, y, slope_in, slope_out]",
    [DEEM_FORM_TEXT] = "text in quotes",
    [DEEM_FORM_NAME] = "a name in quotes",
    [DEEM_FORM_INPUT] = "the name of an input, such as \"agent.health\""};

static bool form_is_one_number(deem_key_form form) {
    return form >= DEEM_FORM_NUMBER && form <= DEEM_FORM_COUNT;
}

static deem_words describe_wanted(const deem_key_rule *rule) {
    deem_words words = {""};
    if (!rule->choices) {
        deem_words_add(&words, rule->wanted ? rule->wanted : form_descriptions[rule->form]);
        return words;
    }
    size_t count = 0;
    while (rule->choices[count]) {
        count++;
    }
    for (size_t i = 0; i < count; i++) {
        deem_words_list(&words, rule->choices[i], i, count, " or ");
    }
    return words;
}

deem_words deem_offer_label(const deem_offer *offer) {
    deem_words words = {""};
    if (offer->kind == DEEM_OFFER_STRING) {
        words = deem_words_quoted(offer->text);
    } else if (offer->kind == DEEM_OFFER_BOOL) {
        deem_words_add(&words, offer->flag ? "true" : "false");
    } else if (offer->kind == DEEM_OFFER_NUMBER) {
        deem_words_add(&words, deem_double_digits(offer->numbers[0]).text);
    } else if (offer->kind == DEEM_OFFER_UNFIT) {
        deem_words_add(&words, offer->text);
    } else if (offer->count == 0) {
        deem_words_add(&words, "an empty list");
    } else {
        deem_words_add(&words, "a list of ");
        deem_words_add(&words, deem_double_digits((double)offer->count).text);
        deem_words_add(&words, offer->count == 1 ? " number" : " numbers");
    }
    return words;
}

static bool looks_like_number(const char *text) {
    return strpbrk(text, "0123456789") && text[strspn(text, "0123456789+-.,eE ")] == '\0';
}

static bool refuse_offer(deem_source *source, const deem_key_rule *rule, const deem_offer *offer) {
    const char *mend = "";
    if (offer->kind == DEEM_OFFER_STRING) {
        if (form_is_one_number(rule->form) && looks_like_number(offer->text)) {
            mend = strchr(offer->text, ',')
                       ? "; a number in quotes is text, so remove them, and write a decimal point"
                       : "; a number in quotes is text, so remove the quotes";
        } else if (rule->form == DEEM_FORM_BOOL &&
                   (strcmp(offer->text, "true") == 0 || strcmp(offer->text, "false") == 0)) {
            mend = "; remove the quotes";
        }
    }
    DEEM_SOURCE_FAULT(source, "%s must be %s, not %s%s", deem_key_label(rule).text,
                      describe_wanted(rule).text, deem_offer_label(offer).text, mend);
    return false;
}

bool deem_source_check_finite(deem_source *source, const char *what, const deem_offer *offer) {
    for (size_t i = 0; i < offer->count; i++) {
        if (!(fabs(offer->numbers[i]) < FORM_FLOAT_OVERFLOW)) {
            DEEM_SOURCE_FAULT(source,
                              "%s has a value that is not finite as a float; keep it between "
                              "-3.4e38 and 3.4e38",
                              what);
            return false;
        }
    }
    return true;
}

bool deem_source_check_name(deem_source *source, const char *what, const char *name) {
    if (!name || !*name) {
        DEEM_SOURCE_FAULT(source, "%s is %s; give it at least one character", what,
                          name ? "empty" : "NULL");
        return false;
    }
    if (strlen(name) > DEEM_MAX_NAME_BYTES) {
        DEEM_SOURCE_FAULT(source, "%s is longer than %d bytes, which is the limit; shorten %s",
                          what, DEEM_MAX_NAME_BYTES, deem_words_quoted(name).text);
        return false;
    }
    return true;
}

static bool number_fits_form(deem_key_form form, double number) {
    switch (form) {
    case DEEM_FORM_NONNEGATIVE:
        return number >= 0;
    case DEEM_FORM_POSITIVE:
        return number >= (double)FLT_MIN;
    case DEEM_FORM_FRACTION:
        return number >= 0 && number <= 1;
    case DEEM_FORM_INTEGER:
        return number == floor(number) && number >= INT32_MIN && number <= INT32_MAX;
    case DEEM_FORM_COUNT:
        return number == floor(number) && number >= 1 && number <= UINT32_MAX;
    default:
        return true;
    }
}

static bool read_one_number(deem_source *source, const deem_key_rule *rule, const deem_offer *offer,
                            deem_setting *setting) {
    if (!deem_source_check_finite(source, deem_key_label(rule).text, offer)) {
        return false;
    }
    /* Adding 0 turns -0 into 0, so that equal models hash alike. */
    setting->as.number = offer->numbers[0] + 0.0;
    return number_fits_form(rule->form, setting->as.number) || refuse_offer(source, rule, offer);
}

static bool read_number_list(deem_source *source, const deem_key_rule *rule,
                             const deem_offer *offer, deem_setting *setting) {
    if (offer->count != 2 && (rule->form == DEEM_FORM_RANGE || offer->count != 4)) {
        return refuse_offer(source, rule, offer);
    }
    if (!deem_source_check_finite(source, deem_key_label(rule).text, offer)) {
        return false;
    }
    float numbers[4] = {0};
    for (size_t i = 0; i < offer->count; i++) {
        numbers[i] = deem_parameter_of(offer->numbers[i]);
    }
    memcpy(setting->as.numbers, numbers, sizeof numbers);
    setting->count = (uint32_t)offer->count;
    if (rule->form == DEEM_FORM_RANGE && numbers[0] == numbers[1]) {
        DEEM_SOURCE_FAULT(source, "\"range\" is empty, as both its ends are %s; make them differ",
                          deem_float_digits(numbers[0]).text);
        return false;
    }
    if (rule->form == DEEM_FORM_POINT &&
        (numbers[0] < 0 || numbers[0] > 1 || numbers[1] < 0 || numbers[1] > 1)) {
        DEEM_SOURCE_FAULT(source,
                          "the point [%s, %s] is out of range; keep x and y from 0 to 1, and scale "
                          "the input with the consideration's \"range\"",
                          deem_float_digits(numbers[0]).text, deem_float_digits(numbers[1]).text);
        return false;
    }
    return true;
}

static bool read_one_choice(deem_source *source, const deem_key_rule *rule, const deem_offer *offer,
                            deem_setting *setting) {
    for (unsigned i = 0; rule->choices[i]; i++) {
        if (strcmp(rule->choices[i], offer->text) == 0) {
            setting->as.choice = i;
            return true;
        }
    }
    deem_nearest nearest = {.wanted = offer->text};
    for (unsigned i = 0; rule->choices[i]; i++) {
        deem_nearest_offer(&nearest, rule->choices[i]);
    }
    if (!nearest.best) {
        return refuse_offer(source, rule, offer);
    }
    DEEM_SOURCE_FAULT(source, "unknown \"%s\" %s; did you mean \"%s\"?", rule->key,
                      deem_words_quoted(offer->text).text, nearest.best);
    return false;
}

static bool check_input_text(deem_source *source, const char *text) {
    deem_spelling spelling;
    if (!deem_spelling_read(text, &spelling)) {
        DEEM_SOURCE_FAULT(source, "unknown input %s; %s", deem_words_quoted(text).text,
                          deem_spelling_mend(text).text);
        return false;
    }
    return deem_source_check_name(
        source, spelling.name == text ? "the name of an input" : "the key after an input's dot",
        spelling.name);
}

static bool read_text_value(deem_source *source, const deem_key_rule *rule, const deem_offer *offer,
                            deem_setting *setting) {
    if (rule->form == DEEM_FORM_CHOICE) {
        return read_one_choice(source, rule, offer, setting);
    }
    if (rule->form == DEEM_FORM_TEXT) {
        return true;
    }
    bool sound = rule->form == DEEM_FORM_INPUT
                     ? check_input_text(source, offer->text)
                     : deem_source_check_name(source, deem_key_label(rule).text, offer->text);
    setting->as.text = sound ? deem_source_keep_text(source, offer->text) : NULL;
    return setting->as.text != NULL;
}

bool deem_source_read_value(deem_source *source, const deem_key_rule *rule, const deem_offer *offer,
                            deem_setting *setting) {
    deem_key_form form = rule->form;
    if (offer->kind == DEEM_OFFER_BOOL && form == DEEM_FORM_BOOL) {
        setting->as.flag = offer->flag;
        return true;
    }
    if (offer->kind == DEEM_OFFER_NUMBER && form_is_one_number(form)) {
        return read_one_number(source, rule, offer, setting);
    }
    if (offer->kind == DEEM_OFFER_NUMBERS && (form == DEEM_FORM_RANGE || form == DEEM_FORM_POINT)) {
        return read_number_list(source, rule, offer, setting);
    }
    if (offer->kind == DEEM_OFFER_NUMBERS && form == DEEM_FORM_LIST && offer->count == 0) {
        return true;
    }
    if (offer->kind == DEEM_OFFER_STRING && form >= DEEM_FORM_TEXT && form <= DEEM_FORM_CHOICE) {
        return read_text_value(source, rule, offer, setting);
    }
    return refuse_offer(source, rule, offer);
}
