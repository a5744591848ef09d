// Splitting loops into sides. A corner stays sharp if the two edges that meet there share exactly
// one channel. So each side of a loop gets two channels, and not the same two as its neighbours.
#include "atlas/patch.h"

#define LEAST_TURN_COSINE 0.99f // about 8 degrees, as in msdfgen

static bool is_corner(const lm_flat_edge *before, const lm_flat_edge *after) {
    float ahead = before->along_x * after->along_x + before->along_y * after->along_y;
    float left = before->along_x * after->along_y - before->along_y * after->along_x;
    float cosine = before->cosine * after->cosine - before->sine * after->sine;
    float sine = before->sine * after->cosine + before->cosine * after->sine;
    return ahead * cosine + left * sine < LEAST_TURN_COSINE;
}

// The first edge that starts at a corner, and how many do.
static size_t find_corners(const lm_flat_edge *edges, size_t count, size_t *start) {
    size_t corners = 0;
    *start = 0;
    for (size_t i = count; i-- > 0;)
        if (is_corner(&edges[(i ? i : count) - 1], &edges[i])) corners++, *start = i;
    return corners;
}

// A loop with one corner is cut into three sides, so that its two ends can differ.
void lm_add_sides(lm_patch *patch, size_t first, size_t end) {
    const lm_flat_edge *edges = patch->edges.items + first;
    size_t count = end - first, start, corners = find_corners(edges, count, &start);
    uint32_t base = (uint32_t)patch->sides.count, last = 0;
    for (size_t i = 0; i < count; i++) {
        size_t at = (start + i) % count;
        if (i > 0)
            last += corners == 1 ? 3 * i / count > last
                                 : is_corner(&edges[(at ? at : count) - 1], &edges[at]);
        patch->edge_sides.items[first + at] = base + last + 1;
    }
    for (uint32_t i = 0; i <= last; i++) {
        uint32_t lacking = i > 0 && i == last && i % LM_CHANNELS == 0 ? 1 : i % LM_CHANNELS;
        patch->sides.items[patch->sides.count++] =
            (lm_side){{base + (i ? i - 1 : last), base + (i < last ? i + 1 : 0)},
                      .color = LM_ALL_CHANNELS ^ 1u << lacking};
    }
}
