// memory.h for POSIX systems. Only Linux takes advice about huge pages.
#include "base/platform/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void *allocate(size_t alignment, size_t size) {
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static size_t offset_in_page(const void *address) {
    return (uintptr_t)address % (size_t)sysconf(_SC_PAGESIZE);
}

void *lm_allocate_aligned(size_t size) { return allocate(LM_CACHE_LINE, size); }
void lm_free_aligned(void *block) { free(block); }

#ifdef __linux__

// The advice covers whole small pages, so that a block which has a mapping of its own keeps it in
// one piece, and can still grow without a copy.
void lm_prefer_huge_pages(void *block, size_t size) {
    size_t before = offset_in_page(block);
    (void)madvise((char *)block - before, before + size, MADV_HUGEPAGE);
}

void *lm_allocate_pixels(size_t size) {
    enum { HUGE_PAGE = 2 << 20 };
    if (size < HUGE_PAGE) return lm_allocate_aligned(size);
    void *pixels = allocate(HUGE_PAGE, size);
    if (pixels) lm_prefer_huge_pages(pixels, (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE);
    return pixels;
}

#else

void lm_prefer_huge_pages(void *block, size_t size) { (void)block, (void)size; }
void *lm_allocate_pixels(size_t size) { return lm_allocate_aligned(size); }

#endif

void *lm_reserve_pages(size_t size) {
    void *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

bool lm_protect_pages(void *start, size_t size, lm_page_access access) {
    size_t before = offset_in_page(start);
    return mprotect((char *)start - before, before + size,
                    PROT_READ | (access == LM_PAGES_WRITABLE ? PROT_WRITE : PROT_EXEC)) == 0;
}

void lm_release_pages(void *start, size_t size) { (void)munmap(start, size); }
