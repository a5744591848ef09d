// Winding numbers pass from link to link around the vertices. One ray for each island, which is a
// connected part of the arrangement, then tells what they start from.
#include "path/winding.h"

#include "path/path_limits.h"

#include <stdlib.h>
#include <string.h>

// ---- The order around a vertex ------------------------------------------------------------------

typedef struct bearing {
    double angle;
    uint32_t spoke;
} bearing;

typedef LM_ARRAY(bearing) bearings;

// It grows with the angle, from 0 to 4 in a whole turn.
static double pseudo_angle(lm_vector v) {
    double share = v.x / (fabs(v.x) + fabs(v.y));
    return v.y >= 0 ? 1 - share : 3 + share;
}

// The direction of the edge's point that is `radius` from its start.
static lm_vector direction_to(const lm_edge *edge, double radius) {
    double b = edge->bulge, sine = 2 * b / (1 + b * b) * radius / norm(chord_of(edge));
    return turned(lm_edge_tangent(edge, -1), sqrt(1 - sine * sine), sine);
}

static int compare_bearings(const void *left, const void *right) {
    const bearing *a = left, *b = right;
    if (a->angle != b->angle) return a->angle > b->angle ? -1 : 1;
    return (a->spoke > b->spoke) - (a->spoke < b->spoke);
}

// Spokes may be tangent at the vertex. They cannot cross, so their order is the same on any circle
// around it, and is clearest on a large one.
static bool sort_ring(const lm_arrangement *a, uint32_t *ring, uint32_t first, bearings *list) {
    double square = INFINITY;
    list->count = 0;
    for (uint32_t spoke = first; !list->count || spoke != first; spoke = ring[spoke]) {
        lm_edge edge = edge_of_spoke(a, spoke);
        square = lm_lesser(square, lm_dot(chord_of(&edge), chord_of(&edge)));
        if (!LM_PUSH(*list, (bearing){0, spoke})) return false;
    }
    for (bearing *b = list->items; b < list->items + list->count; b++) {
        lm_edge edge = edge_of_spoke(a, b->spoke);
        b->angle = pseudo_angle(direction_to(&edge, 0.9 * sqrt(square)));
    }
    qsort(list->items, list->count, sizeof(bearing), compare_bearings);
    for (size_t i = 0; i < list->count; i++)
        ring[list->items[i].spoke] = list->items[(i + 1) % list->count].spoke;
    return true;
}

static bool order_spokes(const lm_arrangement *a, uint32_t *ring) {
    size_t vertex_count = a->vertices.list.count;
    uint32_t *firsts = malloc(vertex_count * sizeof *firsts);
    if (!firsts) return false;
    memset(firsts, 0xff, vertex_count * sizeof *firsts);
    for (uint32_t spoke = 0; spoke < 2 * a->links.count; spoke++) {
        uint32_t *first = &firsts[vertex_of_spoke(a, spoke)];
        if (*first == LM_NONE) *first = ring[spoke] = spoke;
        ring[spoke] = ring[*first];
        ring[*first] = spoke;
    }
    bearings list = {0};
    bool ok = true;
    for (size_t v = 0; ok && v < vertex_count; v++)
        if (firsts[v] != LM_NONE && ring[ring[firsts[v]]] != firsts[v])
            ok = sort_ring(a, ring, firsts[v], &list);
    free(list.items);
    free(firsts);
    return ok;
}

// ---- Within an island ---------------------------------------------------------------------------

typedef struct island {
    double x0; // none of it is further left
    double longest_square;
    uint32_t longest; // of its links
    int32_t shift;    // what its winding numbers lack
} island;

typedef struct survey {
    const lm_arrangement *arrangement;
    lm_windings *windings;
    uint32_t *island_of; // for each link
    LM_ARRAY(island) islands;
    LM_ARRAY(uint32_t) waiting; // spokes whose numbers are known, and their neighbours' maybe not
    lm_vector probe;
    int32_t sum;
    size_t pair_count;
} survey;

static bool reach_link(survey *s, uint32_t link, int32_t left) {
    if (s->island_of[link] != LM_NONE) {
        if (s->windings->left[link] != left) s->windings->is_consistent = false;
        return true;
    }
    s->island_of[link] = (uint32_t)s->islands.count - 1;
    s->windings->left[link] = left;
    island *here = &s->islands.items[s->islands.count - 1];
    lm_edge edge = edge_of_spoke(s->arrangement, 2 * link);
    double square = lm_dot(chord_of(&edge), chord_of(&edge));
    if (square > here->longest_square) here->longest_square = square, here->longest = link;
    here->x0 = lm_lesser(here->x0, box_of(&edge).x0);
    return LM_PUSH(s->waiting, 2 * link) && LM_PUSH(s->waiting, 2 * link + 1);
}

