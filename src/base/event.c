// Waiting for another thread: by spinning at first, and then by sleeping.
#include "base/event.h"

enum { SPIN_NANOSECONDS = 100000, BRIEF_MILLISECONDS = 4, LOCK_TRIES = 100 };

void lm_lock(lm_mutex *lock) {
    for (int i = 0; i < LOCK_TRIES; i++, lm_thread_pause())
        if (lm_mutex_try_lock(lock)) return;
    lm_mutex_lock(lock);
}

// Whether the event came while it spun.
static bool spin(lm_event *event, lm_mutex *lock) {
    unsigned seen = event->count;
    lm_mutex_unlock(lock);
    for (int64_t end = lm_nanoseconds() + SPIN_NANOSECONDS;
         event->count == seen && lm_nanoseconds() < end;)
        lm_thread_yield(); // the thread that it waits for may need this very core
    lm_lock(lock);
    return event->count != seen;
}

void lm_event_wait(lm_event *event, lm_mutex *lock) {
    if (!spin(event, lock)) lm_condition_wait(&event->condition, lock);
}

void lm_event_wait_briefly(lm_event *event, lm_mutex *lock) {
    if (!spin(event, lock)) lm_condition_wait_for(&event->condition, lock, BRIEF_MILLISECONDS);
}

void lm_event_signal(lm_event *event) {
    event->count++;
    lm_condition_signal(&event->condition);
}

void lm_event_broadcast(lm_event *event) {
    event->count++;
    lm_condition_broadcast(&event->condition);
}
