// Random drawings, each both in a pen and as a dense polyline, and checks of a path against them.
// Nothing here shares code with the library.
#pragma once

#include "path/path.h"
#include "support/test.h"

typedef struct spot {
    double x, y;
} spot;

// The line to a point that starts a contour is not drawn.
typedef struct sample {
    spot at;
    bool starts;
} sample;

typedef struct drawing {
    limn_pen *pen;
    LM_ARRAY(sample) samples;
    char data[4096]; // the same as path data, for a failure's message
} drawing;

enum { WITH_ARCS = 1, WITH_CURVES = 2, ON_GRID = 4, JITTERED = 8 };

// Its vertices are between 0 and 4. On the grid they are whole numbers, and arcs are tangent to
// each other. If jittered, they are off the grid by about as much as the weld snaps.
drawing random_drawing(rng *r, int features, int most_contours, int most_segments);
void free_drawing(drawing *d);

// Contours count as closed for the first, and as drawn for the second.
int winding_around(const drawing *d, spot p);
double distance_to(const drawing *d, spot p, bool closes);

spot point_on(const lm_edge *e, double fraction, double to_the_left);
double distance_to_edges(const limn_path *path, spot p);
bool is_in(const limn_path *path, spot p);
double area_of(const limn_path *path);

// 1 for a point that is surely inside, -1 for one surely outside, and otherwise 0.
typedef int oracle(const void *user, spot p);

// The edges must form loops with the inside on their left alone, and the oracle must agree at
// random points and at `margin` from both sides of each edge. `context` goes into the message.
void check_region(const limn_path *path, oracle *judge, const void *user, double margin, rng *r,
                  const char *context);

// LIMN_TEST_SCALE times the count.
int scaled(int count);
