// Filling in a limn_error. Each function returns false, so that `return lm_fail(...)` reads well.
#pragma once

#include "base/platform/compiler.h"

#include <limn/limn.h>

// `error` may be NULL.
LM_EXPORTED LM_PRINTF(3) void lm_error_set(limn_error *error, limn_status status,
                                           const char *format, ...);

// A macro, so that compilers and analysers see the false.
#define lm_fail(...) (lm_error_set(__VA_ARGS__), lm_false())

static inline bool lm_false(void) { return false; }

static inline bool lm_fail_memory(limn_error *error) {
    return lm_fail(error, LIMN_ERROR_MEMORY, "out of memory");
}
