// The limits on making paths, which docs/limits.md lists.
#pragma once

#include "base/error.h"
#include "path/path.h"

// Squares of differences of such numbers still fit in a float.
#define LM_MAX_COORDINATE 1e15

enum { LM_MAX_CROSSINGS = 1 << 20, LM_MAX_PAIRS = 1 << 26, LM_MAX_DASHES = 1 << 18 };

static inline bool lm_fail_coordinate(limn_error *error) {
    return lm_fail(error, LIMN_ERROR_LIMIT, "a path's coordinates must be below %g",
                   LM_MAX_COORDINATE);
}

static inline bool lm_fail_edge_count(limn_error *error) {
    return lm_fail(error, LIMN_ERROR_LIMIT, "a path can have at most %d lines and arcs",
                   LM_MAX_EDGES);
}

static inline bool lm_fail_pair_count(limn_error *error) {
    return lm_fail(error, LIMN_ERROR_LIMIT,
                   "a path can have at most %d pairs of edges that are close or enclose each other",
                   LM_MAX_PAIRS);
}
