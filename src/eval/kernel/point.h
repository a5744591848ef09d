// Each point operation, on the primitives of graph/primitives.h and nothing else. They equal the
// definitions in graph/op.c.
#pragma once

#include "graph/transcendental.h"

#define UNARY(name) INLINE vf point_##name(vf a)
#define BINARY(name) INLINE vf point_##name(vf a, vf b)
#define TERNARY(name) INLINE vf point_##name(vf a, vf b, vf c)

INLINE vf saturate(vf a) { return lower(higher(a, splat(0.0f)), splat(1.0f)); }
INLINE vf flip_sign(vf a) { return bit_xor(a, splat_bits(0x80000000u)); }

UNARY(neg) { return flip_sign(a); }
UNARY(abs) { return magnitude(a); }
UNARY(square) { return multiply(a, a); }
UNARY(sqrt) { return root(a); }
UNARY(floor) { return round_down(a); }
UNARY(round) { return round_even(a); }
UNARY(fract) { return subtract(a, round_down(a)); }

INLINE vf ordinary_mod(vf a, vf b) { return subtract(a, multiply(b, round_down(divide(a, b)))); }

BINARY(add) { return add(a, b); }
BINARY(sub) { return subtract(a, b); }
BINARY(mul) { return multiply(a, b); }
BINARY(div) { return divide(a, plain(b)); }
BINARY(mod) { return ordinary_mod(a, plain(b)); }
BINARY(min) { return least(a, b); }
BINARY(max) { return greatest(a, b); }
BINARY(step) { return bit_clear(splat(1.0f), truth(less(b, a))); }
BINARY(length) { return root(add(multiply(a, a), multiply(b, b))); }

TERNARY(add_product) { return add(a, multiply(b, c)); }
TERNARY(sub_product) { return subtract(a, multiply(b, c)); }
BINARY(add_square) { return add(a, multiply(b, b)); }
BINARY(sub_square) { return subtract(a, multiply(b, b)); }
TERNARY(overlap) { return higher(subtract(c, magnitude(subtract(a, b))), splat(0.0f)); }

TERNARY(mix) {
    vf rise = bit_clear(multiply(subtract(b, a), c), truth(equal(c, splat(0.0f))));
    return pick(equal(c, splat(1.0f)), b, add(a, rise));
}

INLINE vf hermite(vf t) { return multiply(multiply(t, t), subtract(splat(3.0f), add(t, t))); }
TERNARY(smoothstep) { return hermite(saturate(point_div(subtract(c, a), subtract(b, a)))); }

BINARY(lt) { return truth(less(a, b)); }
BINARY(le) { return truth(less_equal(a, b)); }
BINARY(eq) { return truth(equal(a, b)); }
UNARY(not ) { return bit_xor(a, splat_int(-1)); }
BINARY(and) { return bit_and(a, b); }
BINARY(or) { return bit_or(a, b); }
BINARY(xor) { return bit_xor(a, b); }
TERNARY(select) { return choose(a, b, c); }

INLINE vf shift_count(vf a) { return bit_and(a, splat_int(31)); }

BINARY(iadd) { return int_add(a, b); }
BINARY(isub) { return int_subtract(a, b); }
BINARY(imul) { return int_multiply(a, b); }
BINARY(iand) { return bit_and(a, b); }
BINARY(ior) { return bit_or(a, b); }
BINARY(ixor) { return bit_xor(a, b); }
BINARY(shl) { return shift_left(a, shift_count(b)); }
BINARY(ishr) { return shift_right_signed(a, shift_count(b)); }
BINARY(ushr) { return shift_right(a, shift_count(b)); }
BINARY(xorshift) { return bit_xor(a, point_ushr(a, b)); }
BINARY(ilt) { return truth(int_less(a, b)); }
BINARY(ult) { return truth(int_less(flip_sign(a), flip_sign(b))); }
BINARY(ieq) { return truth(int_equal(a, b)); }

UNARY(to_int) {
    vf whole = bit_xor(int_or_least(a), truth(less_equal(splat(0x1p31f), a)));
    return bit_clear(whole, truth(either_nan(a, a)));
}

// From 2^31 on, the first conversion gives the top bit and the second one the others.
UNARY(to_uint) {
    vf whole = int_or_least(higher(a, splat(0.0f)));
    vf excess = int_or_least(higher(subtract(a, splat(0x1p31f)), splat(0.0f)));
    return bit_or(bit_or(whole, excess), shift_right_signed(excess, splat_int(31)));
}

UNARY(to_bits) { return pick(either_nan(a, a), splat_bits(0x7fc00000u), plain(a)); }
UNARY(to_byte) { return int_or_least(add(multiply(saturate(a), splat(255.0f)), splat(0.5f))); }

