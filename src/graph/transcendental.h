// The transcendental operations, as polynomials on the primitives of primitives.h. The definitions
// and every kernel come from this one text, so they give the same bits.
//
// scripts/fit-polynomials.py prints the constants. The ordinary_ forms leave out the steps for
// unusual operands, and eval/kernel/point.h says when they apply.
#pragma once

#include "graph/primitives.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

#define LM_PI ((float)M_PI)
#define LM_PI_REST ((float)(M_PI - (double)LM_PI))

// No result is further than this from the true one, which tests/eval/transcendentals.c checks.
#define LM_WAVE_ERROR 2.1e-7f // of sin and cos, absolute
#define LM_ULP_ERROR 3.0f     // of the others, in units in the last place

#define LM_LARGE_ANGLE 0x1p20f

// Adding this rounds a small float to a whole number, and leaves that in the sum's low bits.
#define LM_ROUNDER 0x1.8p23f

// Horner's rule. The constant term comes first.
#ifndef LM_HAS_POLYNOMIAL
INLINE vf polynomial(vf x, const float *coefficients, int count) {
    vf sum = splat(coefficients[count - 1]);
    _Pragma("GCC unroll 9") for (int i = count - 2; i >= 0; i--) {
        sum = fused(sum, x, splat(coefficients[i]));
    }
    return sum;
}
#endif

#define LM_POLYNOMIAL(x, coefficients) \
    polynomial(x, coefficients, (int)(sizeof(coefficients) / sizeof(float)))

// ---- Sine and cosine ----

// An angle less a whole number of half turns. A sine and a cosine of one angle share this.
typedef struct reduced_angle {
    vf rest; // at most 1.616 in size
    vf sign; // the sign bit, if the number of half turns is odd
} reduced_angle;

// Cody and Waite's reduction, with pi in two parts. The first step is exact.
INLINE reduced_angle less_half_turns(vf a) {
    vf rounded = fused(a, splat((float)M_1_PI), splat(LM_ROUNDER));
    vf count = subtract(rounded, splat(LM_ROUNDER));
    vf rest = fused(count, splat(-LM_PI_REST), fused(count, splat(-LM_PI), a));
    return (reduced_angle){rest, shift_left(rounded, splat_int(31))};
}

// The 32 bits that start `offset` bits into `first`.
INLINE vf bits_across(vf first, vf second, vf offset) {
    vf tail = shift_right(shift_right(second, splat_int(1)), bit_xor(offset, splat_int(31)));
    return bit_or(shift_left(first, offset), tail);
}

// Payne and Hanek's reduction of a large angle to between -pi and pi. The angle is a whole mantissa
// times a power of two, so the bits of 1 / (2 pi) above that power only add whole turns.
__attribute__((noinline)) static vf less_whole_turns(vf a) {
    static const uint32_t turns_per_radian[8] = {0x00000000, 0x28be60db, 0x9391054a, 0x7f09d5f4,
                                                 0x7d4d3770, 0x36d8a566, 0x4f10e410, 0x7f9458ea};
    vf exponent = shift_right(magnitude(a), splat_int(23));
    vf start = int_higher(int_subtract(exponent, splat_int(127 + 23 - 32)), splat_int(0));
    vf word = shift_right(start, splat_int(5)), offset = bit_and(start, splat_int(31));
    vf middle = look_up(turns_per_radian, int_add(word, splat_int(1)));
    vf high = bits_across(look_up(turns_per_radian, word), middle, offset);
    vf low = bits_across(middle, look_up(turns_per_radian, int_add(word, splat_int(2))), offset);

    // In units of 2^-32 turns, so that whole turns overflow.
    vf mantissa = bit_or(bit_and(a, splat_bits(0x7fffff)), splat_bits(0x800000));
    vf carry = multiply(from_int(mantissa), from_int(shift_right(low, splat_int(1))));
    vf turn = int_add(int_multiply(mantissa, high), int_or_least(multiply(carry, splat(0x1p-31f))));

    vf coarse = from_int(bit_and(turn, splat_int(~0xff))), unit = splat(LM_PI * 0x1p-31f);
    vf fine = multiply(from_int(bit_and(turn, splat_int(0xff))), unit);
    vf angle = fused(coarse, unit, fused(coarse, splat(LM_PI_REST * 0x1p-31f), fine));
    return add(bit_xor(angle, sign_bit(a)), subtract(a, a)); // infinity gives NaN
}

INLINE vf ordinary_angle(vf a) {
    return where(less(splat(LM_LARGE_ANGLE), magnitude(a)), less_whole_turns, a);
}

// The last term is a little below its fit, so that the crest rounds to 1 and never above it.
INLINE vf ordinary_sin(vf a) {
    static const float terms[] = {1.0f, -0.166666582f, 0.0083330255f, -0.000198063091f,
                                  2.5976e-06f};
    reduced_angle angle = less_half_turns(a);
    vf x = angle.rest;
    return multiply(bit_xor(x, angle.sign), LM_POLYNOMIAL(multiply(x, x), terms));
}

