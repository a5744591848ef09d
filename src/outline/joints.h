// Where a line and an arc, or two arcs, meet with no corner.
#pragma once

#include "outline/span.h"

// A run goes on past the point where it touches the next until it is off by its noise, which is far
// along the edge. This slides such vertices of a loop back, if that moves the edge by under
// `close`.
void lm_settle_joints(limn_vertex *loop, size_t count, double close);
