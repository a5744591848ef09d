// Drawing apart corners that touch.
// Where two edges cross, as they do in an exclusive or, two corners meet in a point, and rounding
// may push one into the other. Each is drawn back into its own wedge, so that loops stay apart.
#include "outline/separate.h"

enum { MOST_NEIGHBOURS = 16 };

// In units of `thin`.
#define CLEARANCE 0.03
#define DEEPEST 0.5

#define LEAST_BEND 0.1 // between the unit tangents of what counts as a corner

// How far a corner must retreat. One that is convex should be outside whatever else is near. A
// sharper one goes further, since it may lie within the other's wedge. Where no pieces cross, what
// is near is only the far side of a small part.
static double retreat_of(const lm_box_tree *tree, limn_vertex v, bool is_convex, double bend,
                         bool is_crossed, double thin) {
    uint32_t near[MOST_NEIGHBOURS];
    size_t count = lm_box_tree_gather(tree, v.x, v.y, DEEPEST * thin, near, MOST_NEIGHBOURS);
    double depth = 0;
    int touching = 0;
    for (size_t i = 0; i < count; i++) {
        const lm_piece *piece = &tree->pieces.items[near[i]];
        double distance = sqrt(lm_piece_square_distance(piece, v.x, v.y));
        if (distance < CLEARANCE * thin)
            touching++;
        else if (is_crossed && lm_piece_encloses(piece, v.x, v.y) == is_convex)
            depth = fmax(depth, distance);
    }
    return depth > 0 || touching > 2 ? depth + bend * CLEARANCE * thin : 0;
}

static bool separate(const lm_box_tree *tree, const lm_tangles *crossings, limn_vertex from,
                     limn_vertex *corner, limn_vertex to, double thin) {
    lm_piece before = lm_piece_between(from, *corner), after = lm_piece_between(*corner, to);
    lm_vector in = lm_piece_tangent(&before, 1), out = lm_piece_tangent(&after, -1);
    double bend = hypot(out.x - in.x, out.y - in.y);
    if (!(bend > LEAST_BEND)) return false;
    bool is_crossed = lm_is_tangled(crossings, corner->x, corner->y);
    double retreat =
        fmin(retreat_of(tree, *corner, in.x * out.y > in.y * out.x, bend, is_crossed, thin),
             fmin(before.half, after.half) / 2);
    corner->x += (out.x - in.x) * retreat / bend;
    corner->y += (out.y - in.y) * retreat / bend;
    return retreat > 0;
}

bool lm_separate_corners(limn_outline *outline, const lm_tangles *crossings, double thin) {
    bool has_moved = false;
    for (size_t n = 0; n < outline->loops.ends.count; n++) {
        limn_vertex *loop = outline->loops.vertices.items + lm_loop_start(&outline->loops, n);
        size_t count = lm_loop_size(&outline->loops, n);
        for (size_t i = 0; i < count; i++)
            has_moved |= separate(&outline->tree, crossings, loop[(i + count - 1) % count],
                                  &loop[i], loop[(i + 1) % count], thin);
    }
    return has_moved;
}
