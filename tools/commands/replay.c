/* deem replay: judges a trace's decisions under a model, and sums up those that change. */
#include "commands/commands.h"

#include "base/hash.h"
#include "base/heap.h"
#include "game/game.h"
#include "support/allocation.h"
#include "support/json_output.h"
#include "support/labels.h"
#include "support/line_parser.h"
#include "support/ranking_json.h"
#include "support/text_set.h"
#include "support/trace_file.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TALLIES = 1000,
    SHOWN_TALLIES = 20,
    EXAMPLES = 3
};

/* How often one thing happened: a change from one option to another, or an unrecorded input. */
typedef struct tally {
    const char *title;
    uint64_t count;
    const char *examples[EXAMPLES];
} tally;

typedef struct tallies {
    deem_array items; /* of tally */
    deem_map by_title;
} tallies;

typedef struct replayer {
    const arguments *given;
    deem_reasoner *reasoner;
    deem_arena arena;
    deem_text text;
    uint64_t decisions; /* inner ones and queries too */
    uint64_t queries;
    uint64_t changed;
    tallies changes;
    tallies unrecorded;
    line_parser parser;
    text_set names;
    deem_map names_by_agent;
} replayer;

/* NULL once there are too many kinds, which keeps memory bounded. */
static tally *count_one(tallies *all, deem_arena *arena, const char *title) {
    uint64_t hash = deem_hash_text(title);
    deem_map_value *index = deem_map_find(&all->by_title, hash, 0);
    if (!index) {
        if (all->items.count == MAX_TALLIES) {
            return NULL;
        }
        index = deem_map_insert(&all->by_title, &command_allocator, hash, 0);
        index->count = all->items.count;
        ((tally *)array_push(&all->items, sizeof(tally)))->title =
            deem_arena_copy_text(arena, title);
    }
    tally *found = (tally *)all->items.items + index->count;
    found->count++;
    return found;
}

static bool tally_precedes(const void *a, const void *b) {
    const tally *first = a;
    const tally *second = b;
    if (first->count != second->count) {
        return first->count > second->count;
    }
    return strcmp(first->title, second->title) < 0;
}

static const tally *sorted(tallies *all) {
    if (all->items.count > 0) {
        deem_sort(all->items.items, all->items.count, sizeof(tally), tally_precedes);
    }
    return all->items.items;
}

static void free_tallies(tallies *all) {
    deem_array_free(&all->items, &command_allocator, sizeof(tally));
    deem_map_free(&all->by_title, &command_allocator);
}

static void add_option(deem_text *text, const deem_ranking *ranking, const char *label) {
    if (label) {
        label_add_option(text, ranking, label);
    } else {
        deem_text_add(text, "nothing");
    }
}

static void add_choice(deem_text *text, const deem_ranking *ranking, const char *label) {
    const deem_candidate *candidate = label_find_candidate(ranking, label);
    deem_text_add(text, label ? label : "nothing");
    if (candidate) {
        deem_text_format(text, " %s", deem_number_text((double)candidate->score, 3).text);
        if (candidate->verdict != DEEM_VERDICT_WON &&
            candidate->verdict != DEEM_VERDICT_LOWER_SCORE) {
            deem_text_format(text, " (%s)", deem_verdict_text(candidate->verdict));
        }
    } else if (label) {
        deem_text_add(text, " (no longer a candidate)");
    }
}

static void count_change(replayer *self, const deem_replay *replay) {
    deem_text *text = &self->text;
    const deem_candidate *was = label_find_candidate(replay->ranking, replay->was);
    const deem_candidate *now = label_find_candidate(replay->ranking, replay->now);
    deem_text_clear(text);
    if ((replay->query || replay->inner) && replay->ranking) {
        deem_text_format(text, "%s %s: ", replay->query ? "query of" : "inner decision of",
                         replay->ranking->profile);
    }
    add_option(text, replay->ranking, replay->was);
    deem_text_add(text, " → ");
    add_option(text, replay->ranking, replay->now);
    if (was && now && strcmp(was->option, now->option) == 0) {
        deem_text_add(text, ", in another context");
    }
    tally *change = count_one(&self->changes, &self->arena, deem_text_string(text));
    if (change && change->count <= EXAMPLES) {
        deem_text_clear(text);
        deem_text_format(text, "tick %s, agent %" PRIu64, console_count(replay->tick).text,
                         replay->agent.id);
        const deem_map_value *name = deem_map_find(&self->names_by_agent, replay->agent.id, 0);
        if (name) {
            deem_text_format(text, " (%s)", (const char *)name->constant);
        }
        deem_text_add(text, ": ");
        add_choice(text, replay->ranking, replay->was);
        deem_text_add(text, " → ");
        add_choice(text, replay->ranking, replay->now);
        change->examples[change->count - 1] =
            deem_arena_copy_text(&self->arena, deem_text_string(text));
    }
}

static void print_change(deem_text *json, const deem_replay *replay, bool explained) {
    deem_text_clear(json);
    deem_json_open(json, NULL, '{');
    deem_json_add_count(json, "tick", replay->tick);
    deem_json_add_count(json, "agent", replay->agent.id);
    deem_json_add_string(json, "was", replay->was);
    deem_json_add_string(json, "now", replay->now);
    if (replay->query || replay->inner) {
        deem_json_add_bool(json, replay->query ? "query" : "inner", true);
        deem_json_add_string(json, "profile", replay->ranking ? replay->ranking->profile : NULL);
    }
    deem_json_open(json, "unrecorded", '[');
    for (size_t i = 0; i < replay->unrecorded_count; i++) {
        deem_json_add_string(json, NULL, replay->unrecorded[i]);
    }
    deem_json_close(json, ']');
    if (explained && replay->ranking) {
        json_add_ranking(json, replay->ranking);
    }
    deem_text_add(json, "}\n");
    json_write(stdout, json);
}