static bool explore_island(survey *s, uint32_t link) {
    const lm_arrangement *a = s->arrangement;
    if (!LM_PUSH(s->islands, (island){.x0 = INFINITY}) || !reach_link(s, link, 0)) return false;
    while (s->waiting.count) {
        uint32_t spoke = s->waiting.items[--s->waiting.count], next = s->windings->clockwise[spoke];
        // What is on the right of a spoke is on the left of the next one.
        int32_t between = left_of_spoke(a, s->windings, spoke ^ 1);
        if (!reach_link(s, next / 2, between + (next % 2 ? a->links.items[next / 2].weight : 0)))
            return false;
    }
    return true;
}

// ---- Between islands ----------------------------------------------------------------------------

// Up to this many islands, trying every link for each is quicker than building a hierarchy.
enum { FEW_ISLANDS = 16 };

// An island that is wholly to the right of the probe adds nothing in all, and is left out.
static bool count_link(void *user, uint32_t id) {
    survey *s = user;
    const lm_link *link = &s->arrangement->links.items[id];
    if (s->islands.items[s->island_of[id]].x0 > s->probe.x) return true;
    lm_edge edge = edge_of(s->arrangement, link);
    s->sum += link->weight * lm_edge_winding(&edge, s->probe);
    return ++s->pair_count <= LM_MAX_PAIRS;
}

// Each box holds the probes for which its link counts.
static bool build_hierarchy(const survey *s, lm_hierarchy *h) {
    const lm_arrangement *a = s->arrangement;
    if (!LM_RESERVE(h->entries, a->links.count)) return false;
    for (uint32_t i = 0; i < a->links.count; i++) {
        lm_edge edge = edge_of_spoke(a, 2 * i);
        lm_box box = box_of(&edge);
        box.x0 = s->islands.items[s->island_of[i]].x0;
        h->entries.items[h->entries.count++] = (lm_hierarchy_entry){.box = box, .id = i};
    }
    return lm_hierarchy_build(h);
}

static bool shift_islands(survey *s, limn_error *error) {
    const lm_arrangement *a = s->arrangement;
    lm_hierarchy h = {0};
    bool is_few = s->islands.count <= FEW_ISLANDS,
         ok = is_few || build_hierarchy(s, &h) || lm_fail_memory(error);
    for (size_t k = 0; ok && k < s->islands.count; k++) {
        island *here = &s->islands.items[k];
        lm_edge edge = edge_of_spoke(a, 2 * here->longest);
        // Far nearer to the link than any other is, and far further than rounding reaches.
        lm_vector p = s->probe = step(lm_edge_point(&edge, 0), to_the_right(unit(chord_of(&edge))),
                                      -1e-3 * a->vertices.spacing);
        s->sum = 0;
        for (uint32_t i = 0; is_few && i < a->links.count; i++) count_link(s, i);
        ok = lm_hierarchy_search(&h, &(lm_box){p.x, p.y, p.x, p.y}, count_link, s) ||
             lm_fail_pair_count(error);
        here->shift = s->sum - s->windings->left[here->longest];
    }
    for (size_t i = 0; ok && i < a->links.count; i++)
        s->windings->left[i] += s->islands.items[s->island_of[i]].shift;
    lm_hierarchy_free(&h);
    return ok;
}

bool lm_windings_find(lm_windings *w, const lm_arrangement *a, limn_error *error) {
    size_t count = a->links.count;
    *w = (lm_windings){calloc(2 * count, sizeof *w->clockwise), calloc(count, sizeof *w->left),
                       true};
    survey s = {.arrangement = a, .windings = w, .island_of = malloc(count * sizeof(uint32_t))};
    bool ok = w->clockwise && w->left && s.island_of && order_spokes(a, w->clockwise);
    if (ok) memset(s.island_of, 0xff, count * sizeof *s.island_of);
    for (uint32_t i = 0; ok && i < count; i++)
        if (s.island_of[i] == LM_NONE) ok = explore_island(&s, i);
    ok = (ok || lm_fail_memory(error)) && shift_islands(&s, error);
    free(s.island_of);
    free(s.islands.items);
    free(s.waiting.items);
    return ok;
}

void lm_windings_free(lm_windings *w) {
    free(w->clockwise);
    free(w->left);
}
