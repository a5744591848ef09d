// The functions that the linker's --wrap puts in place of the allocator's.
#include "support/failing_allocator.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

atomic_long allocation_count, live_blocks;
long failing_allocation = -1;
bool are_allocations_spared;

static bool may_allocate(void) {
    if (are_allocations_spared || allocation_count++ != failing_allocation) return true;
    errno = ENOMEM;
    return false;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void __real_lm_free_aligned(void *block);
char *__real_strndup(const char *text, size_t most);
int __real_vasprintf(char **text, const char *format, va_list arguments);
FILE *__real_open_memstream(char **text, size_t *length);

void *__wrap_malloc(size_t size) { return may_allocate() ? counted(__real_malloc(size)) : NULL; }

void *__wrap_calloc(size_t count, size_t size) {
    return may_allocate() ? counted(__real_calloc(count, size)) : NULL;
}

// On Windows an aligned block needs lm_free_aligned, and no other block may go there. So such a
// block counts for more, and either mistake shows as a leak.
enum { ALIGNED_WEIGHT = 1 << 20 };

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    void *block = may_allocate() ? counted(__real_aligned_alloc(alignment, size)) : NULL;
    if (block) live_blocks += ALIGNED_WEIGHT;
    return block;
}

void __wrap_lm_free_aligned(void *block) {
    if (block) live_blocks -= ALIGNED_WEIGHT;
    __real_lm_free_aligned(block);
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block) return __wrap_malloc(size);
    return may_allocate() ? __real_realloc(block, size) : NULL;
}

char *__wrap_strdup(const char *text) {
    char *copy = __wrap_malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

char *__wrap_strndup(const char *text, size_t most) {
    return may_allocate() ? counted(__real_strndup(text, most)) : NULL;
}

int __wrap_vasprintf(char **text, const char *format, va_list arguments) {
    int length = may_allocate() ? __real_vasprintf(text, format, arguments) : -1;
    live_blocks += length >= 0;
    return length;
}

// Its text is a block that the library frees.
FILE *__wrap_open_memstream(char **text, size_t *length) {
    return may_allocate() ? counted(__real_open_memstream(text, length)) : NULL;
}

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}
