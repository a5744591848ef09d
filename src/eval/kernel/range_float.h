// Interval rules for float arithmetic.
#pragma once

#include "eval/kernel/range.h"

UNARY(neg) { return finite_if(a.is_finite, span(-a.high, -a.low, a.nan)); }

UNARY(abs) {
    range size = span(higher(higher(a.low, -a.high), splat(0.0f)), max_abs(a), a.nan);
    return taking(finite_if(a.is_finite, size), less_equal(splat(0.0f), a.low), nowhere());
}

UNARY(square) {
    range size = range_abs(a);
    return finite_if(a.is_finite,
                     span(multiply(size.low, size.low), multiply(size.high, size.high), a.nan));
}

UNARY(sqrt) {
    vf zero = splat(0.0f);
    return span(root(higher(a.low, zero)), root(higher(a.high, zero)), a.nan | less(a.low, zero));
}

UNARY(floor) { return span(round_down(a.low), round_down(a.high), a.nan); }
UNARY(round) { return span(round_even(a.low), round_even(a.high), a.nan); }

UNARY(fract) {
    vf whole = round_down(a.low);
    mask endless = is_unbounded(a), within = equal(whole, round_down(a.high)) & ~endless;
    return span(pick(within, a.low - whole, splat(0.0f)), pick(within, a.high - whole, splat(1.0f)),
                a.nan | endless);
}

INLINE range sum(range a, range b) {
    if (a.is_finite && b.is_finite)
        return finite_if(true, span(add(a.low, b.low), add(a.high, b.high), nowhere()));
    mask opposite_infinities = either_nan(a.low + b.high, a.high + b.low);
    return checked_span(add(a.low, b.low), add(a.high, b.high),
                        a.nan | b.nan | opposite_infinities);
}

BINARY(add) { return taking(sum(a, b), is_exactly(b, 0.0f), is_exactly(a, 0.0f)); }
BINARY(sub) { return taking(sum(a, range_neg(b)), is_exactly(b, 0.0f), nowhere()); }

INLINE range product(range a, range b) {
    vf p = multiply(a.low, b.low), q = multiply(a.low, b.high), r = multiply(a.high, b.low),
       s = multiply(a.high, b.high);
    if (a.is_finite && b.is_finite)
        return finite_if(true, span(lower(lower(p, q), lower(r, s)),
                                    higher(higher(p, q), higher(r, s)), nowhere()));
    mask nan = a.nan | b.nan;
    if (any(is_unbounded(a) | is_unbounded(b)))
        nan |= (has_zero(a) & is_unbounded(b)) | (has_zero(b) & is_unbounded(a));
    return checked_span(least(least(p, q), least(r, s)), greatest(greatest(p, q), greatest(r, s)),
                        nan);
}

BINARY(mul) { return taking(product(a, b), is_exactly(b, 1.0f), is_exactly(a, 1.0f)); }

// A divisor of zero is +0, so one that starts at zero still has one sign.
BINARY(div) {
    vf zero = splat(0.0f);
    if (a.is_finite && b.is_finite && !any(less_equal(b.low, zero)))
        return span(divide(a.low, pick(less(a.low, zero), b.low, b.high)),
                    divide(a.high, pick(less(zero, a.high), b.low, b.high)), nowhere());
    mask negative = less(b.high, zero), both_signs = less(b.low, zero) & ~negative;
    range top = pick_range(negative, range_neg(a), a),
          bottom = pick_range(negative, range_neg(b), b);
    vf low = point_div(top.low, pick(less(top.low, zero), bottom.low, bottom.high));
    vf high = point_div(top.high, pick(less(zero, top.high), bottom.low, bottom.high));
    return checked_span(
        pick(both_signs, splat(-INFINITY), low), pick(both_signs, splat(INFINITY), high),
        a.nan | b.nan | (has_zero(a) & has_zero(b)) | (is_unbounded(a) & is_unbounded(b)));
}

// Numbers of this size are far from overflow, so a few roundings err by less than `slack`.
INLINE mask is_moderate(vf size) { return less(size, splat(1e36f)); }
INLINE vf slack(vf size) { return size * (4.0f * FLT_EPSILON) + 1e-36f; }

BINARY(mod) {
    range turns = range_floor(range_div(a, b));
    range rest = sum(a, range_neg(range_mul(b, turns)));
    vf size = max_abs(a) + max_abs(b), error = slack(size);
    mask is_usual = less(splat(0.0f), b.low) & is_moderate(size) & ~is_unbounded(turns);
    range period = span(higher(rest.low, -error), lower(rest.high, b.high + error), rest.nan);
    return pick_range(is_usual, period, rest);
}

INLINE bool may_be_nan(range a, range b) {
    return !(a.is_finite && b.is_finite) && any(a.nan | b.nan);
}

