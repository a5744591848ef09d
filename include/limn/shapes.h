// The catalogue of shapes. Each is a true signed distance, about the origin unless it takes points.
// Sizes may be zero, and a negative one is an error.
// Each is a call to the GLSL function in brackets, which docs/shapes.md describes with a picture.
#ifndef LIMN_SHAPES_H
#define LIMN_SHAPES_H

#include <limn/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basic shapes -------------------------------------------------------------------------------

// [sdCircle]
LIMN_API limn_shape limn_circle(limn_scene *scene, float radius);
// [sdBox]
LIMN_API limn_shape limn_box(limn_scene *scene, float half_width, float half_height);
// [sdSegment] It has no inside: stroke it, or grow it into a capsule.
LIMN_API limn_shape limn_segment(limn_scene *scene, float x0, float y0, float x1, float y1);
// [sdHalfPlane] All that is behind a line `offset` from the origin along the normal.
LIMN_API limn_shape limn_half_plane(limn_scene *scene, float normal_x, float normal_y,
                                    float offset);
// [sdRegularPolygon] It rests on a side, with its corners at `radius`.
LIMN_API limn_shape limn_regular_polygon(limn_scene *scene, float radius, int sides);
// [sdPolygon] It may be concave, and may run either way round. The vertices are copied. With more
// than 16 it is a path, whose cost grows only with the logarithm of their number.
LIMN_API limn_shape limn_polygon(limn_scene *scene, const limn_vec2 *vertices, size_t count);
// [sdPolyline] It has no inside. With more than 16 vertices it is a path, as a polygon is.
LIMN_API limn_shape limn_polyline(limn_scene *scene, const limn_vec2 *vertices, size_t count);

// ---- Boxes, quadrilaterals and triangles --------------------------------------------------------

// [sdRoundedBox] With a radius for each corner.
LIMN_API limn_shape limn_rounded_box_corners(limn_scene *scene, float half_width, float half_height,
                                             float top_right, float bottom_right, float top_left,
                                             float bottom_left);
// [sdRoundedBox]
LIMN_API limn_shape limn_rounded_box(limn_scene *scene, float half_width, float half_height,
                                     float radius);
// [sdChamferBox]
LIMN_API limn_shape limn_chamfer_box(limn_scene *scene, float half_width, float half_height,
                                     float chamfer);
// [sdOrientedBox] A bar between two points, with square ends.
LIMN_API limn_shape limn_oriented_box(limn_scene *scene, float x0, float y0, float x1, float y1,
                                      float thickness);
// [sdRhombus]
LIMN_API limn_shape limn_rhombus(limn_scene *scene, float half_width, float half_height);
// [sdTrapezoid]
LIMN_API limn_shape limn_trapezoid(limn_scene *scene, float half_bottom, float half_top,
                                   float half_height);
// [sdParallelogram]
LIMN_API limn_shape limn_parallelogram(limn_scene *scene, float half_width, float half_height,
                                       float skew);
// [sdEquilateralTriangle]
LIMN_API limn_shape limn_equilateral_triangle(limn_scene *scene, float half_side);
// [sdTriangleIsosceles] Its apex is at the origin.
LIMN_API limn_shape limn_isosceles_triangle(limn_scene *scene, float half_base, float base_y);
// [sdTriangle]
LIMN_API limn_shape limn_triangle(limn_scene *scene, float x0, float y0, float x1, float y1,
                                  float x2, float y2);

// ---- Regular polygons, stars and crosses --------------------------------------------------------

// [sdPentagon]
LIMN_API limn_shape limn_pentagon(limn_scene *scene, float apothem);
// [sdHexagon]
LIMN_API limn_shape limn_hexagon(limn_scene *scene, float apothem);
// [sdOctagon]
LIMN_API limn_shape limn_octagon(limn_scene *scene, float apothem);
// [sdPentagram]
LIMN_API limn_shape limn_pentagram(limn_scene *scene, float radius);
// [sdHexagram]
LIMN_API limn_shape limn_hexagram(limn_scene *scene, float apothem);
// [sdStar] `sharpness` runs from 2, a regular polygon, to `points`, bare spokes.
LIMN_API limn_shape limn_star(limn_scene *scene, float radius, int points, float sharpness);
// [sdCross] A plus sign. A positive inset rounds its inner corners, a negative its outer.
LIMN_API limn_shape limn_cross(limn_scene *scene, float reach, float half_thickness, float inset);
// [sdRoundedX]
LIMN_API limn_shape limn_rounded_x(limn_scene *scene, float width, float radius);
// [sdRoundedCross] Four hollow arcs between tips at x = -1 and 1 and at y = -height and height.
LIMN_API limn_shape limn_rounded_cross(limn_scene *scene, float height);

