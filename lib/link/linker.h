/* One link in progress.

   A fault does not stop a link, so that one load reports them all. But from the first fault on,
   nothing is compiled, and whatever could not be linked is NULL, for which its users report nothing
   more. Only a link with no fault at all gives a model, so a model has no such holes. */
#ifndef DEEM_LINK_LINKER_H
#define DEEM_LINK_LINKER_H

#include "link/link.h"

/* The linker's look-ups, besides one for the definitions of each section. */
typedef enum deem_link_table {
    DEEM_LINK_PATHS = DEEM_SECTION_COUNT,
    DEEM_LINK_FILE_NAMES,
    DEEM_LINK_RESOLVED_NAMES,
    DEEM_LINK_INPUTS,
    DEEM_LINK_FORMULAS,
    DEEM_LINK_EQUAL_CURVES,
    DEEM_LINK_INLINE_CURVES,
    DEEM_LINK_EQUAL_CONSIDERATIONS,
    DEEM_LINK_OPTION_GROUPS,
    DEEM_LINK_ADDED_OPTIONS,
    DEEM_LINK_PRODUCERS,
    DEEM_LINK_DEPTHS,
    DEEM_LINK_TIMERS
} deem_link_table;

/* How large a tree or a consideration is, with all that it names counted in. */
typedef struct deem_expanded_size {
    uint64_t count; /* of nodes, or of members */
    uint64_t state;
    uint32_t depth;
    bool over; /* it, or a part of it, has been reported as over a limit, and is not again */
} deem_expanded_size;

/* Counts in a part that is one level down. */
static inline void deem_expanded_size_add(deem_expanded_size *whole, deem_expanded_size part) {
    whole->count += part.count;
    whole->state += part.state;
    whole->depth = whole->depth > part.depth ? whole->depth : part.depth + 1;
    whole->over |= part.over;
}

typedef struct deem_definition {
    struct deem_definition *next; /* of its kind */
    const deem_draft *draft;      /* NULL for a stock curve */
    const char *name;             /* the model's copy; NULL if it is bad, or was defined before */
    uint32_t index;               /* among its kind */
    const void *linked;           /* what it became, once it has */
    struct linked_profile *linked_profile; /* in its place, for a profile */
    deem_expanded_size size;

    /* The walk that links each definition after those that it names keeps its stack here. */
    enum {
        DEEM_DEFINITION_WAITING,
        DEEM_DEFINITION_ON_STACK,
        DEEM_DEFINITION_LINKED
    } progress;
    struct deem_definition *user;
    const deem_draft *cursor;
    uint32_t text_cursor; /* how much of a named input's formula has been followed */
} deem_definition;

typedef struct deem_linker {
    const deem_link_host *host;
    const deem_source *const *sources;
    size_t source_count;
    deem_model *model;
    deem_faults *faults;
    bool failed;
    bool incomplete; /* a name that is unknown may be defined in what could not be read */
    deem_arena scratch;
    deem_map tables;
    const char *last_file;      /* the name that deem_link_place() was last given, */
    const char *last_file_copy; /* and the model's copy of it */
    struct {
        deem_definition *first;
        deem_definition *last;
        uint32_t count;
    } definitions[DEEM_SECTION_COUNT];

    /* Of pointers, which become the model's lists. */
    deem_array inputs;
    deem_array curves;
    deem_array considerations;
    deem_array trees;

    deem_array options; /* of deem_inheritable_option *, for the profile that is being linked */
    size_t option_count;
    uint32_t producer_count;
    bool has_inner_profiles;
    size_t suggestion_work;
} deem_linker;

/* Reports a fault. */
#define DEEM_LINK_FAULT(linker, place, ...)                                                        \
    ((linker)->failed = true, deem_faults_add((linker)->faults, (place), __VA_ARGS__))

static inline bool deem_link_is_over(const deem_linker *linker) {
    return deem_faults_are_full(linker->faults);
}

/* linker.c. Whatever runs short of memory gives NULL, and fails the link. */

/* Passes on the result of an allocation. */
void *deem_link_checked(deem_linker *linker, void *memory);

/* Zeroed memory: the model's, or the link's own. */
void *deem_link_allocate(deem_linker *linker, size_t count, size_t size);
void *deem_link_scratch(deem_linker *linker, size_t count, size_t size);

/* Copies that the model owns. NULL stays NULL. */
const char *deem_link_text(deem_linker *linker, const char *text);
deem_place deem_link_place(deem_linker *linker, deem_place place);

/* Finds or adds an entry. `variant` tells apart those that have one hash. */
deem_map_value *deem_link_slot(deem_linker *linker, unsigned table, uint64_t hash,
                               uint32_t variant);

/* The entry that holds an object equal to this one, or else an empty entry for it. */
deem_map_value *deem_link_find_equal(deem_linker *linker, deem_link_table table, uint64_t hash,
                                     const void *object,
                                     bool (*are_equal)(const void *one, const void *other));

void deem_link_list(deem_linker *linker, deem_array *list, const void *item);
void deem_link_publish(deem_linker *linker, uint64_t hash, uint64_t section, const void *item);

/* Folds a definition or an option into the model's hash, in which order does not matter. */
void deem_link_fingerprint(deem_linker *linker, deem_section kind, const char *name, uint64_t hash);

