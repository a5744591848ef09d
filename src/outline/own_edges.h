// The outline of a bare path, from its own edges.
#pragma once

#include "outline/contour.h"

// `source` is from lm_outline_of_bare_path. Parts beside a gap are traced, which closes it, and the
// rest keep their lines and arcs. With `is_for_cutting`, parts that touch are traced too, and
// curves take fewer arcs. The request's program, frame, level and clip are not used.
limn_outline *lm_keep_own_edges(const limn_outline *source, lm_contour_request request,
                                bool is_for_cutting, limn_error *error);
