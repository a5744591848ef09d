// Strokes, against the distance from the centre line and against Cairo.
#include "drawing.h"

#include <cairo.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct round_stroke {
    drawing drawing;
    double radius, doubt;
} round_stroke;

static int judge_by_distance(const void *user, spot p) {
    const round_stroke *s = user;
    double distance = distance_to(&s->drawing, p, false) - s->radius;
    return fabs(distance) < s->doubt ? 0 : distance < 0 ? 1 : -1;
}

static void check_round_stroke(round_stroke *s, rng *r) {
    limn_stroking style = limn_default_stroking(2 * s->radius);
    style.cap = LIMN_CAP_ROUND, style.join = LIMN_JOIN_ROUND;
    limn_path *path = limn_path_stroke(s->drawing.pen, &style, NULL, NULL);
    char context[sizeof s->drawing.data + 64];
    snprintf(context, sizeof context, "%s of radius %.17g", s->drawing.data, s->radius);
    check_region(path, judge_by_distance, s, 2 * s->doubt, r, context);
    limn_path_destroy(path);
    free_drawing(&s->drawing);
}

static void a_round_stroke_is_all_that_is_near_the_line(void **state) {
    for (int i = 0; i < scaled(640); i++) {
        rng r = {i};
        int features = i % 16;
        round_stroke s = {random_drawing(&r, features, 2, 4)};
        s.radius = features & ON_GRID ? 0.25 * (1 + rng_below(&r, 8)) : rng_between(&r, 0.01, 2);
        s.doubt = features & WITH_CURVES ? 1e-3 : 2e-4;
        check_round_stroke(&s, &r);
    }
}

static void a_long_scribble_has_no_cracks(void **state) {
    for (int i = 0; i < scaled(12); i++) {
        rng r = {i};
        round_stroke s = {{limn_pen_create()}, rng_between(&r, 0.02, 0.5), 1e-4};
        double heading = 0, stride = pow(10, -1 - i % 4), wobble = i % 3 ? 0.3 : 3;
        spot at = {2, 2};
        for (int k = 0; k < 1000; k++) {
            (k ? limn_line_to : limn_move_to)(s.drawing.pen, at.x, at.y);
            assert_true(LM_PUSH(s.drawing.samples, (sample){at, k == 0}));
            heading += rng_between(&r, -wobble, wobble);
            at = (spot){at.x + stride * cos(heading), at.y + stride * sin(heading)};
        }
        check_round_stroke(&s, &r);
    }
}

// ---- Cairo --------------------------------------------------------------------------------------

// The picture shows from -2 to 6. cairo_in_stroke would be simpler, but misses parts of dashes.
enum { ZOOM = 128, SIDE = 8 * ZOOM };

// It is sure if the pixels around the point are all full or all empty.
static int judge_by_cairo(const void *user, spot p) {
    const uint8_t *pixels = user;
    int x = (int)floor((p.x + 2) * ZOOM), y = (int)floor((p.y + 2) * ZOOM), sum = 0;
    if (x < 1 || y < 1 || x > SIDE - 2 || y > SIDE - 2) return 0;
    for (int i = 0; i < 9; i++) sum += pixels[(y + i / 3 - 1) * SIDE + x + i % 3 - 1];
    return sum == 9 * 255 ? 1 : sum == 0 ? -1 : 0;
}

static void caps_joins_and_dashes_match_cairo(void **state) {
    static uint8_t pixels[SIDE * SIDE];
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_A8, SIDE, SIDE, SIDE);
    for (int i = 0; i < scaled(150); i++) {
        rng r = {i};
        cairo_t *cairo = cairo_create(surface);

        limn_pen *pen = limn_pen_create();
        for (uint32_t k = 0, count = 3 + rng_below(&r, 3); k < count; k++) {
            double x = rng_between(&r, 0, 4), y = rng_between(&r, 0, 4);
            (k ? limn_line_to : limn_move_to)(pen, x, y);
            cairo_line_to(cairo, (x + 2) * ZOOM, (y + 2) * ZOOM);
        }
        if (rng_below(&r, 2)) limn_close(pen), cairo_close_path(cairo);
        limn_stroking style = limn_default_stroking(rng_between(&r, 0.1, 1));
        double dashes[3], in_pixels[3];
        for (int k = 0; k < 3; k++)
            dashes[k] = rng_between(&r, 0.2, 2), in_pixels[k] = dashes[k] * ZOOM;
        style.cap = rng_below(&r, 3), style.join = rng_below(&r, 3);
        style.miter_limit = rng_between(&r, 1, 6);
        style.dashes = dashes, style.dash_count = rng_below(&r, 4);
        style.dash_offset = rng_between(&r, -5, 5);
        double period = 0;
        for (size_t k = 0; k < style.dash_count; k++) period += 2 * dashes[k];
        cairo_set_line_width(cairo, style.width * ZOOM);
        cairo_set_line_cap(cairo, (cairo_line_cap_t)style.cap);
        cairo_set_line_join(cairo, (cairo_line_join_t)style.join);
        cairo_set_miter_limit(cairo, style.miter_limit);
        cairo_set_dash(cairo, in_pixels, (int)style.dash_count,
                       (style.dash_offset + 20 * period) * ZOOM);
        memset(pixels, 0, sizeof pixels);
        cairo_surface_mark_dirty(surface);
        cairo_stroke(cairo);
        cairo_surface_flush(surface);
        limn_path *path = limn_path_stroke(pen, &style, NULL, NULL);
        char context[32];
        snprintf(context, sizeof context, "case %d", i);
        check_region(path, judge_by_cairo, pixels, 4.0 / ZOOM, &r, context);
        limn_path_destroy(path);
        limn_pen_destroy(pen);
        cairo_destroy(cairo);
    }
    cairo_surface_destroy(surface);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_stroke_is_all_that_is_near_the_line),
        cmocka_unit_test(a_long_scribble_has_no_cracks),
        cmocka_unit_test(caps_joins_and_dashes_match_cairo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
