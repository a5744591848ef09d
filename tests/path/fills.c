// Fills, transforms, unions and intersections, against the winding numbers of dense polylines.
#include "drawing.h"
#include "path/polygon.h"

#include <math.h>
#include <stdlib.h>

static const int kinds[] = {0,
                            WITH_ARCS,
                            WITH_ARCS | WITH_CURVES,
                            ON_GRID,
                            ON_GRID | WITH_ARCS,
                            ON_GRID | WITH_ARCS | WITH_CURVES,
                            ON_GRID | JITTERED,
                            ON_GRID | JITTERED | WITH_ARCS,
                            ON_GRID | JITTERED | WITH_ARCS | WITH_CURVES};

// How far a path may be from the polyline: the fit's error, the polyline's, and snapping.
static double doubt_of(int features) {
    return features & WITH_CURVES ? 1e-3 : features & WITH_ARCS ? 2e-4 : 4e-5;
}

typedef struct filling {
    drawing drawing;
    limn_fill_rule rule;
    double doubt;
} filling;

static filling random_filling(rng *r, int features, int most_contours, int most_segments) {
    limn_fill_rule rule = rng_below(r, 2);
    return (filling){random_drawing(r, features, most_contours, most_segments), rule,
                     doubt_of(features)};
}

static int judge_filling(const void *user, spot p) {
    const filling *f = user;
    if (distance_to(&f->drawing, p, true) < f->doubt) return 0;
    int winding = winding_around(&f->drawing, p);
    return (f->rule == LIMN_FILL_NONZERO ? winding : winding % 2) ? 1 : -1;
}

static void fills_match_brute_force(void **state) {
    for (int i = 0; i < scaled(900); i++) {
        rng r = {i};
        filling f = random_filling(&r, kinds[i % LM_COUNT(kinds)], 4, 6);
        limn_path *path = limn_path_fill(f.drawing.pen, f.rule, NULL, NULL);
        check_region(path, judge_filling, &f, 2 * f.doubt, &r, f.drawing.data);
        limn_path_destroy(path);
        free_drawing(&f.drawing);
    }
}

static limn_matrix random_matrix(rng *r) {
    double angle = rng_between(r, 0, 7), c = cos(angle), s = sin(angle);
    double height = rng_below(r, 2) ? 1 : rng_between(r, 0.2, 1);
    if (rng_below(r, 2)) height = -height;
    return (limn_matrix){c, s, -s * height, c * height, 2, 2};
}

static void a_matrix_applies_before_or_after_filling(void **state) {
    for (int i = 0; i < scaled(180); i++) {
        rng r = {i};
        filling f = random_filling(&r, kinds[i % LM_COUNT(kinds)], 3, 4);
        limn_matrix m = random_matrix(&r);
        f.doubt = doubt_of(WITH_CURVES);
        for (size_t k = 0; k < f.drawing.samples.count; k++) {
            spot *p = &f.drawing.samples.items[k].at;
            *p = (spot){m.a * p->x + m.c * p->y + m.e, m.b * p->x + m.d * p->y + m.f};
        }
        limn_path *plain = limn_path_fill(f.drawing.pen, f.rule, NULL, NULL);
        limn_path *paths[] = {limn_path_fill(f.drawing.pen, f.rule, &m, NULL),
                              limn_path_transform(plain, &m, NULL)};
        for (int k = 0; k < 2; k++) {
            check_region(paths[k], judge_filling, &f, 2 * f.doubt, &r, f.drawing.data);
            limn_path_destroy(paths[k]);
        }
        limn_path_destroy(plain);
        free_drawing(&f.drawing);
    }
}

typedef struct combination {
    filling parts[12];
    size_t count;
    int sign; // 1 for a union, and -1 for an intersection
} combination;

static int judge_combination(const void *user, spot p) {
    const combination *c = user;
    int best = -1;
    for (size_t i = 0; i < c->count && best < 1; i++) {
        int verdict = c->sign * judge_filling(&c->parts[i], p);
        if (verdict > best) best = verdict;
    }
    return c->sign * best;
}

static void unions_and_intersections_match_brute_force(void **state) {
    for (int i = 0; i < scaled(450); i++) {
        rng r = {i};
        static combination c;
        c.sign = i % 2 ? 1 : -1;
        c.count = c.sign > 0 ? 2 + rng_below(&r, LM_COUNT(c.parts) - 1) : 2;
        limn_path *paths[LM_COUNT(c.parts)] = {0};
        for (size_t k = 0; k < c.count; k++) {
            c.parts[k] = random_filling(&r, kinds[i % LM_COUNT(kinds)], 1, 4);
            paths[k] = limn_path_fill(c.parts[k].drawing.pen, c.parts[k].rule, NULL, NULL);
        }
        limn_path *path = c.sign > 0 ? limn_path_union((const limn_path **)paths, c.count, NULL)
                                     : limn_path_intersect(paths[0], paths[1], NULL);
        check_region(path, judge_combination, &c, 2 * c.parts->doubt, &r, c.parts->drawing.data);
        limn_path_destroy(path);
        for (size_t k = 0; k < c.count; k++)
            limn_path_destroy(paths[k]), free_drawing(&c.parts[k].drawing);
    }
}

// The distance is to every edge as drawn, and a hairline knows which side it is on.
static void a_polygon_keeps_every_edge(void **state) {
    for (int i = 0; i < scaled(500); i++) {
        rng r = {i};
        filling f = random_filling(&r, ON_GRID, 1, 9);
        f.rule = LIMN_FILL_EVEN_ODD;
        limn_vec2 vertices[16];
        size_t count = f.drawing.samples.count;
        for (size_t k = 0; k < count; k++)
            vertices[k] =
                (limn_vec2){f.drawing.samples.items[k].at.x, f.drawing.samples.items[k].at.y};
        bool is_closed = i % 4;
        limn_path *path = lm_path_of_polygon(vertices, count, is_closed, NULL);
        if (is_closed) check_region(path, judge_filling, &f, 2 * f.doubt, &r, f.drawing.data);
        for (size_t k = 0; k < path->edges.count; k++) {
            const lm_edge *e = &path->edges.items[k];
            spot p = point_on(e, 0.37, 1e-5);
            assert_float_equal(distance_to_edges(path, point_on(e, 0.37, 0.3)),
                               distance_to(&f.drawing, point_on(e, 0.37, 0.3), is_closed), 1e-12);
            assert_int_equal(e->kind != LM_HAIRLINE_OUTSIDE,
                             is_closed && winding_around(&f.drawing, p) % 2);
        }
        for (size_t k = 0; path->edges.count && k + 1 < count; k++) {
            spot a = f.drawing.samples.items[k].at, b = f.drawing.samples.items[k + 1].at;
            assert_float_equal(distance_to_edges(path, (spot){(a.x + b.x) / 2, (a.y + b.y) / 2}), 0,
                               1e-12);
        }
        limn_path_destroy(path);
        free_drawing(&f.drawing);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_match_brute_force),
        cmocka_unit_test(a_matrix_applies_before_or_after_filling),
        cmocka_unit_test(unions_and_intersections_match_brute_force),
        cmocka_unit_test(a_polygon_keeps_every_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
