// The order of work within a layer.
#pragma once

#include "base/work.h"
#include "sheet/sheet.h"

typedef struct lm_ordering {
    limn_layer_mode mode;
    lm_vector start;
    bool moves_starts; // a loop may start at any of its vertices, and a line at either end
    lm_phase phase;
} lm_ordering;

// Of an outline, each part is finished before the next: first the parts that lie in its holes, then
// its holes, and then its outer loop. A ring follows those within it. False when memory runs out,
// or after a cancel.
bool lm_order_polylines(lm_polylines *ordered, const lm_loops *loops, lm_ordering ordering);
