#include "studio/followed_trace.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/json_writer.h"
#include "studio/system.h"
#include "support/console.h"
#include "support/platform.h"
#include <errno.h>
#include <string.h>

enum {
    BLOCK_BYTES = 32 * 1024,
    KNOWN_BYTES = 4096 /* of the head, and of the tail */
};

static const char *take_line(void *user, const char *text, size_t length) {
    followed_trace *self = user;
    trace_line line;
    const char *fault = trace_summary_add_line(self->summary, text, length, &line);
    if (fault) {
        return fault;
    }
    line_place place = {self->lines.line_offset, (uint32_t)length, (uint32_t)self->lines.number};
    index_add_line(&self->index, &line, text, place);
    if (line.type == LINE_STOP) {
        trace_summary_end(self->summary, 0);
    }
    self->line_count++;
    return NULL;
}

static void begin_generation(followed_trace *self) {
    self->generation++;
    self->revision++;
    self->lines = trace_splitter_make(take_line, self);
    self->line_count = 0;
    self->summary = trace_summary_create(self->reasoner, DEFAULT_DITHER_SECONDS, true);
    self->index = (trace_index){0};
    self->is_damaged = false;
    deem_text_clear(&self->head);
    deem_text_clear(&self->tail);
    deem_text_clear(&self->problem);
}

static void end_generation(followed_trace *self) {
    deem_text_free(&self->lines.line);
    trace_summary_destroy(self->summary);
    index_free(&self->index);
}

static void close_file(followed_trace *self) {
    if (self->file) {
        fclose(self->file);
    }
    self->file = NULL;
}

static bool read_at(followed_trace *self, uint64_t offset, size_t size, deem_text *bytes) {
    char block[BLOCK_BYTES];
    deem_text_clear(bytes);
    if (!self->file || !system_seek(self->file, offset)) {
        return false;
    }
    for (size_t got = 1; got > 0 && bytes->length < size;) {
        size_t left = size - bytes->length;
        got = fread(block, 1, left < sizeof block ? left : sizeof block, self->file);
        deem_text_add_bytes(bytes, block, got);
    }
    return bytes->length == size;
}

/* Reads the tail again, with this many bytes after it, and says whether it is still there. A game
   that starts again may have written past the old end before this looks, so the size cannot tell.
 */
static bool read_past_tail(followed_trace *self, size_t more) {
    size_t size = self->tail.length;
    return size + more == 0 ||
           (read_at(self, self->lines.offset - size, size + more, &self->line) &&
            memcmp(self->line.bytes, deem_text_string(&self->tail), size) == 0);
}

/* Two runs of a game may end alike, but the header names the model. */
static bool has_same_head(followed_trace *self) {
    return self->head.length == 0 ||
           (read_at(self, 0, self->head.length, &self->line) &&
            memcmp(self->line.bytes, self->head.bytes, self->head.length) == 0);
}

static void say_why_nothing_is_read(followed_trace *self, int error) {
    deem_text_clear(&self->problem);
    if (error == ENOENT) {
        deem_text_format(&self->problem,
                         "%s does not exist yet. It will be read when the game starts to record.",
                         self->shown_path);
    } else if (error) {
        deem_text_format(&self->problem, "%s cannot be read: %s.", self->shown_path,
                         strerror(error));
    } else if (self->size == 0) {
        deem_text_format(&self->problem,
                         "%s is empty. It will be read when the game starts to record.",
                         self->shown_path);
    }
}

static void reopen(followed_trace *self) {
    close_file(self);
    errno = EINVAL;
    if (platform_path_content(self->path.bytes) != PATH_OTHER) {
        self->file = deem_file_open(&command_allocator, self->path.bytes, "rb");
    }
    int error = self->file ? 0 : errno;
    if (self->file) {
        setvbuf(self->file, NULL, _IONBF, 0);
    }
    uint64_t size = self->file ? system_file_size(self->file) : 0;
    bool may_be_mended = self->is_damaged && (self->line_count == 0 || size <= self->size);
    self->size = size;
    if (may_be_mended || !has_same_head(self) || !read_past_tail(self, 0)) {
        end_generation(self);
        begin_generation(self);
    }
    if (self->lines.offset == 0 && !self->is_damaged) {
        say_why_nothing_is_read(self, error);
    }
}

followed_trace *followed_trace_create(const char *path) {
    followed_trace *self = deem_allocate(&command_allocator, sizeof *self);
    *self = (followed_trace){.shown_path = path,
                             .path = new_text(),
                             .reasoner = deem_reasoner_create(&(deem_config){
                                 DEEM_SIZE(deem_config), .allocator = &command_allocator}),
                             .line = new_text(),
                             .head = new_text(),
                             .tail = new_text(),
                             .problem = new_text()};
    system_add_full_path(&self->path, path);
    line_parser_init(&self->parser);
    begin_generation(self);
    self->stamp = system_stamp(self->path.bytes);
    reopen(self);
    return self;
}

void followed_trace_destroy(followed_trace *self) {
    if (!self) {
        return;
    }
    close_file(self);
    end_generation(self);
    deem_reasoner_destroy(self->reasoner);
    line_parser_free(&self->parser);
    deem_text_free(&self->path);
    deem_text_free(&self->line);
    deem_text_free(&self->head);
    deem_text_free(&self->tail);
    deem_text_free(&self->problem);
    deem_release(&command_allocator, self, sizeof *self);
}

static void note_problem(followed_trace *self, uint64_t line, const char *fault,
                         const char *outcome) {
    deem_text_clear(&self->problem);
    deem_text_add(&self->problem, self->shown_path);
    if (line > 0) {
        deem_text_format(&self->problem, ", line %s", console_count(line).text);
    }
    deem_text_format(&self->problem, ": %s%s%s", fault, fault[strlen(fault) - 1] == '?' ? "" : ".",
                     outcome);
}

