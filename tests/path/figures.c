// Paths whose areas and edges are known, the error of curves, and refusals.
#include "drawing.h"
#include "path/bezier.h"
#include "path/polygon.h"

#include <stdlib.h>

#define CIRCLE "M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0z"

static limn_error error;

// It fills if `style` is NULL.
static limn_path *path_of(const char *data, const limn_stroking *style, const limn_matrix *matrix) {
    limn_pen *pen = limn_pen_create();
    limn_path_data(pen, data);
    limn_path *path = style ? limn_path_stroke(pen, style, matrix, &error)
                            : limn_path_fill(pen, LIMN_FILL_NONZERO, matrix, &error);
    limn_pen_destroy(pen);
    return path;
}

// Destroys the path. A count of -1 is not checked.
static void expect(limn_path *path, double area, int lines, int arcs, const char *context) {
    if (!path) {
        fail_msg("%s: %s", context, error.message);
        return;
    }
    int counts[2] = {0};
    for (size_t i = 0; i < path->edges.count; i++) counts[path->edges.items[i].bulge != 0]++;
    if (!(fabs(area_of(path) - area) < 1e-9) || (lines >= 0 && counts[0] != lines) ||
        (arcs >= 0 && counts[1] != arcs))
        fail_msg("%s has an area of %.12g, %d lines and %d arcs", context, area_of(path), counts[0],
                 counts[1]);
    limn_path_destroy(path);
}

static void fills_keep_lines_and_arcs_and_lose_seams(void **state) {
    static const struct {
        const char *data;
        double area;
        int lines, arcs;
    } cases[] = {
        {"", 0, 0, 0},
        {"M0 0L1 1 2 2z", 0, 0, 0},
        {CIRCLE CIRCLE, M_PI, 0, 4},
        {"M1 0H5a1 1 0 0 1 1 1V3a1 1 0 0 1-1 1H1a1 1 0 0 1-1-1V1a1 1 0 0 1 1-1z", 20 + M_PI, 4, 4},
        {"M0 0H1V1H0zM1 0V1H2V0zM.5 0h1v1h-1z", 1.5, 8, 0},
        {"M0 0H1V1H0zM1 0H2V1H1zM.5 0h1v1h-1z", 2, 4, 0},
        {"M0 0C1 0 2 0 3 0Q3 9 3 1L0 1", 3, 4, 0},
        {CIRCLE "M-1-1H1V1H-1z", 4, 4, 0},
        {CIRCLE "M3 0A1 1 0 0 1 1 0A1 1 0 0 1 3 0z", 2 * M_PI, 0, 8},
    };
    static const limn_matrix similarities[] = {{1, 0, 0, 1, 0, 0}, {0.6, 0.8, 0.8, -0.6, 5, 7}};
    for (size_t i = 0; i < 2 * LM_COUNT(cases); i++)
        expect(path_of(cases[i / 2].data, NULL, &similarities[i % 2]), cases[i / 2].area,
               cases[i / 2].lines, cases[i / 2].arcs, cases[i / 2].data);
    expect(path_of("M2 0A2 1 0 0 1-2 0A2 1 0 0 1 2 0", NULL, &(limn_matrix){0.5, 0, 0, 1}), M_PI, 0,
           4, "a squeezed ellipse");
    expect(path_of(CIRCLE, NULL, &(limn_matrix){1, 2, 2, 4}), 0, 0, 0, "a flattened circle");
}

