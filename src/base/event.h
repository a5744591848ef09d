// A condition variable that spins for a moment before it sleeps. Waking a thread takes tens of
// microseconds, several times in a frame that may take only a few hundred.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct lm_event {
    pthread_cond_t condition;
    atomic_uint count;
} lm_event;

#define LM_EVENT_INITIALIZER \
    { .condition = PTHREAD_COND_INITIALIZER }

// A steady clock.
int64_t lm_nanoseconds(void);

// For a lock that is held only briefly.
void lm_lock(pthread_mutex_t *lock);

// Call these with the lock held. A wait may also end for no reason.
void lm_event_wait(lm_event *event, pthread_mutex_t *lock);
void lm_event_wait_briefly(lm_event *event, pthread_mutex_t *lock); // a few milliseconds at most
void lm_event_signal(lm_event *event);
void lm_event_broadcast(lm_event *event);
