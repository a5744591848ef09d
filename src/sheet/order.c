// Ordering polylines: the inside before the outside, and then the nearest first.
// Polylines form groups, each of which must be done before some loop. Within a group, the nearest
// one comes next.
#include "sheet/order.h"

#include "outline/nesting.h"
#include "sheet/nearest.h"

#include <stdlib.h>

// Groups 2n and then 2n + 1 come before polyline n. The last group comes before nothing.
typedef struct orderer {
    const lm_loops *loops;
    lm_ordering ordering;
    lm_nesting nesting;
    uint32_t *group_ends; // in `sites`
    lm_site *sites;       // by group; the id is a vertex's index
    uint32_t *owners;     // for each vertex, its polyline
    uint32_t *places;     // for each vertex, its index within its group's sites
    uint32_t *stack;      // the polylines that wait for their groups
    bool *holds_others;
    lm_vector at;
} orderer;

static size_t top_group(const orderer *o) { return 2 * o->loops->ends.count; }

static bool is_hole(const orderer *o, size_t loop) {
    return o->ordering.mode <= LIMN_LAYER_FILL && o->nesting.loops.items[loop].area < 0;
}

static uint32_t parent_of(const orderer *o, size_t loop) {
    return o->ordering.mode == LIMN_LAYER_HATCH ? LM_NO_LOOP : o->nesting.loops.items[loop].parent;
}

static size_t group_of(const orderer *o, size_t loop) {
    uint32_t parent = parent_of(o, loop);
    if (parent == LM_NO_LOOP) return top_group(o);
    bool is_island = is_hole(o, parent) && parent_of(o, parent) != LM_NO_LOOP;
    return is_island ? 2 * (size_t)parent_of(o, parent) : 2 * (size_t)parent + 1;
}

static size_t start_count(const orderer *o, size_t loop) {
    return o->ordering.moves_starts || o->ordering.mode == LIMN_LAYER_HATCH
               ? lm_loop_size(o->loops, loop)
               : 1;
}

static lm_site *sites_of(const orderer *o, size_t group, size_t *count) {
    uint32_t first = group ? o->group_ends[group - 1] : 0;
    *count = o->group_ends[group] - first;
    return o->sites + first;
}

// A counting sort, which leaves each group's end where its start was.
static void place_sites(orderer *o) {
    const lm_loops *loops = o->loops;
    for (size_t loop = 0; loop < loops->ends.count; loop++) {
        o->group_ends[group_of(o, loop) + 1] += (uint32_t)start_count(o, loop);
        if (parent_of(o, loop) != LM_NO_LOOP) o->holds_others[parent_of(o, loop)] = true;
    }
    for (size_t group = 1; group <= top_group(o); group++)
        o->group_ends[group] += o->group_ends[group - 1];
    for (uint32_t loop = 0; loop < loops->ends.count; loop++) {
        for (size_t i = lm_loop_start(loops, loop), end = i + start_count(o, loop); i < end; i++) {
            limn_vertex v = loops->vertices.items[i];
            o->sites[o->group_ends[group_of(o, loop)]++] = (lm_site){{v.x, v.y}, .id = (uint32_t)i};
            o->owners[i] = loop;
        }
    }
    for (size_t group = 0, count; group <= top_group(o); group++) {
        lm_site *sites = sites_of(o, group, &count);
        lm_arrange_sites(sites, count);
        for (uint32_t i = 0; i < count; i++) o->places[sites[i].id] = i;
    }
}

static uint32_t take_nearest(const orderer *o, size_t group) {
    size_t count;
    lm_site *sites = sites_of(o, group, &count);
    size_t nearest = lm_nearest_site(sites, count, o->at);
    if (nearest == count) return LM_NO_LOOP;
    uint32_t loop = o->owners[sites[nearest].id];
    for (size_t i = 0; i < start_count(o, loop); i++)
        lm_take_site(sites, count, o->places[lm_loop_start(o->loops, loop) + i]);
    return loop;
}

static lm_vector place_of(limn_vertex v) { return (lm_vector){v.x, v.y}; }

// A line has two vertices, so starting at the second turns it round.
static bool add_polyline(orderer *o, lm_polylines *ordered, uint32_t loop) {
    const limn_vertex *vertices = o->loops->vertices.items + lm_loop_start(o->loops, loop);
    size_t count = lm_loop_size(o->loops, loop), first = 0;
    for (size_t i = 1; i < start_count(o, loop); i++)
        if (lm_distance(place_of(vertices[i]), o->at) <
            lm_distance(place_of(vertices[first]), o->at))
            first = i;
    for (size_t i = 0; i < count; i++)
        if (!LM_PUSH(ordered->loops.vertices, vertices[(first + i) % count])) return false;
    o->at = place_of(vertices[o->ordering.mode == LIMN_LAYER_HATCH ? !first : first]);
    return LM_PUSH(ordered->loops.ends, ordered->loops.vertices.count) &&
           LM_PUSH(ordered->roles, (lm_polyline_role){!is_hole(o, loop), o->holds_others[loop]});
}

static bool walk(orderer *o, lm_polylines *ordered) {
    for (size_t depth = 0;
         lm_phase_reach(o->ordering.phase, ordered->roles.count, o->loops->ends.count);) {
        size_t group = depth ? 2 * (size_t)o->stack[depth - 1] : top_group(o);
        uint32_t next = take_nearest(o, group);
        if (next == LM_NO_LOOP && depth == 0) return true;
        if (next == LM_NO_LOOP) next = take_nearest(o, group + 1);
        if (next != LM_NO_LOOP)
            o->stack[depth++] = next;
        else if (!add_polyline(o, ordered, o->stack[--depth]))
            return false;
    }
    return false;
}

bool lm_order_polylines(lm_polylines *ordered, const lm_loops *loops, lm_ordering ordering) {
    size_t count = loops->ends.count, vertices = loops->vertices.count;
    orderer o = {loops,
                 ordering,
                 .group_ends = calloc(2 * count + 2, sizeof(uint32_t)),
                 .sites = calloc(vertices, sizeof(lm_site)),
                 .owners = calloc(vertices, sizeof(uint32_t)),
                 .places = calloc(vertices, sizeof(uint32_t)),
                 .stack = calloc(count, sizeof(uint32_t)),
                 .holds_others = calloc(count, sizeof(bool)),
                 .at = ordering.start};
    bool ok = o.group_ends && o.sites && o.owners && o.places && o.stack && o.holds_others &&
              (ordering.mode == LIMN_LAYER_HATCH || lm_nest_loops(&o.nesting, loops));
    ok = ok && lm_work_goes_on(ordering.phase.work);
    if (ok) place_sites(&o);
    ok = ok && walk(&o, ordered);
    lm_nesting_free(&o.nesting);
    free(o.group_ends);
    free(o.sites);
    free(o.owners);
    free(o.places);
    free(o.stack);
    free(o.holds_others);
    return ok;
}
