// The threads and the progress of one long call, such as a trace.
#pragma once

#include "base/platform/denormals.h"
#include "base/platform/threads.h"
#include "base/pool.h"

#include <stdatomic.h>

typedef struct lm_work {
    lm_pool *pool, *own_pool;
    limn_progress *progress;
    void *user;
    lm_thread_id caller;
    lm_float_mode callers_mode;
    _Atomic double reached; // the share of the work that a thread last recorded
    double reported;
    int64_t next_report; // in lm_nanoseconds
    atomic_bool is_cancelled;
} lm_work;

// Borrows `pool`, or else makes one of `threads`, where 0 means one for each core. `progress` may
// be NULL. After true, call lm_work_end.
bool lm_work_start(lm_work *work, lm_pool *pool, int threads, limn_progress *progress, void *user,
                   limn_error *error);
// Reports the end of work that `is_done`, and returns whether the call succeeds. After a cancel it
// never does, and the error says so. So a step that is cancelled may fail with any status, or just
// stop short.
bool lm_work_end(lm_work *work, bool is_done, limn_error *error);

// A part of the work. `from` and `to` are shares of the whole. A zeroed one reports nothing.
typedef struct lm_phase {
    lm_work *work;
    double from, to;
} lm_phase;

// `from` and `to` are shares of the phase.
static inline lm_phase lm_part_of_phase(lm_phase phase, double from, double to) {
    double span = phase.to - phase.from;
    return (lm_phase){phase.work, phase.from + from * span, phase.from + to * span};
}

// Any thread may call these two, often and in any float mode. Both are false after a cancel.
bool lm_work_goes_on(lm_work *work);
// `done` of the phase's `total` steps are over.
bool lm_phase_reach(lm_phase phase, size_t done, size_t total);

// As lm_pool_run on all the workers. The caller can still cancel while it waits for the others.
void lm_work_run(lm_work *work, lm_job *job, void *context);
