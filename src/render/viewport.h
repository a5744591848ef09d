// Where a picture's pixels lie in a field's coordinates.
#pragma once

#include <limn/limn.h>

#include <math.h>

typedef struct lm_viewport {
    double x, y;                    // the point at the picture's centre
    double pixel;                   // the side of one pixel
    double half_width, half_height; // of the picture, in pixels
} lm_viewport;

// The view is widened about its centre, so that pixels are square.
static inline lm_viewport lm_viewport_of(limn_bounds view, int width, int height) {
    double pixel = fmax(((double)view.x1 - view.x0) / width, ((double)view.y1 - view.y0) / height);
    return (lm_viewport){((double)view.x0 + view.x1) / 2, ((double)view.y0 + view.y1) / 2, pixel,
                         width / 2.0, height / 2.0};
}

// The coordinates of a pixel's centre. Columns and rows count from the top left.
static inline double lm_viewport_x(lm_viewport v, int column) {
    return v.x + (column + 0.5 - v.half_width) * v.pixel;
}
static inline double lm_viewport_y(lm_viewport v, int row) {
    return v.y - (row + 0.5 - v.half_height) * v.pixel;
}

// All that the picture shows, and a margin around it.
static inline limn_bounds lm_viewport_bounds(lm_viewport v, double margin) {
    double across = v.half_width * v.pixel + margin, up = v.half_height * v.pixel + margin;
    return (limn_bounds){(float)(v.x - across), (float)(v.y - up), (float)(v.x + across),
                         (float)(v.y + up)};
}