/* A last line with no line break is taken if it is whole, and otherwise waits for its rest. Only
   what cannot become a header is refused at once. */
static const char *take_last_line(followed_trace *self) {
    const deem_text *line = &self->lines.line;
    if (line->length == 0 || (self->lines.has_header && line->bytes[line->length - 1] != '}')) {
        return NULL;
    }
    bool is_whole = line_parser_read(&self->parser, line->bytes, line->length) != NULL;
    bool may_be_cut = self->lines.has_header || line->bytes[0] == '{';
    return is_whole || !may_be_cut ? trace_splitter_flush(&self->lines) : NULL;
}

static void read_block(followed_trace *self) {
    uint64_t left = self->size - self->lines.offset;
    size_t size = left < BLOCK_BYTES ? (size_t)left : BLOCK_BYTES;
    if (!read_past_tail(self, size)) {
        /* It has just been replaced, which the next look will find. */
        self->size = self->lines.offset;
        return;
    }
    uint64_t start = self->lines.offset - self->tail.length;
    const char *fault =
        trace_splitter_add(&self->lines, self->line.bytes + self->tail.length, size);
    size_t taken = (size_t)(self->lines.offset - start);
    size_t kept = taken < KNOWN_BYTES ? taken : KNOWN_BYTES;
    if (start == 0) {
        deem_text_clear(&self->head);
        deem_text_add_bytes(&self->head, self->line.bytes, kept);
    }
    deem_text_clear(&self->tail);
    deem_text_add_bytes(&self->tail, self->line.bytes + taken - kept, kept);
    if (!fault && self->lines.offset == self->size) {
        fault = take_last_line(self);
    }
    if (fault) {
        note_problem(self, self->lines.number, fault,
                     self->line_count > 0 ? " All before that line can still be used." : "");
        trace_summary_end(self->summary, self->lines.number);
        self->is_damaged = true;
    }
    self->revision++;
}

static bool has_unread(const followed_trace *self) {
    return !self->is_damaged && self->lines.offset < self->size;
}

bool followed_trace_read_on(followed_trace *self, double deadline) {
    uint64_t stamp = system_stamp(self->path.bytes);
    if (stamp != self->stamp) {
        self->stamp = stamp;
        reopen(self);
    }
    while (has_unread(self) && system_seconds() < deadline) {
        read_block(self);
    }
    return has_unread(self);
}

void followed_trace_add_status(deem_text *json, const char *key, const followed_trace *self) {
    const trace_index *index = &self->index;
    size_t stretches = index->stretches.count;
    deem_json_open(json, key, '{');
    deem_json_add_string(json, "path", self->shown_path);
    deem_json_add_count(json, "generation", self->generation);
    deem_json_add_count(json, "revision", self->revision);
    deem_json_add_number(json, "progress",
                         has_unread(self) ? (double)self->lines.offset / (double)self->size : 1,
                         15);
    deem_json_add_bool(json, "full", stretches > 0 && !index->is_light);
    deem_json_add_bool(json, "ended", index->has_ended);
    deem_json_add_count(json, "decisions", index->decisions.count);
    deem_json_add_count(json, "since_load", index->since_load);
    deem_json_add_count(json, "loads", index->loads);
    deem_json_add_string(json, "model",
                         stretches > 0 ? index_stretch(index, stretches - 1)->model : NULL);
    deem_json_add_count(json, "tick", index->tick);
    deem_json_add_string(json, "problem", self->problem.length > 0 ? self->problem.bytes : NULL);
    deem_json_close(json, '}');
}

const char *followed_trace_fetch(followed_trace *self, line_place place) {
    return read_at(self, place.offset, place.length, &self->line) ? self->line.bytes : NULL;
}

const deem_replay *followed_trace_judge(followed_trace *self, deem_reasoner *reasoner, size_t index,
                                        const deem_json *state,
                                        const deem_replay_listener *listener) {
    const indexed_decision *decision = index_decision(&self->index, index);
    const deem_json *line = decision->parsed.root;
    if (!line && followed_trace_fetch(self, decision->place)) {
        line = line_parser_read_for_replay(&self->parser, self->line.bytes, self->line.length);
    }
    /* Of two members with one key, the first is found. */
    deem_json changed_line;
    deem_json changed_state;
    if (line && state) {
        changed_line = *line;
        changed_state = *state;
        changed_state.key = "state";
        changed_state.next = line->first;
        changed_line.first = &changed_state;
        line = &changed_line;
    }
    const deem_replay *replay = NULL;
    deem_replay_line(reasoner, index_stretch(&self->index, decision->stretch)->header.root, NULL,
                     &replay);
    if (deem_replay_line(reasoner, line, listener, &replay) != DEEM_OK && !state &&
        self->problem.length == 0) {
        note_problem(self, decision->place.number, deem_error_text(reasoner),
                     " It counts as unchanged.");
    }
    return replay;
}

uint64_t hash_of_judging(const deem_reasoner *reasoner, const char *profile) {
    const deem_model *model = reasoner->model;
    const deem_profile *found = deem_model_profile(model, deem_line_name_hash(profile));
    uint64_t hash = found ? found->written_hash : 0;
    for (uint32_t i = 0; i < model->input_count; i++) {
        const deem_model_input *input = model->inputs[i];
        if (!input->formula) {
            hash += deem_hash_add(deem_hash_add(input->key, input->scope), input->definition);
        }
    }
    return hash;
}
