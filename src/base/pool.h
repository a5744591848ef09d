// Threads that sleep between jobs.
#pragma once

#include <limn/limn.h>

typedef struct lm_pool lm_pool;

typedef void lm_job(void *context, int worker);

// Checks a caller's number of threads, and turns 0 into the cores that this process may run on.
bool lm_settle_threads(int *threads, limn_error *error);

// Threads start when a job first wants them.
lm_pool *lm_pool_create(int workers);
void lm_pool_destroy(lm_pool *pool);

// The most workers that a job can have, counting the calling thread.
int lm_pool_workers(const lm_pool *pool);

// Runs the job as worker 0 on this thread, offers it to `workers` - 1 others, and returns when all
// who took it up are done. A worker that wakes late or cannot start misses the job, so workers must
// take their tasks from a shared supply.
void lm_pool_run(lm_pool *pool, int workers, lm_job *job, void *context);
// The same, and this thread calls `poll`, unless that is NULL, every few milliseconds while it
// waits for the others.
void lm_pool_run_polling(lm_pool *pool, int workers, lm_job *job, void *context,
                         void (*poll)(void *user), void *user);
