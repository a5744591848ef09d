// Sharp and dogbone corners, lines in place of arcs, and filled holes.
#include "sheets.h"

static void assert_outline(limn_outline *outline, size_t lines, size_t arcs, double area) {
    const limn_measures *m = limn_outline_measures(outline);
    assert_int_equal(m->lines, lines);
    assert_int_equal(m->arcs, arcs);
    assert_float_equal(m->area, area, TOLERANCE * m->length / 4);
    limn_outline_destroy(outline);
}

static limn_shape letter_l(limn_scene *scene) {
    return limn_union(box_at(scene, 0, 0, 3, 1), box_at(scene, 0, 0, 1, 2));
}

// A simple polygon of right angles gains its length times the offset, and four squares.
static void a_sharp_offset_of_right_angles_has_as_many_lines(void **state) {
    for (int i = 0; i < 5; i++) {
        double d = -0.4 + 0.25 * i;
        assert_outline(outline_with(letter_l(*state), tracing_with(d, LIMN_CORNERS_SHARP)), 6, 0,
                       4 + 10 * d + 4 * d * d);
    }
}

static void a_tip_past_the_miter_limit_stays_round(void **state) {
    limn_shape rhombus = limn_rhombus(*state, 5, 1);
    double d = 0.1, far = hypot(5, 1), tip = 2 * atan(5), blunt = 0.2; // the tangent of half a turn
    double sides = 10 + 4 * far * d + 2 * d * d * blunt;
    limn_tracing tracing = tracing_with(d, LIMN_CORNERS_SHARP);
    assert_outline(outline_with(rhombus, tracing), 4, 2, sides + d * d * tip);
    tracing.miter_limit = 1.01 * far;
    assert_outline(outline_with(rhombus, tracing), 4, 0, sides + 2 * d * d * 5);
}

static void sharp_offsets_lie_between_the_true_one_and_the_limit(void **state) {
    for (int seed = 0; seed < scaled(60); seed++) {
        limn_shape shape = random_shape(*state, seed);
        double d = (seed % 4 < 2 ? 1 : -1) * (0.01 + 0.013 * (seed % 7)), sign = copysign(1, d);
        limn_outline *design = outline_with(shape, tracing_with(0, 0));
        limn_outline *sharp =
            design ? outline_with(shape, tracing_with(d, LIMN_CORNERS_SHARP)) : NULL;
        limn_outline *round =
            sharp ? outline_with(shape, tracing_with(d, LIMN_CORNERS_ROUND)) : NULL;
        const limn_vertex *loop;
        point p = {0, 0};
        require(!sharp || !find_crossing(sharp, &p), seed, p);
        for (size_t n = 0, count; (loop = limn_outline_loop(sharp, n, &count)); n++)
            FOR_POINTS_OF(p, loop, count) {
                double away = sign * limn_outline_nearest(design, p.x, p.y).distance;
                require(away > fabs(d) - 2 * TOLERANCE && away < 4 * fabs(d) + 2 * TOLERANCE, seed,
                        p);
            }
        for (size_t n = 0, count; (loop = limn_outline_loop(round, n, &count)); n++)
            FOR_POINTS_OF(p, loop, count)
        require(sign * limn_outline_nearest(sharp, p.x, p.y).distance < 2 * TOLERANCE, seed, p);
        limn_outline_destroy(design);
        limn_outline_destroy(sharp);
        limn_outline_destroy(round);
    }
}

// The bit's centre follows the path, so it clears whatever is within its radius of that.
static void a_bit_on_a_dogbone_path_just_reaches_each_inner_corner(void **state) {
    double radius = 0.2;
    limn_shape plate = limn_subtract(box_at(*state, -1, -1, 4, 3), letter_l(*state));
    limn_outline *paths[] = {
        outline_with(plate, tracing_with(radius, LIMN_CORNERS_DOGBONE)),
        outline_with(letter_l(*state), tracing_with(-radius, LIMN_CORNERS_DOGBONE))};
    static const point corners[] = {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {0, 2}};
    for (int i = 0; i < 2; i++) {
        for (size_t k = 0; k < LM_COUNT(corners); k++)
            assert_float_equal(unsigned_distance(paths[i], corners[k]), radius, 3 * TOLERANCE);
        assert_float_equal(unsigned_distance(paths[i], (point){2, 0}), radius, TOLERANCE);
        limn_outline_destroy(paths[i]);
    }
}

static void a_dogbone_with_no_offset_is_the_part_that_the_bit_leaves(void **state) {
    limn_tracing tracing = tracing_with(0, LIMN_CORNERS_DOGBONE);
    tracing.bit = 0.4;
    limn_outline *part = outline_with(letter_l(*state), tracing);
    // A disc through a right-angled corner takes a segment from each side.
    assert_float_equal(limn_outline_measures(part)->area, 4 - 0.04 * (M_PI / 2 - 1), 2e-3);
    assert_float_equal(signed_distance(part, (point){1 + 0.2 * M_SQRT1_2, 1 + 0.2 * M_SQRT1_2}),
                       0.2, 2 * TOLERANCE);
    limn_outline_destroy(part);
}

static void lines_alone_stay_within_the_tolerance(void **state) {
    for (int seed = 0; seed < scaled(20); seed++) {
        limn_tracing tracing = tracing_with(seed % 2 ? 0.25 : 0, 0);
        tracing.flags = LIMN_TRACE_NO_ARCS;
        double radius = 0.004 * pow(1.5, seed % 20);
        limn_outline *outline = outline_with(disc_at(*state, 1, 2, (float)radius), tracing);
        assert_int_equal(limn_outline_measures(outline)->arcs, 0);
        size_t count;
        const limn_vertex *loop = limn_outline_loop(outline, 0, &count);
        radius += tracing.offset;
        assert_true(count < 8 + 3 * M_PI * sqrt(radius / (2 * TOLERANCE)));
        point p;
        FOR_POINTS_OF(p, loop, count)
        assert_float_equal(hypot(p.x - 1, p.y - 2), radius, TOLERANCE);
        limn_outline_destroy(outline);
    }
}

static void filling_holes_also_fills_those_that_an_offset_makes(void **state) {
    limn_shape ring = limn_subtract(limn_box(*state, 2, 2), limn_box(*state, 1, 1));
    limn_tracing tracing = tracing_with(0, LIMN_CORNERS_SHARP);
    tracing.flags = LIMN_TRACE_FILL_HOLES;
    assert_outline(outline_with(limn_union(ring, limn_circle(*state, 0.5f)), tracing), 4, 0, 16);
    tracing.offset = 0.25;
    assert_outline(outline_with(limn_subtract(ring, box_at(*state, 0, -0.1f, 3, 0.1f)), tracing), 4,
                   0, 4.5 * 4.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scene(a_sharp_offset_of_right_angles_has_as_many_lines),
        test_with_scene(a_tip_past_the_miter_limit_stays_round),
        test_with_scene(sharp_offsets_lie_between_the_true_one_and_the_limit),
        test_with_scene(a_bit_on_a_dogbone_path_just_reaches_each_inner_corner),
        test_with_scene(a_dogbone_with_no_offset_is_the_part_that_the_bit_leaves),
        test_with_scene(lines_alone_stay_within_the_tolerance),
        test_with_scene(filling_holes_also_fills_those_that_an_offset_makes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
