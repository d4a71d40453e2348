#include "fit/numbers.h"

#include "formula/tokens.h"
#include "link/link.h"
#include "reasoner/reasoner.h"
#include "source/origin.h"
#include "support/allocation.h"
#include <math.h>
#include <stdlib.h>

#define LARGEST_VALUE 1e30
#define LEAST_FACTOR 1e-6
#define LARGE_FACTOR 4.0  /* what a large move multiplies a factor by */
#define NEAREST_SHARE 0.9 /* of the way to a number that must not be passed */

static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *starred = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            starred = name;
        } else if (*pattern == '?' || *pattern == *name) {
            size_t length = *pattern++ == '?' ? deem_utf8_length(name, strlen(name)) : 1;
            name += length > 0 ? length : 1;
        } else if (after_star) {
            pattern = after_star;
            name = ++starred;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

const char *draft_name(const deem_draft *draft) {
    const char *name = draft->parent ? deem_draft_text(draft, "name") : draft->subject;
    return name || draft->element != DEEM_ELEMENT_OPTION ? name
                                                         : deem_draft_text(draft, "blueprint");
}

static bool is_written_in(const deem_draft *draft, const char *pattern) {
    while (draft && !(draft_name(draft) && matches(pattern, draft_name(draft)))) {
        draft = draft->parent;
    }
    return draft != NULL;
}

static bool is_chosen(const deem_draft *draft, const deem_array *only) {
    bool chosen = only->count == 0;
    for (size_t i = 0; i < only->count; i++) {
        chosen |= is_written_in(draft, array_pointer_at(only, i));
    }
    return chosen;
}

static movable_number *add_number(movable_numbers *self, const deem_draft *draft,
                                  deem_setting *setting, double value) {
    movable_number *number = array_push(&self->list, sizeof *number);
    *number = (movable_number){.draft = draft,
                               .setting = setting,
                               .original = value,
                               .least = -LARGEST_VALUE,
                               .most = LARGEST_VALUE,
                               .scale = value != 0 ? fabs(value) : 1,
                               .tried = new_text()};
    return number;
}

static void add_literals(movable_numbers *self, const deem_source *source, const deem_draft *draft,
                         deem_setting *setting) {
    const char *text = setting->value.text;
    const deem_string_origin *origin = deem_source_find_origin(source, text);
    for (deem_token token = deem_token_at(text + 1); origin && token.kind != DEEM_TOKEN_END;
         token = deem_token_at(token.start + token.length)) {
        deem_token_number read;
        if (token.kind == DEEM_TOKEN_NUMBER && !token.fault &&
            deem_token_read_number(&token, &self->arena, &read)) {
            movable_number *number = add_number(self, draft, setting, read.value);
            number->formula = text;
            number->in_formula = (deem_span){(uint32_t)(token.start - text), token.length};
            number->span = deem_origin_span(origin, number->in_formula.offset, token.length);
            number->least = 0;
        }
    }
}

static const deem_written_number *first_number_of(const deem_draft *draft, const char *key) {
    const deem_setting *setting = draft ? deem_draft_setting(draft, key) : NULL;
    return setting ? setting->value.numbers : NULL;
}

static void limit_point(movable_number *number, size_t index) {
    const deem_draft *point = number->draft;
    number->scale = index < 2 ? 0.5 : fmax(number->scale, 1);
    if (index < 2) {
        number->least = 0;
        number->most = 1;
    }
    for (const deem_draft *each = point->parent->first; index == 0 && each != point;
         each = each->next) {
        number->floor = first_number_of(each, "at");
    }
    number->ceiling = index == 0 ? first_number_of(point->next, "at") : NULL;
}

static void limit_parameter(movable_number *number) {
    const char *key = number->setting->name;
    bool is_exponent = strcmp(key, "exponent") == 0;
    const deem_type_rule *rule =
        deem_exponent_rule_of((deem_curve_type)deem_draft_number(number->draft, "type", 0));
    number->scale = is_exponent || strcmp(key, "slope") == 0 ? fmax(number->scale, 0.5) : 0.5;
    number->is_factor = is_exponent && number->original > 0;
    if (is_exponent && rule) {
        number->least = rule->least;
        number->most = fmin(rule->most, LARGEST_VALUE);
    }
}

/* A range keeps its direction, a gate stays open to some value, and points keep their order. */
static void limit_number(movable_number *number, size_t index) {
    const char *key = number->setting->name;
    if (number->draft->element == DEEM_ELEMENT_POINT) {
        limit_point(number, index);
    } else if (number->draft->element == DEEM_ELEMENT_CURVE) {
        limit_parameter(number);
    } else if (strcmp(key, "range") == 0) {
        const deem_written_number *other = &number->setting->value.numbers[1 - index];
        *(other->value < number->original ? &number->floor : &number->ceiling) = other;
        number->scale = fabs(other->value - number->original);
    } else if (strcmp(key, "at_least") == 0) {
        number->ceiling = first_number_of(number->draft, "at_most");
    } else if (strcmp(key, "at_most") == 0) {
        number->floor = first_number_of(number->draft, "at_least");
    } else {
        number->least = 0;
        number->is_factor = strcmp(key, "weight") == 0 && number->original > 0;
        number->scale = number->is_factor ? number->scale : fmax(number->scale, 0.5);
    }
    if (number->is_factor) {
        number->least = fmin(LEAST_FACTOR, number->original);
    }
}

static bool is_among(const char *key, const char *const *keys) {
    while (*keys && strcmp(*keys, key) != 0) {
        keys++;
    }
    return *keys != NULL;
}

static void add_setting(movable_numbers *self, const deem_source *source, const deem_draft *draft,
                        deem_setting *setting) {
    static const char *const with_formulas[] = {"input", "weight", "rank", NULL};
    static const char *const with_numbers[] = {"weight",  "range",       "at", "at_least",
                                               "at_most", "persistence", NULL};
    const deem_written *value = &setting->value;
    if (deem_written_is_formula(value) && is_among(setting->name, with_formulas)) {
        add_literals(self, source, draft, setting);
    }
    bool may_move =
        (value->notation == DEEM_WRITTEN_NUMBER || value->notation == DEEM_WRITTEN_LIST) &&
        (draft->element == DEEM_ELEMENT_CURVE || is_among(setting->name, with_numbers));
    for (size_t i = 0; may_move && i < value->count; i++) {
        movable_number *number = add_number(self, draft, setting, value->numbers[i].value);
        /* The source is the reasoner's own, and only a link reads it. */
        number->written = (deem_written_number *)&value->numbers[i];
        number->span = value->numbers[i].span;
        limit_number(number, i);
    }
}

static void add_definition(movable_numbers *self, const deem_source *source, const deem_draft *root,
                           const deem_array *only) {
    for (const deem_draft *draft = root; draft; draft = deem_draft_after(draft, root)) {
        for (deem_setting *setting = is_chosen(draft, only) ? draft->settings : NULL; setting;
             setting = setting->next) {
            if (setting->key) {
                add_setting(self, source, draft, setting);
            }
        }
    }
}

static void drop_behavior(deem_draft *option) {
    const deem_key_rule *keys = deem_element_rule_of(DEEM_ELEMENT_OPTION)->keys;
    option->given &= ~(UINT32_C(1) << (deem_key_find(DEEM_ELEMENT_OPTION, "behavior") - keys));
    for (deem_setting **link = &option->settings; *link; link = &(*link)->next) {
        if (strcmp((*link)->name, "behavior") == 0) {
            *link = (*link)->next;
            break;
        }
    }
    for (deem_draft **link = &option->first; *link; link = &(*link)->next) {
        if (deem_element_is_node((*link)->element)) {
            *link = (*link)->next;
            break;
        }
    }
}

/* Trees play no part in a score, and would take most of the time of each link. */
static void drop_trees(deem_source_file *file) {
    for (deem_draft **link = &file->first; *link;) {
        for (deem_draft *child = (*link)->first; child; child = child->next) {
            if (child->element == DEEM_ELEMENT_OPTION) {
                drop_behavior(child);
            }
        }
        if ((*link)->element == DEEM_ELEMENT_TREE) {
            *link = (*link)->next;
        } else {
            link = &(*link)->next;
        }
    }
}

const char *numbers_find(movable_numbers *self, deem_reasoner *reasoner, const deem_array *only) {
    *self = (movable_numbers){.reasoner = reasoner, .arena = new_arena()};
    deem_faults_init(&self->faults, &command_allocator);
    deem_source *source = array_pointer_at(&reasoner->sources, 0);
    for (deem_source_file *file = &source->first_file; file; file = file->next) {
        drop_trees(file);
        for (const deem_draft *root = file->first; root; root = root->next) {
            add_definition(self, source, root, only);
        }
    }
    self->values = numbers_copy_edit(self, NULL);
    for (size_t i = 0; i < only->count; i++) {
        bool names_one = false;
        for (size_t j = 0; j < self->list.count && !names_one; j++) {
            names_one = is_written_in(numbers_at(self, j)->draft, array_pointer_at(only, i));
        }
        if (!names_one) {
            return array_pointer_at(only, i);
        }
    }
    return NULL;
}

void numbers_free(movable_numbers *self) {
    for (size_t i = 0; i < self->list.count; i++) {
        deem_text_free(&numbers_at(self, i)->tried);
    }
    deem_array_free(&self->list, &command_allocator, sizeof(movable_number));
    deem_faults_free(&self->faults);
    deem_arena_free(&self->arena);
}

size_t numbers_end_of_setting(const movable_numbers *self, size_t index) {
    size_t end = index;
    while (end < self->list.count &&
           numbers_at(self, end)->setting == numbers_at(self, index)->setting) {
        end++;
    }
    return end;
}

double *numbers_copy_edit(movable_numbers *self, const double *edit) {
    double *copy = deem_arena_zeroed(&self->arena, self->list.count, sizeof *copy);
    for (size_t i = 0; i < self->list.count; i++) {
        copy[i] = edit ? edit[i] : numbers_at(self, i)->original;
    }
    return copy;
}

deem_digits number_digits(double value) {
    return deem_number_text(value, DBL_DIG);
}

void numbers_add_formula(const movable_numbers *self, size_t first, const double *edit,
                         deem_text *text) {
    const char *formula = numbers_at(self, first)->formula;
    size_t done = 0;
    for (size_t i = first, end = numbers_end_of_setting(self, first); i < end; i++) {
        const movable_number *number = numbers_at(self, i);
        if (edit[i] != number->original) {
            deem_text_add_bytes(text, formula + done, number->in_formula.offset - done);
            deem_text_add(text, number_digits(edit[i]).text);
            done = (size_t)number->in_formula.offset + number->in_formula.length;
        }
    }
    deem_text_add(text, formula + done);
}

void numbers_set(movable_numbers *self, size_t index, double value) {
    movable_number *number = numbers_at(self, index);
    if (self->values[index] == value) {
        return;
    }
    self->values[index] = value;
    if (number->written) {
        number->written->value = value;
        return;
    }
    while (index > 0 && numbers_at(self, index - 1)->setting == number->setting) {
        index--;
    }
    deem_text *tried = &numbers_at(self, index)->tried;
    deem_text_clear(tried);
    numbers_add_formula(self, index, self->values, tried);
    number->setting->value.text = deem_text_string(tried);
}

void numbers_set_all(movable_numbers *self, const double *edit) {
    for (size_t i = 0; i < self->list.count; i++) {
        numbers_set(self, i, edit[i]);
    }
}

/* A link does not look at the order of numbers, since a load has checked that before it. */
static bool are_in_order(const movable_numbers *self) {
    for (size_t i = 0; i < self->list.count; i++) {
        const movable_number *number = numbers_at(self, i);
        float value = (float)self->values[i];
        if (self->values[i] != number->original &&
            ((number->floor && value <= (float)number->floor->value) ||
             (number->ceiling && value >= (float)number->ceiling->value))) {
            return false;
        }
    }
    return true;
}

deem_model *numbers_link(movable_numbers *self) {
    deem_reasoner *reasoner = self->reasoner;
    deem_link_host host = {.allocator = &reasoner->allocator, .registry = &reasoner->registry};
    deem_faults_clear(&self->faults);
    return are_in_order(self) ? deem_model_link(&host, reasoner->sources.items, 1, &self->faults)
                              : NULL;
}

double number_moved(const movable_number *number, double from, double reach) {
    double value =
        number->is_factor ? from * pow(LARGE_FACTOR, reach) : from + reach * number->scale;
    if (number->floor) {
        value = fmax(value, from + NEAREST_SHARE * (number->floor->value - from));
    }
    if (number->ceiling) {
        value = fmin(value, from + NEAREST_SHARE * (number->ceiling->value - from));
    }
    return fmin(fmax(value, number->least), number->most);
}

double number_reach(const movable_number *number, double from, double to) {
    return number->is_factor ? log(to / from) / log(LARGE_FACTOR) : (to - from) / number->scale;
}

double number_distance(const movable_number *number, double value) {
    return value == number->original ? 0 : fabs(number_reach(number, number->original, value));
}

double number_fineness(const movable_number *number, double value) {
    double scale = number->is_factor ? value : number->scale;
    double unit = pow(10, ceil(log10(scale)));
    for (int step = 0; step < 2 * DBL_DIG && fabs(remainder(value, unit)) > unit * 1e-6; step++) {
        unit /= step % 2 == 0 ? 2 : 5;
    }
    return fmax(log10(scale / unit), 0);
}

double roundest_between(double one, double other) {
    double low = fmin(one, other);
    double high = fmax(one, other);
    double middle = (low + high) / 2;
    if (low <= 0 && high >= 0) {
        return 0;
    }
    int top = (int)ceil(log10(fmax(-low, high)));
    for (int power = top; power > top - FLT_DIG; power--) {
        /* Whole powers of ten are exact, so the result is what its digits read back as. */
        double ten = pow(10, abs(power));
        for (int step = 5; step > 0; step -= 4) {
            double units = step * round((power < 0 ? middle * ten : middle / ten) / step);
            double value = power < 0 ? units / ten : units * ten;
            if (value >= low && value <= high) {
                return value;
            }
        }
    }
    return strtod(deem_number_text(middle, FLT_DIG + 1).text, NULL);
}

void numbers_edit_files(const movable_numbers *self, const double *edit, model_files *files) {
    model_files_undo_all(files);
    for (size_t i = 0; i < self->list.count; i++) {
        const movable_number *number = numbers_at(self, i);
        if (edit[i] != number->original) {
            model_files_replace(files, number->setting->place.file, number->span,
                                number_digits(edit[i]).text);
        }
    }
}
