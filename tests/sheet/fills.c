// Hatches and rings.
#include "sheets.h"

static double distance_to_line(const limn_vertex *v, point p) {
    double dx = v[1].x - v[0].x, dy = v[1].y - v[0].y;
    double t = fmax(0, fmin(1, ((p.x - v->x) * dx + (p.y - v->y) * dy) / (dx * dx + dy * dy)));
    return hypot(v->x + t * dx - p.x, v->y + t * dy - p.y);
}

static void check_hatch(const limn_sheet *sheet, double spacing, double angle, int seed) {
    const limn_outline *outline = limn_sheet_layer(sheet, 0)->outline;
    const limn_vertex *v;
    bool is_closed;
    for (size_t i = 0, count; (v = limn_sheet_polyline(sheet, 0, i, &count, &is_closed)); i++) {
        assert_true(count == 2 && !is_closed);
        assert_float_equal((v[1].y - v->y) * cos(angle) - (v[1].x - v->x) * sin(angle), 0, 1e-9);
        for (int k = 0; k <= 10; k++) {
            point p = point_on_piece(v[0], v[1], k / 5.0 - 1);
            double distance = limn_outline_nearest(outline, p.x, p.y).distance;
            require(distance < 1e-6 && (k % 10 || distance > -1e-6), seed, p);
        }
    }
    rng r = {(uint64_t)seed};
    for (int k = 0; k < 200; k++) {
        point p = {rng_between(&r, -1, 1), 0};
        p.y = rng_between(&r, -1, 1);
        if (limn_outline_nearest(outline, p.x, p.y).distance > -0.51 * spacing) continue;
        double nearest = INFINITY;
        for (size_t i = 0; (v = limn_sheet_polyline(sheet, 0, i, NULL, NULL)); i++)
            nearest = fmin(nearest, distance_to_line(v, p));
        require(nearest < 0.501 * spacing, seed, p);
    }
}

// At these spacings and angles, lines pass through the snapped shapes' vertices and along their
// edges.
static void a_hatch_covers_the_inside_and_nothing_else(void **state) {
    static const double spacings[] = {0.08, 0.05, 0.4 / 3, 0.08 * M_SQRT2, 0.1};
    for (int seed = 0; seed < scaled(120); seed++) {
        double spacing = spacings[seed % 5], angle = seed % 3 ? M_PI / 4 * (seed / 2 % 4) : seed;
        limn_sheet *sheet = sheet_of(random_shape(*state, seed), tracing_with(0, 0),
                                     layer_with(LIMN_LAYER_HATCH, spacing, angle));
        if (sheet) check_hatch(sheet, spacing, angle, seed);
        limn_sheet_destroy(sheet);
    }
}

static void lines_exactly_through_vertices_stay_inside(void **state) {
    static const limn_vec2 zigzag[] = {{-1, 0.25f},    {-0.5f, -0.75f}, {0, -0.25f},
                                       {0.5f, -0.75f}, {1, 0.25f},      {0.5f, 0.75f},
                                       {0.25f, 0.25f}, {-0.25f, 0.25f}, {-0.5f, 0.75f}};
    for (int lines = 2; lines <= 8; lines *= 2) {
        double spacing = 1.0 / lines;
        limn_sheet *sheet = sheet_of(limn_polygon(*state, zigzag, LM_COUNT(zigzag)),
                                     tracing_with(0, 0), layer_with(LIMN_LAYER_HATCH, spacing, 0));
        check_hatch(sheet, spacing, 0, 0);
        limn_sheet_destroy(sheet);
    }
}

static void the_pen_goes_back_and_forth(void **state) {
    limn_shape bars = limn_union(box_at(*state, 0, 0, 1, 5), box_at(*state, 4, 0, 5, 5));
    limn_sheet *sheet = sheet_of(bars, tracing_with(0, 0), layer_with(LIMN_LAYER_HATCH, 0.1, 0));
    const limn_layer_info *info = limn_sheet_layer(sheet, 0);
    assert_float_equal(info->length, 100, 0.01);
    assert_true(info->travel < 2 * 5 + 4 + 0.01);
    limn_sheet_destroy(sheet);
}

static void rings_lie_at_whole_spacings_of_true_distance(void **state) {
    for (int seed = 0; seed < scaled(12); seed++) {
        limn_shape shape = random_shape(*state, seed);
        double spacing = 0.07, offset = seed % 3 ? 0 : -0.02, deepest = 0;
        limn_outline *design = outline_with(shape, tracing_with(0, 0));
        limn_sheet *sheet =
            sheet_of(shape, tracing_with(offset, 0), layer_with(LIMN_LAYER_RINGS, spacing, 0));
        const limn_vertex *loop;
        point p;
        for (size_t i = 0, count; (loop = limn_sheet_polyline(sheet, 0, i, &count, NULL)); i++)
            FOR_POINTS_OF(p, loop, count) {
                double depth = offset - limn_outline_nearest(design, p.x, p.y).distance;
                require(fabs(remainder(depth, spacing)) < 2 * TOLERANCE, seed, p);
                deepest = fmax(deepest, depth);
            }
        for (int i = 0; sheet && i < 67 * 67; i++) {
            int column = i % 67, row = i / 67;
            p.x = -1 + 0.03 * column, p.y = -1 + 0.03 * row;
            require(offset - limn_outline_nearest(design, p.x, p.y).distance <
                        deepest + spacing + 2 * TOLERANCE,
                    seed, p);
        }
        limn_sheet_destroy(sheet);
        limn_outline_destroy(design);
    }
}

static void fills_past_their_limits_are_refused(void **state) {
    limn_error error;
    limn_sheet *sheet = limn_sheet_create(LIMN_UNIT_MM, 0, 0, NULL);
    limn_shape disc = limn_circle(*state, 10);
    assert_false(
        add_shape(sheet, disc, tracing_with(0, 0), layer_with(LIMN_LAYER_HATCH, 1e-9, 0), &error));
    assert_contains(error.message, "past the limit");
    assert_false(
        add_shape(sheet, disc, tracing_with(0, 0), layer_with(LIMN_LAYER_RINGS, 0.003, 0), &error));
    assert_contains(error.message, "2000 rings");
    assert_false(
        add_shape(sheet, disc, tracing_with(0, 0), layer_with(LIMN_LAYER_HATCH, 0, 0), &error));
    assert_contains(error.message, "spacing must be more than 0");
    limn_sheet_destroy(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scene(a_hatch_covers_the_inside_and_nothing_else),
        test_with_scene(lines_exactly_through_vertices_stay_inside),
        test_with_scene(the_pen_goes_back_and_forth),
        test_with_scene(rings_lie_at_whole_spacings_of_true_distance),
        test_with_scene(fills_past_their_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
