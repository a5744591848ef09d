// Random layers drawn straight into Cairo's surfaces, beside Cairo's own drawing of the same.
#include "support/test.h"

#include <limn/limn.h>

#include <cairo.h>

#include <math.h>
#include <stdlib.h>

// An A8 row of this width has padding.
enum { WIDTH = 157, HEIGHT = 101, SEEDS = 12 };

// Each call goes to both.
typedef struct pair {
    limn_scene *scene;
    cairo_t *cairo;
    rng r;
    limn_blend blend;
} pair;

static void set_blend(pair *p, limn_blend blend) {
    static const cairo_operator_t operators[] = {[LIMN_BLEND_NORMAL] = CAIRO_OPERATOR_OVER,
                                                 [LIMN_BLEND_ADD] = CAIRO_OPERATOR_ADD,
                                                 [LIMN_BLEND_MULTIPLY] = CAIRO_OPERATOR_MULTIPLY,
                                                 [LIMN_BLEND_SCREEN] = CAIRO_OPERATOR_SCREEN};
    limn_set_blend(p->scene, blend);
    cairo_set_operator(p->cairo, operators[blend]);
}

// A disc or a turned box, which also becomes Cairo's path.
static limn_shape add_shape(pair *p, float size) {
    float x = rng_between(&p->r, 30, WIDTH - 30), y = rng_between(&p->r, 20, HEIGHT - 20);
    float angle = rng_between(&p->r, 0, 3);
    bool is_disc = rng_below(&p->r, 2);
    cairo_translate(p->cairo, x, y);
    cairo_rotate(p->cairo, angle);
    if (is_disc)
        cairo_arc(p->cairo, 0, 0, size, 0, 2 * M_PI);
    else
        cairo_rectangle(p->cairo, -size, -size / 2, 2 * size, size);
    cairo_close_path(p->cairo);
    cairo_identity_matrix(p->cairo);
    limn_shape shape = is_disc ? limn_circle(p->scene, size) : limn_box(p->scene, size, size / 2);
    return limn_translate(limn_rotate(shape, angle), x, y);
}

static void add_layers(pair *p) {
    for (int i = 0; i < 3; i++) {
        limn_color ink = {.alpha = i == 1 ? 1 : 0.6f};
        ink.red = rng_between(&p->r, 0, 1);
        ink.green = rng_between(&p->r, 0, 1);
        ink.blue = rng_between(&p->r, 0, 1);
        cairo_set_source_rgba(p->cairo, ink.red, ink.green, ink.blue, ink.alpha);
        limn_fill(p->scene, add_shape(p, 30), ink);
        cairo_fill(p->cairo);
    }
}

static void add_clipped(pair *p) {
    cairo_save(p->cairo);
    for (int i = 0; i < 2; i++) {
        limn_push_clip(p->scene, add_shape(p, 45));
        cairo_clip(p->cairo);
        add_layers(p);
    }
    limn_pop_clip(p->scene);
    limn_pop_clip(p->scene);
    cairo_restore(p->cairo);
}

// The blend applies to the group as a whole, and then to the layers of the next group alone.
static void add_groups(pair *p) {
    for (int i = 0; i < 2; i++) {
        set_blend(p, i ? LIMN_BLEND_NORMAL : p->blend);
        limn_push_group(p->scene);
        cairo_push_group(p->cairo);
        set_blend(p, i ? p->blend : LIMN_BLEND_NORMAL);
        add_layers(p);
        limn_pop_group(p->scene, 0.7f);
        cairo_pop_group_to_source(p->cairo);
        cairo_paint_with_alpha(p->cairo, 0.7);
    }
}

