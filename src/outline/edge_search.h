// Finding the edge between the lattice's samples, from the field's sign alone.
// Denormals must be flushed around every call.
#pragma once

#include "outline/piece.h"
#include "query/cells.h"

// A tape that is negative inside, with one thread's scratch memory. Zero it, and set the first two
// members.
typedef struct lm_sign_field {
    lm_field_sampler *sampler;
    lm_tape tape;
    lm_cells cells;
} lm_sign_field;

limn_status lm_signs_at(lm_sign_field *field, const limn_vec2 *points, size_t count, float *signs);

// A segment that should cross the edge once.
typedef struct lm_bracket {
    lm_vector inside, outside;
    bool is_found;
} lm_bracket;

enum { LM_MAX_BRACKETS = 64 };

// Shrinks each bracket to 1/3375 of its length, around the place nearest to its middle where it
// leaves the shape. Those that never leave it get `is_found` cleared, and the others set.
limn_status lm_shrink_brackets(lm_sign_field *field, lm_bracket *brackets, size_t count);

static inline lm_vector lm_bracket_middle(lm_bracket b) {
    return lm_between(b.inside, b.outside, 0.5);
}
