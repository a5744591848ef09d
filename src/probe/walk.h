// Working out a graph for one quad of pixels, node by node, and replaying a journal's events on
// the way. The values are the scalar definitions', and so those that the kernels compute.
#pragma once

#include "render/values.h"
#include "spirv/journal.h"

// Corner n of a quad is n & 1 to the right of its lower left pixel, and n >> 1 above.
enum { LM_CORNERS = 4 };

// Where a NaN was born.
typedef struct lm_origin {
    uint32_t event;  // 1 + the number of the BIRTH, or 0 if there is none
    uint32_t corner; // of the quad
    uint64_t moment; // the walk's `moment` at the birth
} lm_origin;

typedef struct lm_walk lm_walk;

// Called for each event that happens at the pixel, except LM_EVENT_PATH and LM_EVENT_BIRTH.
typedef bool lm_event_visitor(void *user, const lm_walk *walk, const lm_event *event,
                              limn_error *error);

// Fill in the members down to `user`, and leave the rest zero.
struct lm_walk {
    const limn_program *program;
    const lm_inputs *inputs;
    const lm_graph *graph;
    const lm_journal *journal;
    int x, y; // the pixel, from the bottom left
    uint32_t max_steps;
    lm_event_visitor *visit; // or NULL
    void *user;

    uint64_t moment;    // how many events have happened at the pixel so far
    bool is_past_limit; // on steps
    lm_word (*values)[LM_CORNERS];
    lm_origin (*origins)[LM_CORNERS]; // if the journal marks births
};

// Works out the outputs and the journal's nodes. Denormals must be flushed. Whatever the result,
// call lm_walk_free after.
bool lm_walk_run(lm_walk *walk, const lm_outputs *outputs, limn_error *error);
void lm_walk_free(lm_walk *walk);

static inline int lm_walk_corner(const lm_walk *walk) { return (walk->x & 1) + 2 * (walk->y & 1); }

static inline lm_word lm_walk_value(const lm_walk *walk, lm_id id) {
    return walk->values[id][lm_walk_corner(walk)];
}
