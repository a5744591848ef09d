// Narrowing: pruning by what the users of a value can see of it.
//
// An edge sees its distance only within a pixel of zero, and a `min` sees nothing above its own
// upper bound. Such a window passes down through sums, products, `abs`, `min` and `max`, and there
// it drops shapes that intervals alone keep, such as the nearer of two that are both too far.
//
// A value with a window may be replaced by any that equals it inside the window and lies on the
// same side outside. Windows are rounded outward, and one that may be NaN has no window.
#pragma once

#include "eval/kernel/intervals.h"

typedef struct window {
    vf low, high;
} window;

INLINE vf just_above(vf a) {
    a = higher(lower(a, splat(INFINITY)), splat(-FLT_MAX)); // NaN says nothing
    return a + (magnitude(a) * (2.0f * FLT_EPSILON) + 1e-36f);
}

INLINE window outward(vf low, vf high) { return (window){-just_above(-low), just_above(high)}; }
INLINE window everything(void) { return (window){splat(-INFINITY), splat(INFINITY)}; }
INLINE window mirrored(window w) { return (window){-w.high, -w.low}; }

INLINE window pick_window(mask m, window yes, window no) {
    return (window){pick(m, yes.low, no.low), pick(m, yes.high, no.high)};
}

// For a term of a sum, given the other.
INLINE window less_term(window w, range other) {
    return outward(w.low - other.high, w.high - other.low);
}

// For a value that is multiplied or divided by `other`, which must be one finite number, and not 0.
INLINE window unscaled(window w, range other, bool divides) {
    vf p = divides ? w.low * other.low : w.low / other.low,
       q = divides ? w.high * other.low : w.high / other.low;
    mask is_usable = is_single(other) & ~has_zero(other) & ~is_unbounded(other);
    return pick_window(is_usable, outward(lower(p, q), higher(p, q)), everything());
}

typedef struct narrowing {
    window of[3]; // each operand
    mask takes[2];
} narrowing;

INLINE narrowing narrow_min(window w, range own, range a, range b) {
    w.high = lower(w.high, just_above(own.high));
    return (narrowing){{w, w, w},
                       {less_equal(w.high, b.low) & ~a.nan, less_equal(w.high, a.low) & ~b.nan}};
}

INLINE narrowing windows_only(window a, window b, window c) {
    return (narrowing){{a, b, c}, {nowhere(), nowhere()}};
}

// For a + b * c.
INLINE narrowing narrow_product_sum(window w, range a, range b, range c) {
    window product = less_term(w, a);
    return windows_only(less_term(w, range_mul(b, c)), unscaled(product, c, false),
                        unscaled(product, b, false));
}

INLINE narrowing narrow_difference(window w, range a, range b) {
    return windows_only(less_term(w, range_neg(b)), mirrored(less_term(w, a)), everything());
}

INLINE narrowing narrow_operands(bounder bo, const lm_instr *instr, window w, range own) {
    window all = everything();
    if (instr->op == LM_OP_SELECT) return windows_only(all, w, w);
    if (instr->op == LM_OP_CALL) return windows_only(all, all, all);
    range a = range_of(bo, instr, 0, LM_FLOAT), b = range_of(bo, instr, 1, LM_FLOAT);
    switch (instr->op) {
    case LM_OP_MIN: return narrow_min(w, own, a, b);
    case LM_OP_MAX: {
        narrowing n = narrow_min(mirrored(w), range_neg(own), range_neg(a), range_neg(b));
        n.of[0] = n.of[1] = mirrored(n.of[0]);
        return n;
    }
    case LM_OP_NEG: return windows_only(mirrored(w), all, all);
    case LM_OP_ABS: return windows_only((window){-w.high, w.high}, all, all);
    case LM_OP_ADD: return windows_only(less_term(w, b), less_term(w, a), all);
    case LM_OP_SUB: return narrow_difference(w, a, b);
    case LM_OP_MUL: return windows_only(unscaled(w, b, false), unscaled(w, a, false), all);
    case LM_OP_DIV: return windows_only(unscaled(w, b, true), all, all);
    case LM_OP_ADD_PRODUCT: return narrow_product_sum(w, a, b, range_of(bo, instr, 2, LM_FLOAT));
    case LM_OP_SUB_PRODUCT: {
        narrowing n = narrow_product_sum(w, a, b, range_neg(range_of(bo, instr, 2, LM_FLOAT)));
        n.of[2] = mirrored(n.of[2]);
        return n;
    }
    case LM_OP_ADD_SQUARE: return windows_only(less_term(w, range_square(b)), all, all);
    case LM_OP_SUB_SQUARE: return windows_only(less_term(w, range_neg(range_square(b))), all, all);
    case LM_OP_OVERLAP: {
        vf reach = higher(range_of(bo, instr, 2, LM_FLOAT).high, splat(0.0f));
        return narrow_difference(outward(-reach, reach), a, b);
    }
    case LM_OP_SMOOTHSTEP:
        return windows_only(all, all, outward(lower(a.low, b.low), higher(a.high, b.high)));
    default:
        return windows_only(outward(b.low, b.high), outward(a.low, a.high), all); // comparisons
    }
}

INLINE mask share_of(bounder b, lm_lanes lanes) { return bits_mask((unsigned)lanes >> b.lane); }
INLINE lm_lanes to_lanes(bounder b, mask m) { return (lm_lanes)(mask_bits(m) << b.lane); }

// An operand's window takes in those of all its users.
INLINE void widen(bounder b, lm_interval *to, const lm_verdict *operand, lm_lanes lanes, window w) {
    window before = {load(to->low + b.lane), load(to->high + b.lane)};
    window both = {lower(before.low, w.low), higher(before.high, w.high)};
    w = pick_window(share_of(b, operand->needed), pick_window(share_of(b, lanes), both, before), w);
    store(to->low + b.lane, w.low);
    store(to->high + b.lane, w.high);
}

// Sharpens the verdict of an instruction whose users are all done, and gives its operands windows.
INLINE void narrow(lm_tape tape, uint32_t at, const lm_findings *findings) {
    lm_interval *intervals = findings->intervals, *windows = findings->windows;
    lm_verdict *verdicts = findings->verdicts;
    const lm_instr *instr = &tape.instrs[at];
    lm_verdict *v = &verdicts[at];
    for (int lane = 0; lane < LM_LANES && v->needed >> lane; lane += WIDTH) {
        bounder b = {tape.instrs, intervals, verdicts, lane};
        range own =
            span(load(intervals[at].low + lane), load(intervals[at].high + lane), nowhere());
        mask has_window = share_of(b, v->needed & (lm_lanes) ~(v->exact | v->nan));
        window w = pick_window(
            has_window, (window){load(windows[at].low + lane), load(windows[at].high + lane)},
            everything());
        v->constant |=
            to_lanes(b, has_window & (less_equal(w.high, own.low) | less_equal(own.high, w.low)));

        narrowing n = narrow_operands(b, instr, w, own);
        for (int arg = 0; arg < 2; arg++)
            v->takes[arg] |= to_lanes(b, n.takes[arg]) & (lm_lanes)~v->takes[1 - arg];
        for (int arg = 0; arg < 3; arg++)
            if (lm_gets_window(tape, instr, arg))
                widen(b, &windows[instr->args[arg]], &verdicts[instr->args[arg]],
                      lm_lanes_needing(v, arg), n.of[arg]);
    }
}
