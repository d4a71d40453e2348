#include "base/file.h"
#include "base/win32.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef enum path_kind {
    PATH_FOLDER,
    PATH_FILLED_FILE,
    PATH_OTHER /* nothing, an empty file, a pipe or a device */
} path_kind;

#ifdef _WIN32
#include <share.h>

/* The narrow functions would take the path to be in the system's code page. */
static const wchar_t *widen_file_text(const deem_allocator *allocator, const char *text,
                                      deem_array *wide) {
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    if (count <= 0 || !deem_array_reserve(wide, allocator, (size_t)count, sizeof(wchar_t))) {
        errno = count <= 0 ? ENOENT : ENOMEM;
        return NULL;
    }
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide->items, count);
    return wide->items;
}

FILE *deem_file_open(const deem_allocator *allocator, const char *path, const char *mode) {
    deem_array wide_path = {0};
    deem_array wide_mode = {0};
    FILE *file = NULL;
    if (widen_file_text(allocator, path, &wide_path) &&
        widen_file_text(allocator, mode, &wide_mode)) {
        /* MSVC's /sdl refuses _wfopen(), and _wfopen_s() would keep readers out of a trace. */
        file = _wfsopen(wide_path.items, wide_mode.items, _SH_DENYNO);
    }
    int error = errno;
    deem_array_free(&wide_path, allocator, sizeof(wchar_t));
    deem_array_free(&wide_mode, allocator, sizeof(wchar_t));
    errno = error;
    return file;
}

static path_kind kind_of_path(const deem_allocator *allocator, const char *path) {
    deem_array wide = {0};
    WIN32_FILE_ATTRIBUTE_DATA data;
    bool found = widen_file_text(allocator, path, &wide) &&
                 GetFileAttributesExW(wide.items, GetFileExInfoStandard, &data);
    /* With no memory to ask, assume what there is most to lose by. */
    bool filled = found ? data.nFileSizeLow || data.nFileSizeHigh : !wide.items && errno == ENOMEM;
    deem_array_free(&wide, allocator, sizeof(wchar_t));
    if (found && (data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) {
        return PATH_FOLDER;
    }
    return filled ? PATH_FILLED_FILE : PATH_OTHER;
}
#else
FILE *deem_file_open(const deem_allocator *allocator, const char *path, const char *mode) {
    (void)allocator;
    return fopen(path, mode);
}

static path_kind kind_of_path(const deem_allocator *allocator, const char *path) {
    (void)allocator;
    struct stat status;
    if (stat(path, &status) != 0) {
        return PATH_OTHER;
    }
    if (S_ISDIR(status.st_mode)) {
        return PATH_FOLDER;
    }
    return S_ISREG(status.st_mode) && status.st_size > 0 ? PATH_FILLED_FILE : PATH_OTHER;
}
#endif

static deem_file_status file_status_of_errno(void) {
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
        return DEEM_FILE_MISSING;
    case EACCES:
        return DEEM_FILE_FORBIDDEN;
    case ENOMEM:
        return DEEM_FILE_NO_MEMORY;
    default:
        return DEEM_FILE_UNREADABLE;
    }
}

/* The size is not asked first: a pipe has none, and a file that is being saved may change it. */
static deem_file_status read_open_file(const deem_allocator *allocator, FILE *file, size_t limit,
                                       deem_array *bytes) {
    const size_t step = 16384;
    while (bytes->count <= limit && !feof(file)) {
        size_t wanted = limit - bytes->count < step ? limit - bytes->count + 1 : step;
        if (!deem_array_reserve(bytes, allocator, bytes->count + wanted, 1)) {
            return DEEM_FILE_NO_MEMORY;
        }
        bytes->count += fread((char *)bytes->items + bytes->count, 1, wanted, file);
        if (ferror(file)) {
            return DEEM_FILE_UNREADABLE;
        }
    }
    return DEEM_FILE_READ;
}

deem_file_status deem_file_read(const deem_allocator *allocator, const char *path, size_t limit,
                                deem_array *bytes) {
    bytes->count = 0;
    if (kind_of_path(allocator, path) == PATH_FOLDER) {
        return DEEM_FILE_FOLDER;
    }
    FILE *file = deem_file_open(allocator, path, "rb");
    if (!file) {
        return file_status_of_errno();
    }
    deem_file_status status = read_open_file(allocator, file, limit, bytes);
    (void)fclose(file);
    return status;
}

bool deem_file_may_replace(const deem_allocator *allocator, const char *path, const char *start) {
    if (kind_of_path(allocator, path) != PATH_FILLED_FILE) {
        return true;
    }
    FILE *file = deem_file_open(allocator, path, "rb");
    if (!file) {
        return false;
    }
    while (*start && getc(file) == (unsigned char)*start) {
        start++;
    }
    (void)fclose(file);
    return *start == '\0';
}

deem_errno_words deem_errno_describe(int error) {
    deem_errno_words words = {""};
#ifdef _WIN32
    (void)strerror_s(words.text, sizeof words.text, error); /* MSVC's /sdl refuses strerror() */
#else
    (void)snprintf(words.text, sizeof words.text, "%s", strerror(error));
#endif
    return words;
}

const char *deem_file_status_text(deem_file_status status) {
    static const char *const texts[] = {
        [DEEM_FILE_READ] = "it was read",
        [DEEM_FILE_MISSING] = "there is no such file; check the path",
        [DEEM_FILE_FOLDER] = "it is a folder; name a file in it",
        [DEEM_FILE_FORBIDDEN] = "permission is denied; check who may read it, and what has it open",
        [DEEM_FILE_UNREADABLE] = "the system cannot read it; check the path and the drive",
        [DEEM_FILE_NO_MEMORY] = "memory is short",
    };
    return texts[status];
}
