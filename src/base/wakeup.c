// Waiting for another thread: by spinning at first, and then by sleeping.
#include "base/wakeup.h"

enum { SPIN_NANOSECONDS = 100000, BRIEF_MILLISECONDS = 4, LOCK_TRIES = 100 };

void lm_lock(lm_mutex *lock) {
    for (int i = 0; i < LOCK_TRIES; i++, lm_thread_pause())
        if (lm_mutex_try_lock(lock)) return;
    lm_mutex_lock(lock);
}

// Whether the wakeup came while it spun.
static bool spin(lm_wakeup *wakeup, lm_mutex *lock) {
    unsigned seen = wakeup->count;
    lm_mutex_unlock(lock);
    for (int64_t end = lm_nanoseconds() + SPIN_NANOSECONDS;
         wakeup->count == seen && lm_nanoseconds() < end;)
        lm_thread_yield(); // the thread that it waits for may need this very core
    lm_lock(lock);
    return wakeup->count != seen;
}

void lm_wakeup_wait(lm_wakeup *wakeup, lm_mutex *lock) {
    if (!spin(wakeup, lock)) lm_condition_wait(&wakeup->condition, lock);
}

void lm_wakeup_wait_briefly(lm_wakeup *wakeup, lm_mutex *lock) {
    if (!spin(wakeup, lock)) lm_condition_wait_for(&wakeup->condition, lock, BRIEF_MILLISECONDS);
}

void lm_wakeup_signal(lm_wakeup *wakeup) {
    wakeup->count++;
    lm_condition_signal(&wakeup->condition);
}

void lm_wakeup_broadcast(lm_wakeup *wakeup) {
    wakeup->count++;
    lm_condition_broadcast(&wakeup->condition);
}
