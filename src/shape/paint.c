// Colours and coverages, as calls into <limn/paint.glsl>. Where one function here is built from
// another, `maker` keeps the name that the user called, for messages.
#include "shape/scene.h"

// A handle with no scene gets an invalid id, since a colour of all zeros is LIMN_CLEAR.
static limn_color varying(limn_shape handle) {
    if (!handle.scene) handle.id = UINT32_MAX;
    return (limn_color){.varying = handle};
}

static limn_color call_on_colors(limn_scene *scene, const char *glsl, const char *maker,
                                 const lm_given given[3]) {
    return varying(lm_scene_add(scene, (lm_term){LM_TERM_CALL, 4, maker, glsl, 0, 0, 0}, given, 3));
}

static limn_color mix(limn_color from, limn_color to, limn_number share, const char *maker) {
    return call_on_colors(share.scene, "paintMix", maker,
                          (lm_given[]){LM_COLOR(from), LM_COLOR(to), LM_SHAPE(share)});
}

limn_color limn_mix(limn_color from, limn_color to, limn_number share) {
    return mix(from, to, share, __func__);
}

limn_color limn_over(limn_color under, limn_color ink, limn_number coverage) {
    return call_on_colors(NULL, "paintOver", __func__,
                          (lm_given[]){LM_COLOR(under), LM_COLOR(ink), LM_SHAPE(coverage)});
}

limn_color limn_linear_gradient(limn_scene *scene, float x0, float y0, float x1, float y1,
                                limn_color from, limn_color to) {
    limn_number share = LM_ADD(scene, LM_TERM(SHAPE, 1, "gradientLinear", 0), LM_REAL(x0),
                               LM_REAL(y0), LM_REAL(x1), LM_REAL(y1));
    return mix(from, to, share, __func__);
}

limn_color limn_radial_gradient(limn_scene *scene, float x, float y, float inner_radius,
                                float outer_radius, limn_color from, limn_color to) {
    limn_number share = LM_ADD(scene, LM_TERM(SHAPE, 1, "gradientRadial", 0), LM_REAL(x),
                               LM_REAL(y), LM_SIZE(inner_radius), LM_SIZE(outer_radius));
    return mix(from, to, share, __func__);
}

limn_number limn_span(limn_number value, float from, float to) {
    return LM_ADD(NULL, LM_TERM(CALL, 1, "gradientSpan", 0), LM_SHAPE(value), LM_REAL(from),
                  LM_REAL(to));
}

limn_color limn_bands(limn_shape shape, float spacing) {
    return varying(
        LM_ADD(NULL, LM_TERM(COVER, 4, "paintBands", 0), LM_SHAPE(shape), LM_SIZE(spacing)));
}

limn_color limn_channels(limn_number red, limn_number green, limn_number blue, limn_number alpha) {
    return varying(LM_ADD(NULL, LM_TERM(VALUES, 4, NULL, 0), LM_SHAPE(red), LM_SHAPE(green),
                          LM_SHAPE(blue), LM_SHAPE(alpha)));
}

limn_number lm_cover_fill(limn_scene *scene, limn_shape shape, const char *maker) {
    return lm_with_extent(
        LM_ADD(scene, ((lm_term){LM_TERM_COVER, 1, maker, "coverFill", 0, 0, 0}), LM_SHAPE(shape)),
        lm_extent_covered(lm_extent_of(shape), 0));
}

limn_number lm_cover_stroke(limn_scene *scene, limn_shape shape, float width, const char *maker) {
    return lm_with_extent(LM_ADD(scene,
                                 ((lm_term){LM_TERM_COVER, 1, maker, "coverStroke", 0, 0, 0}),
                                 LM_SHAPE(shape), LM_SIZE(width)),
                          lm_extent_covered(lm_extent_of(shape), width / 2));
}

limn_number limn_cover_fill(limn_shape shape) { return lm_cover_fill(NULL, shape, __func__); }

limn_number limn_cover_stroke(limn_shape shape, float width) {
    return lm_cover_stroke(NULL, shape, width, __func__);
}

limn_number limn_cover_shadow(limn_shape shape, float blur) {
    return lm_with_extent(
        LM_ADD(NULL, LM_TERM(CALL, 1, "coverShadow", 0), LM_SHAPE(shape), LM_SIZE(blur)),
        lm_extent_covered(lm_extent_of(shape), blur));
}

limn_number limn_cover_glow(limn_shape shape, float reach) {
    return lm_with_extent(
        LM_ADD(NULL, LM_TERM(CALL, 1, "coverGlow", 0), LM_SHAPE(shape), LM_SIZE(reach)),
        lm_extent_covered(lm_extent_of(shape), reach));
}

limn_number limn_cover_light(limn_shape obstacles, float x, float y, float radius) {
    return LM_ADD(NULL, LM_TERM(LIGHT, 1, NULL, 1), LM_SHAPE(obstacles), LM_REAL(x), LM_REAL(y),
                  LM_SIZE(radius));
}
