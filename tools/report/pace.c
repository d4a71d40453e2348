#include "report/pace.h"

#include "support/allocation.h"
#include "support/json_output.h"
#include <math.h>

enum {
    MAX_PACES = 4096
};

/* The seconds by which a pace may be out, until there are too many. */
#define TOLERANCE 0.004

static pace *last_pace(const pace_keeper *self) {
    return (pace *)self->paces.items + self->paces.count - 1;
}

static double time_at(const pace *from, uint64_t place) {
    return from->time + from->dt * (double)(place - from->place);
}

/* Each pace that is kept is stretched to meet the next. */
static void thin_paces(pace_keeper *self) {
    pace *paces = self->paces.items;
    size_t kept = 0;
    for (size_t i = 0; i < self->paces.count; i += 2) {
        paces[kept] = paces[i];
        if (i + 2 < self->paces.count && paces[i + 2].time >= paces[i].time) {
            paces[kept].dt =
                (paces[i + 2].time - paces[i].time) / (double)(paces[i + 2].place - paces[i].place);
        }
        kept++;
    }
    self->paces.count = kept;
    self->coarseness++;
}

static void add_pace(pace_keeper *self, pace added) {
    if (self->paces.count == MAX_PACES) {
        thin_paces(self);
    }
    *(pace *)array_push(&self->paces, sizeof added) = added;
}

/* For a tick that follows on from the latest. */
static void keep_pace(pace_keeper *self, const pace *now) {
    pace *last = last_pace(self);
    pace from = self->latest;
    from.dt = fmax(0, (now->time - from.time) / (double)(now->place - from.place));
    if (last->place == from.place) {
        last->dt = from.dt;
    } else if (fabs(time_at(last, now->place) - now->time) >
               ldexp(TOLERANCE, (int)self->coarseness)) {
        add_pace(self, from);
    }
}

uint64_t paces_place(pace_keeper *self, const trace_line *line) {
    const pace *latest = &self->latest;
    pace now = {latest->place + (line->tick - latest->tick), line->tick, line->time, 0};
    bool goes_back = line->tick < latest->tick;
    if (self->paces.count == 0) {
        add_pace(self, now);
    } else if (line->late && goes_back && !self->between_recordings) {
        return latest->tick - line->tick < latest->place ? now.place : 0;
    } else if (goes_back || self->between_recordings) {
        now.place = latest->place + 1;
        now.dt = last_pace(self)->dt;
        add_pace(self, now);
    } else if (line->tick > latest->tick) {
        keep_pace(self, &now);
    }
    self->between_recordings = false;
    self->latest = now;
    return now.place;
}

uint64_t paces_end(const pace_keeper *self) {
    return self->latest.place + 1;
}

void paces_add_json(deem_text *json, const pace_keeper *self) {
    deem_json_add_count(json, "end", paces_end(self));
    deem_json_open(json, "paces", '[');
    for (size_t i = 0; i < self->paces.count; i++) {
        const pace *each = (const pace *)self->paces.items + i;
        deem_json_open(json, NULL, '[');
        deem_json_add_count(json, NULL, each->place);
        deem_json_add_count(json, NULL, each->tick);
        deem_json_add_number(json, NULL, each->time, 10);
        deem_json_add_number(json, NULL, each->dt, 10);
        deem_json_close(json, ']');
    }
    deem_json_close(json, ']');
}

void paces_free(pace_keeper *self) {
    deem_array_free(&self->paces, &command_allocator, sizeof(pace));
}
