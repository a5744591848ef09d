// Which points of each cell are inside. A welded path's edges never overlap, so each edge that a
// row crosses flips all the points to its right.
#include "atlas/patch.h"

#include "path/edge.h"

#define FLATNESS 0.002 // texels, by which a chord strays from its arc

enum { MAX_CHORDS = 4096 };

// Of the points along a side of so many texels, the first that is at or past a coordinate.
static int first_point_from(double coordinate, int texels) {
    double at = coordinate * LM_CELL_SAMPLES - 0.5, end = texels * LM_CELL_SAMPLES;
    return at <= 0 ? 0 : at >= end ? (int)end : (int)at + ((int)at < at);
}

static void cross_line(lm_patch *patch, lm_vector a, lm_vector b) {
    int row = first_point_from(lm_lesser(a.y, b.y), patch->height),
        end = first_point_from(lm_greater(a.y, b.y), patch->height);
    double slope = row < end ? (b.x - a.x) / (b.y - a.y) : 0;
    for (; row < end; row++) {
        int column =
            first_point_from(a.x + ((row + 0.5) / LM_CELL_SAMPLES - a.y) * slope, patch->width);
        if (column == patch->width * LM_CELL_SAMPLES) continue;
        lm_cell_mask flipped = (uint8_t)(UINT8_MAX << column % LM_CELL_SAMPLES);
        patch->cells
            .items[(ptrdiff_t)(row / LM_CELL_SAMPLES) * patch->width + column / LM_CELL_SAMPLES] ^=
            flipped << 8 * (row % LM_CELL_SAMPLES);
    }
}

void lm_cross_cells(lm_patch *patch, const lm_edge *edge) {
    double rise = fabs(edge->bulge) * (fabs(edge->x1 - edge->x0) + fabs(edge->y1 - edge->y0)) / 2;
    int chords = 1 + (int)lm_lesser(sqrt(rise / FLATNESS), MAX_CHORDS);
    lm_vector from = start_of(edge);
    for (int i = 1; i <= chords; i++) {
        lm_vector to = i < chords ? lm_edge_point(edge, 2.0 * i / chords - 1) : end_of(edge);
        cross_line(patch, from, to);
        from = to;
    }
}

void lm_fill_cells(lm_patch *patch) {
    lm_cell_mask *cell = patch->cells.items;
    for (int row = 0; row < patch->height; row++) {
        lm_cell_mask carried = 0;
        for (int column = 0; column < patch->width; column++, cell++) {
            *cell ^= carried;
            carried = (*cell >> 7 & 0x0101010101010101u) * UINT8_MAX;
        }
    }
}
