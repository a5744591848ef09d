// Paths: regions with an edge of lines and curves, as shapes with a true distance.
#ifndef LIMN_PATH_H
#define LIMN_PATH_H

#include <limn/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// A region of the plane, which may be empty. Overlaps are already welded, so no edge lies inside
// the region. It never changes, so threads may share it.
typedef struct limn_path limn_path;

LIMN_API void limn_path_destroy(limn_path *path);

// The smallest rectangle around it. All four numbers are 0 for an empty path.
LIMN_API limn_bounds limn_path_bounds(const limn_path *path);

// The true distance to the path's edge, as a shape. The scene keeps the path alive. The first call
// indexes the edges, and later ones cost nothing.
LIMN_API limn_shape limn_path_shape(limn_scene *scene, const limn_path *path);

// ---- Drawing contours ---------------------------------------------------------------------------

// Collects contours. Its first mistake, such as a NaN, sticks to it and comes out of limn_path_fill
// or limn_path_stroke. One thread uses a pen at a time.
typedef struct limn_pen limn_pen;

// Returns NULL when memory runs out. Every function accepts a NULL pen, and those two report it.
LIMN_API limn_pen *limn_pen_create(void);
LIMN_API void limn_pen_destroy(limn_pen *pen);

// The first contour starts with a move. After limn_close, the pen is back at the contour's start.
LIMN_API void limn_move_to(limn_pen *pen, double x, double y);
LIMN_API void limn_line_to(limn_pen *pen, double x, double y);
LIMN_API void limn_quadratic_to(limn_pen *pen, double control_x, double control_y, double x,
                                double y);
LIMN_API void limn_cubic_to(limn_pen *pen, double first_x, double first_y, double second_x,
                            double second_y, double x, double y);
// As SVG's A command, with `rotation` in radians. `is_positive` turns from x towards y.
LIMN_API void limn_arc_to(limn_pen *pen, double radius_x, double radius_y, double rotation,
                          bool is_large, bool is_positive, double x, double y);
LIMN_API void limn_close(limn_pen *pen);
// SVG path data, such as "M0 0H4V3z", in the coordinates as written.
LIMN_API void limn_path_data(limn_pen *pen, const char *data);

// ---- Making paths -------------------------------------------------------------------------------

// Lines and circular arcs stay exact, unless a matrix stretches an arc. Any other curve becomes
// arcs that meet smoothly and stray by at most 1/20,000 of the curve's size. Points and edges that
// are within a millionth of the largest coordinate of each other are welded into one.

// Takes (x, y) to (a x + c y + e, b x + d y + f), as in SVG.
typedef struct limn_matrix {
    double a, b, c, d, e, f;
} limn_matrix;

typedef enum limn_fill_rule { LIMN_FILL_NONZERO, LIMN_FILL_EVEN_ODD } limn_fill_rule;

// Open contours are closed with a line. `matrix` may be NULL.
LIMN_API limn_path *limn_path_fill(const limn_pen *pen, limn_fill_rule rule,
                                   const limn_matrix *matrix, limn_error *error);

typedef enum limn_cap { LIMN_CAP_BUTT, LIMN_CAP_ROUND, LIMN_CAP_SQUARE } limn_cap;
typedef enum limn_join {
    LIMN_JOIN_MITER,
    LIMN_JOIN_ROUND,
    LIMN_JOIN_BEVEL,
    LIMN_JOIN_MITER_CLIP,
} limn_join;

// Start from limn_default_stroking. Each member means what it does in SVG.
typedef struct limn_stroking {
    size_t struct_size; // as the caller was compiled
    double width;
    limn_cap cap;
    limn_join join;
    double miter_limit;
    const double *dashes; // the lengths of a dash, a gap, a dash and so on, or NULL
    size_t dash_count;
    double dash_offset;
} limn_stroking;

static inline limn_stroking limn_default_stroking(double width) {
    limn_stroking stroking = {
        sizeof(limn_stroking), width, LIMN_CAP_BUTT, LIMN_JOIN_MITER, 4, NULL, 0, 0};
    return stroking;
}
LIMN_API void limn_init_stroking(limn_stroking *stroking, size_t size);

// What a line along the contours covers. `matrix`, which may be NULL, applies to the stroked line.
LIMN_API limn_path *limn_path_stroke(const limn_pen *pen, const limn_stroking *stroking,
                                     const limn_matrix *matrix, limn_error *error);

LIMN_API limn_path *limn_path_transform(const limn_path *path, const limn_matrix *matrix,
                                        limn_error *error);
// Unlike limn_union and limn_intersect, these leave no seam inside. The union of none is empty.
LIMN_API limn_path *limn_path_union(const limn_path *const *paths, size_t count, limn_error *error);
LIMN_API limn_path *limn_path_intersect(const limn_path *a, const limn_path *b, limn_error *error);

#ifdef __cplusplus
}
#endif

#endif
