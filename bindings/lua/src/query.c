#include "query.h"

#include "agent.h"
#include "module.h"

static const char *const verdict_words[] = {[DEEM_VERDICT_WON] = "won",
                                            [DEEM_VERDICT_LOWER_SCORE] = "lower_score",
                                            [DEEM_VERDICT_LOWER_RANK] = "lower_rank",
                                            [DEEM_VERDICT_LOST_TIE] = "lost_tie",
                                            [DEEM_VERDICT_NOT_DRAWN] = "not_drawn",
                                            [DEEM_VERDICT_HELD_OFF] = "held_off",
                                            [DEEM_VERDICT_UNSOUND] = "unsound",
                                            [DEEM_VERDICT_GATED] = "gated",
                                            [DEEM_VERDICT_ZERO] = "zero",
                                            [DEEM_VERDICT_BELOW_THRESHOLD] = "below_threshold",
                                            [DEEM_VERDICT_COOLDOWN] = "cooldown",
                                            [DEEM_VERDICT_FAILURE_COOLDOWN] = "failure_cooldown",
                                            [DEEM_VERDICT_CLAIMED] = "claimed",
                                            [DEEM_VERDICT_ILLEGAL] = "illegal",
                                            [DEEM_VERDICT_REFUSED] = "refused",
                                            [DEEM_VERDICT_SKIPPED] = "skipped"};

static const char *const reading_words[] = {
    [DEEM_READING_GATE] = "gate",     [DEEM_READING_CONSIDERATION] = "consideration",
    [DEEM_READING_GROUP] = "group",   [DEEM_READING_OPERAND] = "operand",
    [DEEM_READING_WEIGHT] = "weight", [DEEM_READING_RANK] = "rank"};

/* NULL for a code that deem has gained since. */
#define WORD_FOR(words, code)                                                                      \
    ((size_t)(code) < sizeof(words) / sizeof *(words) ? (words)[code] : NULL)

static void push_reading(lua_State *L, const deem_reading *reading) {
    lua_createtable(L, 0, 10);
    ldeem_set_string(L, "kind", WORD_FOR(reading_words, reading->kind));
    ldeem_set_id(L, "depth", reading->depth);
    ldeem_set_string(L, "name", reading->name);
    ldeem_set_string(L, "input", reading->input);
    ldeem_set_string(L, "combine", reading->combine);
    ldeem_set_number(L, "raw", reading->raw);
    ldeem_set_number(L, "x", reading->x);
    ldeem_set_number(L, "y", reading->y);
    ldeem_set_number(L, "weight", reading->weight);
    ldeem_set_bool(L, "defaulted", reading->defaulted);
    ldeem_set_bool(L, "skipped", reading->skipped);
    ldeem_set_string(L, "formula", reading->formula);
    ldeem_set_string(L, "value", reading->value);
}

