// Features just wider than the tolerance, and corners at nearly flat arcs, at random places and
// angles, against closed forms. With LIMN_TEST_SEED in the environment, only that seed runs.
#include "brute_force.h"
#include "support/picture.h"
#include "support/words.h"

#include <stdio.h>
#include <stdlib.h>

// Each field is a function of q, which is p moved and turned, and of two sizes.
static const char frame_text[] =
    "#version 300 es\n"
    "uniform float x, y, cosine, sine, a, b, polarity;\n"
    "float box(vec2 q, vec2 h) { q = abs(q) - h; return max(q.x, q.y); }\n"
    // A circle of radius b through (0, a) and about a centre below it, with no cancellation.
    "float arc(vec2 q) { q.y -= a; return dot(q, q) / (2. * b) + q.y; }\n"
    "float sdf(vec2 p) {\n"
    "    vec2 q = mat2(cosine, -sine, sine, cosine) * (p - vec2(x, y));\n"
    "    return polarity * (%s);\n"
    "}\n";

typedef struct trial {
    const char *field;
    const limn_program *program;
    int seed;
    rng random;
    double tolerance, x, y, angle;
    bool is_hole; // in a plate that fills the view
    limn_outline *outline;
} trial;

#define require(t, condition, value)                                                     \
    if (!(condition))                                                                    \
    fail_msg("%s, seed %d: not %s, at %g tolerances", (t)->field, (t)->seed, #condition, \
             (value) / (t)->tolerance)

static double between(trial *t, double low, double high) {
    return rng_between(&t->random, low, high);
}

static double any_scale(trial *t, double low, double high) {
    return low * pow(high / low, between(t, 0, 1));
}

// Traces within `reach` of the origin, and returns how many loops the feature has.
static size_t trace(trial *t, double a, double b, double reach) {
    t->x = (float)between(t, -0.1 * reach, 0.1 * reach);
    t->y = (float)between(t, -0.1 * reach, 0.1 * reach);
    // The axes and the diagonals are where a lattice is least like itself.
    t->angle = t->seed % 8 < 6 ? between(t, 0, 2 * M_PI) : M_PI_4 * rng_below(&t->random, 8);
    const char *names[] = {"x", "y", "cosine", "sine", "a", "b", "polarity"};
    double numbers[] = {t->x, t->y, cos(t->angle), sin(t->angle), a, b, t->is_hole ? -1 : 1};
    limn_values *values = limn_values_create(t->program, NULL);
    for (int i = 0; i < 7; i++)
        assert_true(limn_values_set_float(values, names[i], (float)numbers[i], NULL));
    limn_frame frame = limn_default_frame(1, 1);
    frame.values = values;
    frame.view = (limn_bounds){-reach, -reach, reach, reach};
    limn_tracing tracing = limn_default_tracing();
    tracing.tolerance = t->tolerance;
    tracing.threads = 1;
    limn_error error;
    t->outline = limn_trace(t->program, &frame, &tracing, &error);
    limn_values_destroy(values);
    if (!t->outline && error.status != LIMN_ERROR_EMPTY) fail_msg("%s", error.message);
    return t->outline ? limn_outline_measures(t->outline)->loops - t->is_hole : 0;
}

static point placed(const trial *t, double x, double y) {
    double c = cos(t->angle), s = sin(t->angle);
    return (point){t->x + c * x - s * y, t->y + s * x + c * y};
}

static void check_edge(const trial *t, double x, double y, double share) {
    double off = unsigned_distance(t->outline, placed(t, x, y));
    require(t, off < share * t->tolerance, off);
}

static void check_corner(const trial *t, double x, double y, double share) {
    point p = placed(t, x, y);
    double off = INFINITY;
    size_t count;
    const limn_vertex *loop;
    for (size_t n = 0; (loop = limn_outline_loop(t->outline, n, &count)); n++)
        for (size_t i = 0; i < count; i++) off = fmin(off, hypot(loop[i].x - p.x, loop[i].y - p.y));
    require(t, off < share * t->tolerance, off);
}

static void check_pieces(const trial *t, size_t most) {
    const limn_measures *m = limn_outline_measures(t->outline);
    size_t pieces = m->lines + m->arcs - 4 * t->is_hole;
    if (pieces > most) fail_msg("%s, seed %d: %zu pieces", t->field, t->seed, pieces);
}

