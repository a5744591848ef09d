// Marks drawn by plutovg. Debian 12 has no package of it, so it is loaded from a file that is named
// when the benchmark runs.
#include "painter.h"

#include "import/text/font.h"

#include <dlfcn.h>
#include <err.h>

enum { UTF8 = 1 }; // of plutovg_text_encoding_t

#define FUNCTIONS(X)                                                             \
    X(const char *, version_string, void)                                        \
    X(void *, surface_create_for_data, uint8_t *, int, int, int)                 \
    X(void *, font_face_load_from_file, const char *, int)                       \
    X(void *, canvas_create, void *)                                             \
    X(void, canvas_set_font, void *, void *, float)                              \
    X(void, canvas_set_line_width, void *, float)                                \
    X(void, canvas_set_rgba, void *, float, float, float, float)                 \
    X(void, canvas_translate, void *, float, float)                              \
    X(void, canvas_rotate, void *, float)                                        \
    X(void, canvas_reset_matrix, void *)                                         \
    X(void, canvas_circle, void *, float, float, float)                          \
    X(void, canvas_round_rect, void *, float, float, float, float, float, float) \
    X(void, canvas_fill_rect, void *, float, float, float, float)                \
    X(float, canvas_fill_text, void *, const void *, int, int, float, float)     \
    X(void, canvas_fill, void *)                                                 \
    X(void, canvas_stroke, void *)                                               \
    X(void, canvas_paint, void *)

#define DECLARE(type, name, ...) type (*(name))(__VA_ARGS__);
static struct { FUNCTIONS(DECLARE) } plutovg;

static void *find(void *library, const char *name) {
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) errx(1, "cannot load plutovg: %s", dlerror());
    return function;
}

static void load(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
#define FIND(type, name, ...) *(void **)&plutovg.name = find(library, "plutovg_" #name);
    FUNCTIONS(FIND)
}

const char *plutovg_version_of(const char *library) {
    load(library);
    return plutovg.version_string();
}

static void set_font(void *canvas) {
    limn_error error;
    limn_font *font = limn_font_open(LABEL_FONT, &error);
    require(font, &error);
    void *face = plutovg.font_face_load_from_file(font->face->file, 0);
    if (!face) errx(1, "plutovg cannot read '%s'", font->face->file);
    plutovg.canvas_set_font(canvas, face, LABEL_SIZE);
    limn_font_destroy(font);
}

static void *open_canvas(const painter_setup *setup) {
    load(setup->plutovg);
    void *canvas = plutovg.canvas_create(
        plutovg.surface_create_for_data(setup->pixels, WIDTH, HEIGHT, 4 * WIDTH));
    plutovg.canvas_set_line_width(canvas, RING_WIDTH);
    if (setup->has_labels) set_font(canvas);
    return canvas;
}

static void paint(void *canvas, const mark *marks, size_t count) {
    for (const mark *m = marks; m < marks + count; m++) {
        float x = m->half_width, y = m->half_height;
        plutovg.canvas_set_rgba(canvas, m->red, m->green, m->blue, m->alpha);
        switch (m->kind) {
        case BACKDROP: plutovg.canvas_paint(canvas); break;
        case LABEL: plutovg.canvas_fill_text(canvas, m->text, -1, UTF8, m->x, m->y); break;
        case TURNED_BOX:
            plutovg.canvas_translate(canvas, m->x, m->y);
            plutovg.canvas_rotate(canvas, m->angle);
            plutovg.canvas_fill_rect(canvas, -x, -y, 2 * x, 2 * y);
            plutovg.canvas_reset_matrix(canvas);
            break;
        case ROUNDED_BOX:
            plutovg.canvas_round_rect(canvas, m->x - x, m->y - y, 2 * x, 2 * y, m->radius,
                                      m->radius);
            plutovg.canvas_fill(canvas);
            break;
        case DISC:
        case RING:
            plutovg.canvas_circle(canvas, m->x, m->y, m->radius);
            (m->kind == RING ? plutovg.canvas_stroke : plutovg.canvas_fill)(canvas);
            break;
        }
    }
}

const painter plutovg_painter = {open_canvas, paint};
