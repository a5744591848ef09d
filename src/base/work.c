// The progress of a long call. Any thread records it, and only the calling thread reports it.
#include "base/work.h"

#include "base/error.h"

enum { REPORT_NANOSECONDS = 1000000 }; // between two reports, at least

#define NEARLY_DONE 0.999 // only the end of the work reports more

bool lm_work_start(lm_work *work, lm_pool *pool, int threads, limn_progress *progress, void *user,
                   limn_error *error) {
    *work = (lm_work){.pool = pool,
                      .progress = progress,
                      .user = user,
                      .caller = lm_this_thread(),
                      .callers_mode = lm_flush_denormals()};
    lm_float_mode_restore(work->callers_mode);
    if (!lm_settle_threads(&threads, error)) return false;
    return pool || (work->pool = work->own_pool = lm_pool_create(threads)) || lm_fail_memory(error);
}

static void report(lm_work *work, double done) {
    if (done > work->reported) work->reported = done;
    lm_float_mode mode = lm_flush_denormals();
    lm_float_mode_restore(work->callers_mode);
    work->is_cancelled = !work->progress(work->user, work->reported);
    lm_float_mode_restore(mode);
    work->next_report = lm_nanoseconds() + REPORT_NANOSECONDS;
}

bool lm_work_end(lm_work *work, bool is_done, limn_error *error) {
    lm_pool_destroy(work->own_pool);
    if (is_done && work->progress && !work->is_cancelled) report(work, 1);
    return work->is_cancelled ? lm_fail(error, LIMN_ERROR_CANCELLED, "cancelled") : is_done;
}

bool lm_work_goes_on(lm_work *work) {
    if (!work || !work->progress) return true;
    if (!work->is_cancelled && lm_is_this_thread(work->caller) &&
        lm_nanoseconds() >= work->next_report) {
        double reached = work->reached;
        report(work, reached < NEARLY_DONE ? reached : NEARLY_DONE);
    }
    return !work->is_cancelled;
}

bool lm_phase_reach(lm_phase phase, size_t done, size_t total) {
    if (!phase.work || !phase.work->progress) return true;
    double share = done < total ? (double)done / (double)total : 1;
    atomic_store_explicit(&phase.work->reached, phase.from + share * (phase.to - phase.from),
                          memory_order_relaxed);
    return lm_work_goes_on(phase.work);
}

static void while_waiting(void *work) { (void)lm_work_goes_on(work); }

void lm_work_run(lm_work *work, lm_job *job, void *context) {
    lm_pool_run_polling(work->pool, lm_pool_workers(work->pool), job, context,
                        work->progress ? while_waiting : NULL, work);
}
