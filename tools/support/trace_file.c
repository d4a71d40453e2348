#include "support/trace_file.h"

#include "base/file.h"
#include "support/allocation.h"
#include "support/console.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    BLOCK_BYTES = 64 * 1024,
    PROGRESS_BYTES = 16 * BLOCK_BYTES
};

typedef struct trace_stream {
    const char *path;
    FILE *file;
    trace_line_reader take;
    void *user;
    deem_text line;
    uint64_t number; /* of the line being gathered */
    bool has_header;
    uint64_t bytes_read;
    uint64_t bytes_in_all; /* 0 if unknown */
    bool shows_progress;
    trace_outcome outcome;
} trace_stream;

static void show_progress(trace_stream *self) {
    /* The cursor goes back to the start, so that whatever is printed next is not pushed aside. */
    if (self->bytes_in_all >= self->bytes_read) {
        fprintf(stderr, "\033[K%3d%%\r", (int)(100 * self->bytes_read / self->bytes_in_all));
    } else {
        fprintf(stderr, "\033[K%s MiB\r", console_count(self->bytes_read >> 20).text);
    }
}

static void clear_progress(const trace_stream *self) {
    if (self->shows_progress && self->bytes_read >= PROGRESS_BYTES) {
        fputs("\033[K", stderr);
    }
}

static void refuse(trace_stream *self, uint64_t line, const char *message) {
    clear_progress(self);
    console_fault(&(deem_fault){.file = self->path,
                                .line = line > UINT32_MAX ? UINT32_MAX : (uint32_t)line,
                                .column = 1,
                                .message = message});
    self->outcome.sound = false;
}

static bool starts_with(const char *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static void check_encoding(trace_stream *self, const char *bytes, size_t size) {
    if (starts_with(bytes, size, "\x1f\x8b")) {
        refuse(self, 0,
               "this is compressed; pipe it through \"gzip -dc\", and give - as the trace");
    } else if (starts_with(bytes, size, "\xff\xfe") || starts_with(bytes, size, "\xfe\xff")) {
        refuse(self, 0, "this is UTF-16, but a trace is UTF-8; save it as UTF-8");
    }
}

static void end_line(trace_stream *self, bool has_break) {
    const char *line = deem_text_string(&self->line);
    size_t length = self->line.length;
    if (starts_with(line, length, "\xef\xbb\xbf")) {
        line += 3;
        length -= 3;
    }
    while (length > 0 && (line[length - 1] == '\r' || line[length - 1] == ' ')) {
        length--;
    }
    const char *fault = length > 0 ? self->take(self->user, line, length) : NULL;
    if (fault && !has_break && self->has_header) {
        self->outcome.cut_line = self->number;
    } else if (fault) {
        refuse(self, self->number, fault);
    }
    if (console_output_error()) {
        self->outcome.sound = false;
    }
    self->has_header |= length > 0;
    self->number++;
    deem_text_clear(&self->line);
}

static void split_block(trace_stream *self, const char *next, size_t left) {
    while (left > 0 && self->outcome.sound) {
        const char *end = memchr(next, '\n', left);
        size_t length = end ? (size_t)(end - next) : left;
        if (self->line.length + length > TRACE_MAX_LINE_BYTES) {
            refuse(self, self->number, "this line is over 64 MiB long; is the file a trace?");
            return;
        }
        deem_text_add_bytes(&self->line, next, length);
        if (!end) {
            return;
        }
        end_line(self, true);
        next = end + 1;
        left -= length + 1;
    }
}

static void read_blocks(trace_stream *self) {
    char *block = deem_allocate(&command_allocator, BLOCK_BYTES);
    size_t size = BLOCK_BYTES;
    while (self->outcome.sound && size == BLOCK_BYTES) {
        size = fread(block, 1, BLOCK_BYTES, self->file);
        if (ferror(self->file)) {
            refuse(self, 0, strerror(errno));
        } else if (self->bytes_read == 0) {
            check_encoding(self, block, size);
        }
        split_block(self, block, size);
        self->bytes_read += size;
        if (self->shows_progress && size > 0 && self->bytes_read % PROGRESS_BYTES == 0) {
            show_progress(self);
        }
    }
    deem_release(&command_allocator, block, BLOCK_BYTES);
    clear_progress(self);
}

static bool open_stream(trace_stream *self) {
    if (strcmp(self->path, "-") == 0) {
        self->path = "standard input";
        self->file = stdin;
        return true;
    }
    struct stat status;
    if (stat(self->path, &status) == 0 && S_ISREG(status.st_mode)) {
        self->bytes_in_all = (uint64_t)status.st_size;
    }
    self->file = deem_file_open(&command_allocator, self->path, "rb");
    if (!self->file) {
        refuse(self, 0,
               errno == ENOENT ? deem_file_status_text(DEEM_FILE_MISSING) : strerror(errno));
    }
    return self->file != NULL;
}

trace_outcome trace_file_read(const char *path, trace_line_reader take, void *user) {
    trace_stream self = {.path = path,
                         .take = take,
                         .user = user,
                         .line = new_text(),
                         .number = 1,
                         .shows_progress = console_is_terminal(stderr),
                         .outcome.sound = true};
    if (!open_stream(&self)) {
        return self.outcome;
    }
    read_blocks(&self);
    if (self.outcome.sound) {
        end_line(&self, false);
    }
    if (self.outcome.sound && !self.has_header) {
        refuse(&self, 0,
               "this is empty; record a trace with \"deem run --record\", or from the game");
    }
    if (self.outcome.cut_line) {
        console_note("%s is cut off in line %s, and was read up to there", self.path,
                     console_count(self.outcome.cut_line).text);
    }
    if (self.file != stdin) {
        fclose(self.file);
    }
    deem_text_free(&self.line);
    return self.outcome;
}
