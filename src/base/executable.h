// Memory for machine code. No page of it is ever both writable and executable.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A zeroed one is empty. Only the thread that adds to it may be running its code meanwhile.
typedef struct lm_executable {
    char *start;
    size_t used;
} lm_executable;

enum { LM_EXECUTABLE_BYTES = 16 << 20 };

static inline bool lm_executable_has_room(const lm_executable *memory, size_t size) {
    return size <= LM_EXECUTABLE_BYTES - memory->used;
}

// Copies code that there is room for, to the start of a cache line. Returns NULL if the system
// refuses, and then none of the earlier code may be run either.
const char *lm_executable_add(lm_executable *memory, const void *code, size_t size);
void lm_executable_free(lm_executable *memory);
