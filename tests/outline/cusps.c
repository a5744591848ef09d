// The true distance near cusps, at random places and angles, against closed forms.
// With LIMN_TEST_SEED in the environment, only that seed runs.
#include "brute_force.h"
#include "support/picture.h"
#include "support/words.h"

#include <stdio.h>
#include <stdlib.h>

// Each field is a function of q, which is p moved and turned, and of a size.
static const char frame_text[] =
    "#version 300 es\n"
    "#include \"limn/shapes.glsl\"\n"
    "uniform float x, y, cosine, sine, a, polarity;\n"
    "float sdf(vec2 p) {\n"
    "    vec2 q = mat2(cosine, -sine, sine, cosine) * (p - vec2(x, y));\n"
    "    return polarity * (%s);\n"
    "}\n";

typedef double closed_form(point q, double a);

typedef struct cusp {
    const char *field;
    closed_form *distance;
    double least_a, most_a;
    point tip;
    double most_error; // in pixels; 0 is a quarter
} cusp;

// Returns the greatest error in pixels, within 0.09 of the tip.
static double error_of(const cusp *kind, const limn_program *program, int seed, int side) {
    rng r = {(uint64_t)(seed + 1) * 0x9e3779b97f4a7c15u};
    double angle = seed % 3 ? rng_between(&r, 0, 2 * M_PI) : M_PI_4 * rng_below(&r, 8);
    double x = (float)rng_between(&r, -0.1, 0.1), y = (float)rng_between(&r, -0.1, 0.1);
    double c = (float)cos(angle), s = (float)sin(angle), polarity = seed % 2 ? -1 : 1;
    double a = (float)rng_between(&r, kind->least_a, kind->most_a), pixel = 2.4 / side;
    const char *names[] = {"x", "y", "cosine", "sine", "a", "polarity"};
    double numbers[] = {x, y, c, s, a, polarity};
    limn_values *values = limn_values_create(program, NULL);
    for (int i = 0; i < 6; i++)
        assert_true(limn_values_set_float(values, names[i], (float)numbers[i], NULL));
    limn_frame frame = limn_default_frame(side, side);
    frame.values = values;
    frame.view = (limn_bounds){-1.2f, -1.2f, 1.2f, 1.2f};
    limn_error error;
    limn_exact_options options = {sizeof options, .threads = 1, .reach = 0.1 * side};
    limn_outline *outline = limn_trace_exact(program, &frame, &options, &error);
    if (!outline) fail_msg("%s", error.message);

    double worst = 0;
    for (int i = 0; i < 1500; i++) {
        double reach = 0.09 * pow(10, rng_between(&r, -3.5, 0)), turn = rng_between(&r, 0, 7);
        // Every other point lies close along the x axis, as the cusps do.
        point q = {kind->tip.x + reach * cos(turn),
                   kind->tip.y + reach * sin(turn) * (i % 2 ? 1 : 0.01)};
        double found =
            limn_outline_nearest(outline, x + c * q.x - s * q.y, y + s * q.x + c * q.y).distance;
        worst = fmax(worst, fabs(found - polarity * kind->distance(q, a)) / pixel);
    }
    limn_outline_destroy(outline);
    limn_values_destroy(values);
    return worst;
}

static void check_cusp(cusp kind) {
    static const int sides[] = {800, 256, 64, 2048, 4096};
    char text[1024];
    snprintf(text, sizeof text, frame_text, kind.field);
    limn_program *program = compile_text(text);
    const char *only = getenv("LIMN_TEST_SEED");
    int first = only ? (int)strtol(only, NULL, 10) : 0;
    for (int seed = first; seed < first + (only ? 1 : scaled(10)); seed++) {
        double error = error_of(&kind, program, seed, sides[seed % 5]);
        if (!(error < (kind.most_error ? kind.most_error : 0.25)))
            fail_msg("%s, seed %d: off by %g pixels", kind.field, seed, error);
    }
    limn_program_destroy(program);
}

// ---- Closed forms, which hold near the tip ----

static double to_circle(point q, double y, double radius) { return hypot(q.x, q.y - y) - radius; }

static double to_tangent_discs(point q, double a) {
    return fmin(to_circle(q, 0.5, 0.5), to_circle(q, -a, a));
}

static double to_crescent(point q, double a) {
    return fmax(to_circle(q, 0.6, 0.6), -to_circle(q, a, a));
}