// Its thirds are opaque, translucent and clear.
static cairo_surface_t *make_backdrop(cairo_format_t format) {
    cairo_surface_t *surface = cairo_image_surface_create(format, WIDTH, HEIGHT);
    cairo_t *cairo = cairo_create(surface);
    for (int i = 0; i < 2; i++) {
        cairo_set_source_rgba(cairo, 0.8, 0.4, 0.1, i ? 0.4 : 1);
        cairo_rectangle(cairo, 52 * i, 0, 52, HEIGHT);
        cairo_fill(cairo);
    }
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    return surface;
}

static void draw_over(const limn_scene *scene, cairo_surface_t *surface, limn_format format) {
    limn_error error;
    limn_engine *engine = limn_engine_create(NULL, NULL);
    limn_program *program = limn_compile(scene, &error);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    limn_target target = limn_default_target(cairo_image_surface_get_data(surface),
                                             cairo_image_surface_get_stride(surface), format);
    target.flags = LIMN_TARGET_OVER;
    if (!program || !limn_engine_draw(engine, program, &frame, &target, &error))
        fail_msg("%s", error.message);
    cairo_surface_mark_dirty(surface);
    limn_program_destroy(program);
    limn_engine_destroy(engine);
}

static bool is_flat(const uint8_t *pixel, int size, int stride) {
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            if (memcmp(pixel, pixel + y * stride + x * size, size) != 0) return false;
    return true;
}

// Cairo rounds after each layer, and the two smooth an edge in different ways.
static void assert_alike(cairo_surface_t *ours, cairo_surface_t *theirs, int size) {
    const uint8_t *a = cairo_image_surface_get_data(ours),
                  *b = cairo_image_surface_get_data(theirs);
    int stride = cairo_image_surface_get_stride(ours), edge_count = 0, edge_sum = 0;
    for (int y = 1; y < HEIGHT - 1; y++) {
        for (int x = 1; x < WIDTH - 1; x++) {
            int at = y * stride + x * size, most = 0;
            for (int i = at; i < at + size; i++) most = fmax(most, abs(a[i] - b[i]));
            if (!is_flat(a + at, size, stride) || !is_flat(b + at, size, stride))
                edge_count++, edge_sum += most;
            else if (most > 3)
                fail_msg("the pixel at %d, %d differs by %d", x, y, most);
        }
    }
    assert_in_range(edge_count, 300, WIDTH * HEIGHT / 3);
    assert_in_range(edge_sum, 0, 2 * edge_count);
}

static void compare(void (*add)(pair *p), bool is_alpha) {
    cairo_format_t format = is_alpha ? CAIRO_FORMAT_A8 : CAIRO_FORMAT_ARGB32;
    for (int seed = 0; seed < SEEDS; seed++) {
        cairo_surface_t *ours = make_backdrop(format), *theirs = make_backdrop(format);
        pair p = {limn_scene_create(), cairo_create(theirs), {seed}, seed % 4};
        limn_scene_use_pixels(p.scene);
        set_blend(&p, p.blend);
        add(&p);
        cairo_surface_flush(theirs);
        draw_over(p.scene, ours, is_alpha ? LIMN_FORMAT_A8 : LIMN_FORMAT_BGRA8_PREMULTIPLIED);
        assert_alike(ours, theirs, is_alpha ? 1 : 4);
        limn_scene_destroy(p.scene);
        cairo_destroy(p.cairo);
        cairo_surface_destroy(ours);
        cairo_surface_destroy(theirs);
    }
}

static void each_blend_is_as_cairo_draws_it(void **state) { compare(add_layers, false); }
static void clips_are_as_cairo_draws_them(void **state) { compare(add_clipped, false); }
static void groups_are_as_cairo_draws_them(void **state) { compare(add_groups, false); }

static void alpha_alone_is_as_cairo_draws_it(void **state) {
    compare(add_layers, true);
    compare(add_clipped, true);
    compare(add_groups, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_blend_is_as_cairo_draws_it),
        cmocka_unit_test(clips_are_as_cairo_draws_them),
        cmocka_unit_test(groups_are_as_cairo_draws_them),
        cmocka_unit_test(alpha_alone_is_as_cairo_draws_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
