// Building and searching the tree of boxes.
#include "outline/box_tree.h"

#include <stdlib.h>

enum {
    LEAF_PIECES = 4,
    // Deeper than this, branches split by count, which takes at most 32 more levels.
    SPATIAL_LEVELS = 32,
    MAX_LEVELS = SPATIAL_LEVELS + 32,
};

// Puts first the pieces whose middles are in the lower half of the longer side, and counts them.
static uint32_t partition(lm_piece *pieces, lm_box *boxes, uint32_t count) {
    lm_box all = LM_NO_BOX;
    for (const lm_piece *p = pieces; p < pieces + count; p++)
        all = lm_box_join(all, (lm_box){p->x, p->y, p->x, p->y});
    bool is_wide = all.x1 - all.x0 > all.y1 - all.y0;
    double middle = (is_wide ? all.x0 + all.x1 : all.y0 + all.y1) / 2;
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        if ((is_wide ? pieces[i].x : pieces[i].y) >= middle) continue;
        lm_piece piece = pieces[i];
        lm_box box = boxes[i];
        pieces[i] = pieces[lower], boxes[i] = boxes[lower];
        pieces[lower] = piece, boxes[lower] = box;
        lower++;
    }
    return lower;
}

static bool grow(lm_box_tree *tree, lm_box *boxes, size_t at, int level) {
    uint32_t first = tree->branches.items[at].first, count = tree->branches.items[at].count;
    if (count <= LEAF_PIECES) {
        lm_box box = LM_NO_BOX;
        for (uint32_t i = first; i < first + count; i++) box = lm_box_join(box, boxes[i]);
        tree->branches.items[at].box = lm_box_widen(box, tree->slack);
        return true;
    }
    uint32_t lower =
        level < SPATIAL_LEVELS ? partition(tree->pieces.items + first, boxes + first, count) : 0;
    if (lower == 0 || lower == count) lower = count / 2;
    uint32_t pair = (uint32_t)tree->branches.count;
    if (!LM_PUSH(tree->branches, (lm_branch){.first = first, .count = lower}) ||
        !LM_PUSH(tree->branches, (lm_branch){.first = first + lower, .count = count - lower}) ||
        !grow(tree, boxes, pair, level + 1) || !grow(tree, boxes, pair + 1, level + 1))
        return false;
    lm_branch *branches = tree->branches.items;
    branches[at] = (lm_branch){lm_box_join(branches[pair].box, branches[pair + 1].box), pair, 0};
    return true;
}

bool lm_box_tree_build(lm_box_tree *tree, lm_box *boxes) {
    lm_box all = LM_NO_BOX;
    for (size_t i = 0; i < tree->pieces.count; i++) all = lm_box_join(all, boxes[i]);
    tree->slack = 1e-12 * (fabs(all.x0) + fabs(all.y0) + fabs(all.x1) + fabs(all.y1));
    return LM_PUSH(tree->branches, (lm_branch){.count = (uint32_t)tree->pieces.count}) &&
           grow(tree, boxes, 0, 0);
}

void lm_box_tree_free(lm_box_tree *tree) {
    free(tree->pieces.items);
    free(tree->branches.items);
}

static double square_distance(const lm_box *box, double x, double y) {
    double dx = x - lm_lesser(lm_greater(x, box->x0), box->x1);
    double dy = y - lm_lesser(lm_greater(y, box->y0), box->y1);
    return dx * dx + dy * dy;
}

lm_hit lm_box_tree_nearest(const lm_box_tree *tree, double x, double y, uint32_t guess) {
    lm_hit best = {lm_piece_square_distance(&tree->pieces.items[guess], x, y), guess};
    struct waiting {
        const lm_branch *branch;
        double square;
    } stack[MAX_LEVELS];
    size_t depth = 0;
    for (struct waiting at = {tree->branches.items, 0};;) {
        bool is_near = at.square <= best.square * LM_ROUNDING_MARGIN;
        if (is_near && !at.branch->count) {
            const lm_branch *pair = tree->branches.items + at.branch->first;
            double a = square_distance(&pair[0].box, x, y), b = square_distance(&pair[1].box, x, y);
            stack[depth++] = (struct waiting){pair + (a < b), lm_greater(a, b)};
            at = (struct waiting){pair + !(a < b), lm_lesser(a, b)};
            continue;
        }
        for (uint32_t i = 0; is_near && i < at.branch->count; i++)
            lm_box_tree_try(tree, at.branch->first + i, x, y, &best);
        if (depth == 0) return best;
        at = stack[--depth];
    }
}

size_t lm_box_tree_gather(const lm_box_tree *tree, double x, double y, double reach,
                          uint32_t *found, size_t most) {
    uint32_t stack[MAX_LEVELS + 1] = {0};
    size_t count = 0;
    for (size_t depth = 1; depth > 0;) {
        const lm_branch *branch = &tree->branches.items[stack[--depth]];
        if (square_distance(&branch->box, x, y) > reach * reach) continue;
        if (!branch->count) {
            stack[depth++] = branch->first;
            stack[depth++] = branch->first + 1;
        }
        for (uint32_t i = branch->first; i < branch->first + branch->count; i++) {
            if (lm_piece_square_distance(&tree->pieces.items[i], x, y) > reach * reach) continue;
            if (count == most) return 0;
            found[count++] = i;
        }
    }
    return count;
}