// Where one operand is NaN the other wins, however large it is.
BINARY(min) {
    vf high = lower(a.high, b.high);
    if (may_be_nan(a, b)) high = higher(pick(a.nan, b.high, high), pick(b.nan, a.high, high));
    return taking(span(lower(a.low, b.low), high, a.nan & b.nan),
                  less_equal(a.high, b.low) & ~a.nan, less_equal(b.high, a.low) & ~b.nan);
}

BINARY(max) {
    vf low = higher(a.low, b.low);
    if (may_be_nan(a, b)) low = lower(pick(a.nan, b.low, low), pick(b.nan, a.low, low));
    return taking(span(low, higher(a.high, b.high), a.nan & b.nan),
                  less_equal(b.high, a.low) & ~a.nan, less_equal(a.high, b.low) & ~b.nan);
}

BINARY(length) {
    range x = range_square(a), y = range_square(b);
    return span(root(x.low + y.low), root(x.high + y.high), a.nan | b.nan);
}

// Of a fused operation's parts, only the first operand can stand for it.
INLINE range taking_first(range r) { return taking(r, r.takes[0], nowhere()); }

TERNARY(add_product) { return taking_first(range_add(a, range_mul(b, c))); }
TERNARY(sub_product) { return range_sub(a, range_mul(b, c)); }
BINARY(add_square) { return taking_first(range_add(a, range_square(b))); }
BINARY(sub_square) { return range_sub(a, range_square(b)); }

TERNARY(overlap) {
    vf zero = splat(0.0f);
    range r = range_max(range_sub(c, range_abs(range_sub(a, b))),
                        finite_if(true, span(zero, zero, nowhere())));
    return span(r.low, r.high, r.nan);
}

BINARY(lt) { return mask_span(less(a.low, b.high), less(a.high, b.low) & ~(a.nan | b.nan)); }
BINARY(le) {
    return mask_span(less_equal(a.low, b.high), less_equal(a.high, b.low) & ~(a.nan | b.nan));
}

BINARY(eq) {
    mask overlap = less_equal(a.low, b.high) & less_equal(b.low, a.high);
    return mask_span(overlap, overlap & is_single(a) & is_single(b));
}

BINARY(step) {
    range below = range_lt(b, a);
    vf zero = splat(0.0f), one = splat(1.0f);
    return span(pick(maybe(below), zero, one), pick(surely(below), zero, one), nowhere());
}

// For a weight in 0..1 the real mix rises with a and with b, and is linear in the weight. That
// interval is far tighter than the formula's, in which a appears twice.
INLINE range mix_range(range a, range b, range c) {
    vf size = max_abs(a) + max_abs(b), error = slack(size), low_rise = b.low - a.low,
       high_rise = b.high - a.high;
    mask is_usual = less_equal(splat(0.0f), c.low) & less_equal(c.high, splat(1.0f));
    if (!(a.is_finite && b.is_finite)) is_usual &= is_moderate(size);
    mask is_settled = is_single(a) & is_single(b) & (is_single(c) | equal(a.low, b.low));
    range result =
        span(a.low + lower(low_rise * c.low, low_rise * c.high) - error,
             a.high + higher(high_rise * c.low, high_rise * c.high) + error, a.nan | b.nan | c.nan);
    if (any(is_settled))
        result = pick_range(is_settled & ~c.nan, exactly(point_mix(a.low, b.low, c.low)), result);
    if (!any(~is_usual)) return result;

    range formula = sum(a, range_mul(sum(b, range_neg(a)), c));
    formula = pick_range(less_equal(c.low, splat(0.0f)), hull(formula, a, LM_FLOAT), formula);
    formula = pick_range(less_equal(splat(1.0f), c.high), hull(formula, b, LM_FLOAT), formula);
    return pick_range(is_usual, result, formula);
}

TERNARY(mix) {
    mask first = is_exactly(c, 0.0f), second = is_exactly(c, 1.0f), open = ~(first | second);
    range result = pick_range(first, a, b);
    if (any(open)) result = pick_range(open, mix_range(a, b, c), result);
    return taking(result, first, second);
}

// The cubic never leaves 0..1, but its rounding is not quite monotone.
TERNARY(smoothstep) {
    vf zero = splat(0.0f), one = splat(1.0f);
    range t = range_div(sum(c, range_neg(a)), sum(b, range_neg(a)));
    // Edges that vary make the quotient loose, but x beyond the far edge still decides it.
    mask is_past = (less_equal(a.high, b.low) & less_equal(b.high, c.low)) |
                   (less(subtract(b.high, a.low), zero) & less_equal(c.high, b.low));
    vf low = pick(t.nan, zero, pick(is_past, one, saturate(t.low)));
    vf high = higher(low, saturate(t.high));
    vf error = pick(equal(low, high), zero, slack(one));
    return span(saturate(hermite(low) - error), saturate(hermite(high) + error), nowhere());
}

// No two points of a quad differ by more than the whole interval.
INLINE range range_derivative(range a, bool is_along_axis) {
    vf width = is_along_axis ? subtract(a.high, a.low) : splat(0.0f);
    return checked_span(-width, width, a.nan | is_unbounded(a));
}
