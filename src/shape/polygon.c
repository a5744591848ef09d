// Polygons and polylines. Up to the count that sdPolygon takes they are that formula, which is
// quicker than a search. Longer ones are paths.
#include "path/polygon.h"
#include "base/plane.h"
#include "path/path.h"
#include "shape/scene.h"

#include <stdlib.h>

enum { MOST_FORMULA_VERTICES = 16 };

// Welding is less precise far from the origin. So a range that is far from 0 is moved
// there, by a number that floats subtract exactly.
static float shift_of(double low, double high) {
    return (float)(low > high / 2 && low > 0 ? low : high < low / 2 && high < 0 ? high : 0);
}

// Returns the shape of a failed call, and leaves the scene sound, if the vertices make no path:
// they are all one point, or cross past a limit.
static limn_shape add_as_path(limn_scene *scene, lm_term term, const limn_vec2 *vertices,
                              size_t count, lm_box box) {
    limn_vec2 shift = {shift_of(box.x0, box.x1), shift_of(box.y0, box.y1)};
    limn_vec2 *moved = calloc(count, sizeof *moved);
    limn_error error = {.status = LIMN_ERROR_MEMORY};
    for (size_t i = 0; moved && i < count; i++)
        moved[i] = (limn_vec2){vertices[i].x - shift.x, vertices[i].y - shift.y};
    limn_path *path =
        moved ? lm_path_of_polygon(moved, count, term.kind == LM_TERM_POLYGON, &error) : NULL;
    free(moved);
    if (!path && error.status == LIMN_ERROR_MEMORY)
        return lm_scene_fail(scene, error.status, term.maker, "out of memory");
    limn_shape shape = {scene, 0};
    if (path) path->is_stand_in = true;
    if (path && path->edges.count) shape = lm_scene_add_path(scene, path, term.maker);
    limn_path_destroy(path);
    return shape.id && (shift.x != 0 || shift.y != 0) ? limn_translate(shape, shift.x, shift.y)
                                                      : shape;
}

static limn_shape add(limn_scene *scene, lm_term term, const limn_vec2 *vertices, size_t count,
                      size_t fewest) {
    if (!lm_scene_is_sound(scene)) return (limn_shape){scene, 0};
    if (!vertices || count < fewest)
        return lm_scene_fail(scene, LIMN_ERROR_ARGUMENT, term.maker,
                             "it needs at least %zu vertices", fewest);
    lm_box box = LM_NO_BOX;
    bool is_path = count > MOST_FORMULA_VERTICES;
    for (const limn_vec2 *v = vertices; v < vertices + count; v++) {
        is_path &= isfinite(v->x) && isfinite(v->y);
        box = lm_box_join(box, (lm_box){v->x, v->y, v->x, v->y});
    }
    limn_shape shape = is_path ? add_as_path(scene, term, vertices, count, box) : (limn_shape){0};
    return shape.id ? shape : lm_scene_add_vertices(scene, term, vertices, count);
}

limn_shape limn_polygon(limn_scene *scene, const limn_vec2 *vertices, size_t count) {
    return add(scene, LM_TERM(POLYGON, 1, NULL, 0), vertices, count, 3);
}

limn_shape limn_polyline(limn_scene *scene, const limn_vec2 *vertices, size_t count) {
    return add(scene, LM_TERM(POLYLINE, 1, NULL, 0), vertices, count, 2);
}
