// Memory for machine code, as one mapping whose pages take up memory only once code is added.
#include "base/executable.h"

#include "base/platform/memory.h"

#include <string.h>

const char *lm_executable_add(lm_executable *memory, const void *code, size_t size) {
    if (!memory->start && !(memory->start = lm_reserve_pages(LM_EXECUTABLE_BYTES))) return NULL;
    char *added = memory->start + memory->used;
    if (!lm_protect_pages(added, size, LM_PAGES_WRITABLE)) return NULL;
    memcpy(added, code, size);
    if (!lm_protect_pages(added, size, LM_PAGES_EXECUTABLE)) return NULL;
    memory->used += (size + LM_CACHE_LINE - 1) / LM_CACHE_LINE * LM_CACHE_LINE;
    return added;
}

void lm_executable_free(lm_executable *memory) {
    if (memory->start) lm_release_pages(memory->start, LM_EXECUTABLE_BYTES);
    *memory = (lm_executable){0};
}
