#include "studio/text_file.h"

#include "base/hash.h"
#include "studio/system.h"
#include "support/allocation.h"
#include "support/console.h"
#include "support/output.h"
#include "support/platform.h"
#include "json/scanner.h"
#include <errno.h>
#include <inttypes.h>

static bool is_big_endian(const text_file *self) {
    const unsigned char *bytes = self->bytes.items;
    return bytes[0] == 0 || bytes[0] == 0xfe;
}

static void take_text(text_file *self, const char *at, const char *end) {
    const char *run = at;
    while (at < end) {
        if (*at != '\r' && *at != '\n') {
            size_t length = *at > 0 ? 1 : deem_utf8_length(at, (size_t)(end - at));
            self->is_lossy |= length == 0 || *at == '\0';
            at += length > 0 ? length : 1;
            continue;
        }
        const char *line_end = *at == '\n' ? "\n" : at + 1 < end && at[1] == '\n' ? "\r\n" : "\r";
        *(const char **)array_push(&self->line_ends, sizeof line_end) = line_end;
        deem_text_add_bytes(&self->text, run, (size_t)(at - run));
        deem_text_add(&self->text, "\n");
        at += strlen(line_end);
        run = at;
    }
    deem_text_add_bytes(&self->text, run, (size_t)(at - run));
}

/* A file of a foreign format keeps its bytes, from which a load can name that format. */
static void decode(text_file *self) {
    deem_document document;
    deem_faults faults;
    deem_document_init(&document, &command_allocator);
    deem_faults_init(&faults, &command_allocator);
    document.file = self->path;
    document.faults = &faults;
    deem_scanner scanner = {.document = &document};
    if (deem_scan_decode(&scanner, self->bytes.items, self->bytes.count)) {
        size_t marks = (size_t)(scanner.at - scanner.measured) / 3;
        self->is_utf16 = scanner.is_utf16;
        self->mark_size = marks * (scanner.is_utf16 ? 2 : 3);
        take_text(self, scanner.at, scanner.end);
    } else {
        self->is_lossy = true;
        deem_text_add_bytes(&self->text, self->bytes.items, self->bytes.count);
    }
    deem_document_free(&document);
    deem_faults_free(&faults);
}

void text_file_read(text_file *self, const char *path) {
    path_content content = platform_path_content(path);
    *self = (text_file){.path = path, .exists = content != PATH_NOTHING, .text = new_text()};
    if (content == PATH_OTHER) {
        self->unreadable = "it is not an ordinary file, or its folder may not be opened";
    } else if (content != PATH_NOTHING) {
        deem_file_status status =
            deem_file_read(&command_allocator, path, DEEM_JSON_MAX_BYTES, &self->bytes);
        self->unreadable = status != DEEM_FILE_READ                  ? deem_file_status_text(status)
                           : self->bytes.count > DEEM_JSON_MAX_BYTES ? "it is over 16 MiB"
                                                                     : NULL;
    }
    self->bytes.count = self->unreadable ? 0 : self->bytes.count;
    snprintf(self->version, sizeof self->version, "%016" PRIx64,
             deem_hash_bytes(self->bytes.items, self->bytes.count));
    if (self->bytes.count > 0) {
        decode(self);
    }
}

void text_file_free(text_file *self) {
    deem_array_free(&self->bytes, &command_allocator, 1);
    deem_array_free(&self->line_ends, &command_allocator, sizeof(const char *));
    deem_text_free(&self->text);
}

const char *text_file_version(const text_file *self) {
    return self->exists ? self->version : NULL;
}

bool text_file_add_problem(const text_file *self, deem_text *problem) {
    if (self->unreadable) {
        deem_text_format(problem, "%s cannot be read: %s.", self->path, self->unreadable);
    } else if (self->is_lossy) {
        deem_text_format(problem,
                         "%s holds bytes that are not UTF-8, which a save would lose. Save it as "
                         "UTF-8 in a text editor first.",
                         self->path);
    } else if (system_is_read_only(self->path)) {
        deem_text_format(problem, "%s is read-only. Make it writable, or check it out, to save it.",
                         self->path);
    } else {
        return false;
    }
    return true;
}

/* Gives a hash of each line that has an end. */
static deem_array hash_lines(const char *text) {
    deem_array hashes = {0};
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        *(uint64_t *)array_push(&hashes, sizeof(uint64_t)) =
            deem_hash_bytes(text, (size_t)(end - text));
    }
    return hashes;
}

/* A file may mix its line ends, so each new line takes the end of the old one that it stands for:
   the one as far from the start, or from the end, or else the first with the same text. A line that
   is new ends as the one before it does. */
