#include "import/bitmap_samples.h"

#include "path/path.h"
#include "support/test.h"

#include <math.h>
#include <potracelib.h>
#include <stdlib.h>

enum { SIDE = SAMPLE_SIDE, WORD_BITS = 8 * sizeof(potrace_word) };

static cairo_t *start_drawing(void) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_transform(cr, &(cairo_matrix_t){1, 0, 0, -1, 0, SIDE});
    cairo_set_tolerance(cr, 0.004);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    return cr;
}

// With a standard deviation of one pixel.
static double blurred(const uint32_t *pixels, int x, int y) {
    static const double weights[] = {1, 4, 6, 4, 1};
    double sum = 0;
    for (int i = 0; i < 25; i++) {
        int column = fmin(fmax(x + i % 5 - 2, 0), SIDE - 1);
        int row = fmin(fmax(y + floor(i / 5.0) - 2, 0), SIDE - 1);
        sum += weights[i % 5] * weights[i / 5] * (pixels[row * SIDE + column] >> 24);
    }
    return sum / 256 / 255;
}

static uint32_t scanned(const uint32_t *pixels, int x, int y, rng *r) {
    double light = 1 - 0.3 * x / SIDE - 0.1 * y / SIDE, noise = 0;
    for (int i = 0; i < 3; i++) noise += rng_between(r, -8, 8);
    double cover = blurred(pixels, x, y);
    if (cover == 0 && rng_below(r, 2000) == 0) cover = 1;
    return 0xff000000 | 0x010101 * (uint32_t)(light * (220 - 160 * cover) + noise);
}

static uint32_t spoil(const uint32_t *pixels, int x, int y, sample_kind kind, rng *r) {
    uint32_t pixel = pixels[y * SIDE + x], alpha = pixel >> 24;
    if (kind == SAMPLE_SCAN) return scanned(pixels, x, y, r);
    if (kind == SAMPLE_HARD) return alpha > 127 ? 0xff000000 : 0xffffffff;
    if (kind == SAMPLE_COLOR)
        return 0xffffffff - (alpha * 120 / 255 << 16) - (alpha * 50 / 255 << 8);
    return pixel;
}

