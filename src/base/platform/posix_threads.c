// threads.h for POSIX systems.
#include "base/platform/threads.h"

#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS_PER_SECOND = 1000000000, NANOSECONDS_PER_MILLISECOND = 1000000 };

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)

bool lm_thread_start(lm_thread *thread) { return (void)thread, false; }

#else

static void *enter(void *argument) {
    const lm_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool lm_thread_start(lm_thread *thread) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool is_started = pthread_create(&thread->handle, NULL, enter, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_started;
}

#endif

void lm_thread_join(lm_thread *thread) { pthread_join(thread->handle, NULL); }
lm_thread_id lm_this_thread(void) { return pthread_self(); }
bool lm_is_this_thread(lm_thread_id id) { return pthread_equal(pthread_self(), id); }
void lm_thread_yield(void) { sched_yield(); }

int lm_core_count(void) {
#ifdef __linux__
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
#endif
}

bool lm_mutex_try_lock(lm_mutex *mutex) { return pthread_mutex_trylock(mutex) == 0; }
void lm_mutex_lock(lm_mutex *mutex) { pthread_mutex_lock(mutex); }
void lm_mutex_unlock(lm_mutex *mutex) { pthread_mutex_unlock(mutex); }

void lm_condition_wait(lm_condition *condition, lm_mutex *mutex) {
    pthread_cond_wait(condition, mutex);
}

void lm_condition_wait_for(lm_condition *condition, lm_mutex *mutex, int milliseconds) {
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    int64_t nanoseconds = end.tv_nsec + (int64_t)milliseconds * NANOSECONDS_PER_MILLISECOND;
    end.tv_sec += (time_t)(nanoseconds / NANOSECONDS_PER_SECOND);
    end.tv_nsec = (long)(nanoseconds % NANOSECONDS_PER_SECOND);
    pthread_cond_timedwait(condition, mutex, &end);
}

void lm_condition_signal(lm_condition *condition) { pthread_cond_signal(condition); }
void lm_condition_broadcast(lm_condition *condition) { pthread_cond_broadcast(condition); }

int64_t lm_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}
