// A picture as a list of marks, and the libraries that draw such a list anew on every frame.
#pragma once

#include "measure.h"

// All glyphs are 8 pixels wide, so no side kerns, and Cairo's rounding to whole pixels moves none.
#define LABEL_FONT "DejaVu Sans Mono"
#define LABEL_SIZE (8 * 2048.0f / 1233)
#define RING_WIDTH 2

typedef enum mark_kind { BACKDROP, DISC, RING, TURNED_BOX, ROUNDED_BOX, LABEL } mark_kind;

// In pixels, with y down. (x, y) is a shape's centre, or the left end of a label's baseline.
typedef struct mark {
    mark_kind kind;
    float x, y, half_width, half_height;
    float radius, angle;
    float red, green, blue, alpha;
    char text[20];
} mark;

// What limn spent on each step of the frames since `count` was last zeroed.
typedef struct step_times {
    size_t count;
    double build_ms[MAX_TRIALS], compile_ms[MAX_TRIALS], draw_ms[MAX_TRIALS];
} step_times;

typedef struct painter_setup {
    uint8_t *pixels; // WIDTH x HEIGHT of premultiplied BGRA, which the marks go over
    bool has_labels;
    int threads;         // limn's
    step_times *steps;   // limn's
    const char *plutovg; // the shared library
} painter_setup;

// What `open` makes lasts until the process ends.
typedef struct painter {
    void *(*open)(const painter_setup *setup);
    void (*paint)(void *state, const mark *marks, size_t count);
} painter;

extern const painter limn_painter, cairo_painter, plutovg_painter;

const char *plutovg_version_of(const char *library);