static void for_each_seed(int count, const char *field, void (*run)(trial *t)) {
    char text[1024];
    snprintf(text, sizeof text, frame_text, field);
    limn_program *program = compile_text(text);
    const char *only = getenv("LIMN_TEST_SEED");
    int first = only ? (int)strtol(only, NULL, 10) : 0;
    for (int seed = first; seed < first + (only ? 1 : scaled(count)); seed++) {
        trial t = {field, program, seed, {(uint64_t)(seed + 1) * 0x9e3779b97f4a7c15u}};
        t.tolerance = any_scale(&t, 2e-4, 2e-3);
        t.is_hole = seed % 2;
        run(&t);
        point where;
        if (t.outline && find_crossing(t.outline, &where)) fail_msg("%s, seed %d", field, seed);
        limn_outline_destroy(t.outline);
    }
    limn_program_destroy(program);
}

// ---- Just above the tolerance. `a` is half the width. ----

static double any_half_width(trial *t) { return t->tolerance * (0.5 + any_scale(t, 0.002, 0.6)); }

static void try_ellipse(trial *t) {
    double a = any_half_width(t), b = t->seed % 3 ? a : a * between(t, 1, 3);
    require(t, trace(t, a, b, 12 * t->tolerance) == 1, 2 * a);
    for (int i = 0; i < 16; i++) check_edge(t, b * cos(i * M_PI / 8), a * sin(i * M_PI / 8), 0.25);
    if (a == b) check_pieces(t, 3);
}

static void try_bar(trial *t) {
    double a = any_half_width(t), b = a * any_scale(t, 1, t->seed % 4 < 2 ? 3 : 300);
    require(t, trace(t, a, b, 1.2 * b + 6 * t->tolerance) == 1, 2 * a);
    for (int i = 0; i < 4; i++) check_corner(t, i & 1 ? b : -b, i & 2 ? a : -a, 0.05);
    check_pieces(t, 4);
}

static void try_slot(trial *t) {
    double a = any_half_width(t), b = a * any_scale(t, 8, 300);
    require(t, trace(t, a, b, 1.2 * b + 6 * t->tolerance) == 1, 2 * a);
    for (int i = -4; i <= 4; i++) check_edge(t, (b - a) * i / 4, i & 1 ? a : -a, 0.05);
    check_edge(t, b + a, 0, 0.25);
    check_edge(t, -b - a, 0, 0.25);
}

// The triangle's inscribed circle has the radius `a`.
static void try_triangle(trial *t) {
    double a = any_half_width(t);
    require(t, trace(t, a, a, 12 * t->tolerance) == 1, 2 * a);
    check_corner(t, 0, 2 * a, 0.05);
    check_corner(t, sqrt(3) * a, -a, 0.05);
    check_corner(t, -sqrt(3) * a, -a, 0.05);
}

static void try_ring(trial *t) {
    double a = any_half_width(t), b = a * any_scale(t, 2, 100);
    require(t, trace(t, a, b, 1.2 * b + 6 * t->tolerance) == 2, 2 * a);
    for (int i = 0; i < 32; i++) {
        double radius = i & 1 ? b + a : b - a;
        check_edge(t, radius * cos(i), radius * sin(i), 0.05);
    }
}

static void try_tooth(trial *t) {
    double a = any_half_width(t), b = a * any_scale(t, 2, 15);
    require(t, trace(t, a, b, 60 * t->tolerance) == 1, 2 * a);
    for (int i = 0; i < 4; i++) check_corner(t, i & 1 ? b : 0, i & 2 ? a : -a, 0.05);
    check_pieces(t, 8);
}

// A disc on a thread that is too thin to stay.
static void try_bead(trial *t) {
    double a = any_half_width(t);
    require(t, trace(t, a, between(t, 0.01, 0.3) * t->tolerance, 12 * t->tolerance) == 1, 2 * a);
    require(t, winding_number(t->outline, placed(t, 0, 0)) == !t->is_hole, 2 * a);
    check_edge(t, 0, a, 0.5);
    check_edge(t, 0, -a, 0.5);
}

static void discs_and_ovals_are_kept(void **state) {
    for_each_seed(300, "length(q / vec2(b, a)) - 1.", try_ellipse);
    for_each_seed(200, "min(length(q) - a, box(q, vec2(5. * a, b)))", try_bead);
}

