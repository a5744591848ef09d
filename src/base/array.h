// Growable arrays of any type. A zeroed one is empty; free its `items` when done.
#pragma once

#include "base/platform/compiler.h"

#include <stdbool.h>
#include <stddef.h>

#define LM_ARRAY(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

#define LM_COUNT(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

// All are false when memory runs out, and then leave the array as it was.
#define LM_RESERVE(array, wanted)    \
    ((wanted) <= (array).capacity || \
     lm_array_grow(&(array).items, &(array).capacity, (wanted), sizeof *(array).items))
// For the few arrays that may be built to tens of megabytes in every frame. Once one is large, it
// takes more address space than it may ever touch, in huge pages, and so is seldom copied.
#define LM_RESERVE_AMPLY(array, wanted) \
    ((wanted) <= (array).capacity ||    \
     lm_array_grow_amply(&(array).items, &(array).capacity, (wanted), sizeof *(array).items))
#define LM_PUSH(array, ...)                  \
    (LM_RESERVE(array, (array).count + 1) && \
     ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))

// `items` is the address of the array's pointer.
LM_EXPORTED bool lm_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);
bool lm_array_grow_amply(void *items, size_t *capacity, size_t wanted, size_t item_size);