/* Fills the fields of the plain keys that a draft sets, and leaves the others as they are. */
void deem_link_keys(deem_linker *linker, const deem_draft *draft, void *linked);

/* numbers.c. Notes what a draft, or the text of a formula in one, became. */
void deem_link_note_origin(deem_linker *linker, const void *written, const void *linked);

/* names.c */

/* NULL if memory is short. A name that is taken is reported. */
deem_definition *deem_link_define(deem_linker *linker, deem_section kind, const char *name,
                                  const deem_draft *draft);
deem_definition *deem_link_find(const deem_linker *linker, deem_section kind, const char *name);

/* The same, reporting a name that is unknown. `name` may be NULL, for one that was bad. */
deem_definition *deem_link_require(deem_linker *linker, deem_section kind, const char *name,
                                   deem_place place);

bool deem_link_is_registered(const deem_linker *linker, deem_name_kind kind, const char *name);

/* Whether the game has registered the name, once its `ask_game` hook has had the chance to. */
bool deem_link_resolve(deem_linker *linker, deem_name_kind kind, const char *name);
void deem_link_report_unregistered(deem_linker *linker, deem_name_kind kind, const char *name,
                                   deem_place place);

void deem_link_report_collision(deem_linker *linker, const char *name, const char *other,
                                deem_place place);

/* order.c. Links every definition of a kind, each after those that it names. */
void deem_link_in_order(deem_linker *linker, deem_section kind,
                        void (*link)(deem_linker *linker, deem_definition *definition));

/* input.c */
void deem_link_key_name(deem_linker *linker, const char *name, deem_place place);
deem_operand deem_link_operand(deem_linker *linker, const deem_draft *draft);

/* Links all of a gate or a `check` but its plain keys. */
void deem_link_gate(deem_linker *linker, const deem_draft *draft, deem_gate *gate);

/* arguments.c. Each takes the draft that holds the `args`, the `bind` or the "to". */
const deem_entry *deem_link_args(deem_linker *linker, const deem_draft *owner, uint32_t *count);
void deem_link_binds(deem_linker *linker, const deem_draft *owner, deem_node *node);
const deem_assignment *deem_link_assignment(deem_linker *linker, const deem_draft *node);

/* curve.c */
void deem_link_named_curves(deem_linker *linker);

/* The curve of a consideration or a group; NULL if it has none. */
const deem_named_curve *deem_link_curve_of(deem_linker *linker, const deem_draft *user);

/* consideration.c */
void deem_link_named_consideration(deem_linker *linker, deem_definition *definition);

/* The considerations that `option` lists, as a group; NULL if it lists none. */
const deem_consideration *deem_link_option_group(deem_linker *linker, const deem_draft *option,
                                                 deem_combine combine);

/* Reports the members of a group or an option that have a weight which `combine` cannot use. If
   another option has inherited them and chosen `combine`, `inheritor` is that option. */
void deem_link_check_weights(deem_linker *linker, const deem_draft *group, deem_combine combine,
                             const deem_draft *inheritor);

/* Notes that an option of a profile has this group. */
void deem_link_use_group(deem_linker *linker, const deem_consideration *group,
                         const deem_profile *profile);

/* tree.c */
void deem_link_named_tree(deem_linker *linker, deem_definition *definition);

/* The tree or the leaf of that name, or NULL. */
const deem_tree *deem_link_behavior(deem_linker *linker, const char *name);

/* The `behavior` that an option gives. `owner` stands for the option in the names of timers. */
const deem_tree *deem_link_option_behavior(deem_linker *linker, const deem_draft *option,
                                           uint64_t owner);

/* option.c */

/* An option as one profile wrote it, with what a profile that extends that one needs to know. */
typedef struct deem_inheritable_option {
    deem_option option;
    const deem_draft *draft;                            /* the last that was applied to it */
    const struct deem_inheritable_option *next_written; /* by the same profile */
    bool may_have_claim;
    bool has_costly_gate;
    bool combine_is_unknown;
    deem_combine combine;
    const deem_draft *list; /* the option whose considerations it has, or NULL */
    uint64_t gates_hash;
} deem_inheritable_option;

/* NULL if it has neither a name nor a blueprint. */
const char *deem_option_draft_name(const deem_draft *draft);

/* `inherited` is NULL for a new option. `earlier` is NULL for a draft of the profile's own; for an
   ancestor's it is what the draft became there, whose parts are shared. `lacks_parent` says that
   what the profile extends was not found. */
deem_inheritable_option *deem_link_option(deem_linker *linker, const deem_profile *profile,
                                          const deem_draft *draft,
                                          const deem_inheritable_option *inherited,
                                          const deem_inheritable_option *earlier,
                                          bool lacks_parent);

/* profile.c. Profiles get their memory and their names first, so that anything can point to one. */
void deem_link_name_profiles(deem_linker *linker);
void deem_link_profile(deem_linker *linker, deem_definition *definition);

/* For `decide` and best(). Only its name and hash are filled in yet. NULL after a fault. */
const deem_profile *deem_link_inner_profile(deem_linker *linker, const char *name,
                                            deem_place place);

/* nesting.c. It takes a model that is otherwise whole. */
void deem_link_check_nesting(deem_linker *linker);

#endif