static void strokes_have_the_areas_of_their_closed_forms(void **state) {
    enum { BUTT, ROUND, SQUARE, MITER = 0, BEVEL = 2, CLIP };
    const double clipped = (sqrt(2) - 1.2) * (sqrt(2) - 1.2);
    const struct {
        const char *data;
        double width;
        int cap, join;
        double limit, area;
        int lines, arcs;
    } cases[] = {
        {"M0 0H4", 2, ROUND, MITER, 4, 8 + M_PI, 2, 4},
        {"M0 0H1H4", 2, SQUARE, MITER, 4, 12, 4, 0},
        {"M0 0H4", 0, ROUND, MITER, 4, 0, 0, 0},
        {"M0 0H4V4", 2, BUTT, MITER, 1.42, 16, 6, 0},
        {"M0 0H4V4", 2, BUTT, MITER, 1.41, 15.5, 7, 0},
        {"M0 0H4V4", 2, BUTT, BEVEL, 4, 15.5, 7, 0},
        {"M0 0H4V4", 2, BUTT, ROUND, 4, 15 + M_PI / 4, 6, 1},
        {"M0 0H4V4", 2, BUTT, CLIP, 1.2, 16 - clipped, 7, 0},
        {"M0 0H4H1", 2, BUTT, MITER, 4, 8, 4, 0},
        {"M0 0H4H1", 2, BUTT, ROUND, 4, 8 + M_PI / 2, 3, 2},
        {"M0 0H4H1", 2, BUTT, CLIP, 3, 14, 4, 0},
        {"M0 0H4z", 2, SQUARE, ROUND, 4, 8 + M_PI, 2, 4},
        {"M0 0H4V4H0z", 2, ROUND, MITER, 4, 32, 8, 0},
        {"M0 0H4V4H0V0", 2, BUTT, MITER, 4, 31, 10, 0},
        {"M.1.1h4.2v4.2h-4.2v-4.2z", 2, BUTT, MITER, 4, 33.6, 8, 0},
        {"M1 1z", 2, ROUND, MITER, 4, M_PI, 0, 4},
        {"M1 1h0", 2, SQUARE, MITER, 4, 4, 4, 0},
        {"M1 1z", 2, BUTT, ROUND, 4, 0, 0, 0},
        {"M1 1", 2, ROUND, ROUND, 4, 0, 0, 0},
        {CIRCLE, 1, BUTT, MITER, 4, 2 * M_PI, 0, 8},
        {CIRCLE, 2, BUTT, MITER, 4, 4 * M_PI, 0, 4},
        {CIRCLE, 6, BUTT, MITER, 4, 16 * M_PI, 0, 4},
        {"M1 0A1 1 0 0 1 0 1", 6, BUTT, MITER, 4, (16 + 4) * M_PI / 4, 4, 2},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        limn_stroking style = limn_default_stroking(cases[i].width);
        style.cap = cases[i].cap, style.join = cases[i].join, style.miter_limit = cases[i].limit;
        expect(path_of(cases[i].data, &style, NULL), cases[i].area, cases[i].lines, cases[i].arcs,
               cases[i].data);
    }
    limn_stroking thin = limn_default_stroking(0.5);
    expect(path_of("M5e6 5e6h4", &thin, &(limn_matrix){1, 0, 0, 3, -5e6, -15e6}), 6, 4, 0, "a map");
}

static void dashes_have_the_areas_of_their_closed_forms(void **state) {
    static const struct {
        const char *data;
        limn_cap cap;
        double dashes[2], offset, area;
        int lines;
    } cases[] = {
        {"M0 0H10", LIMN_CAP_BUTT, {0, 0}, 0, 10, 4},
        {"M0 0H10", LIMN_CAP_BUTT, {3, 0}, 0, 10, 4},
        {"M0 0H10", LIMN_CAP_BUTT, {3, 1}, -3, 8, 12},
        {"M0 0H10", LIMN_CAP_BUTT, {0, 3}, 0, 0, 0},
        {"M0 0H10", LIMN_CAP_ROUND, {0, 3}, 0, M_PI, 0},
        {"M0 0L6 8", LIMN_CAP_SQUARE, {0, 1}, 0, 10, 4},
        {"M0 0z", LIMN_CAP_SQUARE, {1, 1}, 0, 1, 4},
        {"M0 0z", LIMN_CAP_SQUARE, {1, 1}, 1.5, 0, 0},
        {"M0 0H4V4H0z", LIMN_CAP_BUTT, {2, 2}, 1, 8, 24},
        {"M0 0H4V4H0z", LIMN_CAP_BUTT, {4, 4}, 0, 8, 8},
        {"M0 0H4V4H0z", LIMN_CAP_BUTT, {99, 1}, 0, 16, 8},
        {CIRCLE, LIMN_CAP_BUTT, {M_PI / 5, M_PI / 5}, 0.1, M_PI, 10},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        limn_stroking style = limn_default_stroking(1);
        style.cap = cases[i].cap, style.dash_offset = cases[i].offset;
        style.dashes = cases[i].dashes, style.dash_count = 2;
        expect(path_of(cases[i].data, &style, NULL), cases[i].area, cases[i].lines, -1,
               cases[i].data);
    }
}

