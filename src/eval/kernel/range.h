// A vector of intervals, and what the rules for every type share.
//
// A rule's result encloses what the point kernel computes in `float`, not the real function.
// Rounding keeps order, so an operation that is monotone in the reals needs only its two ends.
#pragma once

#include "eval/kernel/lanes.h"

#include <float.h>
#include <math.h>

typedef struct range {
    vf low, high;
    mask nan;
    mask takes[3]; // where the result equals that operand; a rule ignores its operands' takes
    // It is surely finite and never NaN. The compiler knows this member, and so makes from each
    // rule a second, shorter one for tame operands.
    bool is_finite;
} range;

#define UNARY(name) INLINE range range_##name(range a)
#define BINARY(name) INLINE range range_##name(range a, range b)
#define TERNARY(name) INLINE range range_##name(range a, range b, range c)

INLINE mask nowhere(void) { return bits_mask(0); }
INLINE range span(vf low, vf high, mask nan) {
    return (range){.low = low, .high = high, .nan = nan};
}
INLINE range finite_if(bool is_finite, range a) {
    a.is_finite = is_finite;
    return a;
}
INLINE range int_span(vf low, vf high) { return span(low, high, nowhere()); }

INLINE range anything(lm_type type) {
    if (type == LM_FLOAT) return span(splat(-INFINITY), splat(INFINITY), ~nowhere());
    return type == LM_MASK ? int_span(splat_int(-1), splat_int(0))
                           : int_span(splat_int(INT32_MIN), splat_int(INT32_MAX));
}

INLINE range pick_range(mask m, range yes, range no) {
    return span(pick(m, yes.low, no.low), pick(m, yes.high, no.high),
                (m & yes.nan) | (~m & no.nan));
}

// An end that came out as NaN says nothing, and becomes infinite.
INLINE range checked_span(vf low, vf high, mask nan) {
    return span(higher(low, splat(-INFINITY)), lower(high, splat(INFINITY)), nan);
}

INLINE range exactly(vf value) { return checked_span(value, value, either_nan(value, value)); }

INLINE range hull(range a, range b, lm_type type) {
    if (type == LM_FLOAT) return span(lower(a.low, b.low), higher(a.high, b.high), a.nan | b.nan);
    return int_span(int_lower(a.low, b.low), int_higher(a.high, b.high));
}

INLINE mask is_single(range a) { return equal(a.low, a.high) & ~a.nan; }
INLINE mask is_single_int(range a) { return int_equal(a.low, a.high); }
INLINE mask is_exactly(range a, float value) {
    return equal(a.low, splat(value)) & equal(a.high, splat(value)) & ~a.nan;
}
INLINE mask has_zero(range a) {
    return less_equal(a.low, splat(0.0f)) & less_equal(splat(0.0f), a.high);
}
INLINE vf max_abs(range a) { return higher(-a.low, a.high); }
INLINE mask is_unbounded(range a) {
    return a.is_finite ? nowhere() : equal(max_abs(a), splat(INFINITY));
}

// A mask is -1 or 0, so the low end says whether it may be true, and the high end whether it must.
INLINE range mask_span(mask maybe, mask surely) { return int_span(truth(maybe), truth(surely)); }
INLINE mask maybe(range m) { return is_true(m.low); }
INLINE mask surely(range m) { return is_true(m.high); }

INLINE range taking(range result, mask first, mask second) {
    result.takes[0] = first;
    result.takes[1] = second & ~first;
    return result;
}
