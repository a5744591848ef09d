// Shrinking brackets around the edge.
// A call of the field costs as much as a hundred points, so each round takes many samples in place
// of one.
#include "outline/edge_search.h"

enum { SAMPLES = 16, ROUNDS = 3 };

limn_status lm_signs_at(lm_sign_field *field, const limn_vec2 *points, size_t count, float *signs) {
    return lm_cells_answer(&field->cells, field->sampler, field->tape, points, count,
                           (lm_answer_arrays){{signs}, {1}});
}

static lm_vector sample_of(lm_bracket b, int index) {
    return lm_between(b.inside, b.outside, (double)index / (SAMPLES - 1));
}

static void shrink(lm_bracket *b, const float *signs) {
    for (int n = 1; n < SAMPLES; n++) {
        int i = SAMPLES / 2 - 1 + (n & 1 ? -n / 2 : n / 2);
        if (signs[i] < 0 && signs[i + 1] > 0) {
            *b = (lm_bracket){sample_of(*b, i), sample_of(*b, i + 1), true};
            return;
        }
    }
}

limn_status lm_shrink_brackets(lm_sign_field *field, lm_bracket *brackets, size_t count) {
    limn_vec2 points[LM_MAX_BRACKETS * SAMPLES];
    float signs[LM_MAX_BRACKETS * SAMPLES];
    for (size_t i = 0; i < count; i++) brackets[i].is_found = false;
    for (int round = 0; round < ROUNDS && count > 0; round++) {
        for (size_t i = 0; i < count * SAMPLES; i++)
            points[i] = lm_to_floats(sample_of(brackets[i / SAMPLES], (int)(i % SAMPLES)));
        limn_status status = lm_signs_at(field, points, count * SAMPLES, signs);
        if (status) return status;
        for (size_t i = 0; i < count; i++) shrink(&brackets[i], signs + i * SAMPLES);
    }
    return LIMN_OK;
}
