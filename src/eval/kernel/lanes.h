// The point operations on real vectors, and what else needs to see their lanes.
#pragma once

INLINE mask is_true(vf a) { return int_less(a, splat_int(0)); }
INLINE bool any(mask m) { return mask_bits(m) != 0; }

INLINE vf lane_numbers(void) {
    static const int32_t numbers[LM_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

INLINE vf where(mask m, vf (*f)(vf), vf a) {
    return __builtin_expect(any(m), false) ? pick(m, f(a), a) : a;
}

#include "eval/kernel/point.h"

// Looks up `count` vectors of indices, in place. Plain loads are quicker than a gather instruction
// on AMD's processors, and on those of Intel's whose microcode guards against Downfall.
INLINE void point_read(lm_table_data table, vf *indices, int count) {
    uint32_t words[LM_MAX_CHAIN_ROWS * LM_LANES];
    vf last = splat_bits(table.count - 1);
    for (int n = 0; n < count; n++)
        store(words + n * WIDTH, int_lower(int_higher(indices[n], splat_int(0)), last));
    UNROLLED for (int i = 0; i < count * WIDTH; i++) {
        uint32_t word = table.words[words[i]];
        __asm__("" : "+r"(word)); // or the compiler gathers after all
        words[i] = word;
    }
    for (int n = 0; n < count; n++) indices[n] = load(words + n * WIDTH);
}

INLINE vf point_finite(vf a) { return pick(less(magnitude(a), splat(INFINITY)), a, splat(0.0f)); }
