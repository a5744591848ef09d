// Marks drawn by Cairo. Its labels come from its cache of glyph bitmaps.
#include "painter.h"

#include <cairo.h>
#include <math.h>

static void *open_cairo(const painter_setup *setup) {
    cairo_t *cairo = cairo_create(cairo_image_surface_create_for_data(
        setup->pixels, CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT, 4 * WIDTH));
    cairo_set_line_width(cairo, RING_WIDTH);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(cairo, LABEL_FONT, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, LABEL_SIZE);
    return cairo;
}

static void add_path(cairo_t *cairo, const mark *m) {
    if (m->kind == TURNED_BOX) {
        cairo_translate(cairo, m->x, m->y);
        cairo_rotate(cairo, m->angle);
        cairo_rectangle(cairo, -m->half_width, -m->half_height, 2 * m->half_width,
                        2 * m->half_height);
        cairo_identity_matrix(cairo);
    } else if (m->kind == ROUNDED_BOX) {
        double x = m->half_width - m->radius, y = m->half_height - m->radius;
        for (int corner = 0; corner < 4; corner++)
            cairo_arc(cairo, m->x + (corner % 3 ? -x : x), m->y + (corner < 2 ? y : -y), m->radius,
                      corner * M_PI_2, (corner + 1) * M_PI_2);
    } else {
        cairo_arc(cairo, m->x, m->y, m->radius, 0, 2 * M_PI);
    }
}

static void paint(void *state, const mark *marks, size_t count) {
    cairo_t *cairo = state;
    cairo_surface_mark_dirty(cairo_get_target(cairo));
    for (const mark *m = marks; m < marks + count; m++) {
        cairo_set_source_rgba(cairo, m->red, m->green, m->blue, m->alpha);
        if (m->kind == BACKDROP) {
            cairo_paint(cairo);
        } else if (m->kind == LABEL) {
            cairo_move_to(cairo, m->x, m->y);
            cairo_show_text(cairo, m->text);
            cairo_new_path(cairo);
        } else {
            add_path(cairo, m);
            (m->kind == RING ? cairo_stroke : cairo_fill)(cairo);
        }
    }
    cairo_surface_flush(cairo_get_target(cairo));
}

const painter cairo_painter = {open_cairo, paint};
