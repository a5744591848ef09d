// A condition variable that spins for a moment before it sleeps. Waking a thread takes tens of
// microseconds, several times in a frame that may take only a few hundred.
#pragma once

#include "base/platform/threads.h"

#include <stdatomic.h>

typedef struct lm_event {
    lm_condition condition;
    atomic_uint count;
} lm_event;

#define LM_EVENT_INITIALIZER \
    { .condition = LM_CONDITION_INITIALIZER }

// For a lock that is held only briefly.
void lm_lock(lm_mutex *lock);

// Call these with the lock held. A wait may also end for no reason.
void lm_event_wait(lm_event *event, lm_mutex *lock);
void lm_event_wait_briefly(lm_event *event, lm_mutex *lock); // a few milliseconds at most
void lm_event_signal(lm_event *event);
void lm_event_broadcast(lm_event *event);
