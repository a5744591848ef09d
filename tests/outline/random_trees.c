// Outlines of random boolean trees of library shapes, and their offsets, against the fields that
// they were traced from. With LIMN_TEST_SEED in the environment, only that seed runs.
#include "brute_force.h"
#include "shape/scenes.h"
#include "support/words.h"
#include "trees.h"

// ---- What an outline must be ----

typedef struct trial {
    int seed;
    rng random;
    limn_query *field;
    limn_outline *outline; // NULL if it came out empty
    double tolerance;
} trial;

#define require(t, condition, p)                                                               \
    if (!(condition))                                                                          \
    fail_msg("seed %d, tolerance %g, at %.7f, %.7f: not %s", (t)->seed, (t)->tolerance, (p).x, \
             (p).y, #condition)

static point point_of(limn_vec2 p) { return (point){p.x, p.y}; }

static double distance_to_outline(const trial *t, limn_vec2 p) {
    return t->outline ? limn_outline_nearest(t->outline, p.x, p.y).distance : INFINITY;
}

// A zero of the field is no proof of an edge, since a joint has them too.
static bool has_edge_within(const trial *t, point p, double reach) {
    enum { MOST = 4096 };
    static limn_vec2 ring[MOST];
    static float values[MOST];
    for (int count = 8; count <= MOST; count *= 8) {
        for (int i = 0; i < count; i++) {
            double angle = 2 * M_PI * (i + 0.3) / count, radius = i % 4 ? reach : reach * i / count;
            ring[i] = (limn_vec2){p.x + radius * cos(angle), p.y + radius * sin(angle)};
        }
        assert_true(limn_query_distances(t->field, ring, count, values, NULL));
        int inside = 0;
        for (int i = 0; i < count; i++) inside += values[i] < 0;
        if (inside > 0 && inside < count) return true;
    }
    return false;
}

static void check_pieces_follow_the_edge(trial *t) {
    size_t count;
    const limn_vertex *loop;
    for (size_t n = 0; (loop = limn_outline_loop(t->outline, n, &count)); n++)
        for (size_t i = 0; i < count * 8; i++) {
            double along = ((double)(i % 8) + rng_between(&t->random, 0, 1)) / 4 - 1;
            point p = point_on_piece(loop[i / 8], loop[(i / 8 + 1) % count], along);
            require(t, has_edge_within(t, p, 1.02 * t->tolerance), p);
        }
}

// Newton's method brings points to just beyond the tolerance, on both sides of every edge.
static void check_no_edge_is_lost(trial *t) {
    enum { POINTS = 3000, STEPS = 4 };
    static limn_vec2 points[POINTS], slopes[POINTS];
    static float values[POINTS];
    for (int i = 0; i < POINTS; i++) {
        points[i].x = between(&t->random, -1, 1);
        points[i].y = between(&t->random, -1, 1);
    }
    for (int step = 0; step < STEPS; step++) {
        assert_true(limn_query_gradients(t->field, points, POINTS, values, slopes, NULL));
        for (int i = 0; i < POINTS; i++) {
            double outward = copysign(1, values[i]) * distance_to_outline(t, points[i]);
            double depth = fabsf(values[i]);
            if (depth > t->tolerance)
                require(t, outward >= depth - t->tolerance - 1e-6, point_of(points[i]));
            double excess = values[i] - (i % 2 ? 1.05 : -1.05) * t->tolerance;
            points[i].x -= (float)excess * slopes[i].x;
            points[i].y -= (float)excess * slopes[i].y;
        }
    }
}

static void check_loops_nest(const trial *t) {
    point where;
    bool crosses = find_crossing(t->outline, &where);
    require(t, !crosses, where);
    size_t count;
    const limn_vertex *loop;
    for (size_t n = 0; (loop = limn_outline_loop(t->outline, n, &count)); n++) {
        point p = point_on_piece(loop[0], loop[1], 0);
        double dx = loop[1].x - loop[0].x, dy = loop[1].y - loop[0].y, step = 1e-7 / hypot(dx, dy);
        require(t, winding_number(t->outline, (point){p.x - step * dy, p.y + step * dx}) == 1, p);
        require(t, winding_number(t->outline, (point){p.x + step * dy, p.y - step * dx}) == 0, p);
    }
}

// One sample falls in each cell. Only the cells on the edge vary, each with a variance below 1/4.
static void check_area(trial *t) {
    enum { SIDE = 200 };
    const limn_measures *m = limn_outline_measures(t->outline);
    double width = (m->x1 - m->x0) / SIDE, height = (m->y1 - m->y0) / SIDE, area = 0;
    for (int row = 0; row < SIDE; row++) {
        limn_vec2 points[SIDE];
        float values[SIDE];
        for (int i = 0; i < SIDE; i++) {
            points[i].x = (float)(m->x0 + width * rng_between(&t->random, i, i + 1));
            points[i].y = (float)(m->y0 + height * rng_between(&t->random, row, row + 1));
        }
        assert_true(limn_query_distances(t->field, points, SIDE, values, NULL));
        for (int i = 0; i < SIDE; i++) area += (values[i] < 0) * width * height;
    }
    double deviation = width * height * sqrt(m->length / fmin(width, height)) / 2;
    require(t, fabs(m->area - area) < 5 * deviation + m->length * t->tolerance,
            ((point){m->area, area}));
}

static void check_true_distance(trial *t) {
    size_t count, loops = limn_outline_measures(t->outline)->loops;
    for (int i = 0; i < 150; i++) {
        const limn_vertex *v = limn_outline_loop(t->outline, rng_below(&t->random, loops), &count);
        v += rng_below(&t->random, count);
        double reach = pow(10, rng_between(&t->random, -5, 0.3));
        double angle = rng_between(&t->random, 0, 2 * M_PI);
        point p = {v->x + reach * cos(angle), v->y + reach * sin(angle)};
        double distance = limn_outline_nearest(t->outline, p.x, p.y).distance;
        require(t, fabs(distance - signed_distance(t->outline, p)) < 1e-7, p);
    }
}

// Ends the trial.
static void check_outline(trial *t) {
    check_no_edge_is_lost(t);
    if (t->outline) {
        check_pieces_follow_the_edge(t);
        check_loops_nest(t);
        check_area(t);
        check_true_distance(t);
    }
    limn_outline_destroy(t->outline);
    limn_query_destroy(t->field);
}

// ---- The tests ----

// NULL if nothing is left of the shape.
static limn_outline *trace(int seed, limn_shape shape, double tolerance, double offset) {
    limn_error error;
    limn_program *program = checked(limn_compile_shape(shape, LIMN_STYLE_MASK, &error), &error);
    limn_tracing tracing = limn_default_tracing();
    tracing.tolerance = tolerance;
    tracing.offset = offset;
    limn_outline *outline = limn_trace(program, NULL, &tracing, &error);
    if (!outline && error.status != LIMN_ERROR_EMPTY) fail_msg("seed %d: %s", seed, error.message);
    limn_program_destroy(program);
    return outline;
}

static void for_each_seed(int count, void (*run)(trial *t, limn_scene *scene)) {
    const char *only = getenv("LIMN_TEST_SEED");
    int first = only ? (int)strtol(only, NULL, 10) : 0;
    for (int seed = first; seed < first + (only ? 1 : scaled(count)); seed++) {
        trial t = {seed, {(uint64_t)seed * 0x9e3779b97f4a7c15u}};
        t.tolerance = pow(10, rng_between(&t.random, -3.8, -2.3));
        limn_scene *scene = limn_scene_create();
        run(&t, scene);
        limn_scene_destroy(scene);
    }
}

static void try_shape(trial *t, limn_shape shape) {
    t->field = query_shape(shape);
    t->outline = trace(t->seed, shape, t->tolerance, 0);
    check_outline(t);
}

static void try_loose_tree(trial *t, limn_scene *scene) {
    try_shape(t, tree(scene, &t->random, loose_leaf, 1 + t->seed % 8));
}

// Half are turned, so that rounding leaves shared edges a little apart.
static void try_snapped_tree(trial *t, limn_scene *scene) {
    limn_shape shape = tree(scene, &t->random, snapped_leaf, 2 + t->seed % 7);
    try_shape(t, t->seed % 2 ? limn_rotate(shape, between(&t->random, 0, 7)) : shape);
}

// The offset of an outline that is traced again must be a level of the first one's true distance.
static void try_offset(trial *t, limn_scene *scene) {
    leaf_maker *leaf = t->seed % 2 ? loose_leaf : snapped_leaf;
    limn_shape shape = tree(scene, &t->random, leaf, 2 + t->seed % 5);
    limn_outline *plain = trace(t->seed, shape, t->tolerance, 0);
    if (!plain) return;
    float offset = between(&t->random, -0.1, 0.15);
    t->field = query_shape(limn_grow(limn_outline_shape(scene, plain), offset));
    t->outline = trace(t->seed, shape, t->tolerance, offset);
    t->tolerance *= 2;
    limn_outline_destroy(plain);
    check_outline(t);
}

static void trees_of_any_shapes_are_traced_within_the_tolerance(void **state) {
    for_each_seed(24, try_loose_tree);
}

static void so_are_tangent_discs_cusps_and_shared_edges(void **state) {
    for_each_seed(28, try_snapped_tree);
}

static void offsets_lie_at_their_true_distance(void **state) { for_each_seed(10, try_offset); }

static void assert_offset(limn_shape shape, double offset, size_t loops, double area) {
    limn_outline *outline = trace(0, shape, 1e-4, offset);
    assert_non_null(outline);
    const limn_measures *m = limn_outline_measures(outline);
    assert_int_equal(m->loops, loops);
    assert_float_equal(m->area, area, 1e-4 * m->length);
    limn_outline_destroy(outline);
}

static void a_hole_closes_as_the_shape_grows(void **state) {
    limn_shape plate = limn_subtract(limn_box(*state, 0.5f, 0.5f), limn_circle(*state, 0.1f));
    assert_offset(plate, 0.09, 2, 1 + 4 * 0.09 + M_PI * (0.09 * 0.09 - 0.01 * 0.01));
    assert_offset(plate, 0.11, 1, 1 + 4 * 0.11 + M_PI * 0.11 * 0.11);
}

// Each half is a square, and a peak between two arcs about the corners of the neck.
static void a_part_splits_at_its_neck_as_it_shrinks(void **state) {
    limn_shape square = limn_translate(limn_box(*state, 0.3f, 0.3f), 0.5f, 0);
    limn_shape both = limn_union(square, limn_rotate(square, (float)M_PI));
    limn_shape dumbbell = limn_union(both, limn_box(*state, 0.2f, 0.06f));
    double peak = 2 * 0.1 * 0.06 - 0.06 * 0.08 - 0.01 * asin(0.6);
    assert_offset(dumbbell, -0.1, 2, 2 * (0.4 * 0.4 + peak));
    assert_null(trace(0, dumbbell, 1e-4, -0.31));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trees_of_any_shapes_are_traced_within_the_tolerance),
        cmocka_unit_test(so_are_tangent_discs_cusps_and_shared_edges),
        cmocka_unit_test(offsets_lie_at_their_true_distance),
        test_with_scene(a_hole_closes_as_the_shape_grows),
        test_with_scene(a_part_splits_at_its_neck_as_it_shrinks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
