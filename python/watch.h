// What a long call shares with the Python thread that waits for it: Watch in limn/_calls.py.
#pragma once

#include <stdatomic.h>

#define EXPORTED __attribute__((visibility("default")))

typedef struct watch {
    _Atomic double done;
    atomic_bool is_cancelled;
} watch;
