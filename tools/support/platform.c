#define _XOPEN_SOURCE 700
#include "support/platform.h"

#include "support/allocation.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char *volatile unfinished_file;

void platform_remove_at_exit(const char *path) {
    unfinished_file = path;
}

static void remove_unfinished_file(void) {
    if (unfinished_file) {
        platform_remove(unfinished_file);
    }
}

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

static char *to_utf8(const wchar_t *word) {
    int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
    char *converted = deem_allocate_zeroed(&command_allocator, (size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, word, -1, converted, size, NULL, NULL);
    return converted;
}

char **platform_start(char **words) {
    atexit(remove_unfinished_file);
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (!wide) {
        return words;
    }
    char **converted =
        deem_allocate_zeroed(&command_allocator, (size_t)count + 1, sizeof *converted);
    for (int i = 0; i < count; i++) {
        converted[i] = to_utf8(wide[i]);
    }
    LocalFree(wide);
    return converted;
}

bool platform_is_terminal(FILE *stream) {
    HANDLE console = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

typedef struct wide_path {
    wchar_t text[4096];
} wide_path;

/* Empty, and so the name of no file, if it does not fit. */
static const wchar_t *widen(wide_path *wide, const char *path) {
    int room = sizeof wide->text / sizeof *wide->text;
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->text, room) > 0 ? wide->text : L"";
}

path_content platform_path_content(const char *path) {
    wide_path wide;
    HANDLE file = CreateFileW(widen(&wide, path), 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND ? PATH_NOTHING : PATH_OTHER;
    }
    LARGE_INTEGER size = {0};
    bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileSizeEx(file, &size);
    CloseHandle(file);
    if (!on_disk) {
        return PATH_OTHER;
    }
    return size.QuadPart == 0 ? PATH_EMPTY_FILE : PATH_FILE;
}

char *platform_follow_links(const char *path) {
    return copy_string(path);
}

FILE *platform_create_like(const char *path, const char *old) {
    wide_path wide;
    if (_waccess(widen(&wide, old), 2) != 0 && errno != ENOENT) {
        return NULL;
    }
    int file = _wopen(widen(&wide, path), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY,
                      _S_IREAD | _S_IWRITE);
    return file < 0 ? NULL : _fdopen(file, "wb");
}

bool platform_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

bool platform_rename(const char *from, const char *to) {
    wide_path wide[2];
    errno = EACCES;
    return MoveFileExW(widen(&wide[0], from), widen(&wide[1], to), MOVEFILE_REPLACE_EXISTING);
}

void platform_remove(const char *path) {
    wide_path wide;
    DeleteFileW(widen(&wide, path));
}
#else
#include <signal.h>
#include <unistd.h>

static void end_by_signal(int number) {
    remove_unfinished_file();
    raise(number);
}

char **platform_start(char **words) {
    static const int endings[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = end_by_signal;
            action.sa_flags = (int)SA_RESETHAND;
            sigaction(endings[i], &action, NULL);
        }
    }
    signal(SIGXFSZ, SIG_IGN);
    atexit(remove_unfinished_file);
    return words;
}

bool platform_is_terminal(FILE *stream) {
    /* A write that has failed is reported later, by its errno. */
    int error = errno;
    bool is_terminal = isatty(fileno(stream));
    errno = error;
    return is_terminal;
}

path_content platform_path_content(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT && lstat(path, &status) != 0 ? PATH_NOTHING : PATH_OTHER;
    }
    if (!S_ISREG(status.st_mode)) {
        return PATH_OTHER;
    }
    return status.st_size == 0 ? PATH_EMPTY_FILE : PATH_FILE;
}

char *platform_follow_links(const char *path) {
    char *followed = realpath(path, NULL);
    char *copy = copy_string(followed ? followed : path);
    free(followed);
    return copy;
}

FILE *platform_create_like(const char *path, const char *old) {
    struct stat status;
    bool exists = stat(old, &status) == 0;
    if (exists && access(old, W_OK) != 0) {
        return NULL;
    }
    FILE *file = fopen(path, "wbx");
    if (file && exists) {
        fchmod(fileno(file), status.st_mode & 0777);
    }
    return file;
}

bool platform_sync(FILE *file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

bool platform_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void platform_remove(const char *path) {
    unlink(path);
}
#endif
