// Making paths by filling, transforming and combining.
#include "path/regions.h"

#include "path/path_limits.h"
#include "path/polygon.h"
#include "path/segments.h"
#include "path/weld.h"

#include <stdlib.h>

// Both of these take the edges over. If `ok` is false, they only free them.
static limn_path *path_of_border(bool ok, lm_edges *border, limn_error *error) {
    if (ok) return lm_path_create(border, error);
    free(border->items);
    return NULL;
}

static limn_path *path_of_contours(bool ok, lm_edges *contours, lm_weld_rule rule,
                                   limn_error *error) {
    lm_edges border = {0};
    lm_operand operand = operand_of(contours);
    ok = ok && lm_weld(&operand, 1, rule, &border, error);
    free(contours->items);
    return path_of_border(ok, &border, error);
}

static bool check_path(const limn_path *path, limn_error *error) {
    return path || lm_fail(error, LIMN_ERROR_ARGUMENT, "a path is NULL");
}

bool lm_read_matrix(limn_matrix *ours, const limn_matrix *theirs, limn_error *error) {
    limn_matrix m = *ours = theirs ? *theirs : LM_IDENTITY;
    double sum = fabs(m.a) + fabs(m.b) + fabs(m.c) + fabs(m.d) + fabs(m.e) + fabs(m.f);
    return sum < 1e50 ||
           lm_fail(error, LIMN_ERROR_ARGUMENT, "a matrix's numbers must be finite and below 1e50");
}

// ---- Filling ------------------------------------------------------------------------------------

static bool add_contours(const limn_pen *pen, const limn_matrix *matrix, lm_edges *edges,
                         limn_error *error) {
    const lm_segment *segments = pen->segments.items;
    for (size_t first = 0, end; first < pen->segments.count; first = end) {
        end = lm_pen_contour_end(pen, first);
        for (size_t i = first + 1; i < end; i++)
            if (!lm_segment_to_edges(&segments[i], matrix, pen->least_size, edges, error))
                return false;
        if (!lm_edges_add(edges, mapped(matrix, segments[end - 1].end),
                          mapped(matrix, segments[first].end), 0))
            return lm_fail_memory(error);
    }
    return true;
}

limn_path *limn_path_fill(const limn_pen *pen, limn_fill_rule rule, const limn_matrix *matrix,
                          limn_error *error) {
    limn_matrix m;
    lm_edges contours = {0};
    bool ok = lm_pen_check(pen, error) && lm_read_matrix(&m, matrix, error) &&
              ((unsigned)rule <= LIMN_FILL_EVEN_ODD ||
               lm_fail(error, LIMN_ERROR_ARGUMENT, "%d is not a limn_fill_rule", (int)rule)) &&
              (m.a * m.d == m.b * m.c || add_contours(pen, &m, &contours, error));
    return path_of_contours(ok, &contours,
                            rule == LIMN_FILL_NONZERO ? LM_WELD_NONZERO : LM_WELD_EVEN_ODD, error);
}

limn_path *lm_path_of_polygon(const limn_vec2 *vertices, size_t count, bool is_closed,
                              limn_error *error) {
    lm_edges edges = {0};
    bool ok = (count <= LM_MAX_EDGES || lm_fail_edge_count(error)) &&
              (LM_RESERVE(edges, count) || lm_fail_memory(error));
    for (size_t i = 0; ok && i + !is_closed < count; i++) {
        limn_vec2 from = vertices[i], to = vertices[(i + 1) % count];
        if (from.x != to.x || from.y != to.y)
            edges.items[edges.count++] =
                (lm_edge){from.x, from.y, to.x, to.y, 0, LM_HAIRLINE_OUTSIDE};
    }
    return is_closed ? path_of_contours(ok, &edges, LM_WELD_POLYGON, error)
                     : path_of_border(ok, &edges, error);
}

// ---- Transforming -------------------------------------------------------------------------------

// Whether circles stay circles, to within the rounding of a matrix that was worked out in floats.
static bool is_similarity(const limn_matrix *m, double handedness) {
    return fabs(m->a - handedness * m->d) + fabs(m->b + handedness * m->c) <=
           2e-7 * (fabs(m->a) + fabs(m->b));
}

limn_path *lm_path_of_mapped(const lm_edges *border, const limn_matrix *m, limn_error *error) {
    double determinant = m->a * m->d - m->b * m->c, handedness = determinant < 0 ? -1 : 1;
    bool keeps_arcs = is_similarity(m, handedness);
    lm_edges edges = {0};
    bool ok = LM_RESERVE(edges, border->count) || lm_fail_memory(error);
    for (size_t i = 0; ok && determinant != 0 && i < border->count; i++) {
        const lm_edge *e = &border->items[i];
        if (keeps_arcs || e->bulge == 0) {
            ok = lm_edges_add(&edges, mapped(m, start_of(e)), mapped(m, end_of(e)),
                              handedness * e->bulge);
        } else {
            lm_bezier round = lm_bezier_of_arc(e), curve = lm_bezier_mapped(&round, m);
            ok = lm_bezier_to_arcs(&curve, 0, &edges);
        }
        ok = (ok || lm_fail_memory(error)) &&
             (edges.count <= LM_MAX_EDGES || lm_fail_edge_count(error));
    }
    if (determinant < 0) lm_edges_reverse(&edges, 0);
    // New arcs may cross where the old ones were close.
    return keeps_arcs ? path_of_border(ok, &edges, error)
                      : path_of_contours(ok, &edges, LM_WELD_POSITIVE, error);
}

limn_path *limn_path_transform(const limn_path *path, const limn_matrix *matrix,
                               limn_error *error) {
    limn_matrix m;
    if (!check_path(path, error) || !lm_read_matrix(&m, matrix, error)) return NULL;
    return lm_path_of_mapped(&path->edges, &m, error);
}

// ---- Combining ----------------------------------------------------------------------------------

limn_path *limn_path_union(const limn_path *const *paths, size_t count, limn_error *error) {
    LM_ARRAY(lm_operand) operands = {0};
    lm_edges border = {0};
    bool ok = paths || !count || lm_fail(error, LIMN_ERROR_ARGUMENT, "the list of paths is NULL");
    for (size_t i = 0; ok && i < count; i++)
        ok = check_path(paths[i], error) &&
             (LM_PUSH(operands, operand_of(&paths[i]->edges)) || lm_fail_memory(error));
    ok = ok && lm_unite(operands.items, count, &border, error);
    free(operands.items);
    return path_of_border(ok, &border, error);
}

limn_path *limn_path_intersect(const limn_path *a, const limn_path *b, limn_error *error) {
    if (!check_path(a, error) || !check_path(b, error)) return NULL;
    lm_operand operands[] = {operand_of(&a->edges), operand_of(&b->edges)};
    lm_edges border = {0};
    bool ok = !a->edges.count || !b->edges.count ||
              lm_weld(operands, 2, LM_WELD_INTERSECTION, &border, error);
    return path_of_border(ok, &border, error);
}
