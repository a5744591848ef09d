// One mapping, whose pages take up memory only once code is added to them.
#include "base/executable.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CACHE_LINE = 64 };

const char *lm_executable_add(lm_executable *memory, const void *code, size_t size) {
    if (!memory->start) {
        void *mapped =
            mmap(NULL, LM_EXECUTABLE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (mapped == MAP_FAILED) return NULL;
        memory->start = mapped;
    }
    char *added = memory->start + memory->used;
    size_t before = memory->used % (size_t)sysconf(_SC_PAGESIZE);
    if (mprotect(added - before, before + size, PROT_READ | PROT_WRITE) != 0) return NULL;
    memcpy(added, code, size);
    if (mprotect(added - before, before + size, PROT_READ | PROT_EXEC) != 0) return NULL;
    memory->used += (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return added;
}

void lm_executable_free(lm_executable *memory) {
    if (memory->start) (void)munmap(memory->start, LM_EXECUTABLE_BYTES);
    *memory = (lm_executable){0};
}
