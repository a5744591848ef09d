// Paths: regions with an edge of lines and curves, as shapes with a true distance.
#ifndef LIMN_PATH_H
#define LIMN_PATH_H

#include <limn/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// A region of the plane, which may be empty. Overlaps are already welded, so all of its edge parts
// the inside from the outside. It never changes, so threads may share it.
typedef struct limn_path limn_path;

LIMN_API void limn_path_destroy(limn_path *path);

// The smallest rectangle around it. All four numbers are 0 for an empty path.
LIMN_API limn_bounds limn_path_bounds(const limn_path *path);

// The true distance to the path's edge, as a shape. The scene keeps the path alive. The first call
// indexes the edges, and later ones cost nothing.
LIMN_API limn_shape limn_path_shape(limn_scene *scene, const limn_path *path);

#ifdef __cplusplus
}
#endif

#endif
