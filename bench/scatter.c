// The part that compiles scatter.frag's shapes once through the C API, and moves them beside Cairo.
#include "animation.h"
#include "page.h"
#include "parts.h"

#include <cairo.h>
#include <err.h>
#include <math.h>

enum { SCATTER_COUNT = 1000, PICTURE_BYTES = 4 * WIDTH * HEIGHT };
enum { DISC, RING, CRESCENT, KINDS };

#define BACKGROUND 0.07f, 0.08f, 0.12f
#define REACH_X 1.7f
#define REACH_Y 0.94f
#define SPEED 0.2f // radians a second
// In radii: a ring's hole, and the radius and both coordinates of the bite out of a crescent.
#define HOLE 0.6f
#define BITE 0.8f
#define BITE_AT 0.4f

// A shape on an elliptical orbit, in a view from -1 to 1. The total area is the same at any count.
typedef struct mark {
    float orbit, phase, radius;
    limn_color ink;
} mark;

static mark mark_at(int index, int count) {
    float n = (float)index, hue = 0.01f * n;
    return (mark){sqrtf((n + 0.5f) / (float)count), (float)(2 * M_PI * fmod(index * 0.381966, 1)),
                  0.9f / sqrtf((float)count),
                  limn_rgb(0.6f + 0.4f * cosf(hue), 0.6f + 0.4f * cosf(hue + 2),
                           0.6f + 0.4f * cosf(hue + 4))};
}

static limn_shape shape_of_kind(limn_scene *c_scene, int kind, float radius) {
    limn_shape disc = limn_circle(c_scene, radius);
    if (kind == DISC) return disc;
    if (kind == RING) return limn_subtract(disc, limn_circle(c_scene, HOLE * radius));
    return limn_subtract(disc, limn_translate(limn_circle(c_scene, BITE * radius), BITE_AT * radius,
                                              BITE_AT * radius));
}

static void build_scatter(limn_scene *c_scene, int count) {
    limn_background(c_scene, limn_rgb(BACKGROUND));
    limn_number spin = limn_times(limn_time(c_scene), limn_constant(c_scene, SPEED));
    for (int i = 0; i < count; i++) {
        mark m = mark_at(i, count);
        limn_number turn = limn_plus(spin, limn_constant(c_scene, m.phase));
        limn_number x = limn_times(limn_cos(turn), limn_constant(c_scene, REACH_X * m.orbit));
        limn_number y = limn_times(limn_sin(turn), limn_constant(c_scene, REACH_Y * m.orbit));
        limn_fill(c_scene, limn_translate_by(shape_of_kind(c_scene, i % KINDS, m.radius), x, y),
                  m.ink);
    }
}

static void add_path(cairo_t *cairo, int kind, double x, double y, double radius) {
    if (kind != CRESCENT) {
        cairo_arc(cairo, x, y, radius, 0, 2 * M_PI);
        if (kind == RING) cairo_arc_negative(cairo, x, y, HOLE * radius, 2 * M_PI, 0);
        return;
    }
    // The horns lie `along` the diagonal through both centres, and `across` to each side of it.
    double apart = BITE_AT * M_SQRT2, along = (apart * apart + 1 - BITE * BITE) / (2 * apart);
    double across = sqrt(1 - along * along);
    double outer = atan2(across, along), inner = atan2(across, along - apart);
    cairo_arc(cairo, x, y, radius, M_PI_4 + outer, M_PI_4 - outer);
    cairo_arc_negative(cairo, x + BITE_AT * radius, y + BITE_AT * radius, BITE * radius,
                       M_PI_4 - inner, M_PI_4 + inner);
}

static double draw_with_cairo(void *context, int index) {
    cairo_t *cairo = context;
    double start = now_ms();
    cairo_set_source_rgb(cairo, BACKGROUND);
    cairo_paint(cairo);
    for (int i = 0; i < SCATTER_COUNT; i++) {
        mark m = mark_at(i, SCATTER_COUNT);
        double turn = m.phase + SPEED * frame_time(index);
        add_path(cairo, i % KINDS, REACH_X * m.orbit * cos(turn), REACH_Y * m.orbit * sin(turn),
                 m.radius);
        cairo_set_source_rgb(cairo, m.ink.red, m.ink.green, m.ink.blue);
        cairo_fill(cairo);
    }
    cairo_surface_flush(cairo_get_target(cairo));
    return now_ms() - start;
}

static void animate_with_cairo(const void *context) {
    (void)context;
    double start = now_ms();
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, WIDTH / 2.0, HEIGHT / 2.0);
    cairo_scale(cairo, HEIGHT / 2.0, -HEIGHT / 2.0);
    draw_with_cairo(cairo, 0);
    first_frame first = {.draw_ms = now_ms() - start, .bytes = PICTURE_BYTES};
    uint8_t *pixels = cairo_image_surface_get_data(surface);
    for (size_t i = 0; i < PICTURE_BYTES; i += 4) { // Cairo's bytes are BGRA
        uint8_t blue = pixels[i];
        pixels[i] = pixels[i + 2];
        pixels[i + 2] = blue;
    }
    serve(first, pixels, WARM_UP, draw_with_cairo, cairo);
}

void report_cairo(const plan *p, FILE *to) {
    (void)p;
    cold_times cairo, one, all;
    for (int round = 0; round < ROUNDS; round++) {
        animation scatter = {.build = build_scatter, .count = SCATTER_COUNT};
        worker theirs = start_worker(animate_with_cairo, NULL), ours = start_animation(scatter);
        if (!theirs.picture || !ours.picture) errx(1, "a measurement failed");
        // The two smooth edges differently.
        require_alike("cairo", share_differing(ours.picture, theirs.picture, PICTURE_BYTES, 32));
        time_cold(theirs, round, &cairo);
        time_cold(ours, round, &all);
        scatter.threads = 1;
        time_cold(start_animation(scatter), round, &one);
    }
    fputs("| | From nothing to the first frame, ms | Later frames, ms |\n|---|--:|--:|\n", to);
    fprintf(to, "| Cairo %s, which uses one thread | %s | %s |\n", cairo_version_string(),
            SPREAD(cairo.ready_ms), SPREAD(cairo.frame_ms));
    fprintf(to, "| limn, one thread | %s | %s |\n", SPREAD(one.ready_ms), SPREAD(one.frame_ms));
    fprintf(to, "| limn, all threads | %s | %s |\n", SPREAD(all.ready_ms), SPREAD(all.frame_ms));
}
