// Proving an instruction's operands ordinary, as LM_ORDINARY_OPS in point.h defines that.
//
// Narrowing keeps the proof true. It never puts NaN in a number's place, and the operands whose
// size matters here get no window.
#pragma once

#include "eval/kernel/intervals.h"

INLINE mask is_within(range a, float size) { return less_equal(max_abs(a), splat(size)) & ~a.nan; }

INLINE mask is_between(range a, int32_t low, int32_t high) {
    return int_less(splat_int(low), a.low) & int_less(a.high, splat_int(high));
}

INLINE mask ordinary_ints(lm_op op, range a, range b) {
    enum { EXACT = 1 << 23 };
    if (op == LM_OP_FROM_UINT) return is_natural(a);
    return is_between(a, op == LM_OP_IDIV ? -EXACT : -1, EXACT) & is_between(b, 0, EXACT);
}

INLINE mask ordinary_floats(lm_op op, range a, range b) {
    const float greatest_int = 0x1.fffffep30f;
    switch (op) {
    case LM_OP_MIN:
    case LM_OP_MAX: return ~(a.nan | b.nan);
    case LM_OP_DIV:
    case LM_OP_MOD: return ~(has_zero(b) | b.nan);
    case LM_OP_SIN:
    case LM_OP_COS: return is_within(a, 0x1p20f);
    case LM_OP_EXP2: return is_within(a, 125.0f);
    case LM_OP_LOG2: return is_within(a, FLT_MAX) & less(splat(0.0f), a.low);
    case LM_OP_TO_INT: return is_within(a, greatest_int);
    case LM_OP_TO_UINT: return is_within(a, greatest_int) & less_equal(splat(0.0f), a.low);
    default: return is_within(a, 0x1p60f) & is_within(b, 0x1p60f); // ATAN2 and MIX
    }
}

#define HAS_CONDITION(NAME, ...) [LM_OP_##NAME] = LM_ORDINARY,

// Whether its operation has a condition, which is not yet known to hold.
INLINE bool lacks_proof(const lm_instr *instr) {
    static const uint8_t possible[LM_OP_COUNT] = {LM_ORDINARY_OPS(HAS_CONDITION)};
    return possible[instr->op] & ~instr->flags;
}

// Whether they are ordinary in all of these lanes.
INLINE bool is_ordinary(slice s, const lm_instr *instr, lm_lanes lanes) {
    lm_op op = instr->op;
    if ((op == LM_OP_MIX || op == LM_OP_MIN || op == LM_OP_MAX) && is_tame(s, instr, 0) &&
        is_tame(s, instr, 1))
        return true;
    for (s.lane = 0; lanes >> s.lane; s.lane += WIDTH) {
        mask holds = op == LM_OP_FROM_UINT || op == LM_OP_IDIV || op == LM_OP_UDIV
                         ? ordinary_ints(op, OPERAND(0, LM_INT), OPERAND(1, LM_INT))
                         : ordinary_floats(op, OPERAND(0, LM_FLOAT), OPERAND(1, LM_FLOAT));
        if (mask_bits(~holds) & (unsigned)lanes >> s.lane) return false;
    }
    return true;
}
