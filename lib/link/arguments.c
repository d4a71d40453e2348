/* Linking the keys and values that a designer chooses: `args`, `bind`, and what a `set` writes. */
#include "base/hash.h"
#include "base/heap.h"
#include "link/formula.h"
#include <math.h>

static deem_value link_value(deem_linker *linker, const deem_written *written, bool may_be_int) {
    deem_value value = {0};
    double number = written->count > 0 ? written->numbers->value : 0;
    const float floats[] = {deem_written_float(written, 0), deem_written_float(written, 1),
                            deem_written_float(written, 2)};
    if (written->notation == DEEM_WRITTEN_STRING) {
        const char *text = deem_link_text(linker, written->text);
        deem_value_wrap(&value, DEEM_TYPE_STRING, (const void *)&text);
    } else if (written->notation == DEEM_WRITTEN_BOOL) {
        deem_value_wrap(&value, DEEM_TYPE_BOOL, &(bool){number != 0});
    } else if (written->count == 1 && may_be_int && number == floor(number) &&
               fabs(number) <= 0x1p53) {
        deem_value_wrap(&value, DEEM_TYPE_INT, &(int64_t){(int64_t)number});
    } else if (written->count > 0) {
        deem_value_wrap(&value, written->count == 3 ? DEEM_TYPE_VEC3 : DEEM_TYPE_FLOAT, floats);
    }
    return value;
}

/* An entry and a bind each begin with their key. */
static bool has_lower_key(const void *one, const void *other) {
    return *(const uint64_t *)one < *(const uint64_t *)other;
}

const deem_entry *deem_link_args(deem_linker *linker, const deem_draft *owner, uint32_t *count) {
    const deem_draft *args = deem_draft_child(owner, DEEM_ELEMENT_ARGS);
    deem_entry *entries =
        args && args->size > 0 ? deem_link_allocate(linker, args->size, sizeof *entries) : NULL;
    *count = 0;
    for (const deem_setting *arg = entries ? args->settings : NULL; arg; arg = arg->next) {
        entries[(*count)++] =
            (deem_entry){deem_hash_text(arg->name), link_value(linker, &arg->value, true)};
        deem_link_key_name(linker, arg->name, arg->place);
    }
    deem_sort(entries, *count, sizeof *entries, has_lower_key);
    return entries;
}

void deem_link_binds(deem_linker *linker, const deem_draft *owner, deem_node *node) {
    const deem_draft *bind = deem_draft_child(owner, DEEM_ELEMENT_BIND);
    deem_bind *binds = bind ? deem_link_allocate(linker, bind->size, sizeof *binds) : NULL;
    if (!binds) {
        return;
    }
    for (const deem_setting *each = bind->settings; each; each = each->next) {
        binds[node->bind_count++] =
            (deem_bind){deem_hash_text(each->name),
                        deem_link_formula(linker, each->value.text, each->place, DEEM_USE_NODE)};
        deem_link_key_name(linker, each->name, each->place);
    }
    deem_sort(binds, node->bind_count, sizeof *binds, has_lower_key);
    node->binds = binds;
}

const deem_assignment *deem_link_assignment(deem_linker *linker, const deem_draft *node) {
    deem_assignment *set = deem_link_allocate(linker, 1, sizeof *set);
    const deem_setting *to = deem_draft_setting(node, "to");
    if (!set || !to) {
        return NULL;
    }
    set->target = deem_link_input(linker, node->subject, node->place, DEEM_USE_NODE);
    if (deem_written_is_formula(&to->value)) {
        set->formula = deem_link_formula(linker, to->value.text, to->place, DEEM_USE_NODE);
    } else {
        set->value = link_value(linker, &to->value, false);
    }
    return set;
}
