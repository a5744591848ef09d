// The linker sends the library's allocations here, so that a test can fail each one in turn.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

extern atomic_long allocation_count;
// The allocation that is made at this count fails. It is -1 for none.
extern long failing_allocation;
// While this is set, allocations are not counted, and none fails.
extern bool are_allocations_spared;
// Blocks that are not yet freed. It is exact for liblimn alone, since the other libraries also free
// blocks that they did not allocate. For those, a build with a sanitizer finds the leaks.
extern atomic_long live_blocks;
