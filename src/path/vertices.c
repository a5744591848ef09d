// Finding near vertices, in a hash table of square cells.
#include "path/vertices.h"

#include "path/vector.h"

#include <stdlib.h>
#include <string.h>

// A cell is this many spacings wide, so most points have all of their neighbours in their own.
enum { CELL_SPACINGS = 16 };

// Rounding towards zero doubles the cells on the axes, and keeps round numbers off a border there.
static int64_t cell_of(const lm_vertex_set *set, double coordinate) {
    return (int64_t)(coordinate * (1.0 / CELL_SPACINGS / set->spacing));
}

static uint32_t *bucket_of(const lm_vertex_set *set, int64_t column, int64_t row) {
    uint64_t hash = ((uint64_t)column * 0xD1B54A32D192ED03u + (uint64_t)row) * 0x9E3779B97F4A7C15u;
    return &set->buckets.items[(hash >> 32) * set->buckets.count >> 32];
}

static void file_vertex(lm_vertex_set *set, uint32_t id) {
    lm_hashed_vertex *vertex = &set->list.items[id];
    uint32_t *bucket = bucket_of(set, cell_of(set, vertex->point.x), cell_of(set, vertex->point.y));
    vertex->next = *bucket;
    *bucket = id;
}

bool lm_vertex_set_reserve(lm_vertex_set *set, size_t count) {
    if (count <= set->buckets.count / 2) return true;
    if (!LM_RESERVE(set->list, count) || !LM_RESERVE(set->buckets, 2 * set->list.capacity))
        return false;
    set->buckets.count = 2 * set->list.capacity;
    memset(set->buckets.items, 0xff, set->buckets.count * sizeof *set->buckets.items);
    for (uint32_t id = 0; id < set->list.count; id++) file_vertex(set, id);
    return true;
}

static uint32_t find(const lm_vertex_set *set, lm_vector point, lm_vertex_choice choice) {
    double spacing = set->spacing, best = INFINITY;
    uint32_t found = LM_NONE;
    int64_t last_column = cell_of(set, point.x + spacing),
            last_row = cell_of(set, point.y + spacing);
    for (int64_t column = cell_of(set, point.x - spacing); column <= last_column; column++)
        for (int64_t row = cell_of(set, point.y - spacing); row <= last_row; row++)
            for (uint32_t id = *bucket_of(set, column, row); id != LM_NONE;
                 id = set->list.items[id].next) {
                lm_vector apart = minus(set->list.items[id].point, point);
                double square = lm_dot(apart, apart),
                       rank = choice == LM_OLDEST_VERTEX ? id : square;
                if (square <= spacing * spacing && rank < best) best = rank, found = id;
            }
    return found;
}

uint32_t lm_vertex_set_add(lm_vertex_set *set, lm_vector point, lm_vertex_choice choice) {
    if (!lm_vertex_set_reserve(set, set->list.count + 1)) return LM_NONE;
    uint32_t id = find(set, point, choice);
    if (id != LM_NONE) return id;
    id = (uint32_t)set->list.count++;
    set->list.items[id].point = point;
    file_vertex(set, id);
    return id;
}

void lm_vertex_set_free(lm_vertex_set *set) {
    free(set->list.items);
    free(set->buckets.items);
}
