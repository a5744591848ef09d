// The shapes, as calls into <limn/shapes.glsl>.
#include "shape/scene.h"

#include <math.h>

// Each gives a box that holds it. A SHAPE stays upright where y runs down, and one that is PLACED
// goes where its points say.
#define ADD(glsl, is_flipped, extent, ...) \
    with_box(LM_ADD(scene, LM_TERM(SHAPE, 1, #glsl, is_flipped), __VA_ARGS__), extent, is_flipped)
#define SHAPE(glsl, extent, ...) ADD(glsl, is_y_down(scene), extent, __VA_ARGS__)
#define PLACED(glsl, extent, ...) ADD(glsl, false, extent, __VA_ARGS__)
#define FIXED_SHAPE(glsl, extent)                                                              \
    with_box(lm_scene_add(scene, LM_TERM(SHAPE, 1, #glsl, is_y_down(scene)), NULL, 0), extent, \
             is_y_down(scene))
#define POINTS(by, ...)                                                                            \
    lm_extent_widened(                                                                             \
        lm_points_box((const float[]){__VA_ARGS__}, LM_COUNT(((const float[]){__VA_ARGS__})) / 2), \
        by, by)

static bool is_y_down(const limn_scene *scene) { return scene && scene->is_y_down; }

static lm_extent centred(float half_width, float half_height) {
    return lm_shape_box(-half_width, -half_height, half_width, half_height);
}

static lm_extent within(float radius) { return centred(radius, radius); }

// The formulas are right to a ten-thousandth of a shape's size, so a thousandth is a safe margin.
static limn_shape with_box(limn_shape shape, lm_extent extent, bool is_flipped) {
    limn_bounds b = extent.box;
    if (is_flipped) extent.box = (limn_bounds){b.x0, -b.y1, b.x1, -b.y0};
    float error = 1e-3f * (b.x1 - b.x0 + b.y1 - b.y0);
    return lm_with_extent(shape, lm_extent_widened(extent, error, error));
}

limn_shape limn_circle(limn_scene *scene, float radius) {
    return SHAPE(sdCircle, within(radius), LM_SIZE(radius));
}

limn_shape limn_box(limn_scene *scene, float half_width, float half_height) {
    return SHAPE(sdBox, centred(half_width, half_height), LM_SIZE(half_width),
                 LM_SIZE(half_height));
}

limn_shape limn_segment(limn_scene *scene, float x0, float y0, float x1, float y1) {
    return PLACED(sdSegment, POINTS(0, x0, y0, x1, y1), LM_REAL(x0), LM_REAL(y0), LM_REAL(x1),
                  LM_REAL(y1));
}

limn_shape limn_half_plane(limn_scene *scene, float normal_x, float normal_y, float offset) {
    return PLACED(sdHalfPlane, LM_NO_EXTENT, LM_REAL(normal_x), LM_REAL(normal_y), LM_REAL(offset));
}

limn_shape limn_regular_polygon(limn_scene *scene, float radius, int sides) {
    return SHAPE(sdRegularPolygon, within(radius), LM_SIZE(radius), LM_COUNT_FROM(3, sides));
}

limn_shape limn_rounded_box(limn_scene *scene, float half_width, float half_height, float radius) {
    return SHAPE(sdRoundedBox, centred(half_width, half_height), LM_SIZE(half_width),
                 LM_SIZE(half_height), LM_SIZE(radius));
}

limn_shape limn_rounded_box_corners(limn_scene *scene, float half_width, float half_height,
                                    float top_right, float bottom_right, float top_left,
                                    float bottom_left) {
    return SHAPE(sdRoundedBox, centred(half_width, half_height), LM_SIZE(half_width),
                 LM_SIZE(half_height), LM_SIZE(top_right), LM_SIZE(bottom_right), LM_SIZE(top_left),
                 LM_SIZE(bottom_left));
}

limn_shape limn_chamfer_box(limn_scene *scene, float half_width, float half_height, float chamfer) {
    return SHAPE(sdChamferBox, centred(half_width, half_height), LM_SIZE(half_width),
                 LM_SIZE(half_height), LM_SIZE(chamfer));
}

limn_shape limn_oriented_box(limn_scene *scene, float x0, float y0, float x1, float y1,
                             float thickness) {
    return PLACED(sdOrientedBox, POINTS(thickness / 2, x0, y0, x1, y1), LM_REAL(x0), LM_REAL(y0),
                  LM_REAL(x1), LM_REAL(y1), LM_SIZE(thickness));
}

limn_shape limn_rhombus(limn_scene *scene, float half_width, float half_height) {
    return SHAPE(sdRhombus, centred(half_width, half_height), LM_SIZE(half_width),
                 LM_SIZE(half_height));
}

limn_shape limn_trapezoid(limn_scene *scene, float half_bottom, float half_top, float half_height) {
    return SHAPE(sdTrapezoid, centred(fmaxf(half_bottom, half_top), half_height),
                 LM_SIZE(half_bottom), LM_SIZE(half_top), LM_SIZE(half_height));
}

limn_shape limn_parallelogram(limn_scene *scene, float half_width, float half_height, float skew) {
    return SHAPE(sdParallelogram, centred(half_width + fabsf(skew), half_height),
                 LM_SIZE(half_width), LM_SIZE(half_height), LM_REAL(skew));
}

limn_shape limn_equilateral_triangle(limn_scene *scene, float half_side) {
    return SHAPE(sdEquilateralTriangle, centred(half_side, 1.16f * half_side), LM_SIZE(half_side));
}

limn_shape limn_isosceles_triangle(limn_scene *scene, float half_base, float base_y) {
    return SHAPE(sdTriangleIsosceles, POINTS(0, -half_base, 0, half_base, base_y),
                 LM_SIZE(half_base), LM_REAL(base_y));
}

limn_shape limn_triangle(limn_scene *scene, float x0, float y0, float x1, float y1, float x2,
                         float y2) {
    return PLACED(sdTriangle, POINTS(0, x0, y0, x1, y1, x2, y2), LM_REAL(x0), LM_REAL(y0),
                  LM_REAL(x1), LM_REAL(y1), LM_REAL(x2), LM_REAL(y2));
}

limn_shape limn_pentagon(limn_scene *scene, float apothem) {
    return SHAPE(sdPentagon, within(1.24f * apothem), LM_SIZE(apothem));
}

limn_shape limn_hexagon(limn_scene *scene, float apothem) {
    return SHAPE(sdHexagon, within(1.16f * apothem), LM_SIZE(apothem));
}

limn_shape limn_octagon(limn_scene *scene, float apothem) {
    return SHAPE(sdOctagon, within(apothem), LM_SIZE(apothem));
}

limn_shape limn_pentagram(limn_scene *scene, float radius) {
    return SHAPE(sdPentagram, within(radius), LM_SIZE(radius));
}

limn_shape limn_hexagram(limn_scene *scene, float apothem) {
    return SHAPE(sdHexagram, within(2 * apothem), LM_SIZE(apothem));
}

limn_shape limn_star(limn_scene *scene, float radius, int points, float sharpness) {
    return SHAPE(sdStar, within(radius), LM_SIZE(radius), LM_COUNT_FROM(2, points),
                 LM_SIZE(sharpness));
}

limn_shape limn_cross(limn_scene *scene, float reach, float half_thickness, float inset) {
    return SHAPE(sdCross, within(fmaxf(reach, half_thickness) + fmaxf(-inset, 0)), LM_SIZE(reach),
                 LM_SIZE(half_thickness), LM_REAL(inset));
}

limn_shape limn_rounded_x(limn_scene *scene, float width, float radius) {
    return SHAPE(sdRoundedX, within(width / 2 + radius), LM_SIZE(width), LM_SIZE(radius));
}

limn_shape limn_rounded_cross(limn_scene *scene, float height) {
    return SHAPE(sdRoundedCross, centred(1, height), LM_SIZE(height));
}

limn_shape limn_pie(limn_scene *scene, float angle, float radius) {
    return SHAPE(sdPie, within(radius), LM_SIN_COS(angle), LM_SIZE(radius));
}

limn_shape limn_cut_disk(limn_scene *scene, float radius, float height) {
    return SHAPE(sdCutDisk, within(radius), LM_SIZE(radius), LM_REAL(height));
}

limn_shape limn_arc(limn_scene *scene, float angle, float radius, float half_thickness) {
    return SHAPE(sdArc, within(radius + half_thickness), LM_SIN_COS(angle), LM_SIZE(radius),
                 LM_SIZE(half_thickness));
}

limn_shape limn_ring(limn_scene *scene, float angle, float radius, float thickness) {
    return SHAPE(sdRing, within(radius + thickness / 2), LM_COS_SIN(angle), LM_SIZE(radius),
                 LM_SIZE(thickness));
}

limn_shape limn_horseshoe(limn_scene *scene, float angle, float radius, float leg,
                          float half_thickness) {
    return SHAPE(sdHorseshoe, within(radius + leg + half_thickness), LM_COS_SIN(angle),
                 LM_SIZE(radius), LM_SIZE(leg), LM_SIZE(half_thickness));
}

limn_shape limn_moon(limn_scene *scene, float offset, float radius, float bite_radius) {
    return SHAPE(sdMoon, within(radius), LM_REAL(offset), LM_SIZE(radius), LM_SIZE(bite_radius));
}

limn_shape limn_vesica(limn_scene *scene, float half_width, float half_height) {
    return SHAPE(sdVesica, centred(fmaxf(half_width, half_height), half_height),
                 LM_SIZE(half_width), LM_SIZE(half_height));
}

limn_shape limn_oriented_vesica(limn_scene *scene, float x0, float y0, float x1, float y1,
                                float half_thickness) {
    return PLACED(sdOrientedVesica, POINTS(half_thickness, x0, y0, x1, y1), LM_REAL(x0),
                  LM_REAL(y0), LM_REAL(x1), LM_REAL(y1), LM_SIZE(half_thickness));
}

limn_shape limn_egg(limn_scene *scene, float height, float bottom_radius, float top_radius,
                    float bulge) {
    return SHAPE(sdEgg, within(fabsf(height) + bottom_radius + top_radius), LM_REAL(height),
                 LM_SIZE(bottom_radius), LM_SIZE(top_radius), LM_SIZE(bulge));
}

limn_shape limn_uneven_capsule(limn_scene *scene, float bottom_radius, float top_radius,
                               float height) {
    return SHAPE(sdUnevenCapsule, POINTS(fmaxf(bottom_radius, top_radius), 0, 0, 0, height),
                 LM_SIZE(bottom_radius), LM_SIZE(top_radius), LM_REAL(height));
}

limn_shape limn_heart(limn_scene *scene) {
    return FIXED_SHAPE(sdHeart, lm_shape_box(-0.61f, 0, 0.61f, 1.11f));
}

limn_shape limn_tunnel(limn_scene *scene, float radius, float wall_height) {
    return SHAPE(sdTunnel, lm_shape_box(-radius, -wall_height, radius, radius), LM_SIZE(radius),
                 LM_SIZE(wall_height));
}

limn_shape limn_stairs(limn_scene *scene, float step_width, float step_height, int steps) {
    return SHAPE(sdStairs,
                 lm_shape_box(0, 0, step_width * (float)steps, step_height * (float)steps),
                 LM_SIZE(step_width), LM_SIZE(step_height), LM_WHOLE_FROM(1, steps));
}

limn_shape limn_cool_s(limn_scene *scene) { return FIXED_SHAPE(sdCoolS, centred(0.4f, 1)); }

limn_shape limn_circle_wave(limn_scene *scene, float curl, float radius) {
    return SHAPE(sdCircleWave, LM_NO_EXTENT, LM_SIZE(curl), LM_SIZE(radius));
}

limn_shape limn_ellipse(limn_scene *scene, float half_width, float half_height) {
    return SHAPE(sdEllipse, centred(half_width, half_height), LM_SIZE(half_width),
                 LM_SIZE(half_height));
}

limn_shape limn_parabola(limn_scene *scene, float k) {
    return SHAPE(sdParabola, LM_NO_EXTENT, LM_REAL(k));
}

limn_shape limn_parabolic_arch(limn_scene *scene, float half_width, float height) {
    return SHAPE(sdParabola, POINTS(0, -half_width, 0, half_width, height), LM_SIZE(half_width),
                 LM_REAL(height));
}

limn_shape limn_blobby_cross(limn_scene *scene, float sag) {
    return SHAPE(sdBlobbyCross, LM_NO_EXTENT, LM_REAL(sag));
}

limn_shape limn_quadratic_circle(limn_scene *scene) {
    return FIXED_SHAPE(sdQuadraticCircle, within(1));
}

limn_shape limn_hyperbola(limn_scene *scene, float k, float half_height) {
    return SHAPE(sdHyperbola, centred(sqrtf(2 * k + half_height * half_height), half_height),
                 LM_SIZE(k), LM_SIZE(half_height));
}

limn_shape limn_spiral(limn_scene *scene, float spacing, float turns) {
    return SHAPE(sdSpiral, within(spacing * turns), LM_SIZE(spacing), LM_SIZE(turns));
}

limn_shape limn_bezier(limn_scene *scene, float x0, float y0, float x1, float y1, float x2,
                       float y2) {
    return PLACED(sdBezier, POINTS(0, x0, y0, x1, y1, x2, y2), LM_REAL(x0), LM_REAL(y0),
                  LM_REAL(x1), LM_REAL(y1), LM_REAL(x2), LM_REAL(y2));
}

limn_shape limn_cubic_bezier(limn_scene *scene, float x0, float y0, float x1, float y1, float x2,
                             float y2, float x3, float y3) {
    return PLACED(sdCubicBezier, POINTS(0, x0, y0, x1, y1, x2, y2, x3, y3), LM_REAL(x0),
                  LM_REAL(y0), LM_REAL(x1), LM_REAL(y1), LM_REAL(x2), LM_REAL(y2), LM_REAL(x3),
                  LM_REAL(y3));
}

limn_shape limn_spur_gear(limn_scene *scene, float module, int teeth, float pressure_angle,
                          float backlash) {
    return SHAPE(sdSpurGear, within(module * ((float)teeth / 2 + 1)), LM_SIZE(module),
                 LM_COUNT_FROM(6, teeth), LM_SIZE(pressure_angle), LM_SIZE(backlash));
}

limn_shape limn_finger_panel(limn_scene *scene, float half_width, float half_height,
                             float thickness, int top, int right, int bottom, int left) {
    return SHAPE(sdFingerPanel, centred(half_width, half_height), LM_SIZE(half_width),
                 LM_SIZE(half_height), LM_SIZE(thickness), LM_WHOLE_FROM(-INFINITY, top),
                 LM_WHOLE_FROM(-INFINITY, right), LM_WHOLE_FROM(-INFINITY, bottom),
                 LM_WHOLE_FROM(-INFINITY, left));
}