static const char *string_in(const deem_json *line, const char *key) {
    const deem_json *member = deem_json_member(line, key);
    return member && member->type == DEEM_JSON_STRING ? member->string : "";
}

/* After a header or a restore, an id may be another agent's. */
static void note_names(replayer *self, const char *text, size_t length) {
    if (!strstr(text, "\"name\"") && !strstr(text, "\"restore\"") &&
        !strstr(text, "\"deem_trace\"")) {
        return;
    }
    const deem_json *line = line_parser_read(&self->parser, text, length);
    const char *type = string_in(line, "type");
    if (strcmp(type, "agent") == 0) {
        uint64_t agent = strtoull(string_in(line, "agent"), NULL, 10);
        deem_map_insert(&self->names_by_agent, &command_allocator, agent, 0)->constant =
            text_set_add(&self->names, string_in(line, "name"));
    } else if (strcmp(type, "restore") == 0 || deem_json_member(line, "deem_trace")) {
        deem_map_clear(&self->names_by_agent);
    }
}

static const char *replay_line(void *user, const char *line, size_t length) {
    replayer *self = user;
    const deem_replay *replay = NULL;
    if (deem_trace_replay(self->reasoner, line, length, &replay) != DEEM_OK) {
        return deem_error_text(self->reasoner);
    }
    if (!replay) {
        if (!self->given->json) {
            note_names(self, line, length);
        }
        return NULL;
    }
    self->decisions++;
    self->queries += replay->query;
    for (size_t i = 0; i < replay->unrecorded_count; i++) {
        count_one(&self->unrecorded, &self->arena, replay->unrecorded[i]);
    }
    if (!replay->changed) {
        return NULL;
    }
    self->changed++;
    if (self->given->json) {
        print_change(&self->text, replay, self->given->all);
    } else {
        count_change(self, replay);
    }
    return NULL;
}

static const char *noun_for_all(const replayer *self) {
    if (self->queries == 0) {
        return self->decisions == 1 ? "decision" : "decisions";
    }
    if (self->queries == self->decisions) {
        return self->queries == 1 ? "query" : "queries";
    }
    return "decisions and queries";
}

static void print_tally(const replayer *self, const tally *change) {
    printf("\n%s of %s %s: ", console_count(change->count).text,
           console_count(self->decisions).text, noun_for_all(self));
    console_line(stdout, STYLE_BOLD, "%s", change->title);
    for (size_t i = 0; i < EXAMPLES && i < change->count; i++) {
        console_line(stdout, STYLE_DIM, "  %s", change->examples[i]);
    }
}

static void print_summary(replayer *self) {
    if (self->changed == 0) {
        console_line(stdout, STYLE_GOOD, "No change in %s %s.", console_count(self->decisions).text,
                     noun_for_all(self));
        return;
    }
    console_print(stdout, STYLE_BOLD, "%s of %s %s change%s", console_count(self->changed).text,
                  console_count(self->decisions).text, noun_for_all(self),
                  self->changed == 1 ? "s" : "");
    printf(" (%s%%). Scores are those under this model.\n",
           deem_number_text(100.0 * (double)self->changed / (double)self->decisions, 3).text);
    const tally *changes = sorted(&self->changes);
    uint64_t left = self->changed;
    for (size_t i = 0; i < self->changes.items.count && (self->given->all || i < SHOWN_TALLIES);
         i++) {
        print_tally(self, &changes[i]);
        left -= changes[i].count;
    }
    if (left > 0) {
        printf("\n%s more, of other kinds; --json lists every change.\n", console_count(left).text);
    }
}

static void note_unrecorded(replayer *self) {
    const tally *inputs = sorted(&self->unrecorded);
    for (size_t i = 0; i < self->unrecorded.items.count; i++) {
        console_note("the trace lacks %s in %s of %s %s, which may be misjudged; "
                     "record again to be sure",
                     inputs[i].title, console_count(inputs[i].count).text,
                     console_count(self->decisions).text, noun_for_all(self));
    }
}

exit_status replay_command(const arguments *given) {
    stand_in_game *game = game_open(given->operands[0], 0, NULL);
    if (!game) {
        return STATUS_FAULT;
    }
    replayer self = {
        .given = given, .reasoner = game->reasoner, .arena = new_arena(), .text = new_text()};
    line_parser_init(&self.parser);
    bool sound = trace_file_read(given->operands[1], replay_line, &self).sound;
    if (!given->json && (sound || self.decisions > 0)) {
        print_summary(&self);
    }
    note_unrecorded(&self);
    free_tallies(&self.changes);
    free_tallies(&self.unrecorded);
    line_parser_free(&self.parser);
    text_set_free(&self.names);
    deem_map_free(&self.names_by_agent, &command_allocator);
    deem_text_free(&self.text);
    deem_arena_free(&self.arena);
    game_close(game);
    return sound ? STATUS_OK : STATUS_FAULT;
}
