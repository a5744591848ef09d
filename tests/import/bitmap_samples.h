// Known shapes as Cairo draws them, spoilt in the ways that real pictures are, and how far a traced
// edge is from the true one.
#pragma once

#include "base/array.h"

#include <cairo.h>
#include <limn/artwork.h>

enum { SAMPLE_SIDE = 240 };

// Adds contours that do not overlap, in pixels with y up.
typedef void sample_shape(cairo_t *cr);

typedef enum sample_kind {
    SAMPLE_OPAQUE, // anti-aliased, on transparency
    SAMPLE_COLOR,  // anti-aliased, pale blue on white
    SAMPLE_HARD,   // black and white
    SAMPLE_SCAN,   // grey on grey, blurred, noisy, unevenly lit and with specks
    SAMPLE_KINDS
} sample_kind;

void write_sample(const char *path, sample_shape *shape, sample_kind kind);
// At one pixel to the millimetre. It must succeed.
limn_artwork *load_in_pixels(const char *path);

typedef struct chord {
    double x0, y0, x1, y1;
} chord;

// An edge as short chords, and the lines and curves that it had. Free `chords.items`.
typedef struct traced {
    LM_ARRAY(chord) chords;
    int lines, curves;
} traced;

traced trace_of_shape(sample_shape *shape);
// An arc that the path holds in several parts counts once.
traced trace_of_path(const limn_path *path);
// Of the picture's darker half, with Potrace's defaults. A corner counts as one line.
traced trace_with_potrace(const char *path);

typedef struct deviation {
    double mean, worst;
} deviation;

// From each edge to the other.
deviation deviation_between(const traced *a, const traced *b);
