// An outline as a path, and so as a shape.
#include "outline/outline.h"
#include "path/path.h"
#include "shape/scene.h"

#include <stdlib.h>

static bool add_edge(lm_edges *edges, limn_vertex from, limn_vertex to) {
    if (from.x == to.x && from.y == to.y) return true;
    if (fabs(from.bulge) <= LM_QUARTER_TURN_BULGE)
        return LM_PUSH(*edges, (lm_edge){from.x, from.y, to.x, to.y, from.bulge, LM_EDGE_BORDER});
    limn_vertex middle = lm_halve_arc(&from, to);
    return add_edge(edges, from, middle) && add_edge(edges, middle, to);
}

static limn_path *create_path(const limn_outline *outline, limn_error *error) {
    lm_edges edges = {0};
    bool ok = true;
    const limn_vertex *loop;
    for (size_t n = 0, count; (loop = limn_outline_loop(outline, n, &count)); n++)
        for (size_t i = 0; ok && i < count; i++)
            ok = add_edge(&edges, loop[i], loop[(i + 1) % count]);
    // A tip is thinner than the tolerance, so its sides have the same on both sides.
    for (size_t i = 0; ok && i < outline->loops.tips.count; i++) {
        lm_tip_side side = outline->loops.tips.items[i];
        ok = LM_PUSH(edges, (lm_edge){side.from.x, side.from.y, side.to.x, side.to.y, 0,
                                      side.is_spike ? LM_HAIRLINE_OUTSIDE : LM_HAIRLINE_INSIDE});
    }
    if (ok) return lm_path_create(&edges, error);
    free(edges.items);
    lm_fail_memory(error);
    return NULL;
}

const limn_path *lm_outline_path(const limn_outline *outline, limn_error *error) {
    _Atomic(limn_path *) *place = &((limn_outline *)outline)->path;
    if (!atomic_load(place)) {
        limn_path *path = create_path(outline, error), *none = NULL;
        if (!path) return NULL;
        path->is_stand_in = true;
        // Another thread may have been first.
        if (!atomic_compare_exchange_strong(place, &none, path)) limn_path_destroy(path);
    }
    return atomic_load(place);
}

limn_shape limn_outline_shape(limn_scene *scene, const limn_outline *outline) {
    if (!outline) return lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, __func__, "the outline is NULL");
    limn_error error = {0};
    const limn_path *path = lm_outline_path(outline, &error);
    return path ? lm_scene_add_path(scene, path, __func__)
                : lm_scene_fail(scene, error.status, __func__, "%s", error.message);
}
