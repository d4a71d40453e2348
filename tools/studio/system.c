#define _XOPEN_SOURCE 700
#include "studio/system.h"

#include "base/hash.h"
#include "support/allocation.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

bool system_fill_randomly(void *bytes, size_t size) {
    FILE *source = fopen("/dev/urandom", "rb");
    bool is_filled = source && fread(bytes, 1, size, source) == size;
    if (source) {
        fclose(source);
    }
    return is_filled;
}

bool system_enter_folder(const char *path) {
    return chdir(path) == 0;
}

bool system_make_folders_for(const char *path, bool are_private) {
    char *folder = copy_string(path);
    int error = 0;
    for (char *end = folder; !error && (end = strchr(end + 1, '/'));) {
        *end = '\0';
        if (access(folder, F_OK) != 0 && mkdir(folder, are_private ? 0700 : 0777) != 0) {
            error = errno;
        }
        *end = '/';
    }
    free_string(folder);
    errno = error;
    return !error;
}

void system_add_working_folder(deem_text *text) {
    char *folder = realpath(".", NULL);
    deem_text_add(text, folder ? folder : ".");
    free(folder);
}

void system_add_full_path(deem_text *text, const char *path) {
    if (path[0] != '/') {
        system_add_working_folder(text);
        deem_text_add(text, "/");
    }
    deem_text_add(text, path);
}

bool system_add_state_folder(deem_text *text) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && state[0] == '/') {
        deem_text_add(text, state);
    } else if (home && home[0] == '/') {
        deem_text_format(text, "%s/.local/state", home);
    } else {
        return false;
    }
    return true;
}

bool system_is_inside(const char *path) {
    deem_text full = new_text();
    system_add_working_folder(&full);
    size_t length = full.length > 1 ? full.length : 0;
    deem_text_format(&full, "/%s", path);
    char *existing = copy_string(full.bytes);
    char *followed = NULL;
    while (!(followed = realpath(existing, NULL)) && strrchr(existing, '/')) {
        *strrchr(existing, '/') = '\0';
    }
    bool is_inside = followed && strncmp(followed, full.bytes, length) == 0 &&
                     (followed[length] == '/' || followed[length] == '\0');
    free(followed);
    free_string(existing);
    deem_text_free(&full);
    return is_inside;
}

bool system_is_read_only(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && ((status.st_mode & 0222) == 0 || access(path, W_OK) != 0);
}

void system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        visit(user, entry->d_name);
    }
    closedir(folder);
}

uint64_t system_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    uint64_t stamp = deem_hash_add((uint64_t)status.st_size, (uint64_t)status.st_ino);
#ifdef __APPLE__
    stamp = deem_hash_add(stamp, (uint64_t)status.st_ctimensec);
#else
    stamp = deem_hash_add(stamp, (uint64_t)status.st_ctim.tv_nsec);
#endif
    return deem_hash_add(stamp, (uint64_t)status.st_ctime) | 1;
}

bool system_try_to_hold(FILE *file, uint32_t byte) {
    struct flock part = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    return fcntl(fileno(file), F_SETLK, &part) == 0 || (errno != EACCES && errno != EAGAIN);
}

uint64_t system_file_size(FILE *file) {
    off_t size = fseeko(file, 0, SEEK_END) == 0 ? ftello(file) : 0;
    return size > 0 ? (uint64_t)size : 0;
}

bool system_seek(FILE *file, uint64_t offset) {
    return fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void system_wait(deem_condition_variable *condition, deem_mutex *mutex, int milliseconds) {
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    long nanoseconds = end.tv_nsec + milliseconds % 1000 * 1000000L;
    end.tv_sec += milliseconds / 1000 + nanoseconds / 1000000000L;
    end.tv_nsec = nanoseconds % 1000000000L;
    pthread_cond_timedwait(condition, mutex, &end);
}

/* The browser gets a process group of its own, so that Ctrl-C in the terminal does not close it. */
bool system_open_browser(const char *address) {
#ifdef __APPLE__
    const char *opener = "open";
#else
    const char *opener = "xdg-open";
#endif
    const char *chosen = getenv("BROWSER");
    char *words[] = {copy_string(chosen && *chosen ? chosen : opener), copy_string(address), NULL};
    posix_spawn_file_actions_t streams;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&streams);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    }
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    int error = posix_spawnp(&child, words[0], &streams, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    free_string(words[0]);
    free_string(words[1]);
    errno = error;
    return !error;
}

static atomic_bool is_interrupted;

static void note_interruption(int number) {
    (void)number;
    is_interrupted = true;
}

void system_catch_interruptions(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = note_interruption;
            action.sa_flags = (int)(SA_RESETHAND | SA_RESTART);
            sigaction(endings[i], &action, NULL);
        }
    }
    signal(SIGPIPE, SIG_IGN);
}

bool system_is_interrupted(void) {
    return is_interrupted;
}