static void regions_that_share_a_curve_leave_no_gap(void **state) {
    limn_path *halves[] = {path_of("M0 0H3C9 2-2 3 4 5H0z", NULL, NULL),
                           path_of("M4 5C-2 3 9 2 3 0H80V5z", NULL, NULL)};
    expect(limn_path_union((const limn_path **)halves, 2, &error), 400, 4, 0, "the union");
    expect(limn_path_intersect(halves[0], halves[1], &error), 0, 0, 0, "the intersection");
    limn_path_destroy(halves[0]), limn_path_destroy(halves[1]);
    expect(limn_path_union(NULL, 0, &error), 0, 0, 0, "the union of none");
}

static void a_huge_clip_takes_no_detail(void **state) {
    limn_path *disc = path_of(CIRCLE, NULL, NULL), *clip = path_of("M0-1e7H1e7V1e7H0z", NULL, NULL);
    limn_path *half = limn_path_intersect(disc, clip, &error);
    assert_float_equal(area_of(half), M_PI / 2, 1e-6);
    limn_path_destroy(half), limn_path_destroy(disc), limn_path_destroy(clip);
}

static void many_islands_are_told_from_holes(void **state) {
    limn_pen *pen = limn_pen_create();
    for (int i = 0; i < 300; i++) {
        int column = i / 3 % 10, row = i / 30, inset = i % 3, side = 6 - 2 * inset;
        limn_move_to(pen, 7 * column + inset, 7 * row + inset);
        for (int k = 1; k < 4; k++)
            limn_line_to(pen, 7 * column + inset + side * (k < 3),
                         7 * row + inset + side * (k > 1));
    }
    expect(limn_path_fill(pen, LIMN_FILL_EVEN_ODD, NULL, &error), 100 * (36 - 16 + 4), 1200, 0,
           "odd");
    expect(limn_path_fill(pen, LIMN_FILL_NONZERO, NULL, &error), 100 * 36, 400, 0, "nonzero");
    limn_pen_destroy(pen);
}

static void arcs_follow_a_curve_within_the_stated_bound(void **state) {
    for (int i = 0; i < scaled(400); i++) {
        rng r = {i};
        lm_bezier curve = {.weight = 1};
        lm_vector *p = curve.points;
        double size = 0, grid = i % 2 ? 1 : 1e6;
        for (int k = 0; k < 4; k++) {
            p[k].x = floor(rng_between(&r, 0, 4) * grid) / grid;
            p[k].y = floor(rng_between(&r, 0, 4) * grid) / grid;
            for (int j = 0; j < k; j++) size = fmax(size, norm(minus(p[k], p[j])));
        }
        limn_path arcs = {0};
        assert_true(lm_bezier_to_arcs(&curve, 0, &arcs.edges));
        assert_true(arcs.edges.count <= 60);
        for (int k = 0; size > 0 && k < 200; k++) {
            double t = rng_between(&r, 0, 1), u = 1 - t;
            lm_vector at =
                step(step(step(times(p[0], u * u * u), p[1], 3 * u * u * t), p[2], 3 * u * t * t),
                     p[3], t * t * t);
            assert_float_equal(distance_to_edges(&arcs, (spot){at.x, at.y}), 0, size / 20000);
        }
        // Only a cusp has a corner, and there an edge is tiny.
        for (size_t k = 1; k < arcs.edges.count; k++) {
            const lm_edge *e = &arcs.edges.items[k];
            if (fmin(lm_edge_length(e), lm_edge_length(e - 1)) > size / 20000)
                assert_float_equal(norm(minus(lm_edge_tangent(e - 1, 1), lm_edge_tangent(e, -1))),
                                   0, 1e-7);
        }
        free(arcs.edges.items);
    }
}