TERNARY(opaque) {
    vf red_green = bit_or(a, shift_left(b, splat_int(8)));
    return bit_or(red_green, bit_or(shift_left(c, splat_int(16)), splat_bits(0xff000000u)));
}

UNARY(from_int) { return from_int(a); }
UNARY(from_bits) { return plain(a); }

// Each half is exact, so only the sum rounds.
UNARY(from_uint) {
    vf high = multiply(from_int(shift_right(a, splat_int(16))), splat(0x1p16f));
    return add(high, from_int(bit_and(a, splat_int(0xffff))));
}

// The reciprocal is too small by more than four roundings can make up, so each estimate falls
// short: the first by a few thousand at most, and the second, of what remains, by 1 at most.
// The first works on half of `a`, which a signed int holds. A divisor of 0 gives any result.
INLINE vf unsigned_quotient(vf a, vf b) {
    vf one = splat_int(1), reciprocal = divide(splat(1.0f - 0x1p-21f), point_from_uint(b));
    vf first = shift_left(int_or_least(multiply(from_int(shift_right(a, one)), reciprocal)), one);
    vf rest = int_subtract(a, int_multiply(first, b));
    vf second = int_or_least(multiply(point_from_uint(rest), reciprocal));
    vf is_enough = point_ult(int_subtract(rest, int_multiply(second, b)), b);
    return int_add(int_add(first, second), int_add(is_enough, one));
}

INLINE vf int_magnitude(vf a) { return int_higher(a, int_subtract(splat_int(0), a)); }

BINARY(udiv) { return bit_or(unsigned_quotient(a, b), point_ieq(b, splat_int(0))); }

BINARY(idiv) {
    vf size = unsigned_quotient(int_magnitude(a), int_magnitude(b));
    vf sign = shift_right_signed(bit_xor(a, b), splat_int(31));
    return bit_clear(int_subtract(bit_xor(size, sign), sign), point_ieq(b, splat_int(0)));
}

#undef UNARY
#undef BINARY
#undef TERNARY

// Operations with a cheaper form, ordinary_NAME, which equals point_NAME on the condition beside
// it. An operand that a condition names is not NaN. OP(NAME, name, operands).
// clang-format off
#define LM_ORDINARY_OPS(OP) \
    OP(MIN,       min,       2) /* a and b are numbers */ \
    OP(MAX,       max,       2) \
    OP(DIV,       div,       2) /* b is not 0 */ \
    OP(MOD,       mod,       2) \
    OP(SIN,       sin,       1) /* |a| <= 2^20 */ \
    OP(COS,       cos,       1) \
    OP(EXP2,      exp2,      1) /* |a| <= 125 */ \
    OP(LOG2,      log2,      1) /* a is positive and finite */ \
    OP(ATAN2,     atan2,     2) /* |a|, |b| <= 2^60 */ \
    OP(MIX,       mix,       3) \
    OP(TO_INT,    to_int,    1) /* |a| < 2^31 */ \
    OP(TO_UINT,   to_uint,   1) /* 0 <= a < 2^31 */ \
    OP(FROM_UINT, from_uint, 1) /* a < 2^31 */ \
    OP(IDIV,      idiv,      2) /* |a| < 2^23, 0 < b < 2^23 */ \
    OP(UDIV,      udiv,      2) /* a < 2^23, 0 < b < 2^23 */
// clang-format on

INLINE vf ordinary_min(vf a, vf b) { return lower(a, b); }
INLINE vf ordinary_max(vf a, vf b) { return higher(a, b); }
INLINE vf ordinary_div(vf a, vf b) { return divide(a, b); }
INLINE vf ordinary_to_int(vf a) { return int_or_least(a); }
INLINE vf ordinary_to_uint(vf a) { return int_or_least(a); }
INLINE vf ordinary_from_uint(vf a) { return from_int(a); }

INLINE vf ordinary_mix(vf a, vf b, vf c) {
    return pick(equal(c, splat(1.0f)), b, add(a, multiply(subtract(b, a), c)));
}

// A quotient of such small numbers never rounds up to a whole number.
INLINE vf ordinary_idiv(vf a, vf b) { return int_or_least(divide(from_int(a), from_int(b))); }
INLINE vf ordinary_udiv(vf a, vf b) { return ordinary_idiv(a, b); }

// Calls a function with as many of three operands as its operation takes.
#define CALL_1(function, a, b, c) function(a)
#define CALL_2(function, a, b, c) function(a, b)
#define CALL_3(function, a, b, c) function(a, b, c)
