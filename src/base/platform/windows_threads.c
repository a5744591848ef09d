// threads.h for Windows.
#include "base/platform/threads.h"

#include <process.h>
#include <windows.h>

enum { NANOSECONDS_PER_SECOND = 1000000000, STACK_BYTES = 8 << 20 }; // as on Linux

_Static_assert(sizeof(lm_mutex) == sizeof(SRWLOCK), "lm_mutex stands for SRWLOCK");
_Static_assert(sizeof(lm_condition) == sizeof(CONDITION_VARIABLE), "and so does lm_condition");

static unsigned __stdcall enter(void *argument) {
    const lm_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool lm_thread_start(lm_thread *thread) {
    thread->handle = (HANDLE)_beginthreadex(NULL, STACK_BYTES, enter, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

void lm_thread_join(lm_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

lm_thread_id lm_this_thread(void) { return GetCurrentThreadId(); }
bool lm_is_this_thread(lm_thread_id id) { return GetCurrentThreadId() == id; }
void lm_thread_yield(void) { SwitchToThread(); }

int lm_core_count(void) {
    DWORD_PTR allowed, all;
    if (!GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all)) return 1;
    // The mask is empty for a process that spans several groups of 64 cores.
    return allowed ? __builtin_popcountll(allowed)
                   : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

bool lm_mutex_try_lock(lm_mutex *mutex) { return TryAcquireSRWLockExclusive((SRWLOCK *)mutex); }
void lm_mutex_lock(lm_mutex *mutex) { AcquireSRWLockExclusive((SRWLOCK *)mutex); }
void lm_mutex_unlock(lm_mutex *mutex) { ReleaseSRWLockExclusive((SRWLOCK *)mutex); }

void lm_condition_wait(lm_condition *condition, lm_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void lm_condition_wait_for(lm_condition *condition, lm_mutex *mutex, int milliseconds) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex,
                              (DWORD)milliseconds, 0);
}

void lm_condition_signal(lm_condition *condition) {
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void lm_condition_broadcast(lm_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

int64_t lm_nanoseconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * NANOSECONDS_PER_SECOND +
           ticks.QuadPart % rate.QuadPart * NANOSECONDS_PER_SECOND / rate.QuadPart;
}
