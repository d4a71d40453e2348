#include "explain/search.h"
#include "base/heap.h"
#include <float.h>
#include <math.h>

/* Curves need not be monotone, so each range is stepped through before an edge is closed in on.
   Where very many ranges differ, the later ones get fewer steps. */
enum {
    SEARCH_FINE_STEPS = 128,
    SEARCH_COARSE_STEPS = 4,
    SEARCH_FINE_PROBES = 4096,
    SEARCH_SUBNORMALS = 0x7fffff
};

/* Floats as consecutive integers, leaving out the subnormal ones, which count as 0. */
static int64_t search_ordinal(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    int64_t size = (int64_t)(bits & 0x7fffffff) - SEARCH_SUBNORMALS;
    if (size <= 0) {
        return 0;
    }
    return bits >> 31 ? -size : size;
}

static float search_value(int64_t ordinal) {
    if (ordinal == 0) {
        return 0;
    }
    uint32_t bits = (uint32_t)((ordinal < 0 ? -ordinal : ordinal) + SEARCH_SUBNORMALS);
    float size;
    memcpy(&size, &bits, sizeof size);
    return ordinal < 0 ? -size : size;
}

static bool search_add(deem_facts *facts, float value) {
    float *probe = deem_array_push(&facts->probes, facts->arena.allocator, sizeof *probe);
    if (probe) {
        *probe = value;
    }
    return probe != NULL;
}

static bool search_add_around(deem_facts *facts, float value) {
    if (fabsf(value) >= FLT_MAX) {
        return true;
    }
    int64_t at = search_ordinal(value);
    return search_add(facts, search_value(at - 1)) && search_add(facts, search_value(at)) &&
           search_add(facts, search_value(at + 1));
}

static bool search_add_gate(deem_facts *facts, const deem_bounds *bounds) {
    if (bounds->nonzero) {
        return search_add_around(facts, 0);
    }
    return search_add_around(facts, bounds->at_least) && search_add_around(facts, bounds->at_most);
}

static bool search_add_range(deem_facts *facts, deem_range range) {
    int steps = facts->probes.count < SEARCH_FINE_PROBES ? SEARCH_FINE_STEPS : SEARCH_COARSE_STEPS;
    double width = (double)range.high - (double)range.low;
    for (int step = 0; step < steps; step++) {
        if (!search_add(facts, (float)((double)range.low + width * step / steps))) {
            return false;
        }
    }
    return search_add(facts, range.high);
}

static bool search_add_option(const deem_trial *trial, const deem_outline *outline) {
    bool sound = true;
    for (uint32_t i = 0; sound && i < outline->line_count; i++) {
        const deem_outline_line *line = &outline->lines[i];
        if (line->operand && line->operand->read == trial->read) {
            sound = line->gate ? search_add_gate(trial->facts, &line->gate->bounds)
                               : search_add_range(trial->facts, line->consideration->range);
        }
    }
    return sound;
}

static bool search_is_lower(const void *a, const void *b) {
    return *(const float *)a < *(const float *)b;
}

/* Every value at which some candidate may change its agent, rising. Beyond them none does. */
static bool search_list_probes(const deem_trial *trial) {
    deem_facts *facts = trial->facts;
    const deem_outline *last = trial->loser->outline;
    facts->probes.count = 0;
    bool sound = search_add_option(trial, last);
    for (size_t i = 0; sound && i < facts->candidates.count; i++) {
        const deem_fact *fact = deem_facts_at(facts, i);
        if (fact->outline != last && deem_trial_reaches(trial, fact)) {
            last = fact->outline;
            sound = last == trial->loser->outline || search_add_option(trial, last);
        }
    }
    deem_sort(facts->probes.items, facts->probes.count, sizeof(float), search_is_lower);
    return sound;
}

static deem_edge search_edge(const deem_trial *trial, float wins, float loses) {
    int64_t won = search_ordinal(wins);
    int64_t lost = search_ordinal(loses);
    while (won - lost > 1 || lost - won > 1) {
        int64_t middle = lost + (won - lost) / 2;
        if (deem_trial_wins(trial, search_value(middle))) {
            won = middle;
        } else {
            lost = middle;
        }
    }
    return (deem_edge){search_value(won), search_value(lost)};
}

static deem_stretch search_one_way(const deem_trial *trial, float origin, bool rising) {
    const float *probes = trial->facts->probes.items;
    size_t count = trial->facts->probes.count;
    float end = rising ? INFINITY : -INFINITY;
    deem_stretch stretch = {.rising = rising, .exit = {end, end}};
    float last = origin;
    for (size_t i = 0; i < count; i++) {
        float probe = probes[rising ? i : count - 1 - i];
        if (rising ? probe <= last : probe >= last) {
            continue;
        }
        bool wins = deem_trial_wins(trial, probe);
        if (wins && !stretch.found) {
            stretch.found = true;
            stretch.entry = search_edge(trial, probe, last);
        } else if (!wins && stretch.found) {
            stretch.exit = search_edge(trial, last, probe);
            break;
        }
        last = probe;
    }
    return stretch;
}

bool deem_search(const deem_trial *trial, float origin, deem_stretch *stretch) {
    *stretch = (deem_stretch){0};
    /* A missing input can read as several defaults, so that giving it any one of them decides. */
    if (deem_trial_wins(trial, origin)) {
        return true;
    }
    if (!search_list_probes(trial)) {
        return false;
    }
    deem_stretch up = search_one_way(trial, origin, true);
    deem_stretch down = search_one_way(trial, origin, false);
    bool nearer = (double)origin - (double)down.entry.wins < (double)up.entry.wins - (double)origin;
    *stretch = !up.found || (down.found && nearer) ? down : up;
    return true;
}
