// Growable arrays.
#include "base/array.h"

#include "base/platform/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool lm_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = *capacity < 8 ? 16 : 2 * *capacity;
    if (grown < wanted) grown = wanted;
    void *block;
    memcpy(&block, items, sizeof block);
    block = grown <= SIZE_MAX / item_size ? realloc(block, grown * item_size) : NULL;
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

bool lm_array_grow_amply(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    // Past 32 MB, glibc maps each block by itself.
    enum { LARGE_BYTES = 1 << 20, AMPLE_BYTES = 33 << 20 };
    size_t ample = AMPLE_BYTES / item_size;
    if (wanted < LARGE_BYTES / item_size) return lm_array_grow(items, capacity, wanted, item_size);
    if (!lm_array_grow(items, capacity, wanted < ample ? ample : wanted, item_size)) return false;
    void *block;
    memcpy(&block, items, sizeof block);
    lm_prefer_huge_pages(block, *capacity * item_size);
    return true;
}
