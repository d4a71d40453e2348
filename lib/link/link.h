/* Linking sources into a model, and finding the text that each of its numbers came from. */
#ifndef DEEM_LINK_LINK_H
#define DEEM_LINK_LINK_H

#include "source/source.h"

/* What a link may call on. `ask_game` may be NULL, and may add to the registry. */
typedef struct deem_link_host {
    const deem_allocator *allocator;
    deem_registry *registry;
    void (*ask_game)(void *user, deem_name_kind kind, const char *name);
    void *user;
} deem_link_host;

/* Links sources, oldest first, into a model that needs nothing of them to run. With no sources it
   has the stock curves alone. The sources' own faults, and all that linking finds, are added to
   `faults`; if there are any, the result is NULL. */
deem_model *deem_model_link(const deem_link_host *host, const deem_source *const *sources,
                            size_t count, deem_faults *faults);

/* Hears one key or argument that holds numbers. Each of them has its span, in the file that the
   setting's place names. `draft` is the element that wrote it, whose parents lead to its option
   and its definition. `linked` is what that element became: a deem_named_curve (for a point too),
   deem_consideration, deem_gate, deem_node (for `args` too), deem_option, deem_profile or
   deem_claim, or a deem_weight or deem_model_input. Elements that were merged have one `linked`,
   and each is heard. Each number in a formula is heard as a setting of its own, which is lent for
   the call, and `linked` is then the formula's deem_model_input. */
typedef void (*deem_number_visitor)(void *user, const deem_setting *setting,
                                    const deem_draft *draft, const void *linked);

/* Visits the numbers that one of the model's sources gave it, each once. */
void deem_model_visit_numbers(const deem_model *model, const deem_source *source,
                              deem_number_visitor visit, void *user);

#endif
