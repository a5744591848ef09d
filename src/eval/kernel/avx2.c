// The kernels for AVX2 with FMA.
#define WIDTH 8
#include "eval/kernel/vector.h"

#include <immintrin.h>

#include "eval/kernel/vector_masks.h"

INLINE vf pick(mask m, vf yes, vf no) { return _mm256_blendv_ps(no, yes, (vf)m); }
INLINE unsigned mask_bits(mask m) { return (unsigned)_mm256_movemask_ps((vf)m); }
INLINE mask bits_mask(unsigned bits) { return ((vu){1, 2, 4, 8, 16, 32, 64, 128} & bits) != 0; }

INLINE vf lower(vf a, vf b) { return _mm256_min_ps(a, b); }
INLINE vf higher(vf a, vf b) { return _mm256_max_ps(a, b); }
INLINE vf least(vf a, vf b) { return pick(either_nan(b, b), a, lower(a, b)); }
INLINE vf greatest(vf a, vf b) { return pick(either_nan(b, b), a, higher(a, b)); }
INLINE vf fused(vf a, vf b, vf c) { return _mm256_fmadd_ps(a, b, c); }
INLINE vf root(vf a) { return _mm256_sqrt_ps(a); }
INLINE vf round_down(vf a) { return _mm256_floor_ps(a); }
INLINE vf round_even(vf a) { return _mm256_round_ps(a, _MM_FROUND_TO_NEAREST_INT); }
INLINE vf int_lower(vf a, vf b) { return (vf)_mm256_min_epi32((__m256i)a, (__m256i)b); }
INLINE vf int_higher(vf a, vf b) { return (vf)_mm256_max_epi32((__m256i)a, (__m256i)b); }
INLINE vf int_or_least(vf a) { return (vf)_mm256_cvttps_epi32(a); }

INLINE vf look_up(const uint32_t words[8], vf index) {
    return _mm256_permutevar8x32_ps(load(words), (__m256i)index);
}

#include "eval/kernel/set.h"

const lm_kernels lm_kernels_avx2 = KERNEL_SET("avx2");