void write_sample(const char *path, sample_shape *shape, sample_kind kind) {
    static uint32_t drawn[SIDE * SIDE];
    cairo_t *cr = start_drawing();
    shape(cr);
    cairo_fill(cr);
    cairo_surface_t *surface = cairo_get_target(cr);
    cairo_surface_flush(surface);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
    memcpy(drawn, pixels, sizeof drawn);
    rng r = {1};
    for (int i = 0; i < SIDE * SIDE; i++) pixels[i] = spoil(drawn, i % SIDE, i / SIDE, kind, &r);
    cairo_surface_mark_dirty(surface);
    assert_int_equal(cairo_surface_write_to_png(surface, path), CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
}

limn_artwork *load_in_pixels(const char *path) {
    limn_importing importing = limn_default_importing();
    importing.dpi = 25.4;
    limn_error error;
    limn_artwork *artwork = limn_artwork_load(path, &importing, &error);
    if (!artwork) fail_msg("%s", error.message);
    return artwork;
}

// It destroys `cr`.
static void add_chords(traced *edge, cairo_t *cr) {
    cairo_path_t *flat = cairo_copy_path_flat(cr);
    cairo_path_data_t start = {0}, last = {0};
    for (int i = 0; i < flat->num_data; i += flat->data[i].header.length) {
        cairo_path_data_type_t type = flat->data[i].header.type;
        cairo_path_data_t to = type == CAIRO_PATH_CLOSE_PATH ? start : flat->data[i + 1];
        if (type == CAIRO_PATH_MOVE_TO)
            start = to;
        else
            assert_true(
                LM_PUSH(edge->chords, (chord){last.point.x, last.point.y, to.point.x, to.point.y}));
        last = to;
    }
    cairo_path_destroy(flat);
    cairo_destroy(cr);
}

traced trace_of_shape(sample_shape *shape) {
    traced edge = {0};
    cairo_t *cr = start_drawing();
    shape(cr);
    add_chords(&edge, cr);
    return edge;
}

static double curvature_of(lm_edge e) {
    return 2 * sin(2 * atan(e.bulge)) / hypot(e.x1 - e.x0, e.y1 - e.y0);
}

traced trace_of_path(const limn_path *path) {
    traced edge = {0};
    cairo_t *cr = start_drawing();
    for (const lm_edge *e = path->edges.items; e < path->edges.items + path->edges.count; e++) {
        double bend = curvature_of(*e), half = 2 * atan(e->bulge);
        double heading = atan2(e->y1 - e->y0, e->x1 - e->x0) - half;
        cairo_move_to(cr, e->x0, e->y0);
        for (int i = 1; i < 64 && bend != 0; i++) {
            double turn = half * i / 64, length = 2 * sin(turn) / bend;
            cairo_line_to(cr, e->x0 + length * cos(heading + turn),
                          e->y0 + length * sin(heading + turn));
        }
        cairo_line_to(cr, e->x1, e->y1);
        bool goes_on = e > path->edges.items && e[-1].x1 == e->x0 && e[-1].y1 == e->y0 &&
                       fabs(curvature_of(e[-1]) - bend) < 1e-9;
        edge.lines += bend == 0;
        edge.curves += bend != 0 && !goes_on;
    }
    add_chords(&edge, cr);
    return edge;
}

static void draw_potrace_curve(cairo_t *cr, const potrace_curve_t *curve, traced *edge) {
    cairo_move_to(cr, curve->c[curve->n - 1][2].x, curve->c[curve->n - 1][2].y);
    for (int i = 0; i < curve->n; i++) {
        const potrace_dpoint_t *c = curve->c[i];
        if (curve->tag[i] == POTRACE_CORNER) {
            cairo_line_to(cr, c[1].x, c[1].y);
            cairo_line_to(cr, c[2].x, c[2].y);
            edge->lines++;
        } else {
            cairo_curve_to(cr, c[0].x, c[0].y, c[1].x, c[1].y, c[2].x, c[2].y);
            edge->curves++;
        }
    }
}

traced trace_with_potrace(const char *path) {
    enum { ROW_WORDS = (SIDE + WORD_BITS - 1) / WORD_BITS };
    potrace_word words[SIDE][ROW_WORDS] = {{0}};
    cairo_surface_t *surface = cairo_image_surface_create_from_png(path);
    const uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, red = (pixels[i] >> 16 & 255) + 255 - (pixels[i] >> 24);
        words[SIDE - 1 - i / SIDE][x / WORD_BITS] |= (potrace_word)(red < 128)
                                                     << (WORD_BITS - 1 - x % WORD_BITS);
    }
    cairo_surface_destroy(surface);
    potrace_param_t *defaults = potrace_param_default();
    potrace_state_t *state =
        potrace_trace(defaults, &(potrace_bitmap_t){SIDE, SIDE, ROW_WORDS, words[0]});
    traced edge = {0};
    cairo_t *cr = start_drawing();
    for (const potrace_path_t *p = state->plist; p; p = p->next)
        draw_potrace_curve(cr, &p->curve, &edge);
    add_chords(&edge, cr);
    potrace_state_free(state);
    potrace_param_free(defaults);
    return edge;
}

static double distance_to(const traced *edge, double x, double y) {
    double least = INFINITY;
    for (const chord *c = edge->chords.items; c < edge->chords.items + edge->chords.count; c++) {
        double dx = c->x1 - c->x0, dy = c->y1 - c->y0, px = x - c->x0, py = y - c->y0;
        double t = (px * dx + py * dy) / (dx * dx + dy * dy + 1e-30);
        t = t < 0 ? 0 : t > 1 ? 1 : t;
        double square = (px - t * dx) * (px - t * dx) + (py - t * dy) * (py - t * dy);
        least = square < least ? square : least;
    }
    return sqrt(least);
}

deviation deviation_between(const traced *a, const traced *b) {
    double sum = 0, total = 0, worst = 0;
    for (const traced *from = a, *to = b; from; from = from == a ? b : NULL, to = a)
        for (const chord *c = from->chords.items; c < from->chords.items + from->chords.count;
             c++) {
            double length = hypot(c->x1 - c->x0, c->y1 - c->y0), count = ceil(length);
            for (int i = 0; i < count; i++) {
                double distance = distance_to(to, c->x0 + (c->x1 - c->x0) * i / count,
                                              c->y0 + (c->y1 - c->y0) * i / count);
                sum += distance * length / count;
                worst = fmax(worst, distance);
            }
            total += length;
        }
    return (deviation){sum / total, worst};
}
