// Finding the pixels that are NaN, by drawing a picture of them.
#include "probe/probe.h"
#include "render/values.h"
#include "shape/shader.h"

typedef struct search {
    limn_region region;
    int x, y; // where it started
    int nearest_x, nearest_y;
    int row;
    uint64_t count;
    int64_t least_square; // the nearest one's squared distance from the start
} search;

// Red is 1 where the pixel is NaN.
static bool lower_nans(const limn_program *program, lm_graph *graph, lm_id color[4],
                       limn_error *error) {
    lm_outputs outputs;
    if (!lm_lower_shader(program, graph, NULL, &outputs, error)) return false;
    lm_id is_number = lm_mask(graph, true);
    for (int i = 0; i < 4; i++) {
        lm_id value = limn_program_has_field(program) ? outputs.field : outputs.color[i];
        is_number = lm_op2(graph, LM_OP_AND, is_number, lm_op2(graph, LM_OP_EQ, value, value));
        color[i] = lm_float(graph, 0.0f);
    }
    color[0] = lm_select(graph, is_number, color[0], lm_float(graph, 1.0f));
    return true;
}

static bool take_rows(void *user, const uint8_t *pixel, int count, limn_error *error) {
    (void)error;
    search *s = user;
    for (int end = s->row + count; s->row < end; s->row++) {
        for (int column = 0; column < s->region.width; column++, pixel += 4) {
            if (!*pixel) continue;
            int x = s->region.x + column, y = s->region.y + s->row;
            int64_t square = (int64_t)(x - s->x) * (x - s->x) + (int64_t)(y - s->y) * (y - s->y);
            if (s->count++ && square >= s->least_square) continue;
            s->least_square = square;
            s->nearest_x = x;
            s->nearest_y = y;
        }
    }
    return true;
}

bool limn_find_nan(const limn_program *program, const limn_frame *frame,
                   const limn_engine_options *options, limn_probing *probing, uint64_t *count,
                   limn_error *error) {
    limn_frame ours;
    limn_probing start;
    if (!count) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the count is NULL");
    if (!lm_probing_read(&start, &ours, program, frame, probing, error)) return false;
    *count = 0;
    if (!lm_is_shader(program)) return true; // a probe finds the birth of a NaN only in a shader
    // A copy of the program that draws the NaNs. It outlives the engine, and is never destroyed.
    limn_program nans = {.source = program->source,
                         .params = program->params,
                         .param_count = program->param_count,
                         .word_count = program->word_count,
                         .texture_count = program->texture_count,
                         .lower_picture = lower_nans,
                         .lower_field = program->lower_field,
                         .recipe = program->recipe};
    atomic_init(&nans.references, 1);
    limn_values values;
    if (ours.values && ours.values->program == program) { // the engine refuses any others
        values = *ours.values;
        values.program = &nans;
        ours.values = &values;
    }
    ours.samples = 1;
    ours.shutter = 0;
    search s = {ours.region, .x = start.x, .y = start.y};
    limn_engine *engine = limn_engine_create(options, error);
    bool ok = engine && limn_engine_stream(engine, &nans, &ours, take_rows, &s, error);
    limn_engine_destroy(engine);
    if (ok) *count = s.count;
    if (*count) probing->x = s.nearest_x, probing->y = s.nearest_y;
    return ok;
}
