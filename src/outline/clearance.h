// Where the edges of a path come near each other. Widths are compared with `thin`, under which a
// gap must close.
#pragma once

#include "base/work.h"
#include "outline/outline.h"

typedef struct lm_edge_room {
    uint32_t loop;
    double along, length; // where it starts on its loop, and how far it goes
    double room;          // to another part of the outline, or about two `thin` if that is less
} lm_edge_room;

typedef struct lm_loop_room {
    uint32_t part; // the loop that stands for the connected part that this one bounds
    double area, length;
    double part_area, part_length; // only of a loop that stands for a part
    bool has_gap;                  // likewise
} lm_loop_room;

typedef struct lm_clearance {
    lm_edge_room *edges; // one for each vertex
    lm_loop_room *loops;
} lm_clearance;

// The outline is from lm_outline_of_bare_path. A gap is outside, and narrower than `thin`; with
// `counts_touches`, so is a point where loops meet. A part that is itself thinner than that, on
// average, has none. False when memory runs out or after a cancel; free it either way.
bool lm_measure_clearance(lm_clearance *clearance, const limn_outline *outline, double thin,
                          bool counts_touches, lm_phase phase);
void lm_clearance_free(lm_clearance *clearance);

static inline bool lm_is_beside_gap(const lm_clearance *c, size_t loop) {
    return c->loops[c->loops[loop].part].has_gap;
}
