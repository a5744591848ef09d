// Prim's minimum spanning tree, over points along the loops. Each point of a group that has been
// reached waits in a heap with its nearest point of the others, and looks again if that is taken.
#include "sheet/spanning_tree.h"

#include "path/edge.h"
#include "sheet/nearest.h"

#include <stdlib.h>

typedef struct link {
    double length;
    uint32_t from, to; // indices of sites
} link;

typedef struct linker {
    LM_ARRAY(lm_site) sites;    // an id counts them as they were made, group by group
    LM_ARRAY(uint32_t) starts;  // for each id: the first of its group
    LM_ARRAY(uint32_t) indices; // for each id: where its site is in the tree
    LM_ARRAY(link) heap;        // shortest first
    lm_work *work;
} linker;

static bool add_sites(linker *k, const lm_loops *loops, size_t loop, uint32_t start,
                      double spacing) {
    for (size_t i = 0; i < lm_loop_size(loops, loop); i++) {
        lm_edge edge = lm_loop_edge(loops, loop, i);
        int count = 2 * (int)ceil(lm_edge_length(&edge) / spacing / 2);
        for (int n = 0; n < count; n++) {
            lm_site site = {lm_edge_point(&edge, 2.0 * n / count - 1),
                            .id = (uint32_t)k->sites.count};
            if (!LM_PUSH(k->sites, site) || !LM_PUSH(k->starts, start) || !LM_PUSH(k->indices, 0))
                return false;
        }
    }
    return true;
}

// The heap has room for a link from every site.
static void look_from(linker *k, uint32_t from) {
    const lm_site *sites = k->sites.items;
    size_t to = lm_nearest_site(sites, k->sites.count, sites[from].at);
    if (to == k->sites.count) return;
    link added = {lm_distance(sites[from].at, sites[to].at), from, (uint32_t)to},
         *heap = k->heap.items;
    size_t at = k->heap.count++;
    for (; at > 0 && heap[(at - 1) / 2].length > added.length; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

static link take_shortest(linker *k) {
    link *heap = k->heap.items, shortest = heap[0], last = heap[--k->heap.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < k->heap.count; at = child) {
        child += child + 1 < k->heap.count && heap[child + 1].length < heap[child].length;
        if (heap[child].length >= last.length) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return shortest;
}

static void reach_group(linker *k, uint32_t start) {
    size_t end = start;
    for (; end < k->sites.count && k->starts.items[end] == start; end++)
        lm_take_site(k->sites.items, k->sites.count, k->indices.items[end]);
    for (size_t id = start; id < end; id++) look_from(k, k->indices.items[id]);
}

static bool link_set(linker *k, lm_places *places, const lm_loops *loops,
                     const lm_grouped_loop *members, size_t count, double spacing) {
    k->sites.count = k->starts.count = k->indices.count = k->heap.count = 0;
    uint32_t start = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && members[i].group != members[i - 1].group) start = (uint32_t)k->sites.count;
        if (!add_sites(k, loops, members[i].loop, start, spacing)) return false;
    }
    if (!LM_RESERVE(k->heap, k->sites.count)) return false;
    const lm_site *sites = k->sites.items;
    lm_arrange_sites(k->sites.items, k->sites.count);
    for (uint32_t i = 0; i < k->sites.count; i++) k->indices.items[sites[i].id] = i;
    for (reach_group(k, 0); k->heap.count;) {
        if (!lm_work_goes_on(k->work)) return false;
        link next = take_shortest(k);
        if (!sites[next.to].is_taken) {
            if (!LM_PUSH(*places, times(plus(sites[next.from].at, sites[next.to].at), 0.5)))
                return false;
            reach_group(k, k->starts.items[sites[next.to].id]);
        }
        look_from(k, next.from);
    }
    return true;
}

static int by_set_and_group(const void *first, const void *second) {
    const lm_grouped_loop *a = first, *b = second;
    if (a->set != b->set) return a->set < b->set ? -1 : 1;
    if (a->group != b->group) return a->group < b->group ? -1 : 1;
    return (a->loop > b->loop) - (a->loop < b->loop);
}

bool lm_connect_groups(lm_places *places, const lm_loops *loops, lm_grouped_loop *members,
                       size_t count, double spacing, lm_work *work) {
    qsort(members, count, sizeof *members, by_set_and_group);
    linker k = {.work = work};
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && members[end].set == members[first].set) end++;
        ok = members[first].group == members[end - 1].group ||
             link_set(&k, places, loops, members + first, end - first, spacing);
    }
    free(k.sites.items);
    free(k.starts.items);
    free(k.indices.items);
    free(k.heap.items);
    return ok;
}
