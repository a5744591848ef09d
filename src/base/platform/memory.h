// Memory that malloc does not give: aligned blocks, huge pages, and pages for machine code.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LM_CACHE_LINE = 64 };

// Aligned to a cache line. NULL when memory runs out.
void *lm_allocate_aligned(size_t size);
// The same, for a picture. Each row of a tile lies on another small page, so a large picture asks
// for huge ones.
void *lm_allocate_pixels(size_t size);
// For a block from either of those, or NULL. On Windows, free cannot release them.
void lm_free_aligned(void *block);

// Advice about a block from malloc. Huge pages are far quicker to fault in.
void lm_prefer_huge_pages(void *block, size_t size);

typedef enum lm_page_access { LM_PAGES_WRITABLE, LM_PAGES_EXECUTABLE } lm_page_access;

// Addresses that cannot be used yet, and take up no memory; or NULL.
void *lm_reserve_pages(size_t size);
// For every reserved page that these bytes touch. False if the system refuses.
bool lm_protect_pages(void *start, size_t size, lm_page_access access);
void lm_release_pages(void *start, size_t size);
