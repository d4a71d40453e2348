/* Setting the keys of the open element. */
#include "base/nearest.h"
#include "source/builder.h"

deem_words deem_key_label(const deem_key_rule *rule) {
    if (!rule->label) {
        return deem_words_quoted(rule->key);
    }
    deem_words words = {""};
    deem_words_add(&words, rule->label);
    return words;
}

static void excuse_rule(deem_draft *draft, const deem_key_rule *rule) {
    draft->excused |= deem_field_bit(rule->field);
    draft->broken |= rule->form == DEEM_FORM_ELEMENT;
}

void deem_source_excuse(deem_source *source, const char *key) {
    if (!source || !source->open || source->skipped > 0) {
        return;
    }
    const deem_key_rule *rule = key ? deem_key_find(source->open->element, key) : NULL;
    if (rule) {
        excuse_rule(source->open, rule);
    } else {
        source->open->broken = true;
    }
}

static deem_words list_known_keys(const deem_key_rule *rules) {
    size_t count = 0;
    while (rules[count].key) {
        count++;
    }
    deem_words words = {"it takes "};
    for (size_t i = 0; i < count; i++) {
        deem_words_list(&words, rules[i].key, i, count, " and ");
    }
    return words;
}

static void report_unknown_key(deem_source *source, const char *key) {
    deem_draft *draft = source->open;
    const deem_key_rule *rules = deem_keys_of(draft->element);
    deem_nearest nearest = {.wanted = key};
    for (const deem_key_rule *rule = rules; rule->key; rule++) {
        deem_nearest_offer(&nearest, rule->key);
    }
    DEEM_SOURCE_FAULT(source, "unknown key %s in %s; %s", deem_words_quoted(key).text,
                      deem_element_phrase(draft->element),
                      deem_words_suggest(nearest.best, list_known_keys(rules).text).text);
    if (nearest.best) {
        excuse_rule(draft, deem_key_find(draft->element, nearest.best));
    }
}

void deem_source_apply(deem_source *source, const deem_key_rule *rule, const deem_offer *offer) {
    deem_draft *draft = source->open;
    if (deem_draft_gives(draft, rule->field)) {
        DEEM_SOURCE_FAULT(source, "%s is given twice; remove one", deem_key_label(rule).text);
        excuse_rule(draft, rule);
        return;
    }
    draft->given |= deem_field_bit(rule->field);
    deem_setting setting = {.next = draft->settings, .place = source->place, .field = rule->field};
    if (!deem_source_read_value(source, rule, offer, &setting)) {
        excuse_rule(draft, rule);
        return;
    }
    deem_setting *kept = deem_source_take(source, sizeof *kept);
    if (kept) {
        *kept = setting;
        draft->settings = kept;
    }
}

static void offer_to_key(deem_source *source, const char *key, const deem_offer *offer) {
    if (!deem_source_accept_call(source) || source->skipped > 0) {
        return;
    }
    if (!key) {
        DEEM_SOURCE_FAULT(source, "a key is NULL; pass its name, as a model file spells it");
        deem_source_excuse(source, NULL);
    } else if (!source->open) {
        DEEM_SOURCE_FAULT(source, "%s is set outside any element; call deem_source_begin() first",
                          deem_words_quoted(key).text);
    } else if (source->open->element == DEEM_ELEMENT_ARGS) {
        deem_source_add_argument(source, key, offer);
    } else {
        const deem_key_rule *rule = deem_key_find(source->open->element, key);
        if (rule) {
            deem_source_apply(source, rule, offer);
        } else {
            report_unknown_key(source, key);
        }
    }
}

void deem_source_set_unfit(deem_source *source, const char *key, const char *what) {
    offer_to_key(source, key, &(deem_offer){.kind = DEEM_OFFER_UNFIT, .text = what});
}

void deem_source_set_bool(deem_source *source, const char *key, bool value) {
    offer_to_key(source, key, &(deem_offer){.kind = DEEM_OFFER_BOOL, .flag = value});
}

void deem_source_set_number(deem_source *source, const char *key, double value) {
    offer_to_key(source, key,
                 &(deem_offer){.kind = DEEM_OFFER_NUMBER, .numbers = &value, .count = 1});
}

void deem_source_set_numbers(deem_source *source, const char *key, const double *values,
                             size_t count) {
    if (!values && count > 0) {
        deem_source_set_unfit(source, key, "NULL");
        return;
    }
    offer_to_key(source, key,
                 &(deem_offer){.kind = DEEM_OFFER_NUMBERS, .numbers = values, .count = count});
}

void deem_source_set_string(deem_source *source, const char *key, const char *value) {
    if (!value) {
        deem_source_set_unfit(source, key, "NULL");
        return;
    }
    offer_to_key(source, key, &(deem_offer){.kind = DEEM_OFFER_STRING, .text = value});
}
