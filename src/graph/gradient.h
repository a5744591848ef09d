// Differentiating a graph.
#pragma once

#include "graph/graph.h"

// Gives a float node's value, and its derivatives along x and y. At a crease they are those of one
// side, and where there is no direction, as at a circle's centre, they are 0.
void lm_differentiate(lm_graph *graph, lm_id value, lm_id out[3]);

// Whether a node depends on a DDX or DDY, and so on the pixels beside its own.
bool lm_takes_derivatives(lm_graph *graph, lm_id value);
// False if a node is surely continuous: it depends on no comparison, rounding or angle.
bool lm_may_jump(lm_graph *graph, lm_id value);
