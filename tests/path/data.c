// Path data, the pen's mistakes, and its measures.
#include "path/data.h"
#include "drawing.h"
#include "path/pen.h"
#include "path/segments.h"

#include <stdio.h>
#include <stdlib.h>

static limn_pen *pen_of(const char *data) {
    limn_pen *pen = limn_pen_create();
    limn_error error;
    if (!lm_pen_read_data(pen, data, &error)) fail_msg("%s: %s", data, error.message);
    return pen;
}

static void numbers_match_strtod(void **state) {
    rng r = {1};
    for (int i = 0; i < 20000; i++) {
        char text[400];
        bool is_short = i % 2;
        double value =
            rng_between(&r, -1, 1) * pow(10, rng_between(&r, -7, 7) * (is_short ? 1 : 30));
        snprintf(text, sizeof text, i % 4 == 2 ? "%.*f" : "%.*g",
                 (int)rng_below(&r, is_short ? 16 : 40), value);
        assert_ptr_equal(lm_scan_decimal(text, &value), text + strlen(text));
        assert_float_equal(value, strtod(text, NULL), is_short ? 0 : 2e-15 * fabs(value));
    }
}

static void a_number_ends_where_svg_says(void **state) {
    static const struct {
        const char *text;
        int length;
    } cases[] = {{"1.5.5", 3}, {"1em", 1}, {"1e+", 1},   {"-.5e-1-2", 6}, {"+2.", 3},
                 {"0x10", 1},  {"1,5", 1}, {"0e999", 5}, {"1e-999", 6},   {".", 0},
                 {"-", 0},     {"e5", 0},  {" 1", 0},    {"inf", 0},      {"1e999", 0},
                 {"--1", 0},   {"", 0}};
    for (size_t i = 0; i < LM_COUNT(cases); i++)
        assert_ptr_equal(lm_scan_decimal(cases[i].text, &(double){0}),
                         cases[i].length ? cases[i].text + cases[i].length : NULL);
}

static void short_spellings_draw_the_same_as_long_ones(void **state) {
    static const char *const pairs[][2] = {
        {"m1 1 2 0 0 2z", "M 1 1 L 3 1 L 3 3 Z"},
        {"M1.5.5-1e1-.5E+1", "M 1.5 0.5 L -10 -5"},
        {"\r\n\tM1 , 2\fh1,2v3 4,H0V0 ", "M 1 2 L 2 2 L 4 2 L 4 5 L 4 9 L 0 9 L 0 0"},
        {"M1 1h1zl0 2zzm1 1h1", "M 1 1 L 2 1 Z M 1 1 L 1 3 Z M 2 2 L 3 2"},
        {"M1 1c0 1 1 2 2 2s2-1 2-2 1 1 2 0", "M1 1 C1 2 2 3 3 3 C4 3 5 2 5 1 C5 0 6 2 7 1"},
        {"M0 0q1 1 2 0t2 0 2 0", "M0 0 Q1 1 2 0 Q3 -1 4 0 Q5 1 6 0"},
        {"M0 0Q3 3 6 0S7 1 8 0T9 1", "M0 0 C2 2 4 2 6 0 C6 0 7 1 8 0 Q8 0 9 1"},
        {"M0 0a2 2 0 011 1 2,2,0,10.5.5", "M0 0 A2 2 0 0 1 1 1 A2 2 0 1 0 1.5 1.5"},
        {"M0 0A-.1.2 0 0 1 2 0", "M0 0 A1 2 0 0 1 2 0"},
        {"M0 0A3 2 90 0 1 2 0", "M0 0 A2 3 0 0 1 2 0"},
        {"M0 0A0 1 0 0 1 2 0A1 0 0 1 1 3 3A0 0 0 0 0 4 4", "M0 0 L2 0 L3 3 L4 4"},
        {" ", ""},
    };
    for (size_t i = 0; i < LM_COUNT(pairs); i++) {
        limn_pen *a = pen_of(pairs[i][0]), *b = pen_of(pairs[i][1]);
        assert_int_equal(a->segments.count, b->segments.count);
        for (size_t k = 0; k < a->segments.count; k++) {
            const lm_segment *s = &a->segments.items[k], *t = &b->segments.items[k];
            if (s->kind != t->kind ||
                !(norm(minus(s->end, t->end)) + norm(minus(s->controls[0], t->controls[0])) +
                      norm(minus(s->controls[1], t->controls[1])) <
                  1e-12))
                fail_msg("segment %zu of %s", k, pairs[i][0]);
        }
        limn_pen_destroy(a), limn_pen_destroy(b);
    }
}

