#include "scenario/scenario.h"

#include "support/allocation.h"

static void report_unmet(const played_tick *tick) {
    deem_text message = new_text();
    deem_text_format(&message, "tick %s: expected %s, but %s acted",
                     console_count(tick->number).text,
                     tick->expect->type == DEEM_JSON_NULL ? "nothing" : tick->expect->string,
                     tick->acted ? tick->acted : "nothing");
    console_fault(&(deem_fault){.file = tick->source->path,
                                .line = tick->expect->line,
                                .column = tick->expect->column,
                                .message = deem_text_string(&message)});
    deem_text_free(&message);
}

void expectations_count(expectations *self, const played_tick *tick) {
    if (tick->expect && tick->expect != self->last) {
        self->last = tick->expect;
        self->count++;
    }
    if (tick->expect && !tick->met && tick->expect != self->last_unmet) {
        report_unmet(tick);
        self->last_unmet = tick->expect;
        self->unmet++;
    }
}