// ---- Parts of circles. `angle` is 0 to pi, to each side of straight up --------------------------

// [sdPie]
LIMN_API limn_shape limn_pie(limn_scene *scene, float angle, float radius);
// [sdCutDisk] The part above y = height.
LIMN_API limn_shape limn_cut_disk(limn_scene *scene, float radius, float height);
// [sdArc] With round ends.
LIMN_API limn_shape limn_arc(limn_scene *scene, float angle, float radius, float half_thickness);
// [sdRing] With flat ends.
LIMN_API limn_shape limn_ring(limn_scene *scene, float angle, float radius, float thickness);
// [sdHorseshoe] Open for `angle`, and running on in straight legs.
LIMN_API limn_shape limn_horseshoe(limn_scene *scene, float angle, float radius, float leg,
                                   float half_thickness);
// [sdMoon] A disc less one whose centre is at x = offset.
LIMN_API limn_shape limn_moon(limn_scene *scene, float offset, float radius, float bite_radius);
// [sdVesica]
LIMN_API limn_shape limn_vesica(limn_scene *scene, float half_width, float half_height);
// [sdOrientedVesica]
LIMN_API limn_shape limn_oriented_vesica(limn_scene *scene, float x0, float y0, float x1, float y1,
                                         float half_thickness);
// [sdEgg] Two circles `height` apart, joined by arcs. `bulge` runs from 0 to 1.
LIMN_API limn_shape limn_egg(limn_scene *scene, float height, float bottom_radius, float top_radius,
                             float bulge);
// [sdUnevenCapsule]
LIMN_API limn_shape limn_uneven_capsule(limn_scene *scene, float bottom_radius, float top_radius,
                                        float height);

// ---- Figures ------------------------------------------------------------------------------------

// [sdHeart] Its tip is at the origin, and its notch at (0, 1).
LIMN_API limn_shape limn_heart(limn_scene *scene);
// [sdTunnel]
LIMN_API limn_shape limn_tunnel(limn_scene *scene, float radius, float wall_height);
// [sdStairs]
LIMN_API limn_shape limn_stairs(limn_scene *scene, float step_width, float step_height, int steps);
// [sdCoolS] It is 0.8 wide and 2 high.
LIMN_API limn_shape limn_cool_s(limn_scene *scene);
// [sdCircleWave] An endless line of arcs. `curl` runs from 0, straight, to 1.
LIMN_API limn_shape limn_circle_wave(limn_scene *scene, float curl, float radius);

// ---- Curves -------------------------------------------------------------------------------------

// [sdEllipse]
LIMN_API limn_shape limn_ellipse(limn_scene *scene, float half_width, float half_height);
// [sdParabola] All that is above y = k x^2.
LIMN_API limn_shape limn_parabola(limn_scene *scene, float k);
// [sdParabola] An arch that stands on the x axis. It has no inside.
LIMN_API limn_shape limn_parabolic_arch(limn_scene *scene, float half_width, float height);
// [sdBlobbyCross] Parabolas between tips at 1 on each axis. A `sag` above 0.35 makes it inexact.
LIMN_API limn_shape limn_blobby_cross(limn_scene *scene, float sag);
// [sdQuadraticCircle] A slightly square circle of radius 1.
LIMN_API limn_shape limn_quadratic_circle(limn_scene *scene);
// [sdHyperbola] Both branches of x^2 - y^2 = 2 k. They have no inside.
LIMN_API limn_shape limn_hyperbola(limn_scene *scene, float k, float half_height);
// [sdSpiral] It has no inside.
LIMN_API limn_shape limn_spiral(limn_scene *scene, float spacing, float turns);
// [sdBezier] A quadratic curve from the first point to the last. It has no inside.
LIMN_API limn_shape limn_bezier(limn_scene *scene, float x0, float y0, float x1, float y1, float x2,
                                float y2);
// [sdCubicBezier] A cubic curve from the first point to the last. It has no inside.
LIMN_API limn_shape limn_cubic_bezier(limn_scene *scene, float x0, float y0, float x1, float y1,
                                      float x2, float y2, float x3, float y3);

// ---- Parts to cut -------------------------------------------------------------------------------

// [sdSpurGear] It has at least 6 teeth, and a pressure angle above 30 degrees counts as that.
LIMN_API limn_shape limn_spur_gear(limn_scene *scene, float module, int teeth, float pressure_angle,
                                   float backlash);
// [sdFingerPanel] Each edge has that many fingers, or notches if negative, with one at each end.
LIMN_API limn_shape limn_finger_panel(limn_scene *scene, float half_width, float half_height,
                                      float thickness, int top, int right, int bottom, int left);

#ifdef __cplusplus
}
#endif

#endif
