#include "source/path.h"
#include <string.h>

#ifdef _WIN32
#define PATH_HOST_SEPARATORS "/\\"
#else
#define PATH_HOST_SEPARATORS "/"
#endif

/* The length of a beginning that ".." cannot leave: "/", "//", "C:/" or "pack://". */
static size_t path_root_length(const char *path, const char *separators) {
    size_t scheme = strcspn(path, ":/\\");
    size_t start = scheme > 0 && path[scheme] == ':' ? scheme + 1 : 0;
    size_t slashes = strspn(path + start, separators);
    return slashes > 0 ? start + slashes : 0;
}

static size_t last_segment_start(const deem_text *path, size_t root) {
    size_t start = path->length;
    while (start > root && path->bytes[start - 1] != '/') {
        start--;
    }
    return start;
}

static void drop_last_segment(deem_text *path, size_t root) {
    size_t start = last_segment_start(path, root);
    if (start < path->length) {
        path->length = start > root ? start - 1 : root;
        path->bytes[path->length] = '\0';
    }
}

static void add_path_segment(deem_text *path, size_t root, const char *segment, size_t length) {
    if (length == 0 || (length == 1 && *segment == '.')) {
        return;
    }
    if (length == 2 && strncmp(segment, "..", 2) == 0) {
        const char *last = deem_text_string(path) + last_segment_start(path, root);
        if (*last != '\0' && strcmp(last, "..") != 0) {
            drop_last_segment(path, root);
            return;
        }
    }
    deem_text_add(path, path->length > root ? "/" : "");
    deem_text_add_bytes(path, segment, length);
}

static void add_path_segments(deem_text *path, size_t root, const char *segments,
                              const char *separators) {
    while (*segments != '\0') {
        size_t length = strcspn(segments, separators);
        add_path_segment(path, root, segments, length);
        segments += length + (segments[length] != '\0');
    }
}

/* Returns the length of its root. */
static size_t start_normal_path(deem_text *out, const char *path, const char *separators) {
    deem_text_clear(out);
    size_t root = path_root_length(path, separators);
    for (size_t i = 0; i < root; i++) {
        deem_text_add_bytes(out, strchr(separators, path[i]) ? "/" : path + i, 1);
    }
    add_path_segments(out, out->length, path + root, separators);
    return root;
}

void deem_path_normalise(deem_text *out, const char *path) {
    start_normal_path(out, path, PATH_HOST_SEPARATORS);
}

void deem_path_resolve(deem_text *out, const char *includer, const char *include) {
    if (path_root_length(include, "/\\") > 0) {
        start_normal_path(out, include, "/\\");
        return;
    }
    size_t root = start_normal_path(out, includer, "/");
    if (!out->failed) {
        drop_last_segment(out, root);
        add_path_segments(out, root, include, "/\\");
    }
}
