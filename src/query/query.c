// Asking a field for its values at points.
#include "query/query.h"

#include "base/platform/denormals.h"
#include "graph/gradient.h"
#include "render/frame.h"

#include <math.h>
#include <stdlib.h>

bool lm_lower_point_field(const limn_program *program, lm_graph *graph, lm_id outputs[4],
                          limn_error *error) {
    if (!program->lower_field(program, graph, outputs, error)) return false;
    if (!lm_takes_derivatives(graph, outputs[0])) return true;
    return lm_fail(
        error, LIMN_ERROR_UNSUPPORTED,
        "the field uses dFdx, dFdy or fwidth, so it has values only at a picture's pixels");
}

static bool build_gradient(const limn_program *program, lm_graph *graph, lm_id outputs[4],
                           limn_error *error) {
    if (!lm_lower_point_field(program, graph, outputs, error)) return false;
    lm_differentiate(graph, outputs[0], outputs);
    return true;
}

static const lm_output_kind distance_output = {lm_lower_point_field, 1, LM_SCATTERED};
static const lm_output_kind gradient_output = {build_gradient, 3, LM_SCATTERED};

limn_query *limn_query_create(const limn_program *program, const limn_frame *frame,
                              limn_error *error) {
    if (!limn_program_has_field(program)) {
        lm_error_set(
            error, LIMN_ERROR_ARGUMENT,
            program ? "this program is a picture, and has no field to query; see limn_compile_shape"
                    : "the program is NULL");
        return NULL;
    }
    limn_query *query = calloc(1, sizeof *query);
    if (!query) {
        lm_fail_memory(error);
        return NULL;
    }
    query->program = lm_program_retain(program);
    query->sampler.pruner.kernels = lm_kernels_at(0);
    if (limn_query_set_frame(query, frame, error)) return query;
    limn_query_destroy(query);
    return NULL;
}

static void release_inputs(limn_query *query) {
    for (size_t i = 0; i < query->inputs.textures.count; i++)
        limn_texture_destroy((limn_texture *)query->inputs.textures.items[i]);
    lm_inputs_free(&query->inputs);
}

void limn_query_destroy(limn_query *query) {
    if (!query) return;
    release_inputs(query);
    lm_answers *kinds[] = {&query->distances, &query->gradients};
    for (size_t i = 0; i < LM_COUNT(kinds); i++) {
        lm_instance_free(&kinds[i]->instance);
        lm_cells_free(&kinds[i]->cells, &query->sampler);
    }
    lm_field_sampler_free(&query->sampler);
    limn_program_destroy(query->program);
    free(query);
}

bool limn_query_set_frame(limn_query *query, const limn_frame *frame, limn_error *error) {
    if (!query) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the query is NULL");
    limn_frame ours;
    lm_inputs inputs = {0};
    if (!lm_frame_read(&ours, frame, true, error) ||
        !lm_inputs_resolve(&inputs, query->program, &ours, error)) {
        lm_inputs_free(&inputs);
        return false;
    }
    for (size_t i = 0; i < inputs.textures.count; i++)
        if (inputs.textures.items[i]) lm_texture_retain(inputs.textures.items[i]);
    release_inputs(query);
    query->inputs = inputs;
    query->distances.is_bound = query->gradients.is_bound = false;
    return true;
}

void limn_query_set_max_steps(limn_query *query, uint64_t max_steps) {
    if (query) query->sampler.max_steps = max_steps;
}

static bool prepare(limn_query *query, lm_answers *answers, const lm_output_kind *kind,
                    limn_error *error) {
    if (!answers->is_bound) {
        lm_cells_clear(&answers->cells, &query->sampler);
        answers->is_bound =
            lm_instance_bind(&answers->instance, kind, query->program, NULL,
                             query->inputs.words.items, query->inputs.textures.items, error);
    }
    query->sampler.pruner.tables = answers->instance.binding.tables.items;
    return answers->is_bound;
}

bool lm_query_prepare_distances(limn_query *query, limn_error *error) {
    return prepare(query, &query->distances, &distance_output, error);
}

bool lm_query_check(const limn_query *query, limn_status status, limn_error *error) {
    switch (status) {
    case LIMN_OK: return true;
    case LIMN_ERROR_ARGUMENT: return lm_fail(error, status, "a point is NaN or infinite");
    case LIMN_ERROR_STEPS:
        return lm_fail_steps(query->program, query->sampler.endless_line,
                             lm_step_limit(query->sampler.max_steps), error);
    default: return lm_fail_memory(error);
    }
}

static bool answer(limn_query *query, const limn_vec2 *points, size_t count,
                   lm_answer_arrays arrays, limn_error *error) {
    if (!query || (count > 0 && (!points || (!arrays.arrays[0] && !arrays.arrays[1]))))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "the query, the points or the place for the answers is NULL");
    bool has_gradients = arrays.arrays[1] != NULL;
    lm_answers *answers = has_gradients ? &query->gradients : &query->distances;
    if (!prepare(query, answers, has_gradients ? &gradient_output : &distance_output, error))
        return false;
    lm_float_mode mode = lm_flush_denormals();
    limn_status status =
        lm_cells_answer(&answers->cells, &query->sampler,
                        lm_binding_tape(&answers->instance.binding), points, count, arrays);
    lm_float_mode_restore(mode);
    return lm_query_check(query, status, error);
}

bool limn_query_distances(limn_query *query, const limn_vec2 *points, size_t count,
                          float *distances, limn_error *error) {
    return answer(query, points, count, (lm_answer_arrays){{distances}, {1}}, error);
}

bool limn_query_gradients(limn_query *query, const limn_vec2 *points, size_t count,
                          float *distances, limn_vec2 *gradients, limn_error *error) {
    float *first = (float *)gradients;
    return answer(query, points, count,
                  (lm_answer_arrays){{distances, first, first ? first + 1 : NULL}, {1, 2, 2}},
                  error);
}

bool limn_query_insides(limn_query *query, const limn_vec2 *points, size_t count, bool *insides,
                        limn_error *error) {
    float *distances = calloc(count + 1, sizeof *distances);
    if (!distances) return lm_fail_memory(error);
    bool done = limn_query_distances(query, points, count, insides ? distances : NULL, error);
    for (size_t i = 0; done && insides && i < count; i++) insides[i] = distances[i] <= 0;
    free(distances);
    return done;
}

float limn_query_distance(limn_query *query, float x, float y) {
    float distance = NAN;
    limn_query_distances(query, &(limn_vec2){x, y}, 1, &distance, NULL);
    return distance;
}

limn_vec2 limn_query_gradient(limn_query *query, float x, float y) {
    limn_vec2 gradient = {NAN, NAN};
    limn_query_gradients(query, &(limn_vec2){x, y}, 1, NULL, &gradient, NULL);
    return gradient;
}

bool limn_query_inside(limn_query *query, float x, float y) {
    return limn_query_distance(query, x, y) <= 0;
}
