// Packing a path for a GPU. Each pixel searches alone there, so a grid tells it where in the tree
// to start, and its cost does not depend on how much of the path lies elsewhere.
#include "glsl_out/path_tables.h"

#include "eval/kernels.h"

#include <math.h>
#include <string.h>

enum { HEAD_TEXELS = 2, BOX_TEXELS = 2, EDGE_TEXELS = 3, CELL_BOXES = 8, EDGES_FOR_A_CELL = 8 };

typedef struct grid {
    float x, y, side; // its lower left corner, and the side of a cell
    int columns, rows;
} grid;

// The grid has a margin of two cells. A small path gets no grid.
static grid grid_for(const lm_edge_tree *tree) {
    limn_bounds b = tree->bounds;
    double width = (double)b.x1 - b.x0, height = (double)b.y1 - b.y0;
    double cells = (double)tree->edge_count / EDGES_FOR_A_CELL;
    float side = (float)fmax(sqrt(width * height / cells), fmax(width, height) / cells);
    if (cells < 32 || side < 64 * tree->slack) return (grid){.side = 1};
    return (grid){b.x0 - 2 * side, b.y0 - 2 * side, side, (int)(width / side) + 5,
                  (int)(height / side) + 5};
}

static float distance_to(const lm_flat_box *box, limn_vec2 at) {
    float dx = at.x - box->x, dy = at.y - box->y;
    return hypotf(fmaxf(fabsf(dx * box->along_x + dy * box->along_y) - box->half_length, 0),
                  fmaxf(fabsf(dy * box->along_x - dx * box->along_y) - box->half_width, 0));
}

// Boxes that together hold every edge within `reach` of a point, the nearest last.
typedef struct box_list {
    const lm_flat_box *items[CELL_BOXES + 1];
    int count;
    limn_vec2 at;
    float reach;
} box_list;

static void add_if_near(box_list *list, const lm_flat_box *box) {
    float distance = distance_to(box, list->at);
    if (distance > list->reach) return;
    int place = list->count++;
    for (; place > 0 && distance_to(list->items[place - 1], list->at) < distance; place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = box;
}

// Opens the longest box, for as long as the list has room.
static box_list boxes_near(const lm_edge_tree *tree, limn_vec2 at, float reach) {
    for (box_list list = {{tree->boxes.items}, 1, at, reach};;) {
        int longest = -1;
        for (int i = 0; i < list.count; i++)
            if (list.items[i]->count == 0 &&
                (longest < 0 || list.items[i]->half_length > list.items[longest]->half_length))
                longest = i;
        if (longest < 0) return list;
        box_list next = list;
        for (int i = longest; i + 1 < next.count; i++) next.items[i] = next.items[i + 1];
        next.count--;
        for (int i = 0; i < 2; i++)
            add_if_near(&next, &tree->boxes.items[(int)list.items[longest]->first + i]);
        if (next.count > CELL_BOXES) return list;
        list = next;
    }
}

// The nearest edge of any point in a cell is at most one diagonal further from the cell's centre
// than the centre's own nearest edge is.
static void fill_cell(lm_texel cell[2], const lm_edge_tree *tree, limn_vec2 centre, float side,
                      size_t first_box) {
    float nearest = lm_kernels_at(0)->measure_path(tree, LM_PATH_DISTANCE, centre.x, centre.y);
    box_list list =
        boxes_near(tree, centre, fabsf(nearest) * 1.001f + 1.42f * side + 16 * tree->slack);
    float starts[CELL_BOXES] = {0};
    for (int i = 0; i < list.count; i++)
        starts[i] = (float)(first_box + BOX_TEXELS * (size_t)(list.items[i] - tree->boxes.items));
    memcpy(cell, starts, sizeof starts);
}

bool lm_pack_path(lm_texels *texels, const lm_edge_tree *tree, limn_error *error) {
    grid g = grid_for(tree);
    size_t boxes = texels->count + HEAD_TEXELS, edges = boxes + BOX_TEXELS * tree->boxes.count;
    size_t cells = edges + EDGE_TEXELS * tree->edge_count;
    size_t end = cells + 2 * (size_t)g.columns * (size_t)g.rows;
    if (end > LM_MAX_PATH_TEXELS)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "OpenGL and WebGL take paths of about 900,000 lines and arcs in all, and "
                       "these have more; draw them on the CPU");
    if (!LM_RESERVE(*texels, end)) return lm_fail_memory(error);
    lm_texel *all = texels->items;
    all[texels->count] = (lm_texel){g.x, g.y, 1 / g.side, tree->slack};
    all[texels->count + 1] =
        (lm_texel){(float)g.columns, (float)g.rows, (float)cells, (float)boxes};
    texels->count = end;
    for (size_t i = 0; i < tree->boxes.count; i++) {
        lm_flat_box box = tree->boxes.items[i];
        size_t first = (size_t)box.first;
        box.first =
            (float)(box.count != 0 ? edges + EDGE_TEXELS * first : boxes + BOX_TEXELS * first);
        memcpy(&all[boxes + BOX_TEXELS * i], &box, sizeof box);
    }
    memcpy(&all[edges], tree->edges, tree->edge_count * sizeof *tree->edges);
    for (int row = 0; row < g.rows; row++) {
        for (int column = 0; column < g.columns; column++, cells += 2) {
            limn_vec2 centre = {g.x + ((float)column + 0.5f) * g.side,
                                g.y + ((float)row + 0.5f) * g.side};
            fill_cell(&all[cells], tree, centre, g.side, boxes);
        }
    }
    return true;
}
