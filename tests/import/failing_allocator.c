// The functions that the linker's --wrap puts in place of the allocator's.
#include "import/failing_allocator.h"

#include <stddef.h>

_Atomic long allocation_count;
long failing_allocation = -1;

#define WRAP(type, name, parameters, arguments)                                           \
    type __real_##name parameters;                                                        \
    type __wrap_##name parameters {                                                       \
        return allocation_count++ == failing_allocation ? NULL : __real_##name arguments; \
    }
WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *block, size_t size), (block, size))
WRAP(char *, strdup, (const char *text), (text))
WRAP(char *, strndup, (const char *text, size_t length), (text, length))