INLINE vf ordinary_cos(vf a) {
    static const float terms[] = {
        1.0f, -0.5f, 0.041666653f, -0.00138885097f, 2.47654152e-05f, -2.61144521e-07f};
    reduced_angle angle = less_half_turns(a);
    return bit_xor(LM_POLYNOMIAL(multiply(angle.rest, angle.rest), terms), angle.sign);
}

INLINE vf point_sin(vf a) { return ordinary_sin(ordinary_angle(a)); }
INLINE vf point_cos(vf a) { return ordinary_cos(ordinary_angle(a)); }

// ---- Their inverses ----

// Above a half, asin(x) is pi / 2 - 2 asin(sqrt((1 - x) / 2)).
INLINE vf point_asin(vf a) {
    static const float terms[] = {0.166667521f, 0.074953109f, 0.045468837f, 0.0241868068f,
                                  0.0421541706f};
    vf size = magnitude(a);
    mask is_steep = less(splat(0.5f), size);
    vf square = lower(multiply(a, a), fused(size, splat(-0.5f), splat(0.5f)));
    vf x = pick(is_steep, root(square), size);
    vf angle = fused(multiply(x, square), LM_POLYNOMIAL(square, terms), x);
    angle = pick(is_steep, fused(angle, splat(-2.0f), splat(LM_PI / 2)), angle);
    return bit_xor(angle, sign_bit(a));
}

// The form is that of Abramowitz and Stegun, 4.4.46.
INLINE vf point_acos(vf a) {
    static const float terms[] = {LM_PI / 2,     -0.214603215f,  0.0890380517f,  -0.0504903309f,
                                  0.0317242518f, -0.0182363838f, 0.00746606709f, -0.00148128823f};
    vf size = magnitude(a);
    vf angle = multiply(root(subtract(splat(1.0f), size)), LM_POLYNOMIAL(size, terms));
    return pick(less(a, splat(0.0f)), subtract(splat(LM_PI), angle), angle);
}

// The smaller size over the larger. It is 0 at the origin.
INLINE vf octant_slope(vf y, vf x) {
    vf rise = magnitude(y), run = magnitude(x);
    return divide(lower(rise, run), higher(rise, higher(run, splat(FLT_MIN))));
}

INLINE vf angle_from_slope(vf slope, vf y, vf x) {
    static const float terms[] = {-0.333331525f,  0.199937671f,  -0.142110154f, 0.106658794f,
                                  -0.0755200982f, 0.0432101525f, -0.016367266f, 0.00292059919f};
    vf square = multiply(slope, slope);
    vf angle = fused(multiply(slope, square), LM_POLYNOMIAL(square, terms), slope);
    angle = pick(less(magnitude(x), magnitude(y)), subtract(splat(LM_PI / 2), angle), angle);
    angle = pick(less(x, splat(0.0f)), subtract(splat(LM_PI), angle), angle);
    return bit_xor(angle, sign_bit(plain(y)));
}

INLINE vf ordinary_atan2(vf y, vf x) { return angle_from_slope(octant_slope(y, x), y, x); }

INLINE vf point_atan2(vf y, vf x) {
    vf slope = lower(octant_slope(y, x), splat(1.0f)); // two infinities make a diagonal
    return nan_where(either_nan(y, x), angle_from_slope(slope, y, x));
}

// ---- Powers and logarithms ----

// A whole part of -127 makes a scale of 0, and one of 128 makes infinity.
INLINE vf ordinary_exp2(vf a) {
    static const float terms[] = {1.0f,          0.693151712f,   0.240159571f,
                                  0.0558176339f, 0.00899239909f, 0.00187867647f};
    vf whole = round_down(a);
    vf scale = shift_left(add(whole, splat(LM_ROUNDER + 127)), splat_int(23));
    return multiply(LM_POLYNOMIAL(subtract(a, whole), terms), scale);
}

INLINE vf point_exp2(vf a) {
    return ordinary_exp2(lower(splat(128.0f), higher(splat(-127.0f), a)));
}

// The mantissa is taken from sqrt(1/2) to sqrt(2), so that nothing cancels near 1.
INLINE vf ordinary_log2(vf a) {
    static const float terms[] = {1.44269502f,   -0.721347332f, 0.480910629f,
                                  -0.360703588f, 0.287916988f,  -0.2389476f,
                                  0.215710565f,  -0.207246259f, 0.125821546f};
    vf root_half = splat((float)M_SQRT1_2), above = int_subtract(a, root_half);
    vf x = subtract(int_add(bit_and(above, splat_bits(0x7fffff)), root_half), splat(1.0f));
    return fused(LM_POLYNOMIAL(x, terms), x, from_int(shift_right_signed(above, splat_int(23))));
}

INLINE vf point_log2(vf a) {
    vf power = pick(less(a, splat(INFINITY)), ordinary_log2(a), a);
    return nan_where(less(a, splat(0.0f)), pick(equal(a, splat(0.0f)), splat(-INFINITY), power));
}
