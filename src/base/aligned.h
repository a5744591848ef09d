// Blocks of scratch memory for vectors and pixels.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// Aligned to a cache line, and released with free. NULL when memory runs out.
static inline void *lm_allocate_aligned(size_t size) {
    enum { CACHE_LINE = 64 };
    return aligned_alloc(CACHE_LINE, (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
}

enum { LM_HUGE_PAGE = 2 << 20 };

// Huge pages are far quicker to fault in. The advice covers whole small pages, so that a block
// which has a mapping of its own keeps it in one piece, and can still grow without a copy.
static inline void lm_prefer_huge_pages(void *block, size_t size) {
    size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    (void)madvise((char *)block - before, before + size, MADV_HUGEPAGE);
}

// As lm_allocate_aligned, for a picture. Each row of a tile lies on another small page, so a large
// picture asks for huge ones.
static inline void *lm_allocate_pixels(size_t size) {
    if (size < LM_HUGE_PAGE) return lm_allocate_aligned(size);
    size = (size + LM_HUGE_PAGE - 1) / LM_HUGE_PAGE * LM_HUGE_PAGE;
    void *pixels = aligned_alloc(LM_HUGE_PAGE, size);
    if (pixels) lm_prefer_huge_pages(pixels, size);
    return pixels;
}
