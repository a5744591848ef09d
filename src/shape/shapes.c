// The shapes, as calls into <limn/shapes.glsl>.
#include "shape/scene.h"

#include <math.h>

#define SHAPE(glsl, ...) LM_ADD(scene, LM_TERM(SHAPE, 1, #glsl, 0), __VA_ARGS__)
#define FIXED_SHAPE(glsl) lm_scene_add(scene, LM_TERM(SHAPE, 1, #glsl, 0), NULL, 0)

limn_shape limn_circle(limn_scene *scene, float radius) { return SHAPE(sdCircle, LM_SIZE(radius)); }

limn_shape limn_box(limn_scene *scene, float half_width, float half_height) {
    return SHAPE(sdBox, LM_SIZE(half_width), LM_SIZE(half_height));
}

limn_shape limn_segment(limn_scene *scene, float x0, float y0, float x1, float y1) {
    return SHAPE(sdSegment, LM_REAL(x0), LM_REAL(y0), LM_REAL(x1), LM_REAL(y1));
}

limn_shape limn_half_plane(limn_scene *scene, float normal_x, float normal_y, float offset) {
    return SHAPE(sdHalfPlane, LM_REAL(normal_x), LM_REAL(normal_y), LM_REAL(offset));
}

limn_shape limn_regular_polygon(limn_scene *scene, float radius, int sides) {
    return SHAPE(sdRegularPolygon, LM_SIZE(radius), LM_COUNT_FROM(3, sides));
}

limn_shape limn_rounded_box(limn_scene *scene, float half_width, float half_height, float radius) {
    return SHAPE(sdRoundedBox, LM_SIZE(half_width), LM_SIZE(half_height), LM_SIZE(radius));
}

limn_shape limn_rounded_box_corners(limn_scene *scene, float half_width, float half_height,
                                    float top_right, float bottom_right, float top_left,
                                    float bottom_left) {
    return SHAPE(sdRoundedBox, LM_SIZE(half_width), LM_SIZE(half_height), LM_SIZE(top_right),
                 LM_SIZE(bottom_right), LM_SIZE(top_left), LM_SIZE(bottom_left));
}

limn_shape limn_chamfer_box(limn_scene *scene, float half_width, float half_height, float chamfer) {
    return SHAPE(sdChamferBox, LM_SIZE(half_width), LM_SIZE(half_height), LM_SIZE(chamfer));
}

limn_shape limn_oriented_box(limn_scene *scene, float x0, float y0, float x1, float y1,
                             float thickness) {
    return SHAPE(sdOrientedBox, LM_REAL(x0), LM_REAL(y0), LM_REAL(x1), LM_REAL(y1),
                 LM_SIZE(thickness));
}

limn_shape limn_rhombus(limn_scene *scene, float half_width, float half_height) {
    return SHAPE(sdRhombus, LM_SIZE(half_width), LM_SIZE(half_height));
}

limn_shape limn_trapezoid(limn_scene *scene, float half_bottom, float half_top, float half_height) {
    return SHAPE(sdTrapezoid, LM_SIZE(half_bottom), LM_SIZE(half_top), LM_SIZE(half_height));
}

limn_shape limn_parallelogram(limn_scene *scene, float half_width, float half_height, float skew) {
    return SHAPE(sdParallelogram, LM_SIZE(half_width), LM_SIZE(half_height), LM_REAL(skew));
}

limn_shape limn_equilateral_triangle(limn_scene *scene, float half_side) {
    return SHAPE(sdEquilateralTriangle, LM_SIZE(half_side));
}

limn_shape limn_isosceles_triangle(limn_scene *scene, float half_base, float base_y) {
    return SHAPE(sdTriangleIsosceles, LM_SIZE(half_base), LM_REAL(base_y));
}

limn_shape limn_triangle(limn_scene *scene, float x0, float y0, float x1, float y1, float x2,
                         float y2) {
    return SHAPE(sdTriangle, LM_REAL(x0), LM_REAL(y0), LM_REAL(x1), LM_REAL(y1), LM_REAL(x2),
                 LM_REAL(y2));
}

limn_shape limn_pentagon(limn_scene *scene, float apothem) {
    return SHAPE(sdPentagon, LM_SIZE(apothem));
}

limn_shape limn_hexagon(limn_scene *scene, float apothem) {
    return SHAPE(sdHexagon, LM_SIZE(apothem));
}

limn_shape limn_octagon(limn_scene *scene, float apothem) {
    return SHAPE(sdOctagon, LM_SIZE(apothem));
}

limn_shape limn_pentagram(limn_scene *scene, float radius) {
    return SHAPE(sdPentagram, LM_SIZE(radius));
}

limn_shape limn_hexagram(limn_scene *scene, float apothem) {
    return SHAPE(sdHexagram, LM_SIZE(apothem));
}

limn_shape limn_star(limn_scene *scene, float radius, int points, float sharpness) {
    return SHAPE(sdStar, LM_SIZE(radius), LM_COUNT_FROM(2, points), LM_SIZE(sharpness));
}

limn_shape limn_cross(limn_scene *scene, float reach, float half_thickness, float inset) {
    return SHAPE(sdCross, LM_SIZE(reach), LM_SIZE(half_thickness), LM_REAL(inset));
}

limn_shape limn_rounded_x(limn_scene *scene, float width, float radius) {
    return SHAPE(sdRoundedX, LM_SIZE(width), LM_SIZE(radius));
}

limn_shape limn_rounded_cross(limn_scene *scene, float height) {
    return SHAPE(sdRoundedCross, LM_SIZE(height));
}

limn_shape limn_pie(limn_scene *scene, float angle, float radius) {
    return SHAPE(sdPie, LM_SIN_COS(angle), LM_SIZE(radius));
}

