// Every shape's C function against brute-force distance to its boundary. The table has a row for
// each public GLSL shape, so a shape with no C function fails here.
#include "library/shapes/shader.h"
#include "shape/extent_check.h"

#include <string.h>

enum { POINTS = 256, SEEDED_ARGUMENTS = 10 };
static const double tolerance = 1e-4;

#define WHEN(glsl, result) \
    if (strcmp(row->name, #glsl) == 0) return result

static const limn_shape none;

static limn_shape straight_shape(limn_scene *s, const shape_row *row, const float *a) {
    limn_vec2 vertices[MAX_SCALARS / 2];
    memcpy(vertices, a, sizeof vertices);
    WHEN(sdPolygon, limn_polygon(s, vertices, (size_t)row->vertex_count));
    WHEN(sdPolyline, limn_polyline(s, vertices, (size_t)row->vertex_count));
    WHEN(sdBox, limn_box(s, a[0], a[1]));
    WHEN(sdSegment, limn_segment(s, a[0], a[1], a[2], a[3]));
    WHEN(sdHalfPlane, limn_half_plane(s, a[0], a[1], a[2]));
    WHEN(sdRoundedBox, strcmp(row->types, "vec2 float") == 0
                           ? limn_rounded_box(s, a[0], a[1], a[2])
                           : limn_rounded_box_corners(s, a[0], a[1], a[2], a[3], a[4], a[5]));
    WHEN(sdChamferBox, limn_chamfer_box(s, a[0], a[1], a[2]));
    WHEN(sdOrientedBox, limn_oriented_box(s, a[0], a[1], a[2], a[3], a[4]));
    WHEN(sdRhombus, limn_rhombus(s, a[0], a[1]));
    WHEN(sdTrapezoid, limn_trapezoid(s, a[0], a[1], a[2]));
    WHEN(sdParallelogram, limn_parallelogram(s, a[0], a[1], a[2]));
    WHEN(sdTriangleIsosceles, limn_isosceles_triangle(s, fabsf(a[0]), a[1]));
    WHEN(sdEquilateralTriangle, limn_equilateral_triangle(s, a[0]));
    WHEN(sdTriangle, limn_triangle(s, a[0], a[1], a[2], a[3], a[4], a[5]));
    WHEN(sdRegularPolygon, limn_regular_polygon(s, a[0], (int)a[1]));
    WHEN(sdPentagon, limn_pentagon(s, a[0]));
    WHEN(sdHexagon, limn_hexagon(s, a[0]));
    WHEN(sdOctagon, limn_octagon(s, a[0]));
    WHEN(sdOctogon, limn_octagon(s, a[0]));
    WHEN(sdPentagram, limn_pentagram(s, a[0]));
    WHEN(sdHexagram, limn_hexagram(s, a[0]));
    WHEN(sdStar, limn_star(s, a[0], (int)a[1], a[2]));
    WHEN(sdCross, limn_cross(s, a[0], a[1], a[2]));
    WHEN(sdStairs, limn_stairs(s, a[0], a[1], (int)a[2]));
    WHEN(sdFingerPanel,
         limn_finger_panel(s, a[0], a[1], a[2], (int)a[3], (int)a[4], (int)a[5], (int)a[6]));
    WHEN(sdCoolS, limn_cool_s(s));
    WHEN(sdfCoolS, limn_cool_s(s));
    return none;
}

static float angle_of(float sine, float cosine) { return atan2f(fabsf(sine), cosine); }

static limn_shape curved_shape(limn_scene *s, const shape_row *row, const float *a) {
    WHEN(sdCircle, limn_circle(s, a[0]));
    WHEN(sdRoundedX, limn_rounded_x(s, a[0], a[1]));
    WHEN(sdRoundedCross, limn_rounded_cross(s, a[0]));
    WHEN(sdPie, limn_pie(s, angle_of(a[0], a[1]), a[2]));
    WHEN(sdCutDisk, limn_cut_disk(s, a[0], a[1]));
    WHEN(sdArc, limn_arc(s, angle_of(a[0], a[1]), a[2], a[3]));
    WHEN(sdRing, limn_ring(s, angle_of(a[1], a[0]), a[2], a[3]));
    WHEN(sdHorseshoe, limn_horseshoe(s, angle_of(a[1], a[0]), a[2], a[3], a[4]));
    WHEN(sdMoon, limn_moon(s, a[0], a[1], a[2]));
    WHEN(sdVesica, limn_vesica(s, a[0], a[1]));
    WHEN(sdOrientedVesica, limn_oriented_vesica(s, a[0], a[1], a[2], a[3], a[4]));
    WHEN(sdEgg, limn_egg(s, a[0], a[1], a[2], a[3]));
    WHEN(sdUnevenCapsule, limn_uneven_capsule(s, a[0], a[1], a[2]));
    WHEN(sdHeart, limn_heart(s));
    WHEN(sdTunnel, limn_tunnel(s, a[0], a[1]));
    WHEN(sdCircleWave, limn_circle_wave(s, a[0], a[1]));
    WHEN(sdSpurGear, limn_spur_gear(s, a[0], (int)a[1], a[2], a[3]));
    WHEN(sdEllipse, limn_ellipse(s, a[0], a[1]));
    WHEN(sdParabola, strcmp(row->types, "float") == 0 ? limn_parabola(s, a[0])
                                                      : limn_parabolic_arch(s, a[0], a[1]));
    WHEN(sdBlobbyCross, limn_blobby_cross(s, a[0]));
    WHEN(sdQuadraticCircle, limn_quadratic_circle(s));
    WHEN(sdHyperbola, limn_hyperbola(s, a[0], a[1]));
    WHEN(sdSpiral, limn_spiral(s, a[0], a[1]));
    WHEN(sdBezier, limn_bezier(s, a[0], a[1], a[2], a[3], a[4], a[5]));
    WHEN(sdCubicBezier, limn_cubic_bezier(s, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]));
    return none;
}

static void evaluate(const shape_row *row, const double *a, const limn_vec2 *points,
                     float *distances) {
    float numbers[MAX_SCALARS];
    for (int i = 0; i < MAX_SCALARS; i++) numbers[i] = (float)a[i];
    limn_scene *scene = limn_scene_create();
    limn_shape shape = straight_shape(scene, row, numbers);
    if (!shape.scene) shape = curved_shape(scene, row, numbers);
    if (!shape.scene) fail_msg("%s has no C function", row->name);
    limn_vec2 p;
    if (!keeps_to_its_box(shape, &(rng){1}, &p))
        fail_msg("%s with {%s} is too near at (%g, %g), outside its box", row->name,
                 shape_arguments_text(a), p.x, p.y);
    limn_query *query = query_shape(shape);
    assert_true(limn_query_distances(query, points, POINTS, distances, NULL));
    limn_query_destroy(query);
    limn_scene_destroy(scene);
}

// Half lie close to the boundary, and the rest anywhere, on the axes too.
static limn_vec2 choose_point(rng *r, const boundary *b) {
    double x = rng_between(r, -2, 2), y = rng_between(r, -2, 2);
    size_t piece = rng_below(r, (uint32_t)boundary_piece_count(b));
    point edge = boundary_point(b, piece, rng_between(r, 0, 1));
    uint32_t kind = rng_below(r, 8);
    if (kind >= 4 && fabs(edge.x) < 1.9 && fabs(edge.y) < 1.9)
        return (limn_vec2){(float)(edge.x + x / 50), (float)(edge.y + y / 50)};
    return (limn_vec2){kind == 0 ? 0 : (float)x, kind == 1 ? 0 : (float)y};
}

// GLSL cannot report an error, so it draws something for counts that C refuses.
static bool has_too_few(const shape_row *row, const double *a) {
    WHEN(sdRegularPolygon, a[1] < 3);
    WHEN(sdStar, a[1] < 2);
    WHEN(sdStairs, a[2] < 1);
    WHEN(sdSpurGear, a[1] < 6);
    return false;
}

static void check_arguments(const shape_row *row, size_t index) {
    arguments a;
    shape_arguments(row, index, a);
    if (has_too_few(row, a)) return;
    boundary *b = boundary_create(a);
    row->describe(b, a);
    limn_vec2 points[POINTS];
    float distances[POINTS];
    rng r = {index};
    for (int i = 0; i < POINTS; i++) points[i] = choose_point(&r, b);
    evaluate(row, a, points, distances);
    for (int i = 0; i < POINTS; i++) {
        point p = at(points[i].x, points[i].y);
        bool is_inside =
            !row->is_unsigned && (row->is_inside ? row->is_inside(a, p) : boundary_encloses(b, p));
        double expected = (is_inside ? -1 : 1) * boundary_distance(b, p) - boundary_growth(b);
        if (!(fabs(distances[i] - expected) <= tolerance))
            fail_msg("%s at (%.9g, %.9g) with {%s} is %.7g, not %.7g", row->name, p.x, p.y,
                     shape_arguments_text(a), distances[i], expected);
    }
    boundary_destroy(b);
}

static void is_the_distance_to_its_boundary(void **state) {
    const shape_row *row = *state;
    for (size_t i = 0; i < row->degenerate_count + SEEDED_ARGUMENTS; i++) check_arguments(row, i);
}

int main(void) { return run_for_each_shape("catalogue", is_the_distance_to_its_boundary); }
