// Booleans, blends, modifiers and transforms, against the shapes that they should make.
#include "library/drawing/samples.h"

#include <stdio.h>

#define A "disc(p, -0.4, 0.1, 0.9)"
#define B "box(p - 0.5, 0.8, 0.6)"
#define CLOSE 2e-6

static double a_at(point p) { return disc(p, -0.4, 0.1, 0.9); }
static double b_at(point p) { return box((point){p.x - 0.5, p.y - 0.5}, 0.8, 0.6); }

static void booleans_follow_their_truth_tables(void **state) {
    static const struct {
        const char *expression;
        bool inside[2][2]; // by a, then b
    } rows[] = {
        {"opUnion(" A ", " B ")", {{false, true}, {true, true}}},
        {"opIntersect(" A ", " B ")", {{false, false}, {false, true}}},
        {"opSubtract(" A ", " B ")", {{false, false}, {true, false}}},
        {"opXor(" A ", " B ")", {{false, true}, {true, false}}},
    };
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        samples values = sample("", rows[row].expression);
        for (int i = 0; i < SAMPLES; i++) {
            double a = a_at(sample_point(i)), b = b_at(sample_point(i));
            double size = fabsf(values.at[i]);
            assert_int_equal(values.at[i] < 0, rows[row].inside[a < 0][b < 0]);
            assert_true(fmin(fabs(size - fabs(a)), fabs(size - fabs(b))) < CLOSE);
        }
        assert_portable("", rows[row].expression);
    }
}

// The smooth minimum by another route: the least of a blend, less a reward for blending.
static double melted(double a, double b) {
    double least = INFINITY;
    for (int i = 0; i <= 200; i++) {
        double share = i / 200.0;
        least = fmin(least, a + (b - a) * share - 0.5 * share * (1 - share));
    }
    return least;
}

static double melted_union(point p) { return melted(a_at(p), b_at(p)); }
static double melted_intersection(point p) { return -melted(-a_at(p), -b_at(p)); }
static double melted_difference(point p) { return -melted(-a_at(p), b_at(p)); }

static void smooth_forms_are_the_quadratic_blend(void **state) {
    assert_field("", "opSmoothUnion(" A ", " B ", 0.5)", melted_union, 1e-5);
    assert_field("", "opSmoothIntersect(" A ", " B ", 0.5)", melted_intersection, 1e-5);
    assert_field("", "opSmoothSubtract(" A ", " B ", 0.5)", melted_difference, 1e-5);
}

static const char *const blends[] = {"Smooth", "Round", "Chamfer"};

static void blends_of_no_size_are_the_plain_booleans(void **state) {
    static const char *const booleans[] = {"Union", "Intersect", "Subtract"};
    for (int i = 0; i < 9; i++) {
        char blended[200], plain[200];
        // The operands are equal along a diagonal of samples.
        (void)snprintf(blended, sizeof blended, "op%s%s(p.x, p.y, %s)", blends[i / 3],
                       booleans[i % 3], i % 3 == i / 3 ? "-1.0" : "0.0");
        (void)snprintf(plain, sizeof plain, "op%s(p.x, p.y)", booleans[i % 3]);
        assert_same(blended, plain);
        assert_portable("", blended);
    }
}

// With x and y as the two distances, the grid holds every pair of operands.
static void blends_add_to_the_union_and_stay_near_it(void **state) {
    for (int blend = 0; blend < 3; blend++) {
        char expression[100];
        (void)snprintf(expression, sizeof expression, "op%sUnion(p.x, p.y, 0.3)", blends[blend]);
        samples values = sample("", expression);
        for (int i = 0; i < SAMPLES; i++) {
            point p = sample_point(i);
            double plain = fmin(p.x, p.y);
            assert_true(values.at[i] <= plain + CLOSE && values.at[i] >= plain - 0.3 - CLOSE);
            if (fmax(p.x, p.y) > 0.3) assert_int_equal(values.at[i] < 0, plain < 0);
        }
    }
}

static void blends_drop_a_far_operand(void **state) {
    uint64_t plain = work_of("vec4(disc(p, 0.0, 0.0, 1.0))").point_operations;
    for (int blend = 0; blend < 3; blend++) {
        char color[200];
        (void)snprintf(
            color, sizeof color,
            "vec4(op%sUnion(disc(p, 0.0, 0.0, 1.0),"
            "disc(p, 9.0, 9.0, sin(p.x * p.y) * cos(p.x + p.y) * exp(-p.x * p.x)), 0.3))",
            blends[blend]);
        // The far operand alone is ten operations for each sample. Up to five of a fillet may stay.
        assert_in_range(work_of(color).point_operations, 0, plain + (uint64_t)512 * 512 * 6);
    }
}

// The quarter x < 0, y < 0 with its corner cut off, outside it and down to the depth of the cut.
static double rounded_corner(point p) {
    if (fmax(p.x, p.y) > 1.0) return NAN;
    return box((point){p.x + 10.8, p.y + 10.8}, 10, 10) - 0.8;
}

static double bevelled_corner(point p) {
    if (fmax(p.x, p.y) > 0.5) return NAN;
    return fmax(fmax(p.x, p.y), turned((point){p.x + 0.8, p.y}, -M_PI / 4).x);
}

