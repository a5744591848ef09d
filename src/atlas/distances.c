// Each texel's distances. A block splits into 16, and each part keeps only the edges that may be
// the nearest of some channel within it.
#include "atlas/patch.h"

#include <math.h>

enum { SPLIT = 4 }; // along each side

#define SURE_SQUARE 0.01f // a texel is within a tenth of its width of its cell's first point

typedef struct measurer {
    lm_patch *patch;
    const lm_kernels *kernels;
    float reach; // from which on an edge does not count, and a sharp corner ends
    float levels_in_texel;
} measurer;

static uint8_t level_of(const measurer *m, float distance) {
    float level = 128 + distance * m->levels_in_texel;
    return (uint8_t)(level > 0 ? level < UINT8_MAX ? level : UINT8_MAX : 0);
}

// The nearest edge is in two channels, so the median is its side. Any channel with no edge within
// reach gets the same.
static lm_msdf_texel texel_from(const measurer *m, const lm_channel_search *s, int lane,
                                bool is_inside) {
    int nearest = s->squares[1][lane] < s->squares[0][lane];
    if (s->squares[2][lane] < s->squares[nearest][lane]) nearest = 2;
    if (s->squares[nearest][lane] < SURE_SQUARE) is_inside = s->sides[nearest][lane] >= 0;
    float distance = sqrtf(s->least_square[lane]), most = m->reach * m->reach;
    uint8_t truth = level_of(m, is_inside ? distance : -distance),
            side = level_of(m, s->sides[nearest][lane]);
    lm_msdf_texel texel = {{truth, truth, truth, truth}};
    if (!(s->squares[nearest][lane] < most)) return texel;
    for (int c = 0; c < LM_CHANNELS; c++)
        texel.values[c] = s->squares[c][lane] < most ? level_of(m, s->sides[c][lane]) : side;
    return (lm_median(texel) > 127) == is_inside ? texel
                                                 : (lm_msdf_texel){{truth, truth, truth, truth}};
}

static void fill_block(const lm_patch *patch, int x, int y, int side) {
    for (int row = y; row < y + side && row < patch->height; row++) {
        for (int column = x; column < x + side && column < patch->width; column++) {
            ptrdiff_t at = (ptrdiff_t)row * patch->width + column;
            uint8_t level = patch->cells.items[at] & 1 ? UINT8_MAX : 0;
            patch->texels.items[at] = (lm_msdf_texel){{level, level, level, level}};
        }
    }
}

// Its edges are those from `first` to the end of the lists.
static bool measure_block(const measurer *m, int x, int y, int side, size_t first) {
    lm_patch *patch = m->patch;
    size_t end = patch->lists.count;
    int part = side / SPLIT;
    if (first == end) {
        fill_block(patch, x, y, side);
        return true;
    }
    if (!LM_RESERVE(patch->matters, end) || !LM_RESERVE(patch->lists, 2 * end - first))
        return false;
    lm_channel_search s;
    float middle = (float)(part - 1) / 2;
    for (int lane = 0; lane < LM_LANES; lane++) {
        int column = x + lane % SPLIT * part, row = y + lane / SPLIT * part;
        s.x[lane] = (float)column + middle, s.y[lane] = (float)row + middle;
    }
    s.edges = patch->edges.items, s.list = patch->lists.items + first, s.count = end - first;
    s.matters = part > 1 ? patch->matters.items + first : NULL;
    s.radius = middle * (float)M_SQRT2, s.reach = m->reach;
    m->kernels->search_channels(&s);

    for (int lane = 0; lane < LM_LANES; lane++) {
        int column = x + lane % SPLIT * part, row = y + lane / SPLIT * part;
        if (column >= patch->width || row >= patch->height) continue;
        if (part == 1) {
            ptrdiff_t at = (ptrdiff_t)row * patch->width + column;
            patch->texels.items[at] = texel_from(m, &s, lane, patch->cells.items[at] & 1);
            continue;
        }
        size_t count = end;
        for (size_t i = first; i < end; i++) {
            patch->lists.items[count] = patch->lists.items[i];
            count += patch->matters.items[i] >> lane & 1;
        }
        patch->lists.count = count;
        if (!measure_block(m, column, row, part, end)) return false;
    }
    return true;
}

bool lm_measure_texels(lm_patch *patch) {
    // A right angle stays sharp all through the range, and any corner for a texel or more.
    measurer m = {patch, lm_kernels_at(0), fmaxf(0.75f * patch->range, patch->range / 2 + 1.5f),
                  UINT8_MAX / patch->range};
    int side = SPLIT;
    while (side < patch->width || side < patch->height) side *= SPLIT;
    return measure_block(&m, 0, 0, side, 0);
}
