// A tree of boxes over pieces, which finds the piece that is nearest to a point.
#pragma once

#include "base/array.h"
#include "outline/piece.h"

typedef struct lm_branch {
    lm_box box;
    uint32_t first, count; // of its pieces; with a count of 0, the first of its two branches
} lm_branch;

// A zeroed one is empty.
typedef struct lm_box_tree {
    LM_ARRAY(lm_piece) pieces;
    LM_ARRAY(lm_branch) branches;
    double slack; // more than rounding can change a distance near the pieces
} lm_box_tree;

// Builds the tree over `pieces`, of which there is at least one. It reorders them and their boxes.
// False when memory runs out.
bool lm_box_tree_build(lm_box_tree *tree, lm_box *boxes);
void lm_box_tree_free(lm_box_tree *tree);

// Of pieces that are equally near, it is always the first, however it was found.
typedef struct lm_hit {
    double square; // of the distance
    uint32_t piece;
} lm_hit;

// It is quicker if the piece `guess` is near.
lm_hit lm_box_tree_nearest(const lm_box_tree *tree, double x, double y, uint32_t guess);

// Lists the pieces within `reach` of a point, or returns 0 if there are more than `most`.
size_t lm_box_tree_gather(const lm_box_tree *tree, double x, double y, double reach,
                          uint32_t *found, size_t most);

static inline void lm_box_tree_try(const lm_box_tree *tree, uint32_t piece, double x, double y,
                                   lm_hit *best) {
    double square = lm_piece_square_distance(&tree->pieces.items[piece], x, y);
    if (square < best->square || (square == best->square && piece < best->piece))
        *best = (lm_hit){square, piece};
}

// A factor that covers the rounding of a distance far from the pieces.
#define LM_ROUNDING_MARGIN (1 + 1e-12)