/* Adds to the candidate at the top. */
static void explain_candidate(lua_State *L, const deem_candidate *candidate) {
    ldeem_set_string(L, "label", candidate->label);
    ldeem_set_string(L, "verdict", WORD_FOR(verdict_words, candidate->verdict));
    ldeem_set_string(L, "verdict_text", deem_verdict_text(candidate->verdict));
    ldeem_set_string(L, "combine", candidate->combine);
    ldeem_set_number(L, "combined", candidate->combined);
    ldeem_set_number(L, "weight", candidate->weight);
    ldeem_set_number(L, "bonus", candidate->bonus);
    lua_createtable(L, (int)candidate->reading_count, 0);
    for (size_t i = 0; i < candidate->reading_count; i++) {
        push_reading(L, candidate->readings[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    lua_setfield(L, -2, "readings");
}

static void push_candidates(lua_State *L, const deem_ranking *ranking, bool explained) {
    lua_createtable(L, (int)ranking->count, 0);
    for (size_t i = 0; i < ranking->count; i++) {
        const deem_candidate *candidate = ranking->candidates[i];
        lua_createtable(L, 0, explained ? 16 : 8);
        ldeem_set_string(L, "option", candidate->option);
        ldeem_set_string(L, "blueprint", candidate->blueprint);
        ldeem_set_id(L, "context_id", candidate->context_id);
        ldeem_set_id(L, "rank", (uint64_t)(int64_t)candidate->rank);
        ldeem_set_number(L, "score", candidate->score);
        ldeem_set_bool(L, "running", candidate->running);
        ldeem_set_bool(L, "eligible", candidate->eligible);
        ldeem_set_bool(L, "has_target", candidate->has_target);
        if (explained) {
            explain_candidate(L, candidate);
        }
        lua_rawseti(L, -2, (int)i + 1);
    }
}

/* Sets a field of the table at the top to the table that `list` has for the candidate, if any. */
static void set_candidate(lua_State *L, const char *field, int list, const deem_ranking *ranking,
                          const deem_candidate *candidate) {
    for (size_t i = 0; i < ranking->count; i++) {
        if (ranking->candidates[i] == candidate) {
            lua_rawgeti(L, list, (int)i + 1);
            lua_setfield(L, -2, field);
        }
    }
}

static void push_flips(lua_State *L, int list, const deem_ranking *ranking) {
    lua_createtable(L, (int)ranking->flip_count, 0);
    for (size_t i = 0; i < ranking->flip_count; i++) {
        const deem_flip *flip = ranking->flips[i];
        lua_createtable(L, 0, 7);
        set_candidate(L, "candidate", list, ranking, flip->candidate);
        set_candidate(L, "subject", list, ranking, flip->subject);
        ldeem_set_string(L, "input", flip->input);
        ldeem_set_number(L, "value", flip->value);
        ldeem_set_bool(L, "rising", flip->rising);
        ldeem_set_number(L, "limit", flip->limit);
        ldeem_set_string(L, "text", flip->text);
        lua_rawseti(L, -2, (int)i + 1);
    }
}

int ldeem_return_explanation(lua_State *L, ldeem_entry *entry, const void *data) {
    const deem_ranking *ranking = data;
    push_candidates(L, ranking, true);
    int list = lua_gettop(L);
    lua_createtable(L, 0, 6);
    lua_pushvalue(L, list);
    lua_setfield(L, -2, "candidates");
    ldeem_set_string(L, "profile", ranking->profile);
    set_candidate(L, "winner", list, ranking, ranking->winner);
    ldeem_set_bool(L, "held", ranking->held);
    push_flips(L, list, ranking);
    lua_setfield(L, -2, "flips");
    deem_ranking_write(ranking, SIZE_MAX, ldeem_write_text, ldeem_begin_text(entry->reasoner));
    ldeem_return_text(L, entry, NULL);
    lua_setfield(L, -2, "text");
    lua_remove(L, list);
    return 1;
}

static int return_candidates(lua_State *L, ldeem_entry *entry, const void *data) {
    (void)entry;
    push_candidates(L, data, false);
    return 1;
}

static int agent_query(lua_State *L) {
    const char *profile = ldeem_optional_name(L, 2);
    size_t limit = ldeem_optional_limit(L, 3);
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    const deem_ranking *ranking = deem_query(deem, agent, profile, limit);
    return ldeem_leave_with(&entry, ldeem_result_of(&entry, ranking), return_candidates, ranking);
}

static int agent_explain(lua_State *L) {
    const char *profile = ldeem_optional_name(L, 2);
    bool flips = lua_toboolean(L, 3);
    ldeem_entry entry;
    deem_agent agent;
    deem_reasoner *deem = ldeem_enter_agent(L, &entry, &agent);
    const deem_ranking *ranking = deem_explain(deem, agent, profile, flips);
    return ldeem_leave_with(&entry, ldeem_result_of(&entry, ranking), ldeem_return_explanation,
                            ranking);
}

void ldeem_open_query(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"query", agent_query}, {"explain", agent_explain}, {NULL, NULL}};
    ldeem_export_methods(L, "Agent", &ldeem_agent_class, methods);
}
