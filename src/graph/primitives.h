// The primitives that point operations are written on, and the simplest things made of them.
//
// Whoever includes this first defines INLINE, the types `vf` and `mask`, and the primitives that it
// needs: on one number in op.c, and on a vector in each instruction set's file. The two types may
// be opaque, so code on them uses no C operator, and applies no primitive to constants alone.
// A `vf` holds 32 bits of any type, and a `mask` a truth.
//
//   splat, splat_int, splat_bits   a constant
//   add, subtract, multiply, divide, root, round_down, round_even
//   fused(a, b, c)                 a * b + c, rounded once; only in transcendental.h
//   lower, higher                  of two floats; the second one if either is NaN
//   least, greatest                of two floats; a NaN loses
//   less, less_equal, equal        masks from floats, and false for NaN
//   either_nan, int_less, int_equal
//   pick(mask, yes, no)
//   truth(mask)                    all ones or all zeros
//   choose(truth, yes, no)
//   where(mask, f, a)              pick(mask, f(a), a), which skips f if no lane needs it
//   bit_and, bit_or, bit_xor
//   bit_clear(a, b)                a & ~b
//   int_add, int_subtract, int_multiply
//   int_lower, int_higher          of two signed ints
//   shift_left, shift_right, shift_right_signed
//                                  by a count from 0 to 31
//   int_or_least                   a float's whole part, or INT32_MIN if no int holds that
//   from_int                       the float nearest to a signed int
//   look_up(words, index)          one of eight words that last as long as the program
#pragma once

INLINE vf magnitude(vf a) { return bit_and(a, splat_bits(0x7fffffffu)); }
INLINE vf sign_bit(vf a) { return bit_and(a, splat_bits(0x80000000u)); }

// Adding zero turns -0 into +0. It guards each place where the sign of a zero could show.
INLINE vf plain(vf a) { return add(a, splat(0.0f)); }

// All ones is a quiet NaN.
INLINE vf nan_where(mask m, vf a) { return bit_or(a, truth(m)); }
