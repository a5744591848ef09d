// The kernels for what every processor has: SSE2 on x86-64, and NEON on AArch64.
#define WIDTH 4
#include "eval/kernel/vector.h"

#include "eval/kernel/vector_masks.h"

#include <math.h>

INLINE vf pick(mask m, vf yes, vf no) { return (vf)((m & (vi)yes) | (~m & (vi)no)); }
INLINE mask bits_mask(unsigned bits) { return ((vu){1, 2, 4, 8} & bits) != 0; }

INLINE unsigned mask_bits(mask m) {
    vi bits = m & (vi){1, 2, 4, 8};
    bits |= (vi){bits[2], bits[3], bits[0], bits[1]};
    return (unsigned)(bits[0] | bits[1]);
}

INLINE mask is_below(vf a, float size) { return (vf)((vu)a & 0x7fffffffu) < size; }

INLINE vf lower(vf a, vf b) { return pick(a < b, a, b); }
INLINE vf higher(vf a, vf b) { return pick(a > b, a, b); }
INLINE vf least(vf a, vf b) { return pick((a < b) | either_nan(b, b), a, b); }
INLINE vf greatest(vf a, vf b) { return pick((a > b) | either_nan(b, b), a, b); }
INLINE vf root(vf a) { return (vf){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }

// From 2^23 on every float is whole, so adding that much rounds away the fraction.
INLINE vf round_even(vf a) {
    vf shift = (vf)(((vu)a & 0x80000000u) | (vu)splat(0x1p23f));
    return pick(is_below(a, 0x1p23f), a + shift - shift, a);
}

INLINE vf round_down(vf a) {
    vf nearest = round_even(a);
    return nearest - pick(a < nearest, splat(1.0f), splat(0.0f));
}

INLINE vf int_lower(vf a, vf b) { return pick(int_less(a, b), a, b); }
INLINE vf int_higher(vf a, vf b) { return pick(int_less(a, b), b, a); }

INLINE vf look_up(const uint32_t words[8], vf index) {
    vu at = (vu)index;
    return (vf)(vu){words[at[0]], words[at[1]], words[at[2]], words[at[3]]};
}

#ifdef __x86_64__
#include "eval/kernel/fused_in_doubles.h"

INLINE vf int_or_least(vf a) { return (vf)_mm_cvttps_epi32(a); }
#else
#include <arm_neon.h>

INLINE vf int_or_least(vf a) {
    return (vf) __builtin_convertvector(pick(is_below(a, 0x1p31f), a, splat(-0x1p31f)), vi);
}

INLINE vf fused(vf a, vf b, vf c) { return vfmaq_f32(c, a, b); }
#endif

#include "eval/kernel/set.h"

const lm_kernels lm_kernels_baseline = KERNEL_SET("baseline");