static void a_mistake_is_named_with_its_place(void **state) {
    static const char *const cases[][2] = {
        {"L1 1", "character 1: expected M or m, found 'L'"},
        {"M0 0L1", "character 7: expected a number, found the end"},
        {"M0 0L1,,1", "character 8: expected a number, found ','"},
        {"M0 0X", "character 5: expected a command, found 'X'"},
        {"M0 0z1", "character 6: expected a command, found '1'"},
        {"M0 0A1 1 0 2 0 1 1", "character 12: expected an arc's flag"},
        {"M0\u00a00", "character 3: expected a number, found an invisible or non-ASCII"},
        {"M0 1e400", "character 4: the number is too large"},
        {"M0 1e20", "coordinates must be below 1e+15"},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        limn_pen *pen = limn_pen_create();
        limn_path_data(pen, cases[i][0]);
        limn_path_data(pen, "M0 0H1V1z?");
        limn_error error;
        assert_null(limn_path_fill(pen, LIMN_FILL_NONZERO, NULL, &error));
        assert_contains(error.message, cases[i][1]);
        limn_pen_destroy(pen);
    }
}

static void the_svg_reader_keeps_what_came_before_a_mistake(void **state) {
    limn_pen *pen = limn_pen_create();
    assert_false(lm_pen_read_data(pen, "M0 0H4V3L7 oops", NULL));
    limn_path *path = limn_path_fill(pen, LIMN_FILL_NONZERO, NULL, NULL);
    assert_float_equal(area_of(path), 6, 0);
    limn_path_destroy(path);
    limn_pen_destroy(pen);
}

static void a_pens_first_mistake_sticks(void **state) {
    limn_pen *pens[] = {limn_pen_create(), pen_of("M0 0"), pen_of("M0 0"), NULL};
    static const char *const causes[] = {"limn_move_to", "NaN", "below", "memory"};
    limn_quadratic_to(pens[1], NAN, 0, 1, 1);
    limn_arc_to(pens[2], INFINITY, 1, 0, false, false, 1, 1);
    for (size_t i = 0; i < LM_COUNT(pens); i++) {
        limn_line_to(pens[i], 1, 1);
        limn_move_to(pens[i], 0, 0);
        limn_error error;
        limn_stroking style = limn_default_stroking(1);
        assert_null(limn_path_stroke(pens[i], &style, NULL, &error));
        assert_contains(error.message, causes[i]);
        limn_pen_destroy(pens[i]);
    }
}

static void bounds_and_length_match_a_dense_polyline(void **state) {
    for (int i = 0; i < scaled(300); i++) {
        rng r = {i};
        drawing d = random_drawing(&r, WITH_ARCS | WITH_CURVES | (i % 2 ? ON_GRID : 0), 2, 3);
        double box[4], wanted[] = {INFINITY, INFINITY, -INFINITY, -INFINITY}, length = 0;
        for (const sample *s = d.samples.items; s < d.samples.items + d.samples.count; s++) {
            wanted[0] = fmin(wanted[0], s->at.x), wanted[1] = fmin(wanted[1], s->at.y);
            wanted[2] = fmax(wanted[2], s->at.x), wanted[3] = fmax(wanted[3], s->at.y);
            if (!s->starts) length += hypot(s->at.x - s[-1].at.x, s->at.y - s[-1].at.y);
        }
        assert_true(lm_pen_bounds(d.pen, box));
        for (int k = 0; k < 4; k++) assert_float_equal(box[k], wanted[k], 2e-4);
        assert_float_equal(lm_pen_length(d.pen), length, 1e-3 * length);
        free_drawing(&d);
    }
}

static void vertices_have_their_directions(void **state) {
    static const lm_pen_vertex wanted[] = {
        {0, 0, 0, -1, 1, 0}, {2, 0, 1, 0, 1, 0}, {2, 2, -1, 0, -1, 0}, {0, 2, -1, 0, 0, -1},
        {0, 0, 0, -1, 1, 0}, {5, 5, 0, 1, 0, 1}, {8, 9, 1, 0, 1, 0}};
    limn_pen *pen = pen_of("M0 0H2a1 1 0 0 1 0 2H0zM5 5C5 5 5 9 8 9");
    lm_pen_vertices list = {0};
    assert_true(lm_pen_list_vertices(pen, &list, NULL));
    assert_int_equal(list.count, LM_COUNT(wanted));
    for (size_t i = 0; i < list.count; i++) {
        lm_pen_vertex a = list.items[i], b = wanted[i];
        assert_float_equal(hypot(a.x - b.x, a.y - b.y) + hypot(a.in_x - b.in_x, a.in_y - b.in_y) +
                               hypot(a.out_x - b.out_x, a.out_y - b.out_y),
                           0, 1e-12);
    }
    free(list.items);
    limn_pen_destroy(pen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_match_strtod),
        cmocka_unit_test(a_number_ends_where_svg_says),
        cmocka_unit_test(short_spellings_draw_the_same_as_long_ones),
        cmocka_unit_test(a_mistake_is_named_with_its_place),
        cmocka_unit_test(the_svg_reader_keeps_what_came_before_a_mistake),
        cmocka_unit_test(a_pens_first_mistake_sticks),
        cmocka_unit_test(bounds_and_length_match_a_dense_polyline),
        cmocka_unit_test(vertices_have_their_directions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
