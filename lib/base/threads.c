#if defined(__linux__) && defined(__STRICT_ANSI__) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

#include "base/threads.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "base/platform.h"

static void threads_run_on_caller(deem_task task, void *data, size_t count) {
    for (size_t i = 0; i < count; i++) {
        task(data, i);
    }
}

#ifdef DEEM_NO_THREADS

struct deem_threads {
    const deem_allocator *allocator;
};

deem_threads *deem_threads_create(const deem_allocator *allocator, size_t count) {
    (void)count;
    deem_threads *threads = deem_allocate(allocator, sizeof *threads);
    if (threads) {
        threads->allocator = allocator;
    }
    return threads;
}

void deem_threads_destroy(deem_threads *threads) {
    if (threads) {
        deem_release(threads->allocator, threads, sizeof *threads);
    }
}

void deem_threads_run(deem_threads *threads, deem_task task, void *data, size_t count) {
    (void)threads;
    threads_run_on_caller(task, data, count);
}

#else

/* Tasks go to whoever asks first, so the caller never waits for a worker to wake, only for one that
   is at work. Idle workers sleep: between frames the cores are the game's. */
struct deem_threads {
    const deem_allocator *allocator;
    size_t bytes;
    size_t started;
    long process;     /* in which the workers were started */
    deem_mutex mutex; /* guards the fields from `task` to `closing` */
    deem_condition_variable posted;
    deem_condition_variable finished;
    deem_task task;
    void *data;
    deem_float_mode float_mode; /* the caller's, in which every task runs */
    size_t count;
    size_t claimed;
    size_t done;
    bool closing;
    deem_thread workers[];
};

/* Entered and left with the mutex held. */
static void threads_take_share(deem_threads *threads, bool is_worker) {
    while (threads->claimed < threads->count) {
        size_t index = threads->claimed++;
        deem_mutex_unlock(&threads->mutex);
        if (is_worker) {
            deem_float_set_mode(&threads->float_mode);
        }
        threads->task(threads->data, index);
        deem_mutex_lock(&threads->mutex);
        if (++threads->done == threads->count) {
            deem_condition_wake_one(&threads->finished);
        }
    }
}

static DEEM_THREAD_RESULT threads_work(void *data) {
    deem_threads *threads = data;
    deem_mutex_lock(&threads->mutex);
    while (!threads->closing) {
        if (threads->claimed < threads->count) {
            threads_take_share(threads, true);
        } else {
            deem_condition_wait(&threads->posted, &threads->mutex);
        }
    }
    deem_mutex_unlock(&threads->mutex);
    return 0;
}

#ifdef _WIN32

static bool threads_start_worker(deem_threads *threads) {
    return deem_thread_start(&threads->workers[threads->started], threads_work, threads);
}

/* There is no fork here. */
static long threads_process(void) {
    return 0;
}

#else

#include <signal.h>
#include <unistd.h>

/* A signal for the process may go to any thread that does not block it, so a worker blocks all but
   those that report its own faults. It inherits the mask, and so never runs without it. */
static bool threads_start_worker(deem_threads *threads) {
    static const int faults[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        sigdelset(&blocked, faults[i]);
    }
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    bool started = deem_thread_start(&threads->workers[threads->started], threads_work, threads);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static long threads_process(void) {
    return (long)getpid();
}

#endif

static bool threads_init_locks(deem_threads *threads) {
    if (!deem_mutex_init(&threads->mutex)) {
        return false;
    }
    if (deem_condition_init(&threads->posted)) {
        if (deem_condition_init(&threads->finished)) {
            return true;
        }
        deem_condition_free(&threads->posted);
    }
    deem_mutex_free(&threads->mutex);
    return false;
}

deem_threads *deem_threads_create(const deem_allocator *allocator, size_t count) {
    size_t bytes = sizeof(deem_threads) + count * sizeof(deem_thread);
    deem_threads *threads = deem_allocate_zeroed(allocator, 1, bytes);
    if (!threads || !threads_init_locks(threads)) {
        deem_release(allocator, threads, bytes);
        return NULL;
    }
    threads->allocator = allocator;
    threads->bytes = bytes;
    threads->process = threads_process();
    for (; threads->started + 1 < count; threads->started++) {
        if (!threads_start_worker(threads)) {
            deem_threads_destroy(threads);
            return NULL;
        }
    }
    return threads;
}

/* The child of a fork has none of the workers, and its copies of the locks may be held for good. */
static bool threads_are_gone(const deem_threads *threads) {
    return threads->process != threads_process();
}

static void threads_stop(deem_threads *threads) {
    deem_mutex_lock(&threads->mutex);
    threads->closing = true;
    deem_mutex_unlock(&threads->mutex);
    deem_condition_wake_all(&threads->posted);
    for (size_t i = 0; i < threads->started; i++) {
        deem_thread_join(threads->workers[i]);
    }
    deem_condition_free(&threads->finished);
    deem_condition_free(&threads->posted);
    deem_mutex_free(&threads->mutex);
}

void deem_threads_destroy(deem_threads *threads) {
    if (!threads) {
        return;
    }
    if (!threads_are_gone(threads)) {
        threads_stop(threads);
    }
    deem_release(threads->allocator, threads, threads->bytes);
}

static void threads_post(deem_threads *threads, deem_task task, void *data, size_t count) {
    deem_mutex_lock(&threads->mutex);
    threads->task = task;
    threads->data = data;
    threads->float_mode = deem_float_get_mode();
    threads->count = count;
    threads->claimed = 1; /* the caller's, so that the first task's scratch stays in its cache */
    threads->done = 0;
    deem_mutex_unlock(&threads->mutex);
    for (size_t i = 1; i < count && i <= threads->started; i++) {
        deem_condition_wake_one(&threads->posted);
    }
}

void deem_threads_run(deem_threads *threads, deem_task task, void *data, size_t count) {
    if (count < 2 || threads_are_gone(threads)) {
        threads_run_on_caller(task, data, count);
        return;
    }
    threads_post(threads, task, data, count);
    task(data, 0);
    deem_mutex_lock(&threads->mutex);
    threads->done++;
    threads_take_share(threads, false);
    while (threads->done < count) {
        deem_condition_wait(&threads->finished, &threads->mutex);
    }
    deem_mutex_unlock(&threads->mutex);
}

#endif
