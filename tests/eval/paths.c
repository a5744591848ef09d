// A path's distance is that of trying every edge in doubles. It is the same on every instruction
// set, for any company of points, and within the intervals.
#include "base/platform/denormals.h"
#include "eval/prune.h"
#include "path/edge_tree.h"
#include "support/random_path.h"
#include "support/words.h"

#include <math.h>

typedef struct arc {
    double x, y, radius; // negative if it turns clockwise
} arc;

static arc arc_of(lm_edge e) {
    double dx = e.x1 - e.x0, dy = e.y1 - e.y0, b = e.bulge, shift = (1 - b * b) / (4 * b);
    return (arc){(e.x0 + e.x1) / 2 - dy * shift, (e.y0 + e.y1) / 2 + dx * shift,
                 hypot(dx, dy) * (1 + b * b) / (4 * b)};
}

static double edge_distance(lm_edge e, double x, double y) {
    double dx = e.x1 - e.x0, dy = e.y1 - e.y0;
    if (e.bulge == 0) {
        double t = fmin(fmax(((x - e.x0) * dx + (y - e.y0) * dy) / (dx * dx + dy * dy), 0), 1);
        return hypot(e.x0 + t * dx - x, e.y0 + t * dy - y);
    }
    arc a = arc_of(e);
    double after = ((e.x0 - a.x) * (y - a.y) - (e.y0 - a.y) * (x - a.x)) * a.radius;
    double before = ((x - a.x) * (e.y1 - a.y) - (y - a.y) * (e.x1 - a.x)) * a.radius;
    return after >= 0 && before >= 0 ? fabs(hypot(x - a.x, y - a.y) - fabs(a.radius))
                                     : fmin(hypot(x - e.x0, y - e.y0), hypot(x - e.x1, y - e.y1));
}

// The side changes with each chord to the right, and between a chord and its arc.
static double brute_force(const limn_path *path, double x, double y) {
    double nearest = INFINITY;
    bool is_inside = false;
    for (size_t i = 0; i < path->edges.count; i++) {
        lm_edge e = path->edges.items[i];
        nearest = fmin(nearest, edge_distance(e, x, y));
        if (e.kind != LM_EDGE_BORDER) continue;
        double left = (e.x1 - e.x0) * (y - e.y0) - (e.y1 - e.y0) * (x - e.x0);
        is_inside ^= (e.y0 > y) != (e.y1 > y) && (left > 0) == (e.y1 > e.y0);
        if (e.bulge == 0) continue;
        arc a = arc_of(e);
        is_inside ^= left * e.bulge < 0 && hypot(x - a.x, y - a.y) < fabs(a.radius);
    }
    return is_inside ? -nearest : nearest;
}

enum { POINTS = LM_ROWS * LM_LANES };

typedef struct block {
    float xs[POINTS], ys[POINTS];
} block;

// A turned grid of pixels of any size, or else scattered points.
static block random_block(rng *r, double size) {
    block b;
    double x = size * rng_between(r, -1.3, 1.3), y = size * rng_between(r, -1.3, 1.3);
    double step = size * pow(10, rng_between(r, -5, 0)), angle = rng_between(r, 0, 7);
    bool is_scattered = rng_below(r, 5) == 0;
    for (int i = 0; i < POINTS; i++) {
        double u = is_scattered ? rng_between(r, -8, 8) : i % LM_LANES - 8;
        double v = is_scattered ? rng_between(r, -8, 8) : floor((double)i / LM_LANES) - 8;
        b.xs[i] = (float)(x + step * (u * cos(angle) - v * sin(angle)));
        b.ys[i] = (float)(y + step * (u * sin(angle) + v * cos(angle)));
    }
    return b;
}

static const lm_instr distance_tape[] = {
    {LM_OP_X, LM_FLOAT, 0, LM_ON_POINT},
    {LM_OP_Y, LM_FLOAT, 0, LM_ON_POINT},
    {LM_OP_CALL, LM_FLOAT, LM_ON_POINT | LM_ON_POINT << 2, LM_ON_POINT, {0, 1, LM_PATH_DISTANCE}},
    {LM_OP_OUTPUT, LM_FLOAT, LM_ON_POINT, LM_ON_POINT, {2, 0}}};

