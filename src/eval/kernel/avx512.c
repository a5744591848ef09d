// The kernels for AVX-512 F and DQ.
#define WIDTH 16
#include "eval/kernel/vector.h"

#include <immintrin.h>

typedef unsigned mask; // the bits above the lanes mean nothing

INLINE mask less(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
INLINE mask less_equal(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
INLINE mask equal(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
INLINE mask either_nan(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_UNORD_Q); }
INLINE mask int_less(vf a, vf b) { return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b); }
INLINE mask int_equal(vf a, vf b) { return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b); }
INLINE vf pick(mask m, vf yes, vf no) { return _mm512_mask_blend_ps((__mmask16)m, no, yes); }
INLINE vf truth(mask m) { return pick(m, splat_int(-1), splat_int(0)); }
INLINE unsigned mask_bits(mask m) { return m & ALL_LANES; }
INLINE mask bits_mask(unsigned bits) { return bits; }

INLINE vf lower(vf a, vf b) { return _mm512_min_ps(a, b); }
INLINE vf higher(vf a, vf b) { return _mm512_max_ps(a, b); }
INLINE vf fused(vf a, vf b, vf c) { return _mm512_fmadd_ps(a, b, c); }
INLINE vf root(vf a) { return _mm512_sqrt_ps(a); }
INLINE vf int_lower(vf a, vf b) { return (vf)_mm512_min_epi32((__m512i)a, (__m512i)b); }
INLINE vf int_higher(vf a, vf b) { return (vf)_mm512_max_epi32((__m512i)a, (__m512i)b); }
INLINE vf int_or_least(vf a) { return (vf)_mm512_cvttps_epi32(a); }

INLINE vf look_up(const uint32_t words[8], vf index) {
    __m256 table = _mm256_loadu_ps((const float *)words);
    return _mm512_permutexvar_ps((__m512i)index, _mm512_castps256_ps512(table));
}

// Without optimisation GCC makes macros of these, which trip its own warning.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
// A quiet NaN loses in VRANGEPS, and no operation makes a signalling one.
INLINE vf least(vf a, vf b) { return _mm512_range_ps(a, b, 4); }
INLINE vf greatest(vf a, vf b) { return _mm512_range_ps(a, b, 5); }
INLINE vf round_down(vf a) { return _mm512_roundscale_ps(a, _MM_FROUND_TO_NEG_INF); }
INLINE vf round_even(vf a) { return _mm512_roundscale_ps(a, _MM_FROUND_TO_NEAREST_INT); }
#pragma GCC diagnostic pop

#include "eval/kernel/set.h"

const lm_kernels lm_kernels_avx512 = KERNEL_SET("avx512");
