// Fused multiply-add, exactly, for SSE2 and WebAssembly, which lack it.
//
// The product of two floats is exact in a double. Rounding the sum to a double and then to a float
// can go wrong only if the first rounding lands halfway between two floats. That is rare, and is
// done one lane at a time.
#pragma once

#include "base/platform/fused.h"
#include "eval/kernel/vector.h"

// Of the bits that a double has and a float lacks, this is the highest.
enum { HALFWAY = 1 << 28 };

typedef double vd __attribute__((vector_size(16)));
typedef int64_t vl __attribute__((vector_size(16)));

typedef struct doubles {
    vd low, high;
} doubles;

#ifdef __wasm__
#include <wasm_simd128.h>

INLINE doubles to_doubles(vf a) {
    return (doubles){(vd)wasm_f64x2_promote_low_f32x4((v128_t)a),
                     (vd)wasm_f64x2_promote_low_f32x4(wasm_i64x2_shuffle(a, a, 1, 1))};
}

INLINE vf to_floats(doubles a) {
    return (vf)wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero((v128_t)a.low),
                                  wasm_f32x4_demote_f64x2_zero((v128_t)a.high), 0, 2);
}

INLINE vi low_words(doubles a) { return wasm_i32x4_shuffle(a.low, a.high, 0, 2, 4, 6); }
INLINE bool is_any_set(vi a) { return wasm_v128_any_true(a); }
#else
#include <emmintrin.h>

INLINE doubles to_doubles(vf a) {
    return (doubles){_mm_cvtps_pd(a), _mm_cvtps_pd(_mm_movehl_ps(a, a))};
}

INLINE vf to_floats(doubles a) { return _mm_movelh_ps(_mm_cvtpd_ps(a.low), _mm_cvtpd_ps(a.high)); }

INLINE vi low_words(doubles a) {
    return (vi)_mm_shuffle_ps((vf)a.low, (vf)a.high, _MM_SHUFFLE(2, 0, 2, 0));
}

INLINE bool is_any_set(vi a) { return _mm_movemask_ps((vf)a); }
#endif

INLINE vi is_halfway(doubles a) { return (low_words(a) & (2 * HALFWAY - 1)) == HALFWAY; }

__attribute__((noinline, cold)) static vf fused_by_lane(vf a, vf b, vf c) {
    for (int i = 0; i < WIDTH; i++) a[i] = lm_fused(a[i], b[i], c[i]);
    return a;
}

INLINE vf fused(vf a, vf b, vf c) {
    doubles x = to_doubles(a), y = to_doubles(b), z = to_doubles(c);
    doubles sum = {x.low * y.low + z.low, x.high * y.high + z.high};
    return flushed(is_any_set(is_halfway(sum)) ? fused_by_lane(a, b, c) : to_floats(sum));
}

// A double that is not halfway, rounded to a float's precision but not to its range.
INLINE vd shortened(vd a) { return (vd)(((vl)a + HALFWAY) & -2LL * HALFWAY); }

// This equals transcendental.h's, whose sums stay in a float's range wherever the result matters.
// Staying in doubles saves two conversions for each term.
#define LM_HAS_POLYNOMIAL
INLINE vf polynomial(vf x, const float *coefficients, int count) {
    doubles wide = to_doubles(x), sum = to_doubles(splat(coefficients[count - 1]));
    vi is_doubtful = {0};
    UNROLLED for (int i = count - 2; i >= 0; i--) {
        sum.low = sum.low * wide.low + (double)coefficients[i];
        sum.high = sum.high * wide.high + (double)coefficients[i];
        is_doubtful |= is_halfway(sum);
        if (i > 0) sum = (doubles){shortened(sum.low), shortened(sum.high)};
    }
    if (!is_any_set(is_doubtful)) return flushed(to_floats(sum));

    vf exact = splat(coefficients[count - 1]);
    _Pragma("GCC unroll 1") for (int i = count - 2; i >= 0; i--) {
        exact = fused_by_lane(exact, x, splat(coefficients[i]));
    }
    return flushed(exact);
}
