// Spinning, and then sleeping.
#include "base/event.h"

#include <sched.h>
#include <time.h>

enum { SPIN_NANOSECONDS = 100000, BRIEF_NANOSECONDS = 4000000, LOCK_TRIES = 100 };

static void relax(void) {
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

int64_t lm_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void lm_lock(pthread_mutex_t *lock) {
    for (int i = 0; i < LOCK_TRIES; i++, relax())
        if (pthread_mutex_trylock(lock) == 0) return;
    pthread_mutex_lock(lock);
}

// Whether the event came while it spun.
static bool spin(lm_event *event, pthread_mutex_t *lock) {
    unsigned seen = event->count;
    pthread_mutex_unlock(lock);
    for (int64_t end = lm_nanoseconds() + SPIN_NANOSECONDS;
         event->count == seen && lm_nanoseconds() < end;)
        sched_yield(); // the thread that it waits for may need this very core
    lm_lock(lock);
    return event->count != seen;
}

void lm_event_wait(lm_event *event, pthread_mutex_t *lock) {
    if (!spin(event, lock)) pthread_cond_wait(&event->condition, lock);
}

void lm_event_wait_briefly(lm_event *event, pthread_mutex_t *lock) {
    if (spin(event, lock)) return;
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    end.tv_nsec += BRIEF_NANOSECONDS;
    end.tv_sec += end.tv_nsec / 1000000000;
    end.tv_nsec %= 1000000000;
    pthread_cond_timedwait(&event->condition, lock, &end);
}

void lm_event_signal(lm_event *event) {
    event->count++;
    pthread_cond_signal(&event->condition);
}

void lm_event_broadcast(lm_event *event) {
    event->count++;
    pthread_cond_broadcast(&event->condition);
}
