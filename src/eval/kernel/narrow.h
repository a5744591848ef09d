// Narrowing: pruning by what the users of a value can see of it.
//
// An edge sees its distance only within a pixel of zero, and a `min` sees nothing above the top
// of its own interval. Such a window passes down through sums, products, `abs`, `min` and `max`,
// and there it drops shapes that intervals alone keep, such as the nearer of two far ones.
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

INLINE mask to_mask(slice s, lm_lanes lanes) { return bits_mask((unsigned)lanes >> s.lane); }
INLINE lm_lanes to_lanes(slice s, mask m) { return (lm_lanes)(mask_bits(m) << s.lane); }

// One instruction, in one slice.
typedef struct narrowing {
    slice s;
    const lm_instr *instr;
    lm_verdict *verdict;
    lm_interval *windows;
} narrowing;

INLINE range range_at(narrowing n, int arg) { return range_of(n.s, n.instr, arg, LM_FLOAT); }

// An operand's window takes in those of all its uses.
INLINE void widen(narrowing n, int arg, window w) {
    lm_interval *to = &n.windows[n.instr->args[arg]];
    lm_verdict *used = &n.s.verdicts[n.instr->args[arg]];
    lm_lanes in_slice = (lm_lanes)(ALL_LANES << n.s.lane),
             lanes = lm_lanes_needing(n.verdict, arg) & in_slice;
    if (used->needed & in_slice) {
        window before = {load(to->low + n.s.lane), load(to->high + n.s.lane)};
        window both = {lower(before.low, w.low), higher(before.high, w.high)};
        w = pick_window(to_mask(n.s, used->needed), pick_window(to_mask(n.s, lanes), both, before),
                        w);
    }
    store(to->low + n.s.lane, w.low);
    store(to->high + n.s.lane, w.high);
    used->needed |= lanes;
}

// The window is worked out only for an operand that gets one.
#define GIVE(arg, w) (lm_gets_window(n.s.instrs, n.instr, arg) ? widen(n, arg, w) : (void)0)

// Returns the window of both operands.
INLINE window narrow_min(narrowing n, window w, range own, range a, range b) {
    w.high = lower(w.high, just_above(own.high));
    lm_lanes *takes = n.verdict->takes;
    takes[0] |= to_lanes(n.s, less_equal(w.high, b.low) & ~a.nan) & (lm_lanes)~takes[1];
    takes[1] |= to_lanes(n.s, less_equal(w.high, a.low) & ~b.nan) & (lm_lanes)~takes[0];
    return w;
}

// For a + b * c, or a - b * c.
INLINE void narrow_product_sum(narrowing n, window w, bool subtracts) {
    GIVE(0, less_term(w, range_mul(range_at(n, 1),
                                   subtracts ? range_neg(range_at(n, 2)) : range_at(n, 2))));
    window product = less_term(w, range_at(n, 0));
    if (subtracts) product = mirrored(product);
    GIVE(1, unscaled(product, range_at(n, 2), false));
    GIVE(2, unscaled(product, range_at(n, 1), false));
}

INLINE void narrow_difference(narrowing n, window w) {
    GIVE(0, less_term(w, range_neg(range_at(n, 1))));
    GIVE(1, mirrored(less_term(w, range_at(n, 0))));
}

INLINE window around(range a) { return outward(a.low, a.high); }

INLINE void narrow_operands(narrowing n, window w, range own) {
    window all = everything();
    switch (n.instr->op) {
    case LM_OP_MIN:
        w = narrow_min(n, w, own, range_at(n, 0), range_at(n, 1));
        GIVE(0, w), GIVE(1, w);
        break;
    case LM_OP_MAX:
        w = mirrored(narrow_min(n, mirrored(w), range_neg(own), range_neg(range_at(n, 0)),
                                range_neg(range_at(n, 1))));
        GIVE(0, w), GIVE(1, w);
        break;
    case LM_OP_SELECT: GIVE(0, all), GIVE(1, w), GIVE(2, w); break;
    case LM_OP_CALL: GIVE(0, all), GIVE(1, all); break;
    case LM_OP_NEG: GIVE(0, mirrored(w)); break;
    case LM_OP_ABS: GIVE(0, ((window){-w.high, w.high})); break;
    case LM_OP_ADD:
        GIVE(0, less_term(w, range_at(n, 1))), GIVE(1, less_term(w, range_at(n, 0)));
        break;
    case LM_OP_SUB: narrow_difference(n, w); break;
    case LM_OP_MUL:
        GIVE(0, unscaled(w, range_at(n, 1), false)), GIVE(1, unscaled(w, range_at(n, 0), false));
        break;
    case LM_OP_DIV: GIVE(0, unscaled(w, range_at(n, 1), true)), GIVE(1, all); break;
    case LM_OP_ADD_PRODUCT: narrow_product_sum(n, w, false); break;
    case LM_OP_SUB_PRODUCT: narrow_product_sum(n, w, true); break;
    case LM_OP_ADD_SQUARE: GIVE(0, less_term(w, range_square(range_at(n, 1)))), GIVE(1, all); break;
    case LM_OP_SUB_SQUARE:
        GIVE(0, less_term(w, range_neg(range_square(range_at(n, 1))))), GIVE(1, all);
        break;
    case LM_OP_OVERLAP: {
        vf reach = higher(range_at(n, 2).high, splat(0.0f));
        narrow_difference(n, outward(-reach, reach));
        GIVE(2, all);
        break;
    }
    case LM_OP_SMOOTHSTEP:
        GIVE(0, all), GIVE(1, all), GIVE(2, around(hull(range_at(n, 0), range_at(n, 1), LM_FLOAT)));
        break;
    default: GIVE(0, around(range_at(n, 1))), GIVE(1, around(range_at(n, 0))); // comparisons
    }
}

#undef GIVE

// Sharpens the verdict of an instruction whose users are all done, and gives its operands windows.
INLINE void narrow(slice s, size_t at, lm_interval *windows) {
    lm_verdict *v = &s.verdicts[at];
    for (s.lane = 0; s.lane < LM_LANES; s.lane += WIDTH) {
        if (!((v->needed & ~v->constant) >> s.lane & ALL_LANES)) continue;
        const lm_interval *interval = &s.intervals[at];
        range own = span(load(interval->low + s.lane), load(interval->high + s.lane), nowhere());
        mask has_window = to_mask(s, v->needed & (lm_lanes) ~(v->exact | v->nan));
        window w = pick_window(
            has_window, (window){load(windows[at].low + s.lane), load(windows[at].high + s.lane)},
            everything());
        v->constant |=
            to_lanes(s, has_window & (less_equal(w.high, own.low) | less_equal(own.high, w.low)));
        narrow_operands((narrowing){s, &s.instrs[at], v, windows}, w, own);
    }
}
