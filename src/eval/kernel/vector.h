// The vector types of an instruction set, and the primitives that are C operators on them. Its file
// defines WIDTH and includes this. It then defines the rest of graph/primitives.h but `where`, and:
//
//   mask                       a truth for each lane, on which & | and ~ work
//   mask_bits, bits_mask       to and from a bit for each lane
#pragma once

#include "base/platform/denormals.h"
#include "eval/kernels.h"

#include <string.h>

// With a sanitizer, inlining and unrolling are left to the compiler, because checks on every copy
// of a loop's body take minutes to compile.
#if defined(__OPTIMIZE__) && !defined(LM_SANITIZED)
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
#else
#define INLINE static inline
#define UNROLLED
#endif

// Values of every type travel as `vf`. A cast between these keeps the bits.
typedef float vf __attribute__((vector_size(4 * WIDTH)));
typedef int32_t vi __attribute__((vector_size(4 * WIDTH)));
typedef uint32_t vu __attribute__((vector_size(4 * WIDTH)));

enum { ALL_LANES = (1 << WIDTH) - 1 };

INLINE vf splat_bits(uint32_t bits) { return (vf)((vu){0} + bits); }
INLINE vf splat_int(int32_t value) { return splat_bits((uint32_t)value); }
INLINE vf splat(float value) { return splat_bits((lm_word){.f = value}.u); }

INLINE vf load(const void *from) {
    vf v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE vf broadcast(const void *from) {
    uint32_t bits;
    memcpy(&bits, from, sizeof bits);
    return splat_bits(bits);
}

INLINE void store(void *to, vf v) { memcpy(to, &v, sizeof v); }

#ifdef LM_FLUSHES_IN_SOFTWARE
INLINE vf flushed(vf a) { return (vf)((vi)a & (((vi)a & 0x7f800000) > 0)); }
#else
INLINE vf flushed(vf a) { return a; }
#endif

// C's own operators may give a denormal in WebAssembly. Use these where that could show.
INLINE vf add(vf a, vf b) { return flushed(a + b); }
INLINE vf subtract(vf a, vf b) { return flushed(a - b); }
INLINE vf multiply(vf a, vf b) { return flushed(a * b); }
INLINE vf divide(vf a, vf b) { return flushed(a / b); }

INLINE vf bit_and(vf a, vf b) { return (vf)((vu)a & (vu)b); }
INLINE vf bit_or(vf a, vf b) { return (vf)((vu)a | (vu)b); }
INLINE vf bit_xor(vf a, vf b) { return (vf)((vu)a ^ (vu)b); }
INLINE vf bit_clear(vf a, vf b) { return (vf)((vu)a & ~(vu)b); }
INLINE vf choose(vf ones, vf yes, vf no) { return bit_or(bit_and(yes, ones), bit_clear(no, ones)); }

INLINE vf int_add(vf a, vf b) { return (vf)((vu)a + (vu)b); }
INLINE vf int_subtract(vf a, vf b) { return (vf)((vu)a - (vu)b); }
INLINE vf int_multiply(vf a, vf b) { return (vf)((vu)a * (vu)b); }
INLINE vf shift_left(vf a, vf count) { return (vf)((vu)a << (vu)count); }
INLINE vf shift_right(vf a, vf count) { return (vf)((vu)a >> (vu)count); }
INLINE vf shift_right_signed(vf a, vf count) { return (vf)((vi)a >> (vi)count); }
INLINE vf from_int(vf a) { return __builtin_convertvector((vi)a, vf); }
