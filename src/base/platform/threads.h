// Threads, locks and the clock.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
// These are SRWLOCK, CONDITION_VARIABLE and HANDLE, without the many names of <windows.h>.
typedef void *lm_mutex, *lm_condition, *lm_thread_handle;
typedef unsigned long lm_thread_id;
#define LM_MUTEX_INITIALIZER 0
#define LM_CONDITION_INITIALIZER 0
#else
#include <pthread.h>
typedef pthread_mutex_t lm_mutex;
typedef pthread_cond_t lm_condition;
typedef pthread_t lm_thread_handle, lm_thread_id;
#define LM_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define LM_CONDITION_INITIALIZER PTHREAD_COND_INITIALIZER
#endif

typedef struct lm_thread {
    void (*run)(void *argument);
    void *argument;
    lm_thread_handle handle;
} lm_thread;

// Calls its `run` on a new thread, which takes none of the program's signals. The struct must stay
// in place until it is joined. False where no thread can start, as in WebAssembly without -pthread.
bool lm_thread_start(lm_thread *thread);
void lm_thread_join(lm_thread *thread);

lm_thread_id lm_this_thread(void);
bool lm_is_this_thread(lm_thread_id id);
// Lets another thread have this core.
void lm_thread_yield(void);
// How many cores this process may run on; at least 1.
int lm_core_count(void);

bool lm_mutex_try_lock(lm_mutex *mutex);
void lm_mutex_lock(lm_mutex *mutex);
void lm_mutex_unlock(lm_mutex *mutex);

// A wait may also end for no reason.
void lm_condition_wait(lm_condition *condition, lm_mutex *mutex);
void lm_condition_wait_for(lm_condition *condition, lm_mutex *mutex, int milliseconds);
void lm_condition_signal(lm_condition *condition);
void lm_condition_broadcast(lm_condition *condition);

// A steady clock.
int64_t lm_nanoseconds(void);

// Tells the processor that this thread is spinning.
static inline void lm_thread_pause(void) {
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}
