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

static bool starts_with(const char *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static const char *check_encoding(const char *bytes, size_t size) {
    if (starts_with(bytes, size, "\x1f\x8b")) {
        return "this is compressed; pipe it through \"gzip -dc\", and give - as the trace";
    }
    if (starts_with(bytes, size, "\xff\xfe") || starts_with(bytes, size, "\xfe\xff")) {
        return "this is UTF-16, but a trace is UTF-8; save it as UTF-8";
    }
    return NULL;
}

trace_splitter trace_splitter_make(trace_line_reader take, void *user) {
    return (trace_splitter){.take = take, .user = user, .line = new_text(), .number = 1};
}

const char *trace_splitter_flush(trace_splitter *self) {
    const char *line = deem_text_string(&self->line);
    size_t length = self->line.length;
    if (starts_with(line, length, "\xef\xbb\xbf")) {
        line += 3;
        length -= 3;
    }
    self->line_offset = self->offset - length;
    while (length > 0 && (line[length - 1] == '\r' || line[length - 1] == ' ')) {
        length--;
    }
    const char *fault = length > 0 ? self->take(self->user, line, length) : NULL;
    if (!fault) {
        self->has_header |= length > 0;
        deem_text_clear(&self->line);
    }
    return fault;
}

const char *trace_splitter_add(trace_splitter *self, const char *bytes, size_t size) {
    const char *fault = self->offset == 0 ? check_encoding(bytes, size) : NULL;
    if (fault) {
        self->number = 0;
    }
    while (size > 0 && !fault && !console_output_error()) {
        const char *end = memchr(bytes, '\n', size);
        size_t length = end ? (size_t)(end - bytes) : size;
        if (self->line.length + length > TRACE_MAX_LINE_BYTES) {
            return "this line is over 64 MiB long; is the file a trace?";
        }
        deem_text_add_bytes(&self->line, bytes, length);
        self->offset += length;
        if (!end) {
            break;
        }
        fault = trace_splitter_flush(self);
        self->number += !fault;
        self->offset++;
        bytes = end + 1;
        size -= length + 1;
    }
    return fault;
}

typedef struct trace_stream {
    const char *path;
    FILE *file;
    trace_splitter lines;
    uint64_t bytes_in_all; /* 0 if unknown */
    trace_outcome outcome;
} trace_stream;

static void show_progress(const trace_stream *self) {
    uint64_t bytes_read = self->lines.offset;
    if (self->bytes_in_all > 0 && self->bytes_in_all >= bytes_read) {
        console_progress("%3d%% of the trace read", (int)(100 * bytes_read / self->bytes_in_all));
    } else {
        console_progress("%s MiB of the trace read", console_count(bytes_read >> 20).text);
    }
}

static void refuse(trace_stream *self, uint64_t line, const char *message) {
    console_end_progress();
    console_fault(&(deem_fault){.file = self->path,
                                .line = line > UINT32_MAX ? UINT32_MAX : (uint32_t)line,
                                .column = 1,
                                .message = message});
    self->outcome.sound = false;
}

static void read_blocks(trace_stream *self) {
    char *block = deem_allocate(&command_allocator, BLOCK_BYTES);
    size_t size = BLOCK_BYTES;
    while (self->outcome.sound && size == BLOCK_BYTES) {
        size = fread(block, 1, BLOCK_BYTES, self->file);
        if (ferror(self->file)) {
            refuse(self, 0, strerror(errno));
            break;
        }
        const char *fault = trace_splitter_add(&self->lines, block, size);
        if (fault) {
            refuse(self, self->lines.number, fault);
        } else if (console_output_error() || console_is_cancelled()) {
            self->outcome.sound = false;
        } else if (size > 0 && self->lines.offset % PROGRESS_BYTES == 0) {
            show_progress(self);
        }
    }
    deem_release(&command_allocator, block, BLOCK_BYTES);
    console_end_progress();
}

static void read_last_line(trace_stream *self) {
    const char *fault = trace_splitter_flush(&self->lines);
    if (fault && self->lines.has_header) {
        self->outcome.cut_line = self->lines.number;
    } else if (fault) {
        refuse(self, self->lines.number, fault);
    }
    self->outcome.sound &= !console_output_error();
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
    trace_stream self = {
        .path = path, .lines = trace_splitter_make(take, user), .outcome.sound = true};
    if (!open_stream(&self)) {
        return self.outcome;
    }
    read_blocks(&self);
    if (self.outcome.sound) {
        read_last_line(&self);
    }
    if (self.outcome.sound && !self.lines.has_header) {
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
    deem_text_free(&self.lines.line);
    return self.outcome;
}