static void right_angles_get_a_quarter_circle_or_a_bevel(void **state) {
    assert_field("", "opRoundIntersect(p.x, p.y, 0.8)", rounded_corner, CLOSE);
    assert_field("", "opRoundSubtract(p.x, -p.y, 0.8)", rounded_corner, CLOSE);
    assert_field("", "-opRoundUnion(-p.x, -p.y, 0.8)", rounded_corner, CLOSE);
    assert_field("", "opChamferIntersect(p.x, p.y, 0.8)", bevelled_corner, CLOSE);
    assert_field("", "opChamferSubtract(p.x, -p.y, 0.8)", bevelled_corner, CLOSE);
    assert_field("", "-opChamferUnion(-p.x, -p.y, 0.8)", bevelled_corner, CLOSE);
}

static double unit_disc(point p) { return disc(p, 0, 0, 1); }
static double ring(point p) { return fmax(disc(p, 0, 0, 1.2), -disc(p, 0, 0, 0.8)); }

static void discs_morph_grow_and_shell_into_discs_and_rings(void **state) {
    assert_field("", "opMorph(length(p) - 0.5, length(p) - 2.5, 0.25)", unit_disc, CLOSE);
    assert_field("", "opGrow(length(p) - 0.7, 0.3)", unit_disc, CLOSE);
    assert_field("", "opShell(length(p) - 1.0, 0.4)", ring, CLOSE);
}

static void a_groove_has_its_depth_and_width(void **state) {
    const char *expression = "opGroove(p.y, p.x - 0.5, 0.75, 0.5)";
    samples values = sample("", expression);
    for (int i = 0; i < SAMPLES; i++) {
        point p = sample_point(i);
        bool is_cut = p.x > 0.25 && p.x < 0.75 && p.y > -0.75;
        assert_int_equal(values.at[i] < 0, p.y < 0 && !is_cut);
    }
    assert_portable("", expression);
}

static double rounded_box(point p) { return box(p, 0.9, 0.6) - 0.3; }
static double rounded_frame(point p) { return fabs(rounded_box(p)) - 0.1; }
static double capsule(point p) { return box(p, 0, 0.6) - 0.3; }

static void elongation_is_true_inside_too(void **state) {
    const char *extent = "const vec2 e = vec2(0.9, 0.6);";
    assert_field(extent, "opElongateDistance(length(opElongate(p, e)) - 0.3, p, e)", rounded_box,
                 CLOSE);
    assert_field(extent, "opElongateDistance(abs(length(opElongate(p, e)) - 0.3) - 0.1, p, e)",
                 rounded_frame, CLOSE);
    assert_field("", "length(opElongate(p, vec2(0.0, 0.6))) - 0.3", capsule, CLOSE);
}

// Each transform should take a disc about (1, 0.5) to this one.
static point goal;
static double goal_radius;
static double goal_disc(point p) { return disc(p, goal.x, goal.y, goal_radius); }

static void transforms_take_a_disc_where_they_should(void **state) {
    static const struct {
        const char *expression;
        point centre;
        double radius;
    } rows[] = {
        {"spot(opTranslate(p, vec2(-0.5, 0.25)))", {0.5, 0.75}, 0.2},
        {"spot(opRotate(p, atan(3.0, 4.0)))", {0.5, 1.0}, 0.2},
        {"opScaleDistance(spot(opScale(p, 1.5)), 1.5)", {1.5, 0.75}, 0.3},
        {"opScaleDistance(spot(opScale(p, -0.5)), -0.5)", {-0.5, -0.25}, 0.1},
        {"opScaleDistance(spot(opScale(p, 0.0)), 0.0)", {0, 0}, 0},
        {"spot(opFlip(p, vec2(0.0, 0.5), vec2(2.0, 2.5)))", {0, 1.5}, 0.2},
        {"spot(opFlip(p, vec2(0.25), vec2(0.25)))", {-0.5, 0.5}, 0.2},
    };
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        goal = rows[row].centre;
        goal_radius = rows[row].radius;
        assert_field("float spot(vec2 p) { return disc(p, 1.0, 0.5, 0.2); }", rows[row].expression,
                     goal_disc, CLOSE);
    }
}

static double two_discs(point p) { return fmin(disc(p, 1, 0.5, 0.2), disc(p, 0, 1.5, 0.2)); }

static void a_mirror_keeps_what_is_on_its_right(void **state) {
    assert_field("float pair(vec2 p) { return min(disc(p, 1., .5, .2), disc(p, -.1, 1.6, .05)); }",
                 "pair(opMirror(p, vec2(0.0, 0.5), vec2(2.0, 2.5)))", two_discs, CLOSE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(booleans_follow_their_truth_tables),
        cmocka_unit_test(smooth_forms_are_the_quadratic_blend),
        cmocka_unit_test(blends_of_no_size_are_the_plain_booleans),
        cmocka_unit_test(blends_add_to_the_union_and_stay_near_it),
        cmocka_unit_test(blends_drop_a_far_operand),
        cmocka_unit_test(right_angles_get_a_quarter_circle_or_a_bevel),
        cmocka_unit_test(discs_morph_grow_and_shell_into_discs_and_rings),
        cmocka_unit_test(a_groove_has_its_depth_and_width),
        cmocka_unit_test(elongation_is_true_inside_too),
        cmocka_unit_test(transforms_take_a_disc_where_they_should),
        cmocka_unit_test(a_mirror_keeps_what_is_on_its_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