static void check_block(const lm_kernels *kernels, const lm_table_data *table, const block *b,
                        const float *alone) {
    lm_tape tape = {distance_tape, LM_COUNT(distance_tape)};
    lm_plan plan = {0};
    float values[POINTS];
    assert_true(lm_plan_tape(&plan, tape));
    memcpy(plan.registers + LM_X_REGISTER, b->xs, sizeof b->xs);
    memcpy(plan.registers + LM_Y_REGISTER, b->ys, sizeof b->ys);
    lm_target target = {values, LM_LANES * sizeof(float)};
    assert_true(kernels->run(&(lm_run){&plan, table, &target, LM_ROWS}));
    lm_plan_free(&plan);

    lm_boxes rows;
    for (int i = 0; i < POINTS; i++) {
        int row = i / LM_LANES;
        bool is_first = i % LM_LANES == 0;
        rows.x_low[row] = is_first ? b->xs[i] : fminf(rows.x_low[row], b->xs[i]);
        rows.x_high[row] = is_first ? b->xs[i] : fmaxf(rows.x_high[row], b->xs[i]);
        rows.y_low[row] = is_first ? b->ys[i] : fminf(rows.y_low[row], b->ys[i]);
        rows.y_high[row] = is_first ? b->ys[i] : fmaxf(rows.y_high[row], b->ys[i]);
    }
    lm_pruner pruner = {kernels, table};
    assert_true(lm_evaluate_intervals(&pruner, tape, &rows, UINT16_MAX));
    const lm_interval *interval = &pruner.findings.intervals[2];
    for (int i = 0; i < POINTS; i++) {
        if (values[i] != fminf(fmaxf(alone[i], -table->reach), table->reach))
            fail_msg("%s: %.9g in a block, and %.9g alone", kernels->name, values[i], alone[i]);
        assert_true(interval->low[i / LM_LANES].f <= values[i]);
        assert_true(values[i] <= interval->high[i / LM_LANES].f);
    }
    lm_pruner_free(&pruner);
}

static void distances_are_those_of_brute_force(void **state) {
    for (int seed = 0; seed < scaled(40); seed++) {
        rng r = {0x9e3779b97f4a7c15u * (uint64_t)(seed + 1)};
        double size = pow(10, rng_between(&r, -3, 4));
        limn_path *path = random_path(&r, 1 + seed % 5, size);
        const lm_edge_tree *tree = lm_edge_tree_of(path);
        for (int n = 0; n < 12; n++) {
            block b = random_block(&r, n ? size : 1000 * size);
            float alone[POINTS];
            for (int i = 0; i < POINTS; i++) {
                alone[i] = lm_kernels_at(0)->measure_path(tree, LM_PATH_DISTANCE, b.xs[i], b.ys[i]);
                double wanted = brute_force(path, b.xs[i], b.ys[i]);
                if (!(fabs(alone[i] - wanted) <= 1e-6 * (size + fabs(wanted))))
                    fail_msg("seed %d: %.9g, and not %.9g", seed, alone[i], wanted);
            }
            lm_table_data table = {.path = tree};
            table.reach = n % 3 ? (float)(size * pow(10, rng_between(&r, -6, 0))) : INFINITY;
            const lm_kernels *kernels;
            for (size_t set = 0; (kernels = lm_kernels_at(set)); set++)
                check_block(kernels, &table, &b, alone);
        }
        limn_path_destroy(path);
    }
}

static void points_abreast_of_a_cusp_are_outside(void **state) {
    rng r = {3};
    for (int n = 0; n < scaled(20); n++) {
        lm_edges edges = {0};
        double angle = rng_between(&r, 0, 7);
        add_astroid(&edges, 0, 0, 1, angle);
        limn_path *path = lm_path_create(&edges, NULL);
        for (int i = 0; i < 500; i++) {
            double u = 1 - rng_between(&r, -1e-3, 1e-3),
                   v = rng_between(&r, 0.01, 0.5) * (i % 2 - 0.5);
            assert_true(lm_kernels_at(0)->measure_path(lm_edge_tree_of(path), LM_PATH_DISTANCE,
                                                       u * cos(angle) - v * sin(angle),
                                                       u * sin(angle) + v * cos(angle)) > 0);
        }
        limn_path_destroy(path);
    }
}

// A step back along the gradient, by the distance, ends on the edge.
static void slopes_point_away_from_the_nearest_edge(void **state) {
    rng r = {4};
    limn_path *path = random_path(&r, 4, 1);
    for (int i = 0; i < scaled(2000); i++) {
        float x = rng_between(&r, -1.5, 1.5), y = rng_between(&r, -1.5, 1.5), parts[3];
        for (int part = 0; part < 3; part++)
            parts[part] = lm_kernels_at(0)->measure_path(lm_edge_tree_of(path), part, x, y);
        assert_float_equal(hypotf(parts[1], parts[2]), 1, 1e-6);
        assert_float_equal(brute_force(path, x - parts[0] * parts[1], y - parts[0] * parts[2]), 0,
                           1e-5);
    }
    limn_path_destroy(path);
}

static void far_points_have_a_finite_distance(void **state) {
    rng r = {5};
    limn_path *path = random_path(&r, 2, 1);
    const lm_edge_tree *tree = lm_edge_tree_of(path);
    for (int power = 7; power < 38; power++) {
        float far = powf(10, power);
        assert_float_equal(lm_kernels_at(0)->measure_path(tree, 0, 0.6f * far, -0.8f * far) / far,
                           1, 1e-6);
    }
    assert_true(isnan(lm_kernels_at(0)->measure_path(tree, LM_PATH_DISTANCE, INFINITY, 0)));
    limn_path_destroy(path);
}

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {cmocka_unit_test(distances_are_those_of_brute_force),
                                       cmocka_unit_test(points_abreast_of_a_cusp_are_outside),
                                       cmocka_unit_test(slopes_point_away_from_the_nearest_edge),
                                       cmocka_unit_test(far_points_have_a_finite_distance)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
