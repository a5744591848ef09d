// A list of vertices as a path, for the shapes that are polygons or polylines.
#pragma once

#include <limn/path.h>

// A closed one is filled by the even-odd rule, and an edge with the same on both sides stays as a
// hairline. An open one is hairlines alone. It is empty if all of the vertices are one point.
limn_path *lm_path_of_polygon(const limn_vec2 *vertices, size_t count, bool is_closed,
                              limn_error *error);
