// Blending ink into planes of colours.
#pragma once

#include "eval/kernel/lanes.h"

INLINE vf blended(int mode, vf under, vf ink) {
    return mode == LIMN_BLEND_MULTIPLY ? under * ink : under + ink - under * ink;
}

INLINE void add_vector(float *to, ptrdiff_t plane, vf coverage, const vf ink[3]) {
    vf one = splat(1.0f), under_alpha = load(to + 3 * plane),
       alpha = lower(under_alpha + coverage, one);
    vf scale = one / higher(alpha, splat(1e-20f));
    store(to + 3 * plane, alpha);
    UNROLLED for (int i = 0; i < 3; i++) {
        vf under = load(to + i * plane), sum = (under * under_alpha + ink[i] * coverage) * scale;
        store(to + i * plane,
              pick(less(splat(0.0f), coverage), least(sum, greatest(under, one)), under));
    }
}

// On one vector. Where all is opaque, the ink's share of the colour is just its coverage.
INLINE void blend_vector(float *to, ptrdiff_t plane, vf coverage, const vf ink[3], int mode,
                         bool is_opaque) {
    vf one = splat(1.0f), under_alpha = is_opaque ? one : load(to + 3 * plane), share = coverage;
    if (!is_opaque) {
        vf alpha = point_mix(under_alpha, one, coverage);
        share = saturate(coverage * (one / higher(alpha, splat(1e-20f))));
        store(to + 3 * plane, alpha);
    }
    UNROLLED for (int i = 0; i < 3; i++) {
        vf under = load(to + i * plane), color = ink[i];
        if (mode != LIMN_BLEND_NORMAL)
            color = point_mix(color, blended(mode, under, color), under_alpha);
        store(to + i * plane, point_mix(under, color, share));
    }
}

// A column of vectors at a time. The arguments after `ink` repeat it as constants, where they are
// known.
INLINE void blend_all(lm_colors c, lm_ink ink, int mode, unsigned varies, bool is_opaque) {
    vf v[4];
    UNROLLED for (int i = 0; i < 4; i++) v[i] = broadcast(ink.channels[i]);
    for (int x = 0; x < c.width; x += WIDTH) {
        mask is_inside = int_less(lane_numbers(), splat_int(c.width - x));
        for (ptrdiff_t row = 0; row < c.rows; row++) {
            float *to = c.first + row * c.row + x;
            UNROLLED for (int i = 0; i < 4; i++) if (varies >> i & 1) v[i] =
                load(ink.channels[i] + row * ink.row + x);
            vf coverage = pick(is_inside, saturate(v[0] * ink.opacity), splat(0.0f));
            if (mode == LM_BLEND_COPY) {
                UNROLLED for (int i = 0; i < 4; i++)
                    store(to + i * c.plane, i < 3 ? v[i + 1] : saturate(v[0]));
            } else if (mode == LIMN_BLEND_ADD) {
                add_vector(to, c.plane, coverage, v + 1);
            } else {
                blend_vector(to, c.plane, coverage, v + 1, mode, is_opaque);
            }
        }
    }
}

static void blend_ink(const lm_colors *c, const lm_ink *ink) {
    bool is_usual = ink->blend == LIMN_BLEND_NORMAL;
    if (is_usual && ink->varies == 1 && c->is_opaque)
        blend_all(*c, *ink, LIMN_BLEND_NORMAL, 1, true);
    else if (is_usual && c->is_opaque)
        blend_all(*c, *ink, LIMN_BLEND_NORMAL, ink->varies, true);
    else if (is_usual)
        blend_all(*c, *ink, LIMN_BLEND_NORMAL, ink->varies, false);
    else if (ink->blend == LM_BLEND_COPY && !ink->varies)
        blend_all(*c, *ink, LM_BLEND_COPY, 0, false);
    else
        blend_all(*c, *ink, ink->blend, ink->varies, false);
}
