// A condition variable that spins for a moment before it sleeps. Waking a thread takes tens of
// microseconds, several times in a frame that may take only a few hundred.
#pragma once

#include "base/platform/threads.h"

#include <stdatomic.h>

typedef struct lm_wakeup {
    lm_condition condition;
    atomic_uint count;
} lm_wakeup;

#define LM_WAKEUP_INITIALIZER \
    { .condition = LM_CONDITION_INITIALIZER }

// For a lock that is held only briefly.
void lm_lock(lm_mutex *lock);

// Call these with the lock held. A wait may also end for no reason.
void lm_wakeup_wait(lm_wakeup *wakeup, lm_mutex *lock);
void lm_wakeup_wait_briefly(lm_wakeup *wakeup, lm_mutex *lock); // a few milliseconds at most
void lm_wakeup_signal(lm_wakeup *wakeup);
void lm_wakeup_broadcast(lm_wakeup *wakeup);
