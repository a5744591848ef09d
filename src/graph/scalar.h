// The primitives of primitives.h that the transcendental operations need, on one number.
#pragma once

#include "base/platform/denormals.h"
#include "base/platform/fused.h"
#include "graph/op.h"

#include <math.h>

#define INLINE static inline

typedef lm_word vf;
typedef bool mask;

INLINE vf splat(float value) { return (vf){.f = value}; }
INLINE vf splat_int(int32_t value) { return (vf){.i = value}; }
INLINE vf splat_bits(uint32_t bits) { return (vf){.u = bits}; }

INLINE vf add(vf a, vf b) { return splat(lm_flushed(a.f + b.f)); }
INLINE vf subtract(vf a, vf b) { return splat(lm_flushed(a.f - b.f)); }
INLINE vf multiply(vf a, vf b) { return splat(lm_flushed(a.f * b.f)); }
INLINE vf divide(vf a, vf b) { return splat(lm_flushed(a.f / b.f)); }
INLINE vf fused(vf a, vf b, vf c) { return splat(lm_flushed(lm_fused(a.f, b.f, c.f))); }
INLINE vf root(vf a) { return splat(sqrtf(a.f)); }
INLINE vf round_down(vf a) { return splat(floorf(a.f)); }
INLINE vf lower(vf a, vf b) { return a.f < b.f ? a : b; }
INLINE vf higher(vf a, vf b) { return a.f > b.f ? a : b; }

INLINE mask less(vf a, vf b) { return a.f < b.f; }
INLINE mask equal(vf a, vf b) { return a.f == b.f; }
INLINE mask either_nan(vf a, vf b) { return isunordered(a.f, b.f); }
INLINE vf pick(mask m, vf yes, vf no) { return m ? yes : no; }
INLINE vf truth(mask m) { return lm_mask_word(m); }
INLINE vf where(mask m, vf (*f)(vf), vf a) { return m ? f(a) : a; }

INLINE vf bit_and(vf a, vf b) { return splat_bits(a.u & b.u); }
INLINE vf bit_or(vf a, vf b) { return splat_bits(a.u | b.u); }
INLINE vf bit_xor(vf a, vf b) { return splat_bits(a.u ^ b.u); }
INLINE vf int_add(vf a, vf b) { return splat_bits(a.u + b.u); }
INLINE vf int_subtract(vf a, vf b) { return splat_bits(a.u - b.u); }
INLINE vf int_multiply(vf a, vf b) { return splat_bits(a.u * b.u); }
INLINE vf int_higher(vf a, vf b) { return a.i > b.i ? a : b; }
INLINE vf shift_left(vf a, vf count) { return splat_bits(a.u << count.u); }
INLINE vf shift_right(vf a, vf count) { return splat_bits(a.u >> count.u); }
INLINE vf shift_right_signed(vf a, vf count) { return splat_int(a.i >> count.u); }

INLINE vf int_or_least(vf a) { return splat_int(fabsf(a.f) < 0x1p31f ? (int32_t)a.f : INT32_MIN); }
INLINE vf from_int(vf a) { return splat((float)a.i); }
INLINE vf look_up(const uint32_t words[8], vf index) { return splat_bits(words[index.u]); }
