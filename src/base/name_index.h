// Finding the items of a list by name. It keeps only their numbers, so the list may move.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LM_NO_ITEM SIZE_MAX

// A zeroed one is empty.
typedef struct lm_name_index {
    struct lm_name_slot *slots;
    size_t count, capacity;
} lm_name_index;

typedef const char *lm_item_name(const void *list, size_t item);

// The item whose name is the first `length` bytes of `name`, or LM_NO_ITEM.
size_t lm_name_index_find(const lm_name_index *index, const char *name, size_t length,
                          lm_item_name *name_of, const void *list);
// Adds item number `count`. False when memory runs out.
bool lm_name_index_add(lm_name_index *index, const char *name);
// Empties it, and keeps its memory.
void lm_name_index_clear(lm_name_index *index);
void lm_name_index_free(lm_name_index *index);
