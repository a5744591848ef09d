// Making an outline from loops: its pieces, their tree, and its measures.
#include "outline/outline.h"

#include "base/error.h"

#include <stdlib.h>

typedef struct builder {
    limn_outline *outline;
    LM_ARRAY(lm_box) boxes;    // of the pieces
    limn_vertex origin;        // a point near the shape, so that sums about it do not cancel
    double moment_x, moment_y; // of the area, about `origin`
} builder;

// The triangle from the origin to the chord, and the circular segment on that chord. With a bulge b
// and a half chord of 1, the segment's moment about the chord is 2/3 - area (1 - b²) / 2b. A flat
// arc takes the series of that.
static void measure_piece(builder *to, const lm_piece *piece, limn_vertex from, limn_vertex end) {
    double ax = from.x - to->origin.x, ay = from.y - to->origin.y;
    double bx = end.x - to->origin.x, by = end.y - to->origin.y;
    double b = from.bulge, b2 = b * b, h = piece->half;
    double area = lm_segment_area(b);
    double moment =
        fabs(b) > 0.01 ? 2.0 / 3 - area * (1 - b2) / (2 * b) : b2 * (8.0 / 15 + b2 * 16 / 105);
    double triangle = (ax * by - ay * bx) / 2, segment = area * h * h;
    double weight = triangle / 3 + segment / 2;
    to->moment_x += weight * (ax + bx) + moment * h * h * h * piece->along_y;
    to->moment_y += weight * (ay + by) - moment * h * h * h * piece->along_x;
    to->outline->measures.area += triangle + segment;
    to->outline->measures.length += 2 * h * (b == 0 ? 1 : (1 + b2) * atan(b) / b);
}

static bool add_piece(builder *to, limn_vertex from, limn_vertex end) {
    if (from.x == end.x && from.y == end.y) return true;
    if (fabs(from.bulge) > LM_QUARTER_TURN_BULGE) {
        limn_vertex middle = lm_halve_arc(&from, end);
        return add_piece(to, from, middle) && add_piece(to, middle, end);
    }
    lm_piece piece = lm_piece_between(from, end);
    measure_piece(to, &piece, from, end);
    piece.number = (uint32_t)to->boxes.count;
    return LM_PUSH(to->boxes, lm_piece_box(&piece, from, end)) &&
           LM_PUSH(to->outline->tree.pieces, piece);
}

static bool add_loop(builder *to, const limn_vertex *vertices, size_t count) {
    limn_measures *measures = &to->outline->measures;
    lm_box_tree *tree = &to->outline->tree;
    size_t first = tree->pieces.count;
    for (size_t i = 0; i < count; i++) {
        if (!add_piece(to, vertices[i], vertices[(i + 1) % count])) return false;
        ++*(vertices[i].bulge == 0 ? &measures->lines : &measures->arcs);
    }
    for (size_t i = first, end = tree->pieces.count; i < end; i++)
        lm_pieces_meet(&tree->pieces.items[i], &tree->pieces.items[i + 1 < end ? i + 1 : first]);
    return true;
}

static bool add_tip_side(builder *to, lm_tip_side side) {
    limn_vertex from = {side.from.x, side.from.y, 0}, end = {side.to.x, side.to.y, 0};
    lm_piece piece = lm_piece_between(from, end);
    piece.tip_sign = side.is_spike ? 1 : -1;
    for (int i = 0; i < 2; i++) piece.tip_widths[i] = (float)side.widths[i];
    return LM_PUSH(to->boxes, lm_piece_box(&piece, from, end)) &&
           LM_PUSH(to->outline->tree.pieces, piece);
}

static bool build(builder *b, limn_error *error) {
    limn_outline *outline = b->outline;
    limn_measures *m = &outline->measures;
    size_t count;
    for (const limn_vertex *loop; (loop = limn_outline_loop(outline, m->loops, &count));
         m->loops++) {
        if (!add_loop(b, loop, count)) return lm_fail_memory(error);
        ++*(lm_loop_area(&outline->loops, m->loops) < 0 ? &m->holes : &m->parts);
    }
    for (size_t i = 0; i < outline->loops.tips.count; i++)
        if (!add_tip_side(b, outline->loops.tips.items[i])) return lm_fail_memory(error);
    if (b->boxes.count == 0) return lm_fail(error, LIMN_ERROR_EMPTY, "the outline has no length");
    lm_box all = LM_NO_BOX;
    for (size_t i = 0; i < b->boxes.count; i++) all = lm_box_join(all, b->boxes.items[i]);
    m->x0 = all.x0, m->y0 = all.y0, m->x1 = all.x1, m->y1 = all.y1;
    m->centroid_x = m->area != 0 ? b->origin.x + b->moment_x / m->area : (all.x0 + all.x1) / 2;
    m->centroid_y = m->area != 0 ? b->origin.y + b->moment_y / m->area : (all.y0 + all.y1) / 2;
    if (!isfinite(m->centroid_x + m->centroid_y + m->area + m->length))
        return lm_fail(error, LIMN_ERROR_LIMIT, "the outline is too large to measure");
    return lm_box_tree_build(&outline->tree, b->boxes.items) || lm_fail_memory(error);
}

limn_outline *lm_outline_create(lm_loops *loops, double scale, double field_scale, double tolerance,
                                limn_error *error) {
    limn_outline *outline = calloc(1, sizeof *outline);
    if (!outline) {
        lm_loops_free(loops);
        lm_fail_memory(error);
        return NULL;
    }
    outline->loops = *loops;
    *loops = (lm_loops){0};
    outline->measures = (limn_measures){.scale = field_scale, .tolerance = tolerance};
    limn_vertex *vertices = outline->loops.vertices.items;
    for (size_t i = 0; i < outline->loops.vertices.count; i++)
        vertices[i].x *= scale, vertices[i].y *= scale;
    builder b = {outline, .origin = vertices[0]};
    bool is_built = build(&b, error);
    free(b.boxes.items);
    if (is_built) return outline;
    limn_outline_destroy(outline);
    return NULL;
}

limn_outline *lm_outline_remake(limn_outline *outline, double scale, limn_error *error) {
    const limn_measures *m = &outline->measures;
    limn_outline *made =
        lm_outline_create(&outline->loops, scale, m->scale * scale, m->tolerance, error);
    if (made) made->nan = outline->nan;
    limn_outline_destroy(outline);
    return made;
}

limn_outline *lm_outline_like(const limn_outline *model, lm_loops *loops, limn_error *error) {
    limn_outline *made =
        lm_outline_create(loops, 1, model->measures.scale, model->measures.tolerance, error);
    if (made) made->nan = model->nan;
    return made;
}

void limn_outline_destroy(limn_outline *outline) {
    if (!outline) return;
    limn_path_destroy(outline->path);
    lm_loops_free(&outline->loops);
    lm_box_tree_free(&outline->tree);
    free(outline);
}

const limn_vertex *limn_outline_loop(const limn_outline *outline, size_t index, size_t *count) {
    if (count) *count = 0;
    if (!outline || index >= outline->loops.ends.count) return NULL;
    if (count) *count = lm_loop_size(&outline->loops, index);
    return outline->loops.vertices.items + lm_loop_start(&outline->loops, index);
}

const limn_measures *limn_outline_measures(const limn_outline *outline) {
    return outline ? &outline->measures : NULL;
}

bool limn_outline_nan_place(const limn_outline *outline, limn_vec2 *place) {
    if (!outline || !outline->nan.is_found) return false;
    if (place) *place = outline->nan.place;
    return true;
}
