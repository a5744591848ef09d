// Tracing fields that are NaN in places, or whose loops are long.
#include "query/field.h"

#include <limn/limn.h>

#include <math.h>
#include <stdlib.h>

#define QUADRANT "return pow(p.x, 6.) + pow(p.y, 6.) - 1.;"

static limn_program *program_of(const char *body) {
    char text[1024];
    snprintf(text, sizeof text, "#version 300 es\nfloat sdf(vec2 p) { %s }\n", body);
    return compile_text(text);
}

static limn_outline *trace(const char *body, limn_bounds view, limn_tracing tracing,
                           limn_error *error) {
    limn_program *program = program_of(body);
    limn_frame frame = limn_default_frame(1, 1);
    frame.view = view;
    limn_outline *outline = limn_trace(program, &frame, &tracing, error);
    limn_program_destroy(program);
    return outline;
}

static void assert_nan_at(const char *body, limn_vec2 place) {
    limn_query *query = query_of(body);
    float value = 0;
    assert_true(limn_query_distances(query, &place, 1, &value, NULL));
    if (!isnan(value)) fail_msg("%s is %g at %g,%g", body, value, place.x, place.y);
    limn_query_destroy(query);
}

static const limn_bounds no_view = {0}, wide = {-3, -3, 3, 3};

static void nan_that_may_hide_a_part_is_reported_with_a_place(void **state) {
    static const char *const bodies[] = {
        QUADRANT,
        "return length(vec2(pow(p.x, 6.) - 4., p.y)) - 1.;",            // the left one of two blobs
        "return length(p) - 1. + 0.001 * sqrt(length(p - .3) - .004);", // a small hole
        "return length(p) - 1. + 0.001 * sqrt(abs(p.x - .2) - .002);",  // a narrow cut
    };
    for (size_t i = 0; i < 4 * sizeof bodies / sizeof *bodies; i++) {
        limn_tracing tracing = limn_default_tracing();
        if (i & 1) tracing.width = 80, tracing.offset = 2;
        tracing.tolerance = i & 1 ? 0.04 : 0.001;
        limn_outline *outline = trace(bodies[i / 4], i & 2 ? wide : no_view, tracing, NULL);
        limn_vec2 place;
        if (!limn_outline_nan_place(outline, &place)) fail_msg("none in %s", bodies[i / 4]);
        assert_nan_at(bodies[i / 4], place);
        limn_outline_destroy(outline);
    }
}

static void harmless_nan_is_not_reported(void **state) {
    static const struct {
        const char *body;
        limn_bounds view;
    } rows[] = {
        {"return min(length(p) - 1., sqrt(p.x) + 1.);"},
        {"return p.x > 0. ? sqrt(p.x) + abs(p.y) - 1. : length(p) - 1.;"},
        {"return length(p - normalize(p)) - .2;"},
        {"vec2 q = p * p * p * p; return dot(q, q) - q.x * q.y - 1.;"}, // overflows far away
        {QUADRANT, {0, 0, 2, 2}},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        limn_outline *outline = trace(rows[i].body, rows[i].view, limn_default_tracing(), NULL);
        assert_non_null(outline);
        if (limn_outline_nan_place(outline, NULL)) fail_msg("%s", rows[i].body);
        limn_outline_destroy(outline);
    }
}

static void an_empty_or_endless_shape_names_nan_only_if_it_has_one(void **state) {
    const struct {
        const char *body;
        limn_bounds view;
        limn_status status;
        bool has_nan;
    } rows[] = {
        {"return length(p + 2.) - 1. + .01 * sqrt(p.x);", no_view, LIMN_ERROR_EMPTY, true},
        {"return length(p + 2.) - 1. + .01 * sqrt(p.x);", wide, LIMN_ERROR_EMPTY, true},
        {"return max(pow(p.x, 6.) - 1., abs(p.y) - 1.);", no_view, LIMN_ERROR_ENDLESS, true},
        {"return p.y - sqrt(p.x);", no_view, LIMN_ERROR_ENDLESS, true},
        {"return length(p) + 1.;", wide, LIMN_ERROR_EMPTY, false},
        {"return p.x > 0. ? sqrt(p.x) + 1. : p.y;", no_view, LIMN_ERROR_ENDLESS, false},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        limn_error error;
        assert_null(trace(rows[i].body, rows[i].view, limn_default_tracing(), &error));
        if (error.status != rows[i].status || !strstr(error.message, "NaN") == rows[i].has_nan)
            fail_msg("%s: %s", rows[i].body, error.message);
    }
}

static void the_outline_behind_a_bake_reports_nan(void **state) {
    static const char *const bodies[] = {QUADRANT, "return sqrt(-1. - dot(p, p));"};
    for (int i = 0; i < 2; i++) {
        limn_program *program = program_of(bodies[i]);
        limn_frame frame = limn_default_frame(32, 32);
        limn_exact_options options = {sizeof options, .reach = 4};
        limn_error error;
        limn_outline *outline = limn_trace_exact(program, &frame, &options, &error);
        limn_vec2 place;
        assert_int_equal(limn_outline_nan_place(outline, &place), i == 0);
        if (!outline) {
            static const char lead[] = "NaN in the field at ";
            assert_contains(error.message, lead);
            char *at = strstr(error.message, lead) + strlen(lead);
            place.x = strtof(at, &at);
            place.y = strtof(at + 1, NULL);
        }
        assert_nan_at(bodies[i], place);
        limn_outline_destroy(outline);
        limn_program_destroy(program);
    }
}

static void the_limit_on_steps_holds_for_every_stage(void **state) {
    static const char body[] =
        "float r = 0.; for (int i = 0; i < 50 + int(min(abs(p.x), 1.)); i++) r = min(r + .1, 1.);"
        "return length(p) - clamp(r, .9, 1.1);";
    limn_program *program = program_of(body);
    limn_frame frame = limn_default_frame(8, 8);
    for (int i = 0; i < 6; i++) {
        limn_tracing tracing = limn_default_tracing();
        tracing.tolerance = 0.05;
        tracing.max_steps = i & 1 ? 100 : 20;
        limn_error error = {0};
        limn_exact_options options = {sizeof options, .reach = 4, .max_steps = tracing.max_steps};
        limn_outline *outline = i < 4 ? trace(body, i & 2 ? wide : no_view, tracing, &error)
                                      : limn_trace_exact(program, &frame, &options, &error);
        assert_int_equal(outline != NULL, i & 1);
        if (!outline) assert_contains(error.message, "limit of 20 steps");
        limn_outline_destroy(outline);
    }
    limn_program_destroy(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nan_that_may_hide_a_part_is_reported_with_a_place),
        cmocka_unit_test(harmless_nan_is_not_reported),
        cmocka_unit_test(an_empty_or_endless_shape_names_nan_only_if_it_has_one),
        cmocka_unit_test(the_outline_behind_a_bake_reports_nan),
        cmocka_unit_test(the_limit_on_steps_holds_for_every_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
