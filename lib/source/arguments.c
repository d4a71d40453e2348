/* The `args` of a `do` node, whose keys are the designer's own. */
#include "base/hash.h"
#include "source/builder.h"

#include <math.h>

static deem_value argument_number(double number) {
    if (number == floor(number) && fabs(number) <= 0x1p53) {
        return (deem_value){.as.integer = (int64_t)number, .type = DEEM_TYPE_INT};
    }
    return (deem_value){.as.number = deem_parameter_of(number), .type = DEEM_TYPE_FLOAT};
}

static deem_value argument_vector(const double *numbers) {
    return (deem_value){.as.xy = {deem_parameter_of(numbers[0]), deem_parameter_of(numbers[1])},
                        .more.z = deem_parameter_of(numbers[2]),
                        .type = DEEM_TYPE_VEC3};
}

static bool read_argument(deem_source *source, const char *name, const deem_offer *offer,
                          deem_value *value) {
    deem_words what = {"the argument "};
    deem_words_add(&what, deem_words_quoted(name).text);
    if (offer->kind == DEEM_OFFER_BOOL) {
        return deem_value_wrap(value, DEEM_TYPE_BOOL, &offer->flag);
    }
    if (offer->kind == DEEM_OFFER_STRING) {
        const char *kept = deem_source_keep_text(source, offer->text);
        if (!kept || deem_value_wrap(value, DEEM_TYPE_STRING, (const void *)&kept)) {
            return kept != NULL;
        }
    } else if (offer->kind == DEEM_OFFER_NUMBER || offer->count == 3) {
        if (!deem_source_check_finite(source, what.text, offer)) {
            return false;
        }
        *value = offer->count == 3 ? argument_vector(offer->numbers)
                                   : argument_number(offer->numbers[0]);
        return true;
    }
    DEEM_SOURCE_FAULT(source, "%s must be true, false, a number, a string or [x, y, z], not %s",
                      what.text, deem_offer_label(offer).text);
    return false;
}

void deem_source_add_argument(deem_source *source, const char *name, const deem_offer *offer) {
    deem_value value;
    if (!deem_source_check_name(source, "the name of an argument", name) ||
        !read_argument(source, name, offer, &value)) {
        return;
    }
    deem_argument *argument = deem_source_take(source, sizeof *argument);
    const char *kept = deem_source_keep_text(source, name);
    if (argument && kept) {
        deem_draft *args = source->open;
        *argument =
            (deem_argument){args->arguments, kept, source->place, {deem_hash_text(name), value}};
        args->arguments = argument;
        args->extras++;
    }
}

/* Takes `count` arguments, at least one, off a list that has the latest first, and returns them by
   rising key, with equal ones in the order written. */
static deem_argument *sort_arguments(deem_argument **list, uint32_t count) {
    deem_argument *sorted = *list;
    if (count == 1) {
        *list = sorted->next;
        sorted->next = NULL;
        return sorted;
    }
    deem_argument *later = sort_arguments(list, count / 2);
    deem_argument *earlier = sort_arguments(list, count - count / 2);
    deem_argument **end = &sorted;
    while (earlier && later) {
        deem_argument **least = earlier->entry.key <= later->entry.key ? &earlier : &later;
        *end = *least;
        end = &(*least)->next;
        *least = *end;
    }
    *end = earlier ? earlier : later;
    return sorted;
}

void deem_source_finish_arguments(deem_source *source, deem_draft *args) {
    deem_argument *unsorted = args->arguments;
    if (!unsorted) {
        return;
    }
    args->arguments = sort_arguments(&unsorted, args->extras);
    for (const deem_argument *argument = args->arguments; argument->next;
         argument = argument->next) {
        if (strcmp(argument->name, argument->next->name) == 0) {
            deem_faults_add(&source->faults, argument->next->place,
                            "the argument \"%s\" is given twice; remove one", argument->name);
        }
    }
}
