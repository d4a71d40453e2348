/* Defining names and looking them up, among the definitions and in the registry. */
#include "base/hash.h"
#include "base/nearest.h"
#include "link/linker.h"

enum {
    /* Pairs of letters that one link may compare in search of the names that were meant. */
    LINK_SUGGESTION_WORK = 1 << 25
};

static const char *section_noun(deem_section kind) {
    return deem_element_rule_of(deem_section_rule_of(kind)->element)->name;
}

void deem_link_report_collision(deem_linker *linker, const char *name, const char *other,
                                deem_place place) {
    DEEM_LINK_FAULT(linker, place, "\"%s\" has the same hash as \"%s\"; rename one", name, other);
}

static void report_redefinition(deem_linker *linker, deem_section kind, const deem_draft *draft,
                                const deem_definition *first) {
    if (strcmp(first->name, draft->subject) != 0) {
        deem_link_report_collision(linker, draft->subject, first->name, draft->place);
        linker->incomplete = true;
    } else if (first->draft) {
        deem_place place = first->draft->place;
        DEEM_LINK_FAULT(linker, draft->place,
                        "the %s \"%s\" is defined already, at %s:%u:%u; rename or remove one",
                        section_noun(kind), first->name, place.file, (unsigned)place.line,
                        (unsigned)place.column);
    }
}

deem_definition *deem_link_define(deem_linker *linker, deem_section kind, const char *name,
                                  const deem_draft *draft) {
    deem_definition *definition = deem_link_scratch(linker, 1, sizeof *definition);
    if (!definition) {
        return NULL;
    }
    definition->draft = draft;
    definition->index = linker->definitions[kind].count++;
    deem_definition *last = linker->definitions[kind].last;
    *(last ? &last->next : &linker->definitions[kind].first) = definition;
    linker->definitions[kind].last = definition;

    deem_map_value *slot = name ? deem_link_slot(linker, kind, deem_hash_text(name), 0) : NULL;
    if (slot && slot->pointer && draft) {
        report_redefinition(linker, kind, draft, slot->pointer);
    } else if (slot) {
        definition->name = deem_link_text(linker, name);
        slot->pointer = definition->name ? definition : NULL;
    }
    return definition;
}

deem_definition *deem_link_find(const deem_linker *linker, deem_section kind, const char *name) {
    const deem_map_value *slot =
        name ? deem_map_find(&linker->tables, deem_hash_text(name), kind) : NULL;
    deem_definition *definition = slot ? slot->pointer : NULL;
    return definition && strcmp(definition->name, name) == 0 ? definition : NULL;
}

/* False once the link has spent enough on suggestions. */
static bool consider_suggestion(deem_linker *linker, deem_nearest *nearest, const char *name) {
    if (linker->suggestion_work > LINK_SUGGESTION_WORK) {
        return false;
    }
    linker->suggestion_work++;
    if (name) {
        linker->suggestion_work += strlen(nearest->wanted) * strlen(name);
        deem_nearest_consider(nearest, name);
    }
    return true;
}

static void consider_definitions(deem_linker *linker, deem_nearest *nearest, deem_section kind) {
    const deem_definition *definition = linker->definitions[kind].first;
    while (definition && consider_suggestion(linker, nearest, definition->name)) {
        definition = definition->next;
    }
}

static const char *nearest_definition(deem_linker *linker, deem_section kind, const char *name) {
    const deem_definition *prefixed =
        deem_link_find(linker, kind, deem_words_of("deem/%s", name).text);
    if (prefixed) {
        return prefixed->name;
    }
    deem_nearest nearest = {.wanted = name};
    consider_definitions(linker, &nearest, kind);
    return nearest.best;
}

deem_definition *deem_link_require(deem_linker *linker, deem_section kind, const char *name,
                                   deem_place place) {
    deem_definition *definition = deem_link_find(linker, kind, name);
    if (!definition && name && !linker->incomplete && !deem_link_is_over(linker)) {
        const char *nearest = nearest_definition(linker, kind, name);
        DEEM_LINK_FAULT(linker, place, "unknown %s \"%s\"; %s", section_noun(kind), name,
                        deem_words_suggest(nearest, deem_section_rule_of(kind)->mend).text);
    }
    return definition;
}

bool deem_link_is_registered(const deem_linker *linker, deem_name_kind kind, const char *name) {
    const char *known = deem_registry_name(linker->host->registry, kind, deem_hash_text(name));
    return known && strcmp(known, name) == 0;
}

/* What could not be read may define a tree of this name, which a leaf would bar for good. */
static bool may_be_unread_tree(const deem_linker *linker, deem_name_kind kind) {
    return kind == DEEM_NAME_LEAF && linker->incomplete;
}

bool deem_link_resolve(deem_linker *linker, deem_name_kind kind, const char *name) {
    if (deem_link_is_registered(linker, kind, name)) {
        return true;
    }
    const deem_link_host *host = linker->host;
    if (!host->ask_game || may_be_unread_tree(linker, kind) || deem_link_is_over(linker)) {
        return false;
    }
    deem_map_value *attempts =
        deem_link_slot(linker, DEEM_LINK_RESOLVED_NAMES, deem_hash_text(name), kind);
    if (attempts && attempts->count++ == 0) {
        host->ask_game(host->user, kind, name);
        linker->failed |= linker->faults->out_of_memory;
    }
    return deem_link_is_registered(linker, kind, name);
}

void deem_link_report_unregistered(deem_linker *linker, deem_name_kind kind, const char *name,
                                   deem_place place) {
    static const char *const mends[] = {
        [DEEM_NAME_BLUEPRINT] = "the game must register it with deem_add_blueprint() first",
        [DEEM_NAME_INPUT] = "begin it with \"context.\" or \"agent.\" to read a key, or have the "
                            "game register it with deem_add_input() first",
        [DEEM_NAME_LEAF] = "define it under \"trees\", or have the game register it with "
                           "deem_add_action() or deem_add_instant() first"};
    if (may_be_unread_tree(linker, kind) || deem_link_is_over(linker)) {
        return;
    }
    deem_nearest nearest = {.wanted = name};
    const deem_array *names = &linker->host->registry->names[kind];
    const char *const *registered = (const char *const *)names->items;
    size_t tried = 0;
    while (tried < names->count && consider_suggestion(linker, &nearest, registered[tried])) {
        tried++;
    }
    if (kind != DEEM_NAME_BLUEPRINT) {
        consider_definitions(linker, &nearest,
                             kind == DEEM_NAME_LEAF ? DEEM_SECTION_TREES : DEEM_SECTION_INPUTS);
    }
    DEEM_LINK_FAULT(linker, place, "unknown %s \"%s\"; %s",
                    kind == DEEM_NAME_LEAF ? "leaf or tree" : deem_name_kind_noun(kind), name,
                    deem_words_suggest(nearest.best, mends[kind]).text);
}
