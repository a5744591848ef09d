// The operations on shapes, as calls into <limn/operations.glsl>.
#include "shape/scene.h"

#include <float.h>

#define CALL(glsl, extent, ...) \
    lm_with_extent(LM_ADD(NULL, LM_TERM(CALL, 1, #glsl, 0), __VA_ARGS__), extent)
#define JOIN(glsl, extent, ...) CALL(glsl, extent, LM_SHAPE(a), LM_SHAPE(b), __VA_ARGS__)
#define COPIES(count, glsl, extent, ...) \
    lm_with_extent(                      \
        LM_ADD(NULL, LM_TERM(TRANSFORM, 1, #glsl, count), LM_SHAPE(shape), __VA_ARGS__), extent)
#define TRANSFORM(glsl, extent, ...) COPIES(1, glsl, extent, __VA_ARGS__)

// For a value that is at least `by` less than a shape, than the lesser of two, or than the greater.
static lm_extent around(limn_shape shape, float by) {
    return lm_extent_widened(lm_extent_of(shape), by, by);
}
static lm_extent around_both(limn_shape a, limn_shape b, float by) {
    return lm_extent_widened(lm_extent_joined(lm_extent_of(a), lm_extent_of(b)), by, by);
}
static lm_extent around_either(limn_shape a, limn_shape b) {
    return lm_extent_smaller(lm_extent_of(a), lm_extent_of(b));
}

// The image is a + M (p - a), for the mirror M about the line's direction.
static lm_extent flipped(limn_shape shape, float x0, float y0, float x1, float y1) {
    float span = hypotf(x1 - x0, y1 - y0), x = (x1 - x0) / span, y = (y1 - y0) / span;
    lm_extent moved = lm_extent_mapped(lm_extent_of(shape), 1, 0, 0, 1, -x0, -y0);
    return span > 1e-15f && span < 1e15f
               ? lm_extent_mapped(moved, x * x - y * y, 2 * x * y, 2 * x * y, y * y - x * x, x0, y0)
               : LM_NO_EXTENT;
}

limn_shape limn_union(limn_shape a, limn_shape b) {
    return CALL(opUnion, around_both(a, b, 0), LM_SHAPE(a), LM_SHAPE(b));
}

limn_shape limn_intersect(limn_shape a, limn_shape b) {
    return CALL(opIntersect, around_either(a, b), LM_SHAPE(a), LM_SHAPE(b));
}

limn_shape limn_subtract(limn_shape a, limn_shape b) {
    return CALL(opSubtract, around(a, 0), LM_SHAPE(a), LM_SHAPE(b));
}

limn_shape limn_xor(limn_shape a, limn_shape b) {
    return CALL(opXor, around_both(a, b, 0), LM_SHAPE(a), LM_SHAPE(b));
}

// A balanced tree, which recurses no deeper than a count has bits.
static limn_shape union_of(limn_scene *scene, const limn_shape *shapes, size_t count,
                           const char *maker) {
    lm_term term = {count == 1 ? LM_TERM_VALUES : LM_TERM_CALL, 1, maker, "opUnion", 0, 0, 0};
    limn_shape parts[2] = {shapes[0], shapes[count - 1]};
    if (count > 2) parts[1] = union_of(scene, shapes + count / 2, count - count / 2, maker);
    if (count > 3) parts[0] = union_of(scene, shapes, count / 2, maker);
    lm_given given[] = {{"shapes", LM_ARGUMENT_SHAPE, .shape = &parts[0]},
                        {"shapes", LM_ARGUMENT_SHAPE, .shape = &parts[1]}};
    return lm_with_extent(lm_scene_add(scene, term, given, count == 1 ? 1 : 2),
                          around_both(parts[0], parts[1], 0));
}

limn_shape limn_union_all(limn_scene *scene, const limn_shape *shapes, size_t count) {
    if (count == 0) return limn_constant(scene, FLT_MAX);
    if (!shapes || !scene)
        return lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__, "the array is NULL");
    return union_of(scene, shapes, count, __func__);
}

limn_shape limn_smooth_union(limn_shape a, limn_shape b, float reach) {
    return JOIN(opSmoothUnion, around_both(a, b, reach / 4), LM_SIZE(reach));
}

limn_shape limn_smooth_intersect(limn_shape a, limn_shape b, float reach) {
    return JOIN(opSmoothIntersect, around_either(a, b), LM_SIZE(reach));
}

limn_shape limn_smooth_subtract(limn_shape a, limn_shape b, float reach) {
    return JOIN(opSmoothSubtract, around(a, 0), LM_SIZE(reach));
}

limn_shape limn_round_union(limn_shape a, limn_shape b, float radius) {
    return JOIN(opRoundUnion, around_both(a, b, radius), LM_SIZE(radius));
}

limn_shape limn_round_intersect(limn_shape a, limn_shape b, float radius) {
    return JOIN(opRoundIntersect, around_either(a, b), LM_SIZE(radius));
}

limn_shape limn_round_subtract(limn_shape a, limn_shape b, float radius) {
    return JOIN(opRoundSubtract, around(a, 0), LM_SIZE(radius));
}

limn_shape limn_chamfer_union(limn_shape a, limn_shape b, float size) {
    return JOIN(opChamferUnion, around_both(a, b, size), LM_SIZE(size));
}

limn_shape limn_chamfer_intersect(limn_shape a, limn_shape b, float size) {
    return JOIN(opChamferIntersect, around_either(a, b), LM_SIZE(size));
}

limn_shape limn_chamfer_subtract(limn_shape a, limn_shape b, float size) {
    return JOIN(opChamferSubtract, around(a, 0), LM_SIZE(size));
}

limn_shape limn_morph(limn_shape a, limn_shape b, float share) {
    return JOIN(opMorph, share >= 0 && share <= 1 ? around_both(a, b, 0) : LM_NO_EXTENT,
                LM_REAL(share));
}

limn_shape limn_groove(limn_shape a, limn_shape b, float depth, float width) {
    return JOIN(opGroove, around(a, 0), LM_SIZE(depth), LM_SIZE(width));
}

limn_shape limn_grow(limn_shape shape, float amount) {
    return CALL(opGrow, around(shape, amount), LM_SHAPE(shape), LM_REAL(amount));
}

limn_shape limn_shell(limn_shape shape, float width) {
    return CALL(opShell, around(shape, width / 2), LM_SHAPE(shape), LM_SIZE(width));
}

limn_shape limn_elongate(limn_shape shape, float x, float y) {
    return lm_with_extent(LM_ADD(NULL, LM_TERM(ELONGATE, 1, "opElongate", 1), LM_SHAPE(shape),
                                 LM_SIZE(x), LM_SIZE(y)),
                          lm_extent_widened(lm_extent_of(shape), x, y));
}

limn_shape limn_translate(limn_shape shape, float x, float y) {
    return TRANSFORM(opTranslate, lm_extent_mapped(lm_extent_of(shape), 1, 0, 0, 1, x, y),
                     LM_REAL(x), LM_REAL(y));
}

limn_shape limn_translate_by(limn_shape shape, limn_number x, limn_number y) {
    return TRANSFORM(opTranslate, LM_NO_EXTENT, LM_SHAPE(x), LM_SHAPE(y));
}

limn_shape limn_rotate(limn_shape shape, float angle) {
    float cosine = cosf(angle), sine = sinf(angle);
    lm_extent turned = lm_extent_mapped(lm_extent_of(shape), cosine, -sine, sine, cosine, 0, 0);
    return TRANSFORM(opRotate, turned, LM_REAL(angle));
}

limn_shape limn_scale(limn_shape shape, float factor) {
    if (factor == 0)
        return lm_scene_fail(shape.scene, LIMN_ERROR_ARGUMENT, __func__, "factor is 0");
    lm_extent scaled = fabsf(factor) > 1e-8f
                           ? lm_extent_mapped(lm_extent_of(shape), factor, 0, 0, factor, 0, 0)
                           : LM_NO_EXTENT;
    return lm_with_extent(
        LM_ADD(NULL, LM_TERM(SCALE, 1, "opScale", 1), LM_SHAPE(shape), LM_REAL(factor)), scaled);
}

limn_shape limn_flip(limn_shape shape, float x0, float y0, float x1, float y1) {
    return TRANSFORM(opFlip, flipped(shape, x0, y0, x1, y1), LM_REAL(x0), LM_REAL(y0), LM_REAL(x1),
                     LM_REAL(y1));
}

limn_shape limn_mirror(limn_shape shape, float x0, float y0, float x1, float y1) {
    return TRANSFORM(opMirror,
                     lm_extent_joined(lm_extent_of(shape), flipped(shape, x0, y0, x1, y1)),
                     LM_REAL(x0), LM_REAL(y0), LM_REAL(x1), LM_REAL(y1));
}

limn_shape limn_repeat(limn_shape shape, float spacing_x, float spacing_y) {
    return COPIES(9, opRepeatCopy, LM_NO_EXTENT, LM_SIZE(spacing_x), LM_SIZE(spacing_y));
}

limn_shape limn_repeat_grid(limn_shape shape, float spacing_x, float spacing_y, int columns,
                            int rows) {
    lm_extent all = lm_extent_widened(lm_extent_of(shape), spacing_x * ((float)columns - 1) / 2,
                                      spacing_y * ((float)rows - 1) / 2);
    return COPIES(9, opRepeatGridCopy, all, LM_SIZE(spacing_x), LM_SIZE(spacing_y),
                  LM_COUNT_FROM(1, columns), LM_COUNT_FROM(1, rows));
}

limn_shape limn_repeat_polar(limn_shape shape, int count) {
    lm_extent all = lm_extent_of(shape);
    float reach = hypotf(fmaxf(-all.box.x0, all.box.x1), fmaxf(-all.box.y0, all.box.y1));
    all = all.kind == LM_BOUNDED_SHAPE ? lm_shape_box(-reach, -reach, reach, reach) : LM_NO_EXTENT;
    return COPIES(3, opRepeatPolarCopy, all, LM_COUNT_FROM(1, count));
}
