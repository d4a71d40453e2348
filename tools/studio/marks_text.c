#include "studio/marks_text.h"

#include "base/json_writer.h"
#include <inttypes.h>
#include <string.h>

void marks_text_read(marks_text *self, const char *path) {
    *self = (marks_text){.arena = new_arena()};
    deem_faults_init(&self->faults, &command_allocator);
    text_file_read(&self->file, path);
    if (self->file.unreadable) {
        deem_faults_add(&self->faults, (deem_place){.file = path}, "%s", self->file.unreadable);
    }
    marks_read_bytes(path, self->file.text.bytes, self->file.text.length, &self->marks,
                     &self->arena, &self->faults);
}

void marks_text_free(marks_text *self) {
    text_file_free(&self->file);
    deem_array_free(&self->marks, &command_allocator, sizeof(choice_mark));
    deem_arena_free(&self->arena);
    deem_faults_free(&self->faults);
}

/* The file that a mark names, unless that is the trace's. */
static const char *other_trace_of(const choice_mark *mark, const followed_trace *trace) {
    return mark->trace_path && !mark_names_trace(mark, trace->path.bytes) ? mark->trace_path : NULL;
}

static bool are_equal(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool are_on_one_decision(const choice_mark *a, const choice_mark *b,
                                const followed_trace *trace) {
    return a->tick == b->tick && a->agent == b->agent && a->trace == b->trace &&
           are_equal(a->inner, b->inner) &&
           are_equal(other_trace_of(a, trace), other_trace_of(b, trace));
}

/* Takes the comma after it too, and its line if that has nothing else. */
static deem_span span_to_remove(const char *text, deem_span mark) {
    size_t start = mark.offset;
    size_t end = start + mark.length;
    size_t after = end + strspn(text + end, " \t\n");
    end = text[after] == ',' ? after + 1 : end;
    size_t line_start = start;
    while (line_start > 0 && strchr(" \t", text[line_start - 1])) {
        line_start--;
    }
    size_t line_end = end + strspn(text + end, " \t");
    if ((line_start == 0 || text[line_start - 1] == '\n') && text[line_end] == '\n') {
        start = line_start;
        end = line_end + 1;
    }
    return (deem_span){(uint32_t)start, (uint32_t)(end - start)};
}

static void add_name(deem_text *text, const char *key, const char *name) {
    deem_text_format(text, ", \"%s\": ", key);
    deem_text_add_json(text, name);
}

static void add_mark_line(deem_text *text, const choice_mark *mark) {
    if (text->length > 0 && text->bytes[text->length - 1] != '\n') {
        deem_text_add(text, "\n");
    }
    deem_text_format(text, "{\"tick\": %" PRIu64 ", \"agent\": \"%" PRIu64 "\"", mark->tick,
                     mark->agent);
    if (mark->trace_path) {
        add_name(text, "trace", mark->trace_path);
    } else if (mark->trace != 1) {
        deem_text_format(text, ", \"trace\": %" PRIu64, mark->trace);
    }
    if (mark->inner) {
        add_name(text, "inner", mark->inner);
    }
    if (mark->want || !mark->avoid) {
        add_name(text, "want", mark->want);
    }
    if (mark->avoid) {
        add_name(text, "avoid", mark->avoid);
    }
    deem_text_add(text, "}\n");
}

bool marks_text_put(const marks_text *self, const followed_trace *trace, const choice_mark *mark,
                    bool is_removal) {
    const char *old = deem_text_string(&self->file.text);
    deem_text text = new_text();
    size_t copied = 0;
    for (size_t i = 0; i < self->marks.count; i++) {
        if (are_on_one_decision(marks_text_at(self, i), mark, trace)) {
            deem_span span = span_to_remove(old, marks_text_at(self, i)->span);
            deem_text_add_bytes(&text, old + copied, span.offset - copied);
            copied = (size_t)span.offset + span.length;
        }
    }
    deem_text_add(&text, old + copied);
    if (!is_removal) {
        add_mark_line(&text, mark);
    }
    const char *edited = deem_text_string(&text);
    bool sound = strcmp(edited, old) == 0 || text_files_write(&self->file, &edited, 1);
    deem_text_free(&text);
    return sound;
}

size_t mark_find_decision(const choice_mark *mark, const followed_trace *trace) {
    if (!trace || mark->trace == 0 || other_trace_of(mark, trace)) {
        return NO_DECISION;
    }
    char agent[24];
    snprintf(agent, sizeof agent, "%" PRIu64, mark->agent);
    return index_find_decision(
        &trace->index, (decision_query){agent, mark->tick, false, mark->inner, mark->trace});
}
