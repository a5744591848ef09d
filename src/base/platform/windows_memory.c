// memory.h for Windows, whose large pages need a privilege that few programs have.
#include "base/platform/memory.h"

#include <malloc.h>
#include <windows.h>

void *lm_allocate_aligned(size_t size) {
    return _aligned_malloc((size + LM_CACHE_LINE - 1) / LM_CACHE_LINE * LM_CACHE_LINE,
                           LM_CACHE_LINE);
}

void *lm_allocate_pixels(size_t size) { return lm_allocate_aligned(size); }
void lm_free_aligned(void *block) { _aligned_free(block); }
void lm_prefer_huge_pages(void *block, size_t size) { (void)block, (void)size; }

void *lm_reserve_pages(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS); }

bool lm_protect_pages(void *start, size_t size, lm_page_access access) {
    DWORD before;
    if (access == LM_PAGES_WRITABLE)
        return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) &&
               VirtualProtect(start, size, PAGE_READWRITE, &before);
    return VirtualProtect(start, size, PAGE_EXECUTE_READ, &before) &&
           FlushInstructionCache(GetCurrentProcess(), start, size);
}

void lm_release_pages(void *start, size_t size) {
    (void)size;
    VirtualFree(start, 0, MEM_RELEASE);
}
