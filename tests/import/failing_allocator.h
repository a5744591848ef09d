// The linker sends the library's allocations here, so that a test can fail each one in turn. A
// build with a sanitizer then finds what leaks.
#pragma once

extern _Atomic long allocation_count;
// The allocation that is made at this count fails. It is -1 for none.
extern long failing_allocation;
