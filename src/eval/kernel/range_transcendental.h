// Interval rules for the transcendental functions.
#pragma once

#include "eval/kernel/range.h"

// A function errs at the ends and between them, and the widening itself rounds.
INLINE vf error_at(vf value) {
    float share = (2 * LM_ULP_ERROR + 2) * FLT_EPSILON;
    return lower(magnitude(value), splat(FLT_MAX)) * share + 1e-36f;
}

// `low` and `high` are a function's values where it is least and greatest.
INLINE range widened(vf low, vf high, mask is_exact, mask nan) {
    return pick_range(is_exact & ~nan, exactly(low),
                      checked_span(low - error_at(low), high + error_at(high), nan));
}

// Whether an interval of angles may include `phase` turns, plus any whole number of them.
INLINE mask passes(range angle, float phase) {
    float turns = (float)(0.5 * M_1_PI);
    vf error = max_abs(angle) * (turns * 4.0f * FLT_EPSILON) + 1e-6f;
    return ~less(round_down(angle.high * turns - phase + error), angle.low * turns - phase - error);
}

// An interval of large angles gets the whole swing, so only a single one needs its exact value.
INLINE vf low_angle(range a) {
    return where(less(splat(LM_LARGE_ANGLE), max_abs(a)) & is_single(a), less_whole_turns, a.low);
}

// The wave is within `error` of the true one.
INLINE range wave(range a, vf at_low, vf at_high, float crest, vf error) {
    vf one = splat(1.0f), margin = error * 2.5f;
    mask is_large = less(splat(LM_LARGE_ANGLE), max_abs(a));
    vf low = pick(is_large | passes(a, crest + 0.5f), -one, lower(at_low, at_high) - margin);
    vf high = pick(is_large | passes(a, crest), one, higher(at_low, at_high) + margin);
    return pick_range(is_single(a) & ~is_unbounded(a), span(at_low, at_low, nowhere()),
                      span(higher(low, -one), lower(high, one), a.nan | is_unbounded(a)));
}

// Near 0 a sine's error shrinks with the angle.
UNARY(sin) {
    vf error = lower(max_abs(a), splat(1.0f)) * LM_WAVE_ERROR + 1e-36f;
    return wave(a, ordinary_sin(low_angle(a)), ordinary_sin(a.high), 0.25f, error);
}

UNARY(cos) {
    return wave(a, ordinary_cos(low_angle(a)), ordinary_cos(a.high), 0.0f, splat(LM_WAVE_ERROR));
}

INLINE range within_one(range a) {
    vf one = splat(1.0f);
    return span(lower(higher(a.low, -one), one), lower(higher(a.high, -one), one),
                a.nan | less(one, max_abs(a)));
}

UNARY(asin) {
    a = within_one(a);
    return widened(point_asin(a.low), point_asin(a.high), is_single(a), a.nan);
}

UNARY(acos) {
    a = within_one(a);
    return widened(point_acos(a.high), point_acos(a.low), is_single(a), a.nan);
}

UNARY(exp2) {
    mask vanishes = less(a.high, splat(-130.0f));
    range power = widened(point_exp2(a.low), point_exp2(a.high), is_single(a) | vanishes, a.nan);
    return span(higher(power.low, splat(0.0f)), power.high, power.nan);
}

UNARY(log2) {
    vf zero = splat(0.0f);
    return widened(point_log2(higher(a.low, zero)), point_log2(higher(a.high, zero)), is_single(a),
                   a.nan | less(a.low, zero));
}

// Unless a box meets the cut along negative x, its extreme angles are at two of its corners.
BINARY(atan2) {
    vf zero = splat(0.0f), half_turn = splat((float)M_PI);
    mask starts_below = less(a.low, zero), ends_below = less(a.high, zero);
    mask is_cut = starts_below & ~ends_below & less_equal(b.low, zero);
    vf first_x = pick(starts_below, b.low, b.high), last_x = pick(ends_below, b.high, b.low);
    vf first = point_atan2(pick(less(first_x, zero), a.high, a.low), first_x);
    vf last = point_atan2(pick(less(last_x, zero), a.low, a.high), last_x);
    return widened(pick(is_cut, -half_turn, first), pick(is_cut, half_turn, last),
                   is_single(a) & is_single(b), a.nan | b.nan);
}
