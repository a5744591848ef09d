// Each point operation on a vector. They equal the definitions in graph/op.c.
#pragma once

#include <math.h>

#define UNARY(name) INLINE vf point_##name(vf a)
#define BINARY(name) INLINE vf point_##name(vf a, vf b)
#define TERNARY(name) INLINE vf point_##name(vf a, vf b, vf c)

INLINE vf plain(vf a) { return a + 0.0f; }
INLINE vf saturate(vf a) { return lower(higher(a, splat(0.0f)), splat(1.0f)); }
INLINE vf truth(mask m) { return pick(m, splat_int(-1), splat_int(0)); }
INLINE mask is_true(vf a) { return int_less(a, splat_int(0)); }
INLINE bool any(mask m) { return mask_bits(m) != 0; }
INLINE vf truncated(vf a) { return (vf) __builtin_convertvector(a, vi); }
INLINE vf flip_sign(vf a) { return (vf)((vu)a ^ 0x80000000u); }

UNARY(neg) { return -a; }
UNARY(abs) { return magnitude(a); }
UNARY(square) { return a * a; }
UNARY(sqrt) { return root(a); }
UNARY(floor) { return round_down(a); }
UNARY(round) { return round_even(a); }
UNARY(fract) { return a - round_down(a); }
UNARY(sin) { return SLEEF(sin)(a); }
UNARY(cos) { return SLEEF(cos)(a); }
UNARY(asin) { return SLEEF(asin)(a); }
UNARY(acos) { return SLEEF(acos)(a); }
UNARY(exp2) { return SLEEF(exp2)(a); }
UNARY(log2) { return SLEEF(log2)(a); }
BINARY(atan2) { return SLEEF(atan2)(plain(a), plain(b)); }

BINARY(add) { return a + b; }
BINARY(sub) { return a - b; }
BINARY(mul) { return a * b; }
BINARY(div) { return a / plain(b); }
BINARY(mod) { return a - b * round_down(point_div(a, b)); }
BINARY(min) { return least(a, b); }
BINARY(max) { return greatest(a, b); }
BINARY(step) { return pick(less(b, a), splat(0.0f), splat(1.0f)); }
BINARY(length) { return root(a * a + b * b); }

TERNARY(add_product) { return a + b * c; }
TERNARY(sub_product) { return a - b * c; }
BINARY(add_square) { return a + b * b; }
BINARY(sub_square) { return a - b * b; }
TERNARY(overlap) { return higher(c - magnitude(a - b), splat(0.0f)); }

TERNARY(mix) {
    vf rise = pick(equal(c, splat(0.0f)), splat(0.0f), (b - a) * c);
    return pick(equal(c, splat(1.0f)), b, a + rise);
}

INLINE vf hermite(vf t) { return t * t * (3.0f - (t + t)); }
TERNARY(smoothstep) { return hermite(saturate(point_div(c - a, b - a))); }

BINARY(lt) { return truth(less(a, b)); }
BINARY(le) { return truth(less_equal(a, b)); }
BINARY(eq) { return truth(equal(a, b)); }
UNARY(not ) { return (vf) ~(vu)a; }
BINARY(and) { return (vf)((vu)a & (vu)b); }
BINARY(or) { return (vf)((vu)a | (vu)b); }
BINARY(xor) { return (vf)((vu)a ^ (vu)b); }
TERNARY(select) { return (vf)(((vu)a & (vu)b) | (~(vu)a & (vu)c)); }

BINARY(iadd) { return (vf)((vu)a + (vu)b); }
BINARY(isub) { return (vf)((vu)a - (vu)b); }
BINARY(imul) { return (vf)((vu)a * (vu)b); }
BINARY(iand) { return point_and(a, b); }
BINARY(ior) { return point_or(a, b); }
BINARY(ixor) { return point_xor(a, b); }
BINARY(shl) { return (vf)((vu)a << ((vu)b & 31)); }
BINARY(ishr) { return (vf)((vi)a >> ((vi)b & 31)); }
BINARY(ushr) { return (vf)((vu)a >> ((vu)b & 31)); }
BINARY(xorshift) { return point_xor(a, point_ushr(a, b)); }
BINARY(ilt) { return truth(int_less(a, b)); }
BINARY(ult) { return truth(int_less(flip_sign(a), flip_sign(b))); }
BINARY(ieq) { return truth(int_equal(a, b)); }

// A quotient of 32-bit numbers never rounds up to a whole number in a double.
BINARY(udiv) {
    typedef double vd __attribute__((vector_size(8 * WIDTH)));
    mask by_zero = int_equal(b, splat_int(0));
    vu divisor = (vu)pick(by_zero, splat_int(1), b);
    vd quotient = __builtin_convertvector((vu)a, vd) / __builtin_convertvector(divisor, vd);
    return pick(by_zero, splat_int(-1), (vf) __builtin_convertvector(quotient, vu));
}

INLINE vf negate_where(mask m, vf a) { return pick(m, (vf)(-(vu)a), a); }

BINARY(idiv) {
    vf size = point_udiv(negate_where(is_true(a), a), negate_where(is_true(b), b));
    return pick(int_equal(b, splat_int(0)), b, negate_where(is_true(point_xor(a, b)), size));
}

UNARY(to_int) {
    vf whole = point_xor(int_or_least(a), truth(less_equal(splat(0x1p31f), a)));
    return pick(either_nan(a, a), splat_int(0), whole);
}

UNARY(to_uint) {
    mask top_bit = less_equal(splat(0x1p31f), a);
    vf rest = point_to_int(pick(top_bit, a - 0x1p31f, higher(a, splat(0.0f))));
    return pick(top_bit, flip_sign(rest), rest);
}

UNARY(to_bits) { return pick(either_nan(a, a), splat_bits(0x7fc00000u), plain(a)); }
UNARY(to_byte) { return truncated(saturate(a) * 255.0f + 0.5f); }
TERNARY(opaque) { return (vf)((vu)a | (vu)b << 8 | (vu)c << 16 | 0xff000000u); }
UNARY(from_int) { return __builtin_convertvector((vi)a, vf); }
UNARY(from_uint) { return __builtin_convertvector((vu)a, vf); }
UNARY(from_bits) { return plain(a); }
BINARY(from_byte) { return point_from_int((vf)((vu)point_ushr(a, b) & 255)) * (1.0f / 255.0f); }

// Looks up `count` vectors of indices, in place. Plain loads are quicker than a gather instruction
// on AMD's processors, and on those of Intel's whose microcode guards against Downfall.
INLINE void point_read(lm_table_data table, vf *indices, int count) {
    uint32_t words[LM_MAX_CHAIN_ROWS * LM_LANES];
    vf last = splat_bits(table.count - 1);
    for (int n = 0; n < count; n++)
        store(words + n * WIDTH, int_lower(int_higher(indices[n], splat_int(0)), last));
    UNROLLED for (int i = 0; i < count * WIDTH; i++) {
        uint32_t word = table.words[words[i]];
        __asm__("" : "+r"(word)); // or the compiler gathers after all
        words[i] = word;
    }
    for (int n = 0; n < count; n++) indices[n] = load(words + n * WIDTH);
}

INLINE vf point_finite(vf a) { return pick(less(magnitude(a), splat(INFINITY)), a, splat(0.0f)); }

#undef UNARY
#undef BINARY
#undef TERNARY

// Calls a function with as many of three operands as its operation takes.
#define CALL_1(function, a, b, c) function(a)
#define CALL_2(function, a, b, c) function(a, b)
#define CALL_3(function, a, b, c) function(a, b, c)