static double to_disc_on_floor(point q, double a) { return fmin(q.y, to_circle(q, a, a)); }
static double to_parted_discs(point q, double a) {
    return fmin(to_circle(q, 0.5 + a, 0.5), to_circle(q, -0.5, 0.5));
}

static double to_rounded_cross(point q, double a) {
    double radius = (1 + a * a) / (2 * a);
    return q.x > 1 ? hypot(q.x - 1, q.y) : radius - hypot(q.x - 1, fabs(q.y) - radius);
}

// To the curves y = ±x^power / 2 from `start` on, by ternary search.
static double to_horn(point q, double power, double start) {
    double low = start, high = 1, y = fabs(q.y);
    for (int i = 0; i < 50; i++) {
        double u = (2 * low + high) / 3, v = (low + 2 * high) / 3;
        if (hypot(u - q.x, pow(u, power) / 2 - y) < hypot(v - q.x, pow(v, power) / 2 - y))
            high = v;
        else
            low = u;
    }
    double to_end = hypot(q.x - start, fmax(y - pow(start, power) / 2, 0));
    double distance = fmin(hypot(low - q.x, pow(low, power) / 2 - y), to_end);
    return q.x > start && y < pow(q.x, power) / 2 ? -distance : distance;
}

static double to_whole_horn(point q, double a) { return to_horn(q, a, 0); }
static double to_cut_horn(point q, double a) { return to_horn(q, 2, a); }

static double to_wedge(point q, double a) {
    if (q.x + a * fabs(q.y) < 0) return hypot(q.x, q.y);
    return (fabs(q.y) - a * q.x) / hypot(1, a);
}

// ---- The tests. Each kind is tried as it is, and inside out. ----

static void circles_that_touch_meet_in_a_point(void **state) {
    check_cusp((cusp){"min(length(q - vec2(0, .5)) - .5, length(q + vec2(0, a)) - a)",
                      to_tangent_discs, 0.1, 0.5});
    check_cusp((cusp){"max(length(q - vec2(0, .6)) - .6, a - length(q - vec2(0, a)))", to_crescent,
                      0.1, 0.4});
    check_cusp((cusp){"min(q.y, length(q - vec2(0, a)) - a)", to_disc_on_floor, 0.1, 0.5});
}

static void a_neck_thinner_than_a_sliver_stays_open(void **state) {
    check_cusp((cusp){"min(length(q - vec2(0, .5 + a)), length(q + vec2(0, .5))) - .5",
                      to_parted_discs, 1e-6, 2e-4});
}

static void the_rounded_cross_reaches_its_tips(void **state) {
    check_cusp((cusp){"sdRoundedCross(q, a)", to_rounded_cross, 0.5, 1, {1, 0}});
}

#define HORN(power, start) \
    "max(max(abs(q.y) - .5 * pow(max(q.x, 0.), " power "), " start " - q.x), q.x - .8)"

static void so_do_cusps_that_are_no_arcs(void **state) {
    check_cusp((cusp){HORN("a", "0."), to_whole_horn, 1.1, 2});
    check_cusp((cusp){HORN("a", "0."), to_whole_horn, 1.5, 1.5});
    check_cusp((cusp){HORN("a", "0."), to_whole_horn, 3, 3});
}

static void a_cusp_that_is_cut_off_ends_there(void **state) {
    check_cusp((cusp){HORN("2.", "a"), to_cut_horn, 0.002, 0.015});
}

static void a_sharp_wedge_ends_at_its_corner(void **state) {
    check_cusp((cusp){"max(abs(q.y) - a * q.x, q.x - .8)", to_wedge, 0.0005, 0.02});
    check_cusp(
        (cusp){"max(abs(q.y) - a * q.x, q.x - .8)", to_wedge, 0.02, 0.6, .most_error = 1.0 / 32});
    check_cusp(
        (cusp){"max(abs(q.y) - a * q.x, q.x - .8)", to_wedge, 0.03, 0.1, .most_error = 0.01});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(circles_that_touch_meet_in_a_point),
        cmocka_unit_test(a_neck_thinner_than_a_sliver_stays_open),
        cmocka_unit_test(the_rounded_cross_reaches_its_tips),
        cmocka_unit_test(so_do_cusps_that_are_no_arcs),
        cmocka_unit_test(a_cusp_that_is_cut_off_ends_there),
        cmocka_unit_test(a_sharp_wedge_ends_at_its_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
