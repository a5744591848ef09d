// Following a field's edge across one patch of a square lattice.
#pragma once

#include "outline/piece.h"
#include "query/nan.h"

// What the tape that is traced gives for a point.
enum { LM_SIGN_INSIDE = -1, LM_SIGN_OUTSIDE = 1, LM_SIGN_NAN = 2 };

// A patch has 64x64 samples. It owns the cells between the inner 58x58, and shares the rest with
// its neighbours, who then agree with it on which samples are too thin to count.
enum {
    LM_PATCH_SAMPLES = 64,
    LM_PATCH_MARGIN = 3,
    LM_PATCH_CELLS = LM_PATCH_SAMPLES - 2 * LM_PATCH_MARGIN - 1
};

// Two steps make the width under which a gap or a sliver vanishes.
typedef struct lm_lattice {
    double x0, y0, step;
} lm_lattice;

static inline float lm_lattice_x(const lm_lattice *l, int64_t column) {
    return (float)(l->x0 + (double)column * l->step);
}
static inline float lm_lattice_y(const lm_lattice *l, int64_t row) {
    return (float)(l->y0 + (double)row * l->step);
}

// Where the edge crosses a line of the lattice.
typedef struct lm_crossing {
    float x, y;
    bool is_cramped : 1; // another part of the edge is within a few steps
    // Halfway between two samples, of which one was too thin and changed sides. After
    // lm_refine_ring, it is on the edge beside such a place.
    bool is_guessed : 1;
    signed int true_sign : 2; // of the field at both samples of a guess; 0 if they differ
    bool is_tangled : 1;      // pieces crossed near here, so none may pass this point or cut it off
    bool is_at_turn : 1;      // lm_refine_ring found that the edge turns sharply here
    bool is_scaffold : 1;     // a guess that lm_refine_ring uses and then drops
    bool is_marked : 1;       // scratch, which each step leaves clear
} lm_crossing;

static inline lm_vector lm_position(lm_crossing c) { return (lm_vector){c.x, c.y}; }

// A stretch of the edge, with the inside on its left. It goes on in the strand whose `entry` is its
// `exit`.
typedef struct lm_strand {
    uint64_t entry, exit;
    uint32_t first, count; // of its crossings
    int owner;             // the worker that holds them
} lm_strand;

// One thread's scratch memory, and what it has found.
typedef struct lm_follower {
    lm_field_sampler sampler;
    LM_ARRAY(lm_crossing) crossings;
    LM_ARRAY(lm_strand) strands;
    lm_nan nan;        // beside the edge
    size_t root_count; // crossings looked at, those of thin parts and margins too
    float roots[2][LM_PATCH_SAMPLES][LM_PATCH_SAMPLES]; // by axis, row and column
} lm_follower;

// Keeps the lowest of several places, so that the choice does not depend on their order.
static inline void lm_keep_lowest_nan(lm_nan *kept, lm_nan other) {
    limn_vec2 a = other.place, b = kept->place;
    if (other.is_found && (!kept->is_found || a.y < b.y || (a.y == b.y && a.x < b.x)))
        *kept = other;
}

// The tape gives an LM_SIGN, and is valid all over the patch. The patch's
// first sample is at `column` and `row`. Denormals must be flushed.
limn_status lm_follow_patch(lm_follower *follower, const lm_lattice *lattice, lm_tape tape,
                            int64_t column, int64_t row);
