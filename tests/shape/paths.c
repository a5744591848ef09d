// Paths and long polygons as shapes, through the public API, against brute force.
#include "shape/scenes.h"
#include "support/words.h"

#include <math.h>
#include <stdlib.h>

typedef struct point {
    double x, y;
} point;

static double segment_distance(point p, point a, point b) {
    double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
    double t = square ? fmin(fmax(((p.x - a.x) * dx + (p.y - a.y) * dy) / square, 0), 1) : 0;
    return hypot(a.x + t * dx - p.x, a.y + t * dy - p.y);
}

static int winding(const point *ring, int count, point p) {
    int turns = 0;
    for (int i = 0; i < count; i++) {
        point a = ring[i], b = ring[(i + 1) % count];
        double left = (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
        turns += (a.y <= p.y && b.y > p.y && left > 0) - (b.y <= p.y && a.y > p.y && left < 0);
    }
    return turns;
}

static point random_point(rng *r, double reach) {
    return (point){(float)rng_between(r, -reach, reach), (float)rng_between(r, -reach, reach)};
}

// On a small grid, edges overlap and vertices repeat.
static void long_polygons_and_polylines_measure_to_every_edge(void **state) {
    rng r = {1};
    for (int n = 0; n < scaled(60); n++) {
        int count = 17 + (int)rng_below(&r, 40);
        point ring[57];
        limn_vec2 vertices[57];
        for (int i = 0; i < count; i++) {
            point p = ring[i] = random_point(&r, 1);
            if (n % 3 == 0) ring[i] = (point){round(2 * p.x) / 2, n % 15 ? round(2 * p.y) / 2 : 0};
            vertices[i] = (limn_vec2){ring[i].x, ring[i].y};
        }
        limn_query *closed = query_shape(limn_polygon(*state, vertices, count));
        limn_query *open = query_shape(limn_polyline(*state, vertices, count));
        for (int k = 0; k < 200; k++) {
            point p = random_point(&r, k % 10 ? 1.2 : 50);
            double d = INFINITY;
            for (int i = 1; i < count; i++) d = fmin(d, segment_distance(p, ring[i - 1], ring[i]));
            assert_float_equal(limn_query_distance(open, p.x, p.y), d, 1e-6 * (3 + d));
            d = fmin(d, segment_distance(p, ring[count - 1], ring[0]));
            assert_float_equal(limn_query_distance(closed, p.x, p.y),
                               winding(ring, count, p) & 1 ? -d : d, 1e-6 * (3 + d));
        }
        limn_query_destroy(closed);
        limn_query_destroy(open);
    }
}

static void a_polygon_whose_vertices_coincide_is_a_point(void **state) {
    limn_vec2 vertices[20];
    for (int i = 0; i < 20; i++) vertices[i] = (limn_vec2){3, 4};
    assert_float_equal(distance_at(limn_polygon(*state, vertices, 20), 0, 0), 5, 1e-6);
}

static void a_polygon_far_from_the_origin_keeps_its_detail(void **state) {
    limn_vec2 vertices[40];
    for (int i = 0; i < 40; i++)
        vertices[i] = (limn_vec2){4e6f + floorf(i / 2.0f), -4e6f + (i + 1) / 2 % 2};
    vertices[38].y = vertices[39].y = -4e6f - 5, vertices[39].x = 4e6f;
    assert_float_equal(distance_at(limn_polygon(*state, vertices, 40), 4e6f + 1.5f, -4e6f + 0.5f),
                       0.5, 1e-6);
}

// It crosses itself more often than a weld allows.
static void a_tangled_polygon_is_still_a_shape(void **state) {
    enum { COUNT = 4000 };
    static point ring[COUNT];
    static limn_vec2 vertices[COUNT];
    rng r = {4};
    for (int i = 0; i < COUNT; i++)
        ring[i] = random_point(&r, 1), vertices[i] = (limn_vec2){ring[i].x, ring[i].y};
    double d = INFINITY;
    for (int i = 0; i < COUNT; i++)
        d = fmin(d, segment_distance((point){2, 0}, ring[i], ring[(i + 1) % COUNT]));
    assert_float_equal(distance_at(limn_polygon(*state, vertices, COUNT), 2, 0), d, 1e-6);
}

enum { CURVES = 5, STEPS = 500, RING = CURVES * STEPS };

// A closed run of cubic curves that crosses itself, and the same as short lines.
static limn_pen *random_scribble(rng *r, point ring[RING]) {
    limn_pen *pen = limn_pen_create();
    point start = random_point(r, 1), from = start;
    limn_move_to(pen, start.x, start.y);
    for (int n = 0; n < CURVES; n++) {
        point a = random_point(r, 1), b = random_point(r, 1);
        point to = n + 1 < CURVES ? random_point(r, 1) : start;
        limn_cubic_to(pen, a.x, a.y, b.x, b.y, to.x, to.y);
        for (int i = 0; i < STEPS; i++) {
            double t = (double)i / STEPS, s = 1 - t;
            double w[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
            ring[n * STEPS + i] = (point){w[0] * from.x + w[1] * a.x + w[2] * b.x + w[3] * to.x,
                                          w[0] * from.y + w[1] * a.y + w[2] * b.y + w[3] * to.y};
        }
        from = to;
    }
    return pen;
}

// Brute force keeps or drops each short line whole, so at a crossing it is off by up to half of
// one.
static void an_overlap_leaves_no_seam(void **state) {
    rng r = {2};
    for (int n = 0; n < scaled(12); n++) {
        static point ring[RING];
        static bool is_border[RING];
        limn_pen *pen = random_scribble(&r, ring);
        int mask = n % 3 ? -1 : 1;
        limn_path *path =
            limn_path_fill(pen, mask == 1 ? LIMN_FILL_EVEN_ODD : LIMN_FILL_NONZERO, NULL, NULL);
        for (int i = 0; i < RING; i++) {
            point a = ring[i], b = ring[(i + 1) % RING];
            point beside = {(a.x + b.x) / 2 + 1e-6 * (b.y - a.y),
                            (a.y + b.y) / 2 - 1e-6 * (b.x - a.x)};
            int right = winding(ring, RING, beside);
            is_border[i] = !(right & mask) != !((right + 1) & mask);
        }
        limn_query *query = query_shape(limn_path_shape(*state, path));
        int close = 0;
        for (int k = 0; k < 200; k++) {
            point p = random_point(&r, k % 10 ? 0.8 : 30);
            double d = INFINITY;
            for (int i = 0; i < RING; i++)
                if (is_border[i]) d = fmin(d, segment_distance(p, ring[i], ring[(i + 1) % RING]));
            double error =
                limn_query_distance(query, p.x, p.y) - (winding(ring, RING, p) & mask ? -d : d);
            assert_float_equal(error, 0, 5e-3);
            close += fabs(error) < 1e-4;
        }
        assert_true(close > 170);
        limn_query_destroy(query);
        limn_path_destroy(path);
        limn_pen_destroy(pen);
    }
}

// Each paint sees another part of the distance, and the search ends there.
static void pruning_changes_no_pixel(void **state) {
    limn_engine_options options = limn_default_engine_options();
    options.no_prune = true;
    limn_engine *plain = limn_engine_create(&options, NULL);
    rng r = {3};
    for (int n = 0; n < scaled(24); n++) {
        static point ring[RING];
        limn_pen *pen = random_scribble(&r, ring);
        limn_path *path = limn_path_fill(pen, LIMN_FILL_EVEN_ODD, NULL, NULL);
        limn_scene *scene = limn_scene_create();
        limn_shape shape =
            limn_scale(limn_rotate(limn_path_shape(scene, path), n), 0.3f + 0.2f * n);
        if (n % 4 == 1) shape = limn_smooth_union(shape, limn_circle(scene, 0.3f), 0.1f);
        if (n % 4 == 2) shape = limn_repeat(limn_scale(shape, 0.1f), 0.7f, 0.9f);
        if (n % 3 == 1) limn_paint(scene, limn_cover_shadow(shape, 0.05f), LIMN_GRAY);
        limn_fill(scene, n % 4 == 3 ? limn_grow(shape, -0.03f) : shape, LIMN_AZURE);
        if (n % 3 == 2) limn_stroke(scene, shape, 0.02f, LIMN_WHITE);
        limn_program *program = limn_compile(scene, NULL);
        limn_frame frame = limn_default_frame(203, 150);
        picture a = draw_frame(cpu_engine(), program, &frame),
                b = draw_frame(plain, program, &frame);
        assert_pictures_match(&a, &b, 0);
        picture_free(&a);
        picture_free(&b);
        limn_program_destroy(program);
        limn_scene_destroy(scene);
        limn_path_destroy(path);
        limn_pen_destroy(pen);
    }
    limn_engine_destroy(plain);
}

static void a_hundred_thousand_vertices_are_one_operation(void **state) {
    enum { COUNT = 100000 };
    limn_vec2 *vertices = malloc(COUNT * sizeof *vertices);
    for (int i = 0; i < COUNT; i++)
        vertices[i] = (limn_vec2){cos(2 * M_PI * i / COUNT), sin(2 * M_PI * i / COUNT)};
    limn_program *program =
        limn_compile_shape(limn_polygon(*state, vertices, COUNT), LIMN_STYLE_MASK, NULL);
    free(vertices);
    limn_frame frame = limn_default_frame(16, 16);
    picture drawn = draw_frame(cpu_engine(), program, &frame);
    assert_true(limn_engine_stats(cpu_engine())->operations < 20);
    limn_tracing tracing = limn_default_tracing();
    tracing.tolerance = 1e-3;
    limn_outline *outline = limn_trace(program, NULL, &tracing, NULL);
    assert_float_equal(limn_outline_measures(outline)->area, M_PI, 1e-4);
    limn_outline_destroy(outline);
    picture_free(&drawn);
    limn_program_destroy(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scene(long_polygons_and_polylines_measure_to_every_edge),
        test_with_scene(a_polygon_whose_vertices_coincide_is_a_point),
        test_with_scene(a_polygon_far_from_the_origin_keeps_its_detail),
        test_with_scene(a_tangled_polygon_is_still_a_shape),
        test_with_scene(an_overlap_leaves_no_seam),
        cmocka_unit_test(pruning_changes_no_pixel),
        test_with_scene(a_hundred_thousand_vertices_are_one_operation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
