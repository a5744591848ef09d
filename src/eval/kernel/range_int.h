// Interval rules for masks, ints and conversions. Unsigned ints are treated as signed ones.
#pragma once

#include "eval/kernel/range.h"

UNARY(not ) { return int_span(point_not(a.high), point_not(a.low)); }

BINARY(and) {
    return taking(int_span(point_and(a.low, b.low), point_and(a.high, b.high)), surely(b),
                  surely(a));
}
BINARY(or) {
    return taking(int_span(point_or(a.low, b.low), point_or(a.high, b.high)), ~maybe(b), ~maybe(a));
}

BINARY(xor) {
    mask known = is_single_int(a) & is_single_int(b), differs = maybe(a) ^ maybe(b);
    return taking(mask_span(~known | differs, known & differs), ~maybe(b), ~maybe(a));
}

INLINE range range_select(range a, range b, range c, lm_type type) {
    range result = pick_range(surely(a), b, pick_range(maybe(a), hull(b, c, type), c));
    result.takes[1] = surely(a);
    result.takes[2] = ~maybe(a);
    return result;
}

INLINE mask is_natural(range a) { return ~is_true(a.low); }
INLINE mask has_one_sign(range a) { return ~is_true(point_xor(a.low, a.high)); }

// `value` where the operands are single, `ends` where `holds` is set, and anything elsewhere.
INLINE range int_result(mask is_exact, vf value, mask holds, range ends) {
    return pick_range(is_exact, int_span(value, value), pick_range(holds, ends, anything(LM_INT)));
}

#define INT_RESULT(name, holds, low_end, high_end)                                     \
    int_result(is_single_int(a) & is_single_int(b), point_##name(a.low, b.low), holds, \
               int_span(low_end, high_end))

INLINE vf int_max_abs(range a) { return higher(-point_from_int(a.low), point_from_int(a.high)); }
INLINE mask fits(vf size) { return less(size, splat(0x1p30f)); }

BINARY(iadd) {
    return INT_RESULT(iadd, fits(int_max_abs(a) + int_max_abs(b)), point_iadd(a.low, b.low),
                      point_iadd(a.high, b.high));
}

BINARY(isub) {
    return INT_RESULT(isub, fits(int_max_abs(a) + int_max_abs(b)), point_isub(a.low, b.high),
                      point_isub(a.high, b.low));
}

BINARY(imul) {
    vf p = point_imul(a.low, b.low), q = point_imul(a.low, b.high);
    vf r = point_imul(a.high, b.low), s = point_imul(a.high, b.high);
    return INT_RESULT(imul, fits(int_max_abs(a) * int_max_abs(b)),
                      int_lower(int_lower(p, q), int_lower(r, s)),
                      int_higher(int_higher(p, q), int_higher(r, s)));
}

BINARY(idiv) {
    return INT_RESULT(idiv, int_less(splat_int(0), b.low),
                      point_idiv(a.low, pick(is_true(a.low), b.low, b.high)),
                      point_idiv(a.high, pick(is_true(a.high), b.high, b.low)));
}

BINARY(udiv) {
    return INT_RESULT(udiv, is_natural(a) & int_less(splat_int(0), b.low),
                      point_udiv(a.low, b.high), point_udiv(a.high, b.low));
}

BINARY(iand) {
    vf most = splat_int(INT32_MAX);
    return INT_RESULT(
        iand, is_natural(a) | is_natural(b), splat_int(0),
        int_lower(pick(is_natural(a), a.high, most), pick(is_natural(b), b.high, most)));
}

INLINE mask have_small_sum(range a, range b) {
    return is_natural(a) & is_natural(b) & fits(int_max_abs(a) + int_max_abs(b));
}

BINARY(ior) {
    return INT_RESULT(ior, have_small_sum(a, b), splat_int(0), point_iadd(a.high, b.high));
}
BINARY(ixor) {
    return INT_RESULT(ixor, have_small_sum(a, b), splat_int(0), point_iadd(a.high, b.high));
}
BINARY(shl) { return INT_RESULT(shl, nowhere(), a.low, a.high); }
BINARY(ishr) {
    return INT_RESULT(ishr, is_single_int(b), point_ishr(a.low, b.low), point_ishr(a.high, b.low));
}