limn_shape limn_cut_disk(limn_scene *scene, float radius, float height) {
    return SHAPE(sdCutDisk, LM_SIZE(radius), LM_REAL(height));
}

limn_shape limn_arc(limn_scene *scene, float angle, float radius, float half_thickness) {
    return SHAPE(sdArc, LM_SIN_COS(angle), LM_SIZE(radius), LM_SIZE(half_thickness));
}

limn_shape limn_ring(limn_scene *scene, float angle, float radius, float thickness) {
    return SHAPE(sdRing, LM_COS_SIN(angle), LM_SIZE(radius), LM_SIZE(thickness));
}

limn_shape limn_horseshoe(limn_scene *scene, float angle, float radius, float leg,
                          float half_thickness) {
    return SHAPE(sdHorseshoe, LM_COS_SIN(angle), LM_SIZE(radius), LM_SIZE(leg),
                 LM_SIZE(half_thickness));
}

limn_shape limn_moon(limn_scene *scene, float offset, float radius, float bite_radius) {
    return SHAPE(sdMoon, LM_REAL(offset), LM_SIZE(radius), LM_SIZE(bite_radius));
}

limn_shape limn_vesica(limn_scene *scene, float half_width, float half_height) {
    return SHAPE(sdVesica, LM_SIZE(half_width), LM_SIZE(half_height));
}

limn_shape limn_oriented_vesica(limn_scene *scene, float x0, float y0, float x1, float y1,
                                float half_thickness) {
    return SHAPE(sdOrientedVesica, LM_REAL(x0), LM_REAL(y0), LM_REAL(x1), LM_REAL(y1),
                 LM_SIZE(half_thickness));
}

limn_shape limn_egg(limn_scene *scene, float height, float bottom_radius, float top_radius,
                    float bulge) {
    return SHAPE(sdEgg, LM_REAL(height), LM_SIZE(bottom_radius), LM_SIZE(top_radius),
                 LM_SIZE(bulge));
}

limn_shape limn_uneven_capsule(limn_scene *scene, float bottom_radius, float top_radius,
                               float height) {
    return SHAPE(sdUnevenCapsule, LM_SIZE(bottom_radius), LM_SIZE(top_radius), LM_REAL(height));
}

limn_shape limn_heart(limn_scene *scene) { return FIXED_SHAPE(sdHeart); }

limn_shape limn_tunnel(limn_scene *scene, float radius, float wall_height) {
    return SHAPE(sdTunnel, LM_SIZE(radius), LM_SIZE(wall_height));
}

limn_shape limn_stairs(limn_scene *scene, float step_width, float step_height, int steps) {
    return SHAPE(sdStairs, LM_SIZE(step_width), LM_SIZE(step_height), LM_WHOLE_FROM(1, steps));
}

limn_shape limn_cool_s(limn_scene *scene) { return FIXED_SHAPE(sdCoolS); }

limn_shape limn_circle_wave(limn_scene *scene, float curl, float radius) {
    return SHAPE(sdCircleWave, LM_SIZE(curl), LM_SIZE(radius));
}

limn_shape limn_ellipse(limn_scene *scene, float half_width, float half_height) {
    return SHAPE(sdEllipse, LM_SIZE(half_width), LM_SIZE(half_height));
}

limn_shape limn_parabola(limn_scene *scene, float k) { return SHAPE(sdParabola, LM_REAL(k)); }

limn_shape limn_parabolic_arch(limn_scene *scene, float half_width, float height) {
    return SHAPE(sdParabola, LM_SIZE(half_width), LM_REAL(height));
}

limn_shape limn_blobby_cross(limn_scene *scene, float sag) {
    return SHAPE(sdBlobbyCross, LM_REAL(sag));
}

limn_shape limn_quadratic_circle(limn_scene *scene) { return FIXED_SHAPE(sdQuadraticCircle); }

limn_shape limn_hyperbola(limn_scene *scene, float k, float half_height) {
    return SHAPE(sdHyperbola, LM_SIZE(k), LM_SIZE(half_height));
}

limn_shape limn_spiral(limn_scene *scene, float spacing, float turns) {
    return SHAPE(sdSpiral, LM_SIZE(spacing), LM_SIZE(turns));
}

limn_shape limn_bezier(limn_scene *scene, float x0, float y0, float x1, float y1, float x2,
                       float y2) {
    return SHAPE(sdBezier, LM_REAL(x0), LM_REAL(y0), LM_REAL(x1), LM_REAL(y1), LM_REAL(x2),
                 LM_REAL(y2));
}

limn_shape limn_cubic_bezier(limn_scene *scene, float x0, float y0, float x1, float y1, float x2,
                             float y2, float x3, float y3) {
    return SHAPE(sdCubicBezier, LM_REAL(x0), LM_REAL(y0), LM_REAL(x1), LM_REAL(y1), LM_REAL(x2),
                 LM_REAL(y2), LM_REAL(x3), LM_REAL(y3));
}

limn_shape limn_spur_gear(limn_scene *scene, float module, int teeth, float pressure_angle,
                          float backlash) {
    return SHAPE(sdSpurGear, LM_SIZE(module), LM_COUNT_FROM(6, teeth), LM_SIZE(pressure_angle),
                 LM_SIZE(backlash));
}

limn_shape limn_finger_panel(limn_scene *scene, float half_width, float half_height,
                             float thickness, int top, int right, int bottom, int left) {
    return SHAPE(sdFingerPanel, LM_SIZE(half_width), LM_SIZE(half_height), LM_SIZE(thickness),
                 LM_WHOLE_FROM(-INFINITY, top), LM_WHOLE_FROM(-INFINITY, right),
                 LM_WHOLE_FROM(-INFINITY, bottom), LM_WHOLE_FROM(-INFINITY, left));
}
