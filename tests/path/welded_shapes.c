// Welded paths as shapes: their distances where loops touch, and their traced outlines.
#include "drawing.h"
#include "path/polygon.h"

#include <limn/outline.h>

#include <math.h>
#include <stdio.h>

static limn_program *program_of(const limn_path *path) {
    limn_scene *scene = limn_scene_create();
    limn_program *program = limn_compile_shape(limn_path_shape(scene, path), LIMN_STYLE_MASK, NULL);
    limn_scene_destroy(scene);
    assert_non_null(program);
    return program;
}

static void check_distances(const limn_path *path, rng *r, const char *context) {
    enum { COUNT = 200 };
    limn_vec2 points[COUNT];
    float found[COUNT];
    for (int k = 0; k < COUNT; k++)
        points[k].x = (float)rng_between(r, -1, 5), points[k].y = (float)rng_between(r, -1, 5);
    limn_program *program = program_of(path);
    limn_query *query = limn_query_create(program, NULL, NULL);
    assert_true(limn_query_distances(query, points, COUNT, found, NULL));
    for (int k = 0; k < COUNT; k++) {
        spot p = {points[k].x, points[k].y};
        double wanted = distance_to_edges(path, p) * (is_in(path, p) ? -1 : 1);
        if (!(fabs(found[k] - wanted) < 2e-5))
            fail_msg("%g is not %g at %.9g %.9g in %s", found[k], wanted, p.x, p.y, context);
    }
    limn_query_destroy(query);
    limn_program_destroy(program);
}

static void the_sign_is_right_around_corners_that_touch(void **state) {
    for (int i = 0; i < scaled(320); i++) {
        rng r = {i};
        drawing d = random_drawing(&r, ON_GRID | i % 16, 4, 5);
        // Inside a frame, the spikes become holes.
        if (i / 16 % 2) limn_path_data(d.pen, "M-2-2H6V6H-2z");
        limn_stroking style = limn_default_stroking(0.5 * (1 + rng_below(&r, 3)));
        style.cap = rng_below(&r, 3), style.join = rng_below(&r, 4);
        limn_path *path = i % 5 ? limn_path_fill(d.pen, LIMN_FILL_EVEN_ODD, NULL, NULL)
                                : limn_path_stroke(d.pen, &style, NULL, NULL);
        if (path->edges.count) check_distances(path, &r, d.data);
        limn_path_destroy(path);
        free_drawing(&d);
    }
}

static void the_sign_is_right_around_hairlines(void **state) {
    for (int i = 0; i < scaled(200); i++) {
        rng r = {i};
        limn_vec2 vertices[12];
        char context[128] = "";
        for (size_t k = 0; k < LM_COUNT(vertices); k++) {
            vertices[k].x = (float)rng_below(&r, 5), vertices[k].y = (float)rng_below(&r, 5);
            if (k > 1 && !rng_below(&r, 4)) vertices[k] = vertices[k - 2];
            snprintf(context + 4 * k, sizeof context - 4 * k, "%g,%g ", vertices[k].x,
                     vertices[k].y);
        }
        limn_path *path = lm_path_of_polygon(vertices, LM_COUNT(vertices), true, NULL);
        check_distances(path, &r, context);
        limn_path_destroy(path);
    }
}

static void lines_and_arcs_are_traced_as_they_were_drawn(void **state) {
    static const struct {
        const char *data;
        double width, area; // a width of 0 fills
        size_t lines, arcs;
    } cases[] = {
        {"M1 0H5a1 1 0 0 1 1 1V3a1 1 0 0 1-1 1H1a1 1 0 0 1-1-1V1a1 1 0 0 1 1-1z", 0, 20 + M_PI, 4,
         4},
        {"M0 0L3 4", 2, 10 + M_PI, 2, 2},
        {"M0 0H4V4", 2, 15 + 1.25 * M_PI, 4, 3},
        {"M0 0H4a2 2 0 0 1 2 2", 1, 4 + 1.25 * M_PI, 2, 4},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        limn_pen *pen = limn_pen_create();
        limn_path_data(pen, cases[i].data);
        limn_stroking style = limn_default_stroking(cases[i].width);
        style.cap = LIMN_CAP_ROUND, style.join = LIMN_JOIN_ROUND;
        limn_path *path = style.width ? limn_path_stroke(pen, &style, NULL, NULL)
                                      : limn_path_fill(pen, LIMN_FILL_NONZERO, NULL, NULL);
        limn_program *program = program_of(path);
        limn_outline *outline = limn_trace(program, NULL, NULL, NULL);
        const limn_measures *m = limn_outline_measures(outline);
        assert_int_equal(m->lines, cases[i].lines);
        assert_int_equal(m->arcs, cases[i].arcs);
        assert_float_equal(m->area, cases[i].area, 3e-5);
        size_t count;
        for (const limn_vertex *v = limn_outline_loop(outline, 0, &count); count--; v++) {
            double nearest = INFINITY;
            for (size_t k = 0; k < path->edges.count; k++)
                nearest = fmin(
                    nearest, hypot(path->edges.items[k].x0 - v->x, path->edges.items[k].y0 - v->y));
            assert_float_equal(nearest, 0, 3e-5);
        }
        limn_outline_destroy(outline);
        limn_program_destroy(program);
        limn_path_destroy(path);
        limn_pen_destroy(pen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sign_is_right_around_corners_that_touch),
        cmocka_unit_test(the_sign_is_right_around_hairlines),
        cmocka_unit_test(lines_and_arcs_are_traced_as_they_were_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