static void add_with_line_ends(deem_text *out, const text_file *self, const char *text) {
    deem_array old_lines = hash_lines(deem_text_string(&self->text));
    deem_array new_lines = hash_lines(text);
    const uint64_t *was = old_lines.items;
    const uint64_t *now = new_lines.items;
    const char *const *ends = self->line_ends.items;
    size_t shared = old_lines.count < new_lines.count ? old_lines.count : new_lines.count;
    size_t head = 0;
    size_t tail = 0;
    while (head < shared && was[head] == now[head]) {
        head++;
    }
    while (head + tail < shared &&
           was[old_lines.count - 1 - tail] == now[new_lines.count - 1 - tail]) {
        tail++;
    }
    deem_map by_text = {0};
    for (size_t i = old_lines.count - tail; i > head; i--) {
        deem_map_insert(&by_text, &command_allocator, was[i - 1], 0)->constant = ends[i - 1];
    }
    const char *line_end = ends ? ends[0] : "\n";
    for (size_t i = 0; i < new_lines.count; i++) {
        const deem_map_value *same = deem_map_find(&by_text, now[i], 0);
        size_t from_end = new_lines.count - i;
        bool stays =
            i < head || (old_lines.count == new_lines.count && (was[i] == now[i] || !same));
        if (ends && (stays || from_end <= tail)) {
            line_end = ends[stays ? i : old_lines.count - from_end];
        } else if (same) {
            line_end = same->constant;
        }
        size_t length = strcspn(text, "\n");
        deem_text_add_bytes(out, text, length);
        deem_text_add(out, line_end);
        text += length + 1;
    }
    deem_text_add(out, text);
    deem_map_free(&by_text, &command_allocator);
    deem_array_free(&old_lines, &command_allocator, sizeof(uint64_t));
    deem_array_free(&new_lines, &command_allocator, sizeof(uint64_t));
}

static void add_utf16_unit(deem_text *out, uint32_t unit, bool big_endian) {
    unsigned char bytes[2];
    bytes[big_endian] = (unsigned char)(unit & 0xff);
    bytes[!big_endian] = (unsigned char)(unit >> 8);
    deem_text_add_bytes(out, (const char *)bytes, sizeof bytes);
}

static void add_as_utf16(deem_text *out, const deem_text *text, bool big_endian) {
    for (size_t at = 0, length; at < text->length; at += length) {
        length = deem_utf8_length(text->bytes + at, text->length - at);
        uint32_t point = deem_utf8_code(text->bytes + at, length);
        if (point >= 0x10000) {
            add_utf16_unit(out, 0xd800 | (point - 0x10000) >> 10, big_endian);
            point = 0xdc00 | (point & 0x3ff);
        }
        add_utf16_unit(out, point, big_endian);
    }
}

/* The text is valid UTF-8. */
static deem_text encode(const text_file *self, const char *text) {
    deem_text bytes = new_text();
    deem_text lines = new_text();
    deem_text_add_bytes(&bytes, self->mark_size > 0 ? self->bytes.items : "", self->mark_size);
    add_with_line_ends(self->is_utf16 ? &lines : &bytes, self, text);
    if (self->is_utf16) {
        add_as_utf16(&bytes, &lines, is_big_endian(self));
    }
    deem_text_free(&lines);
    return bytes;
}

bool text_files_write(const text_file *files, const char *const *texts, size_t count) {
    deem_arena arena = new_arena();
    deem_text *encoded = deem_arena_zeroed(&arena, count, sizeof *encoded);
    file_change *changes = deem_arena_zeroed(&arena, count, sizeof *changes);
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        const text_file *file = &files[i];
        const void *old_bytes = file->bytes.items ? file->bytes.items : "";
        encoded[i] = encode(file, texts[i]);
        changes[i] = (file_change){file->path, encoded[i].bytes, encoded[i].length,
                                   file->exists ? old_bytes : NULL, file->bytes.count};
        if (sound && encoded[i].length > DEEM_JSON_MAX_BYTES) {
            console_fail("cannot write %s: it would be over 16 MiB", file->path);
            sound = false;
        } else if (sound && !system_make_folders_for(file->path, false)) {
            console_fail("cannot make the folder of %s: %s", file->path, strerror(errno));
            sound = false;
        }
    }
    sound = sound && output_change_all(changes, count);
    for (size_t i = 0; i < count; i++) {
        deem_text_free(&encoded[i]);
    }
    deem_arena_free(&arena);
    return sound;
}
