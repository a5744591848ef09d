// Finding the nearest pieces of many points at once.
#pragma once

#include "outline/box_tree.h"

enum { LM_BATCH_POINTS = 256 };

// Gives what lm_box_tree_nearest would, for 1 to LM_BATCH_POINTS finite points.
void lm_box_tree_nearest_all(const lm_box_tree *tree, const double *xs, const double *ys,
                             size_t count, lm_hit *hits);