// The same numbers as unsigned ones, whose ends are then in unsigned order.
INLINE range as_unsigned(range a) {
    return pick_range(has_one_sign(a), a, int_span(splat_int(0), splat_int(-1)));
}

BINARY(ushr) {
    range u = as_unsigned(a);
    mask is_fixed = is_single_int(b);
    vf low = pick(is_fixed, point_ushr(u.low, b.low), splat_int(0));
    vf high = pick(is_fixed, point_ushr(u.high, b.low), u.high);
    return INT_RESULT(ushr, ~int_less(high, low), low, high);
}

BINARY(xorshift) { return range_ixor(a, range_ushr(a, b)); }

BINARY(ilt) { return mask_span(int_less(a.low, b.high), int_less(a.high, b.low)); }

BINARY(ult) {
    a = as_unsigned(a), b = as_unsigned(b);
    return int_span(point_ult(a.low, b.high), point_ult(a.high, b.low));
}

BINARY(ieq) {
    mask overlap = ~(int_less(a.high, b.low) | int_less(b.high, a.low));
    return mask_span(overlap, overlap & is_single_int(a) & is_single_int(b));
}

// A conversion makes 0 of NaN.
INLINE range nan_as_zero(range a) {
    vf zero = splat(0.0f);
    return pick_range(a.nan, int_span(lower(a.low, zero), higher(a.high, zero)), a);
}

UNARY(to_int) {
    a = nan_as_zero(a);
    return int_span(point_to_int(a.low), point_to_int(a.high));
}

UNARY(to_uint) {
    a = nan_as_zero(a);
    range ends = int_span(point_to_uint(a.low), point_to_uint(a.high));
    return pick_range(has_one_sign(ends), ends, anything(LM_INT));
}

UNARY(to_byte) {
    a = nan_as_zero(a);
    return int_span(point_to_byte(a.low), point_to_byte(a.high));
}

UNARY(to_bits) { return int_result(is_single(a), point_to_bits(a.low), nowhere(), a); }

TERNARY(opaque) {
    mask is_exact = is_single_int(a) & is_single_int(b) & is_single_int(c);
    return int_result(is_exact, point_opaque(a.low, b.low, c.low), nowhere(), a);
}

UNARY(from_int) { return span(point_from_int(a.low), point_from_int(a.high), nowhere()); }

UNARY(from_uint) {
    a = as_unsigned(a);
    return span(point_from_uint(a.low), point_from_uint(a.high), nowhere());
}

UNARY(from_bits) {
    return pick_range(is_single_int(a), exactly(point_from_bits(a.low)), anything(LM_FLOAT));
}

// The lanes whose indices all lie in one run of equal words.
static unsigned flat_lanes(vf first, vf last, const lm_flat_runs *runs) {
    unsigned lanes = 0;
    for (int lane = 0; lane < WIDTH; lane++) {
        int32_t low = ((vi)first)[lane], high = ((vi)last)[lane];
        uint32_t band = low < 0 ? 0 : (uint32_t)low / runs->band_words;
        if (band < runs->band_count && high >= 0 && (uint32_t)high < runs->ends[band])
            lanes |= 1u << lane;
    }
    return lanes;
}

INLINE range range_read(range index, lm_table_data table, lm_type type) {
    mask is_exact = is_single_int(index) | bits_mask(table.count == 1 ? ALL_LANES : 0);
    if (table.flat) is_exact |= bits_mask(flat_lanes(index.low, index.high, table.flat));
    if (!any(is_exact)) return anything(type);
    vf word = index.low;
    point_read(table, &word, 1);
    return pick_range(is_exact, type == LM_FLOAT ? exactly(word) : int_span(word, word),
                      anything(type));
}
