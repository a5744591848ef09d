// What the importers need of a pen, beyond the public functions. Each takes a NULL pen as an empty
// one.
#pragma once

#include "base/array.h"
#include "base/platform/compiler.h"

#include <limn/path.h>

// The smallest box around its lines and curves, as x0, y0, x1, y1. False if it has drawn none.
LM_EXPORTED bool lm_pen_bounds(const limn_pen *pen, double box[4]);
LM_EXPORTED double lm_pen_length(const limn_pen *pen);

// In a fill, each curve may then stray as far as one of this size, which is in the path's units.
LM_EXPORTED void lm_pen_set_least_size(limn_pen *pen, double size);

LM_EXPORTED void lm_pen_transform(limn_pen *pen, const limn_matrix *matrix);

// The end of a move, a line, a curve, an arc or a close. The directions have length 1. Where an
// open contour starts or ends, both are the same; at both ends of a closed one, they are its
// corner's.
typedef struct lm_pen_vertex {
    double x, y, in_x, in_y, out_x, out_y;
} lm_pen_vertex;

typedef LM_ARRAY(lm_pen_vertex) lm_pen_vertices;

// Adds the vertices in order. The caller frees the array, also after a failure.
LM_EXPORTED bool lm_pen_list_vertices(const limn_pen *pen, lm_pen_vertices *vertices,
                                      limn_error *error);
