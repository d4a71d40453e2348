/* The built-in thread pool. Where the platform has no threads, and in the child of a fork, tasks
 * run on the caller. */
#ifndef DEEM_BASE_THREADS_H
#define DEEM_BASE_THREADS_H

#include <deem/reasoner.h>

typedef struct deem_threads deem_threads;

/* Starts `count` - 1 threads. NULL if memory or threads are short. */
deem_threads *deem_threads_create(const deem_allocator *allocator, size_t count);
void deem_threads_destroy(deem_threads *threads);

/* Runs task(data, i) for each i below `count`, in the caller's floating-point mode. The caller runs
   task 0, and any that no worker has begun. Allocates nothing. */
void deem_threads_run(deem_threads *threads, deem_task task, void *data, size_t count);

#endif
