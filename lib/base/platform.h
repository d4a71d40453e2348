/* Threads, locks and condition variables under one set of names, for Win32 and pthreads. Where
   there are none, it defines DEEM_NO_THREADS and nothing else. */
#ifndef DEEM_BASE_PLATFORM_H
#define DEEM_BASE_PLATFORM_H

#include "base/win32.h"
#include <stdbool.h>

#if defined(__wasm__) && !defined(_REENTRANT) && !defined(__EMSCRIPTEN_PTHREADS__)
#ifndef DEEM_NO_THREADS
#define DEEM_NO_THREADS
#endif
#endif

#if !defined(DEEM_NO_THREADS) && defined(_WIN32)

typedef HANDLE deem_thread;
typedef SRWLOCK deem_mutex;
typedef CONDITION_VARIABLE deem_condition_variable;

#define DEEM_THREAD_RESULT DWORD WINAPI

static inline bool deem_thread_start(deem_thread *thread, LPTHREAD_START_ROUTINE run, void *data) {
    *thread = CreateThread(NULL, 0, run, data, 0, NULL);
    return *thread != NULL;
}

static inline void deem_thread_join(deem_thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

#define DEEM_MUTEX_INITIALIZER SRWLOCK_INIT
#define deem_mutex_init(mutex) (InitializeSRWLock(mutex), true)
#define deem_mutex_free(mutex) ((void)(mutex))
#define deem_mutex_lock(mutex) AcquireSRWLockExclusive(mutex)
#define deem_mutex_unlock(mutex) ReleaseSRWLockExclusive(mutex)
#define deem_condition_init(condition) (InitializeConditionVariable(condition), true)
#define deem_condition_free(condition) ((void)(condition))
#define deem_condition_wait(condition, mutex)                                                      \
    SleepConditionVariableSRW(condition, mutex, INFINITE, 0)
#define deem_condition_wake_one(condition) WakeConditionVariable(condition)
#define deem_condition_wake_all(condition) WakeAllConditionVariable(condition)

#elif !defined(DEEM_NO_THREADS)

#include <pthread.h>

typedef pthread_t deem_thread;
typedef pthread_mutex_t deem_mutex;
typedef pthread_cond_t deem_condition_variable;

#define DEEM_THREAD_RESULT void *
#define deem_thread_start(thread, run, data) (pthread_create(thread, NULL, run, data) == 0)
#define deem_thread_join(thread) pthread_join(thread, NULL)
#define DEEM_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define deem_mutex_init(mutex) (pthread_mutex_init(mutex, NULL) == 0)
#define deem_mutex_free(mutex) pthread_mutex_destroy(mutex)
#define deem_mutex_lock(mutex) pthread_mutex_lock(mutex)
#define deem_mutex_unlock(mutex) pthread_mutex_unlock(mutex)
#define deem_condition_init(condition) (pthread_cond_init(condition, NULL) == 0)
#define deem_condition_free(condition) pthread_cond_destroy(condition)
#define deem_condition_wait(condition, mutex) pthread_cond_wait(condition, mutex)
#define deem_condition_wake_one(condition) pthread_cond_signal(condition)
#define deem_condition_wake_all(condition) pthread_cond_broadcast(condition)

#endif

#endif
