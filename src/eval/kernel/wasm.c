// The kernels for WebAssembly's SIMD, which are its baseline.
#define WIDTH 4
#include "eval/kernel/vector.h"

#include "eval/kernel/fused_in_doubles.h"
#include "eval/kernel/vector_masks.h"

#include <wasm_simd128.h>

INLINE vf pick(mask m, vf yes, vf no) { return (vf)wasm_v128_bitselect((vi)yes, (vi)no, m); }
INLINE unsigned mask_bits(mask m) { return (unsigned)wasm_i32x4_bitmask(m); }
INLINE mask bits_mask(unsigned bits) { return ((vu){1, 2, 4, 8} & bits) != 0; }

INLINE vf lower(vf a, vf b) { return (vf)wasm_f32x4_pmin((vi)b, (vi)a); }
INLINE vf higher(vf a, vf b) { return (vf)wasm_f32x4_pmax((vi)b, (vi)a); }
INLINE vf least(vf a, vf b) { return pick(either_nan(b, b), a, lower(a, b)); }
INLINE vf greatest(vf a, vf b) { return pick(either_nan(b, b), a, higher(a, b)); }
INLINE vf root(vf a) { return (vf)wasm_f32x4_sqrt((vi)a); }
INLINE vf round_down(vf a) { return (vf)wasm_f32x4_floor((vi)a); }
INLINE vf round_even(vf a) { return (vf)wasm_f32x4_nearest((vi)a); }
INLINE vf int_lower(vf a, vf b) { return (vf)wasm_i32x4_min((vi)a, (vi)b); }
INLINE vf int_higher(vf a, vf b) { return (vf)wasm_i32x4_max((vi)a, (vi)b); }

// The conversion saturates, which is right only for numbers that are too low.
INLINE vf int_or_least(vf a) {
    return pick(a < 0x1p31f, (vf)wasm_i32x4_trunc_sat_f32x4((vi)a), splat_int(INT32_MIN));
}

INLINE vf look_up(const uint32_t words[8], vf index) {
    vu at = (vu)index;
    return (vf)(vu){words[at[0]], words[at[1]], words[at[2]], words[at[3]]};
}

#include "eval/kernel/set.h"

const lm_kernels lm_kernels_baseline = KERNEL_SET("baseline");
