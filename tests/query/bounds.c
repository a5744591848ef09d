// Bounds against closed forms, for fields that intervals or samples alone would get wrong.
#include "query/field.h"

#include <math.h>

static void bounds_hug_the_shape(void **state) {
    static const struct {
        const char *body;
        limn_bounds bounds;
    } rows[] = {
        {"return length(p - vec2(3, -1)) - 2.0;", {1, -3, 5, 1}},
        {"return length(p - vec2(700, 900)) - 1.0;", {699, 899, 701, 901}},
        {"return length(p) - 1e-4;", {-1e-4f, -1e-4f, 1e-4f, 1e-4f}},
        {"return 30.0 * (0.25 * p.x * p.x + p.y * p.y - 1.0);", {-2, -1, 2, 1}},
        {"return min(length(p) - 1.0, length(p - vec2(40, 0)) - 0.001);", {-1, -1, 40.001f, 1}},
        {"return max(abs(p.x) - 50.0, abs(p.y - 0.377) - 0.005);", {-50, 0.372f, 50, 0.382f}},
        {"return length(p - vec2(clamp((p.x + p.y) * 0.5, 1.0, 3.0)));", {1, 1, 3, 3}}, // no inside
        {"return max(abs(p.y) - 0.01 * (5.0 - p.x), -p.x);", {0, -0.05f, 5, 0.05f}},    // a spike
        {"return step(1.0, abs(p.x) + abs(p.y)) - 0.5;", {-1, -1, 1, 1}},
        // The sign of this square is undecided all along y = 1 and y = -1.
        {"vec2 q = abs(p) - 1.0; float d = abs(max(q.x, q.y));"
         "bool across = (p.y > -1.0) != (p.y > 1.0); return (across && p.x < 1.0) != (across && "
         "p.x < -1.0) ? -d : d;",
         {-1, -1, 1, 1}},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        limn_query *query = query_of(rows[i].body);
        limn_bounds found, want = rows[i].bounds;
        limn_error error;
        if (!limn_query_bounds(query, &found, &error))
            fail_msg("%s: %s", rows[i].body, error.message);
        float margins[] = {want.x0 - found.x0, want.y0 - found.y0, found.x1 - want.x1,
                           found.y1 - want.y1};
        for (int side = 0; side < 4; side++)
            if (margins[side] < 0 ||
                margins[side] > 0.004f * fmaxf(want.x1 - want.x0, want.y1 - want.y0))
                fail_msg("%s: %g,%g,%g,%g", rows[i].body, found.x0, found.y0, found.x1, found.y1);
        limn_query_destroy(query);
    }
}

static void empty_and_endless_shapes_are_told_apart(void **state) {
    static const struct {
        const char *body;
        limn_status status;
    } rows[] = {
        {"return 1.0;", LIMN_ERROR_EMPTY},
        {"return max(length(p - 2.0) - 1.0, length(p + 2.0) - 1.0);", LIMN_ERROR_EMPTY},
        {"return sin(p.x) * sin(p.x) + cos(p.x) * cos(p.x);", LIMN_ERROR_EMPTY},
        {"return -1.0;", LIMN_ERROR_ENDLESS},
        {"return p.y;", LIMN_ERROR_ENDLESS},
        {"return abs(p.y - 0.3) - 0.01;", LIMN_ERROR_ENDLESS},
        {"return length(fract(p) - 0.5) - 0.1;", LIMN_ERROR_ENDLESS},
        {"return length(mod(p, 0.5) - 0.25) - 0.15;", LIMN_ERROR_ENDLESS},
        {"return length(mod(p, 10.0) - 5.0) - 0.2;", LIMN_ERROR_ENDLESS},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        limn_query *query = query_of(rows[i].body);
        limn_bounds found;
        limn_error error = {0};
        if (limn_query_bounds(query, &found, &error) || error.status != rows[i].status)
            fail_msg("%s: %s", rows[i].body, error.message);
        limn_query_destroy(query);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hug_the_shape),
        cmocka_unit_test(empty_and_endless_shapes_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
