// Choosing each side's colour. A stroke or a gap that is thinner than two texels keeps its width
// only if its two sides have different colours. Two near sides of one colour are a *conflict*, and
// a side changes colour where that leaves fewer conflicts.
#include "atlas/patch.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 3 };

// The texels are not yet in use, so each holds the last side that passed by it.
static bool visit(lm_patch *patch, int x, int y, uint32_t side) {
    if (x < 1 || y < 1 || x + 1 >= patch->width || y + 1 >= patch->height) return true;
    lm_msdf_texel *middle = &patch->texels.items[(ptrdiff_t)y * patch->width + x];
    const uint32_t *neighbours = patch->sides.items[side - 1].neighbours;
    for (int i = 0; i < 9; i++) {
        uint32_t other;
        memcpy(&other, middle + (i / 3 - 1) * patch->width + i % 3 - 1, sizeof other);
        if (other && other != side && other - 1 != neighbours[0] && other - 1 != neighbours[1] &&
            !LM_PUSH(patch->near_pairs, (lm_near_pair){side - 1, other - 1}))
            return false;
    }
    memcpy(middle, &side, sizeof side);
    return true;
}

// A parabola is near enough to an arc.
static bool find_near_pairs(lm_patch *patch) {
    memset(patch->texels.items, 0,
           (size_t)patch->width * (size_t)patch->height * sizeof(lm_msdf_texel));
    patch->near_pairs.count = 0;
    float across = (float)(patch->width + patch->height);
    for (size_t i = 0; i < patch->edges.count; i++) {
        const lm_flat_edge *e = &patch->edges.items[i];
        int steps = patch->edge_sides.items[i] ? 1 + (int)fminf(2 * e->half, across) : 0;
        for (int step = 0; step < steps; step++) {
            float t = (float)(2 * step + 1) / (float)steps - 1, along = t * e->half,
                  left = t * t * e->rise;
            float x = e->x + along * e->along_x - left * e->along_y + 0.5f,
                  y = e->y + along * e->along_y + left * e->along_x + 0.5f;
            if (fabsf(x) + fabsf(y) < across &&
                !visit(patch, (int)x, (int)y, patch->edge_sides.items[i]))
                return false;
        }
    }
    return true;
}

static bool list_near_sides(lm_patch *patch) {
    lm_side *sides = patch->sides.items;
    if (!LM_RESERVE(patch->near_sides, 2 * patch->near_pairs.count)) return false;
    for (size_t i = 0; i < patch->near_pairs.count; i++) {
        sides[patch->near_pairs.items[i].side].first_near++;
        sides[patch->near_pairs.items[i].other].first_near++;
    }
    for (size_t i = 1; i < patch->sides.count; i++) sides[i].first_near += sides[i - 1].first_near;
    for (size_t i = 0; i < 2 * patch->near_pairs.count; i++) {
        lm_near_pair r = patch->near_pairs.items[i / 2];
        lm_side *side = &sides[i % 2 ? r.other : r.side];
        patch->near_sides.items[--side->first_near] = i % 2 ? r.side : r.other;
        side->near_count++;
    }
    return true;
}

static uint32_t count_conflicts(const lm_patch *patch, const lm_side *side) {
    uint32_t count = 0;
    for (uint32_t n = 0; n < side->near_count; n++)
        count +=
            patch->sides.items[patch->near_sides.items[side->first_near + n]].color == side->color;
    return count;
}

// Returns the change in the number of conflicts.
static int64_t recolor(const lm_patch *patch, lm_side *side, uint32_t color) {
    int64_t before = count_conflicts(patch, side);
    side->color = color;
    return count_conflicts(patch, side) - before;
}

// A neighbour that has the new colour also changes, to one that neither of its own neighbours has.
static bool try_color(const lm_patch *patch, lm_side *side, uint32_t color) {
    lm_side *sides = patch->sides.items,
            *changed[] = {side, &sides[side->neighbours[0]], &sides[side->neighbours[1]]};
    uint32_t before[] = {side->color, changed[1]->color, changed[2]->color};
    int64_t growth = recolor(patch, side, color);
    for (int way = 0; way < 2; way++) {
        lm_side *next = changed[1 + way];
        uint32_t beyond = sides[next->neighbours[way]].color;
        if (next != side && next->color == color)
            growth += recolor(patch, next, beyond == color ? *before : beyond ^ color);
    }
    for (int i = 0; growth >= 0 && i < 3; i++) changed[i]->color = before[i];
    return growth < 0;
}

static bool resolve_conflicts(const lm_patch *patch) {
    bool has_changed = false;
    for (size_t i = 0; i < patch->sides.count; i++) {
        lm_side *side = &patch->sides.items[i];
        for (int channel = 0; channel < LM_CHANNELS && count_conflicts(patch, side) > 0;
             channel++) {
            uint32_t color = LM_ALL_CHANNELS ^ 1u << channel;
            if (color != side->color) has_changed |= try_color(patch, side, color);
        }
    }
    return has_changed;
}

bool lm_color_edges(lm_patch *patch) {
    if (!find_near_pairs(patch) || !list_near_sides(patch)) return false;
    for (int round = 0; round < ROUNDS; round++)
        if (!resolve_conflicts(patch)) break;
    for (size_t i = 0; i < patch->edges.count; i++) {
        uint32_t side = patch->edge_sides.items[i];
        patch->lists.items[i] =
            (lm_colored_edge)i << LM_CHANNELS | (side ? patch->sides.items[side - 1].color : 0);
    }
    return true;
}
