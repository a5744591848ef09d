// Threads that sleep between jobs.
#include "base/pool.h"

#include "base/error.h"
#include "base/wakeup.h"

#include <stdlib.h>

struct lm_pool {
    lm_mutex lock;
    lm_wakeup offered, finished;
    lm_job *job;
    void *context;
    int vacancies; // how many more threads may join the job
    int joined, running;
    bool closing;
    int started, capacity;
    lm_thread threads[];
};

bool lm_settle_threads(int *threads, limn_error *error) {
    if (*threads < 0 || *threads > LIMN_MAX_THREADS)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "threads must be from 0 to %d, not %d",
                       LIMN_MAX_THREADS, *threads);
    if (*threads == 0) *threads = lm_core_count();
    return true;
}

static void serve(void *argument) {
    lm_pool *pool = argument;
    lm_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->vacancies == 0) {
            lm_wakeup_wait(&pool->offered, &pool->lock);
            continue;
        }
        pool->vacancies--;
        pool->running++;
        int worker = ++pool->joined;
        lm_mutex_unlock(&pool->lock);
        pool->job(pool->context, worker);
        lm_lock(&pool->lock);
        if (--pool->running == 0) lm_wakeup_signal(&pool->finished);
    }
    lm_mutex_unlock(&pool->lock);
}

lm_pool *lm_pool_create(int workers) {
    lm_pool *pool = malloc(sizeof *pool + (size_t)workers * sizeof(lm_thread));
    if (!pool) return NULL;
    *pool = (lm_pool){.lock = LM_MUTEX_INITIALIZER,
                      .offered = LM_WAKEUP_INITIALIZER,
                      .finished = LM_WAKEUP_INITIALIZER,
                      .capacity = workers - 1};
    return pool;
}

void lm_pool_destroy(lm_pool *pool) {
    if (!pool) return;
    lm_lock(&pool->lock);
    pool->closing = true;
    lm_wakeup_broadcast(&pool->offered);
    lm_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++) lm_thread_join(&pool->threads[i]);
    free(pool);
}

int lm_pool_workers(const lm_pool *pool) { return pool->capacity + 1; }

static void start_threads(lm_pool *pool, int wanted) {
    for (; pool->started < wanted; pool->started++) {
        lm_thread *thread = &pool->threads[pool->started];
        *thread = (lm_thread){.run = serve, .argument = pool};
        if (!lm_thread_start(thread)) return;
    }
}

void lm_pool_run_polling(lm_pool *pool, int workers, lm_job *job, void *context,
                         void (*poll)(void *user), void *user) {
    int others = workers - 1 < pool->capacity ? workers - 1 : pool->capacity;
    if (pool->started < others) start_threads(pool, others);

    lm_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->joined = 0;
    pool->vacancies = others;
    if (others > 0) lm_wakeup_broadcast(&pool->offered);
    lm_mutex_unlock(&pool->lock);

    job(context, 0);

    lm_lock(&pool->lock);
    pool->vacancies = 0;
    while (pool->running > 0 && poll) {
        lm_mutex_unlock(&pool->lock);
        poll(user);
        lm_lock(&pool->lock);
        if (pool->running > 0) lm_wakeup_wait_briefly(&pool->finished, &pool->lock);
    }
    while (pool->running > 0) lm_wakeup_wait(&pool->finished, &pool->lock);
    lm_mutex_unlock(&pool->lock);
}

void lm_pool_run(lm_pool *pool, int workers, lm_job *job, void *context) {
    lm_pool_run_polling(pool, workers, job, context, NULL, NULL);
}