static void bars_gaps_and_teeth_keep_their_corners(void **state) {
    for_each_seed(200, "box(q, vec2(b, a))", try_bar);
    for_each_seed(200, "max(-q.y - a, .8660254 * abs(q.x) + .5 * q.y - b)", try_triangle);
    for_each_seed(100,
                  "min(box(q, vec2(b, a)), box(q + vec2(b, 0) + vec2(4. * a, 0), "
                  "vec2(b + 4. * a, 8. * a))) ",
                  try_tooth);
}

static void slots_and_rings_keep_their_width(void **state) {
    for_each_seed(100, "length(vec2(max(abs(q.x) - b, 0.), q.y)) - a", try_slot);
    for_each_seed(60, "abs(length(q) - b) - a", try_ring);
}

// ---- Below the tolerance ----

static void try_sliver(trial *t) {
    double a = t->tolerance * between(t, 0.02, 0.345), b = t->tolerance * any_scale(t, 0.1, 30);
    require(t, trace(t, a, b, 40 * t->tolerance) == 0, 2 * a);
}

static void try_crossed_slivers(trial *t) {
    double a = t->tolerance * between(t, 0.02, 0.24);
    require(t, trace(t, a, 8 * t->tolerance, 12 * t->tolerance) == 0, 2 * a);
}

static void try_joint(trial *t) {
    double a = t->tolerance * between(t, 0.02, 0.345), b = 10 * t->tolerance;
    require(t, trace(t, a, b, 2 * b) == 1, 2 * a);
    check_pieces(t, 4);
}

static void slivers_vanish_and_leave_no_mark(void **state) {
    for_each_seed(300, "box(q, vec2(b, a))", try_sliver);
    for_each_seed(200, "min(box(q, vec2(b, a)), box(q, vec2(a, b)))", try_crossed_slivers);
    for_each_seed(200, "max(box(q, vec2(b)), a - abs(q.x))", try_joint);
}

// ---- Nearly flat arcs, from -1 to 1 along x and `a` high ----

static void trace_arc(trial *t, double least_rise, double most_rise) {
    double a = any_scale(t, least_rise, most_rise);
    require(t, trace(t, a, (1 + a * a) / (2 * a), 2.6) == 1, a);
    check_edge(t, 0, a, a < t->tolerance ? 1 : 0.25);
}

static void try_lens(trial *t) {
    trace_arc(t, 3 * t->tolerance, 0.1);
    check_corner(t, 1, 0, 0.5);
    check_corner(t, -1, 0, 0.5);
    check_pieces(t, 4);
}

static void try_bump(trial *t) {
    trace_arc(t, 2 * t->tolerance, 0.1);
    check_corner(t, 1, 0, 0.5);
    check_corner(t, -1, 0, 0.5);
    check_pieces(t, 6);
}

// The field rounds to as much as a tenth of the tolerance.
static void try_noisy_top(trial *t) {
    trace_arc(t, 6e-7 / t->tolerance, 0.1);
    check_corner(t, 1, 0, 0.25);
    check_corner(t, -1, 0, 0.25);
    check_pieces(t, 8);
}

// The field rounds to as much as a fiftieth of the tolerance, and the sharp tips magnify that.
static void try_noisy_lens(trial *t) {
    trace_arc(t, 3e-6 / t->tolerance + 3 * t->tolerance, 0.1);
    check_corner(t, 1, 0, 1);
    check_corner(t, -1, 0, 1);
}

static void nearly_flat_arcs_end_at_their_corners(void **state) {
    for_each_seed(16, "arc(vec2(q.x, abs(q.y)))", try_lens);
    for_each_seed(16, "max(-q.y, arc(q))", try_lens);
    for_each_seed(16, "max(box(q, vec2(2, .5)), min(q.y, arc(q)))", try_bump);
    for_each_seed(16, "max(box(q, vec2(1, .5)), length(q + vec2(0, b - a)) - b)", try_noisy_top);
    for_each_seed(32, "max(-q.y, length(q + vec2(0, b - a)) - b)", try_noisy_lens);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discs_and_ovals_are_kept),
        cmocka_unit_test(bars_gaps_and_teeth_keep_their_corners),
        cmocka_unit_test(slots_and_rings_keep_their_width),
        cmocka_unit_test(slivers_vanish_and_leave_no_mark),
        cmocka_unit_test(nearly_flat_arcs_end_at_their_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
