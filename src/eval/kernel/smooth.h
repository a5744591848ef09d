// Exact intervals for a smooth minimum, min(a, b) - dip, and for the mirrored smooth maximum.
//
// One rule at a time takes the minimum and the dip to be unrelated, so each smooth minimum of a
// chain can double an interval's width. But if the dip is a power of OVERLAP(a, b, k) whose slope
// stays below 1, the whole rises with both a and b, and its ends are its values at two corners.
#pragma once

#include "eval/kernel/range_float.h"
#include "eval/kernel/slice.h"

enum { SMOOTH_LENGTH = 8 }; // how far after its OVERLAP a smooth minimum is looked for

// peak * (overlap / k)^degree. A degree of 0 stands for anything else.
typedef struct dip {
    float peak;
    int degree;
} dip;

// Within these limits no step overflows, and what one flushes to zero is negligible.
INLINE dip checked_dip(float peak, int degree) {
    return (dip){peak, peak > 0x1p-40f && peak < 0x1p40f && degree <= 4 ? degree : 0};
}

INLINE float immediate_of(const lm_instr *instr, int arg) {
    return (lm_word){.u = instr->args[arg]}.f;
}

// The dips of an OVERLAP and of the instructions after it.
typedef struct dips {
    size_t first;
    dip of[SMOOTH_LENGTH];
} dips;

INLINE dip dip_at(const dips *d, const lm_instr *instr, int arg) {
    size_t distance = instr->args[arg] - d->first;
    return lm_is_immediate(instr, arg) || distance >= SMOOTH_LENGTH ? (dip){0} : d->of[distance];
}

INLINE dip dip_product(const dips *d, const lm_instr *instr, int first, int second) {
    dip a = dip_at(d, instr, first), b = dip_at(d, instr, second);
    if (lm_is_immediate(instr, first))
        return checked_dip(b.peak * immediate_of(instr, first), b.degree);
    if (lm_is_immediate(instr, second))
        return checked_dip(a.peak * immediate_of(instr, second), a.degree);
    return checked_dip(a.peak * b.peak, a.degree && b.degree ? a.degree + b.degree : 0);
}

INLINE bool is_same_operand(const lm_instr *a, int a_arg, const lm_instr *b, int b_arg) {
    return a->args[a_arg] == b->args[b_arg] &&
           lm_is_immediate(a, a_arg) == lm_is_immediate(b, b_arg);
}

// Where the first operand of a sum is the lesser of a and b, the overlap's. Pruning may have left
// one of the two in the place of the `choice` between them.
INLINE mask is_lesser(slice s, const lm_instr *sum, const lm_instr *overlap, lm_op choice, range a,
                      range b) {
    if (is_same_operand(sum, 0, overlap, 0)) return less_equal(a.high, b.low);
    if (is_same_operand(sum, 0, overlap, 1)) return less_equal(b.high, a.low);
    if (lm_is_immediate(sum, 0)) return nowhere();
    const lm_instr *base = &s.instrs[sum->args[0]];
    bool is_swapped = !is_same_operand(base, 0, overlap, 0);
    return base->op == choice && is_same_operand(base, 0, overlap, is_swapped) &&
                   is_same_operand(base, 1, overlap, !is_swapped)
               ? ~nowhere()
               : nowhere();
}

// The smooth minimum, moved by more than the roundings here and in the tape: `side` is 1 or -1.
INLINE vf smooth_end(vf a, vf b, float k, dip d, float side) {
    vf share = higher(1.0f - magnitude(a - b) * (1 / k), splat(0.0f)), depth = share * d.peak;
    for (int i = 1; i < d.degree; i++) depth *= share;
    vf value = lower(a, b) - depth;
    return value + slack(magnitude(value) + 16 * k) * side;
}

INLINE void tighten_smooth(slice s, size_t at, const lm_instr *overlap, dip d, bool is_maximum) {
    float k = immediate_of(overlap, 2);
    if (!d.degree || (float)d.degree * d.peak > 0.99f * k) return;
    for (s.lane = 0; s.lane < s.end; s.lane += WIDTH) {
        lm_word *low = s.intervals[at].low + s.lane, *high = s.intervals[at].high + s.lane;
        range a = tame_range_of(s, overlap, 0), b = tame_range_of(s, overlap, 1);
        if (is_maximum) a = range_neg(a), b = range_neg(b);
        mask holds = is_lesser(s, &s.instrs[at], overlap, is_maximum ? LM_OP_MAX : LM_OP_MIN, a, b);
        range ends = span(smooth_end(a.low, b.low, k, d, -1), smooth_end(a.high, b.high, k, d, 1),
                          nowhere());
        if (is_maximum) ends = range_neg(ends);
        store(low, pick(holds, higher(load(low), ends.low), load(low)));
        store(high, pick(holds, lower(load(high), ends.high), load(high)));
    }
}

// Call it after evaluating an OVERLAP, and after each of the next SMOOTH_LENGTH - 1 instructions.
INLINE void follow_smooth(slice s, size_t at, dips *d) {
    const lm_instr *instr = &s.instrs[at], *overlap = &s.instrs[d->first];
    dip own = {0}, term = {0};
    switch (instr->op) {
    case LM_OP_OVERLAP:
        if (lm_is_immediate(instr, 2) && is_tame(s, instr, 0) && is_tame(s, instr, 1))
            own = checked_dip(immediate_of(instr, 2), 1);
        break;
    case LM_OP_DIV:
        own = dip_at(d, instr, 0);
        own = checked_dip(own.peak / immediate_of(instr, 1),
                          lm_is_immediate(instr, 1) ? own.degree : 0);
        break;
    case LM_OP_SQUARE: own = dip_product(d, instr, 0, 0); break;
    case LM_OP_MUL: own = dip_product(d, instr, 0, 1); break;
    case LM_OP_ADD:
    case LM_OP_SUB: term = dip_at(d, instr, 1); break;
    case LM_OP_ADD_SQUARE:
    case LM_OP_SUB_SQUARE: term = dip_product(d, instr, 1, 1); break;
    case LM_OP_ADD_PRODUCT:
    case LM_OP_SUB_PRODUCT: term = dip_product(d, instr, 1, 2); break;
    default: break;
    }
    d->of[at - d->first] = own;
    tighten_smooth(s, at, overlap, term,
                   instr->op == LM_OP_ADD || instr->op == LM_OP_ADD_SQUARE ||
                       instr->op == LM_OP_ADD_PRODUCT);
}
