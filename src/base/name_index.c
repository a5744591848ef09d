// Finding items by name, in a hash table with linear probing that is at most half full.
#include "base/name_index.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

typedef struct lm_name_slot {
    uint32_t hash;
    uint32_t number; // 1 + the item's, or 0 if the slot is free
} slot;

// FNV-1a, with its high half folded in, since the low bits choose the slot.
static uint32_t hash_of(const char *name, size_t length) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)name[i]) * 0x100000001b3u;
    return (uint32_t)(hash ^ hash >> 32);
}

size_t lm_name_index_find(const lm_name_index *index, const char *name, size_t length,
                          lm_item_name *name_of, const void *list) {
    if (index->count == 0) return LM_NO_ITEM;
    uint32_t hash = hash_of(name, length);
    size_t mask = index->capacity - 1;
    for (size_t at = hash & mask; index->slots[at].number; at = (at + 1) & mask) {
        if (index->slots[at].hash != hash) continue;
        size_t item = index->slots[at].number - 1;
        const char *known = name_of(list, item);
        if (strncmp(known, name, length) == 0 && !known[length]) return item;
    }
    return LM_NO_ITEM;
}

static void place(slot *slots, size_t capacity, slot added) {
    size_t at = added.hash & (capacity - 1);
    while (slots[at].number) at = (at + 1) & (capacity - 1);
    slots[at] = added;
}

static bool grow(lm_name_index *index) {
    size_t capacity = index->capacity ? 2 * index->capacity : FIRST_CAPACITY;
    slot *slots = calloc(capacity, sizeof *slots);
    if (!slots) return false;
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].number) place(slots, capacity, index->slots[i]);
    free(index->slots);
    index->slots = slots;
    index->capacity = capacity;
    return true;
}

bool lm_name_index_add(lm_name_index *index, const char *name) {
    if (2 * index->count >= index->capacity && !grow(index)) return false;
    place(index->slots, index->capacity,
          (slot){hash_of(name, strlen(name)), (uint32_t)++index->count});
    return true;
}

void lm_name_index_clear(lm_name_index *index) {
    if (index->count) memset(index->slots, 0, index->capacity * sizeof *index->slots);
    index->count = 0;
}

void lm_name_index_free(lm_name_index *index) {
    free(index->slots);
    *index = (lm_name_index){0};
}
