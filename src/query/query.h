// What a limn_query holds.
#pragma once

#include "query/cells.h"
#include "query/nan.h"
#include "render/values.h"

// One kind of answer: the distance, or the distance and its gradient.
typedef struct lm_answers {
    lm_instance instance;
    bool is_bound; // to the query's present inputs
    lm_cells cells;
} lm_answers;

struct limn_query {
    limn_program *program;
    lm_inputs inputs; // it keeps their textures alive
    lm_answers distances, gradients;
    lm_field_sampler sampler;
    lm_nan nan; // from the last search for bounds
};

// Binds the distances, and points the sampler at their tables.
bool lm_query_prepare_distances(limn_query *query, limn_error *error);

// Turns the sampler's or the cells' status into an error.
bool lm_query_check(const limn_query *query, limn_status status, limn_error *error);

// The program's field, unless it depends on the pixels beside a point.
lm_lowering lm_lower_point_field;

// As limn_query_bounds, around where the field is at most `level`.
bool lm_query_bounds(limn_query *query, float level, limn_bounds *bounds, limn_error *error);
