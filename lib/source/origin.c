#include "source/origin.h"

#include "source/source.h"

/* No draft, which owns the other entries of a source's `names`, has this address. */
enum {
    ORIGIN_OWNER = 1
};

/* How far into a string a character stands. */
typedef struct written_distance {
    uint32_t written; /* bytes of `written` */
    uint32_t columns;
    uint32_t file_bytes;
} written_distance;

static written_distance distance_into(const deem_string_origin *origin, uint32_t offset) {
    uint32_t unit = origin->is_utf16 ? 2 : 1;
    written_distance distance = {0, 1, unit};
    if (origin->is_plain) {
        return (written_distance){offset, 1 + offset, unit + offset * unit};
    }
    for (size_t at = 0; at < offset;) {
        size_t valid = deem_utf8_length(origin->text + at, offset - at);
        uint32_t length = valid > 0 ? (uint32_t)valid : 1;
        const char *written = origin->written + distance.written;
        if (*written == '\\') {
            uint32_t escape = written[1] != 'u' ? 2 : length == 4 ? 12 : 6;
            distance.written += escape;
            distance.columns += escape;
            distance.file_bytes += escape * unit;
        } else {
            distance.written += length;
            distance.columns++;
            distance.file_bytes += origin->is_utf16 && length < 4 ? 2 : length;
        }
        at += length;
    }
    return distance;
}

void deem_source_add_origin(deem_source *source, deem_string_origin origin) {
    deem_map_value *entry =
        deem_map_insert(&source->names, source->allocator, (uintptr_t)origin.text, ORIGIN_OWNER);
    source->faults.out_of_memory |= !entry;
    if (entry && !entry->constant) {
        uint32_t length = (uint32_t)strlen(origin.text);
        written_distance end = distance_into(&origin, length);
        origin.is_plain = end.written == length && end.columns == 1 + length;
        origin.written =
            origin.is_plain ? "" : deem_source_keep(source, origin.written, end.written);
        entry->constant = origin.written ? deem_source_keep(source, &origin, sizeof origin) : NULL;
    }
}

const deem_string_origin *deem_source_find_origin(const deem_source *source, const char *text) {
    const deem_map_value *entry = deem_map_find(&source->names, (uintptr_t)text, ORIGIN_OWNER);
    return entry ? entry->constant : NULL;
}

deem_place deem_origin_place(const deem_string_origin *origin, uint32_t offset) {
    deem_place place = origin->place;
    place.column += distance_into(origin, offset).columns;
    return place;
}

deem_span deem_origin_span(const deem_string_origin *origin, uint32_t offset, uint32_t length) {
    uint32_t start = distance_into(origin, offset).file_bytes;
    return (deem_span){origin->offset + start,
                       distance_into(origin, offset + length).file_bytes - start};
}