static void expect_refusal(const limn_path *path, limn_status status, const char *cause) {
    assert_null(path);
    assert_contains(error.message, cause);
    assert_int_equal(error.status, status);
}

static void bad_styles_and_matrices_are_refused(void **state) {
    static const char *const causes[] = {"width",  "cap",  "join",  "miter limit",
                                         "offset", "NULL", "dashes"};
    limn_stroking styles[LM_COUNT(causes)];
    for (size_t i = 0; i < LM_COUNT(causes); i++) styles[i] = limn_default_stroking(i ? 1 : -1);
    styles[1].cap = 3, styles[2].join = 4, styles[3].miter_limit = 0.9, styles[4].dash_offset = NAN;
    styles[5].dash_count = styles[6].dash_count = 1, styles[6].dashes = &(double){-1};
    for (size_t i = 0; i < LM_COUNT(causes); i++)
        expect_refusal(path_of(CIRCLE, &styles[i], NULL), LIMN_ERROR_ARGUMENT, causes[i]);
    expect_refusal(path_of(CIRCLE, NULL, &(limn_matrix){NAN}), LIMN_ERROR_ARGUMENT, "matrix");
}

static void too_much_is_refused(void **state) {
    expect_refusal(path_of(CIRCLE, NULL, &(limn_matrix){1e20, 0, 0, 1}), LIMN_ERROR_LIMIT,
                   "coordinates");
    limn_stroking style = limn_default_stroking(1);
    style.dashes = &(double){1e-300}, style.dash_count = 1;
    expect_refusal(path_of(CIRCLE, &style, NULL), LIMN_ERROR_LIMIT, "dashes");
    static limn_vec2 scribble[5000];
    rng r = {1};
    for (size_t i = 0; i < LM_COUNT(scribble); i++)
        scribble[i].x = (float)rng_between(&r, 0, 1), scribble[i].y = (float)rng_between(&r, 0, 1);
    expect_refusal(lm_path_of_polygon(scribble, LM_COUNT(scribble), true, &error), LIMN_ERROR_LIMIT,
                   "cross");
}

// With plain boxes, these long edges would pass the limit on pairs.
static void a_spiky_polygon_keeps_its_area(void **state) {
    enum { COUNT = 100000 };
    static limn_vec2 v[COUNT];
    rng r = {1};
    for (int i = 0; i < COUNT; i++) {
        double radius = rng_between(&r, 0.7, 1.3), angle = 2 * M_PI * i / COUNT;
        v[i] = (limn_vec2){(float)(radius * cos(angle)), (float)(radius * sin(angle))};
    }
    double area = 0;
    for (int i = 0, j = COUNT - 1; i < COUNT; j = i++)
        area += ((double)v[j].x * v[i].y - (double)v[i].x * v[j].y) / 2;
    expect(lm_path_of_polygon(v, COUNT, true, &error), area, -1, 0, "the polygon");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_keep_lines_and_arcs_and_lose_seams),
        cmocka_unit_test(strokes_have_the_areas_of_their_closed_forms),
        cmocka_unit_test(dashes_have_the_areas_of_their_closed_forms),
        cmocka_unit_test(regions_that_share_a_curve_leave_no_gap),
        cmocka_unit_test(a_huge_clip_takes_no_detail),
        cmocka_unit_test(many_islands_are_told_from_holes),
        cmocka_unit_test(arcs_follow_a_curve_within_the_stated_bound),
        cmocka_unit_test(bad_styles_and_matrices_are_refused),
        cmocka_unit_test(too_much_is_refused),
        cmocka_unit_test(a_spiky_polygon_keeps_its_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
