// Bringing an input's buffers to a frame, by replaying the frames before it that matter.
#include "cli/replay.h"

#include "cli/frame_options.h"
#include "cli/messages.h"
#include "pipeline/pipeline.h"

#include <math.h>
#include <string.h>

#define SUGGESTED_SECONDS 2

// One run of a pipeline up to a frame.
typedef struct replay {
    const lm_input *input;
    double start_time;
    limn_engine *engine;
    lm_progress_bar *bar;
    bool runs_pass;             // the input's pass runs too, and not only those before it
    const limn_texture *buffer; // gets that pass's buffer
    lm_first_nan *nan;          // not NULL to stop at the first frame in which a buffer holds one
} replay;

static const lm_pipeline_pass *pass_of(const lm_input *input) {
    return lm_find_pass(input->pipeline, input->pass, NULL);
}

bool lm_input_reads_buffers(const lm_input *input) {
    for (uint32_t i = 0; i < input->program->texture_count; i++)
        if (pass_of(input)->connections[i].source) return true;
    return false;
}

int lm_input_pass_count(const lm_input *input) {
    const limn_pipeline *pipeline = input->pipeline;
    int count = 1;
    for (size_t i = 0; pipeline->goal && i < pipeline->count; i++)
        count += pipeline->passes[i] != pipeline->goal && pipeline->passes[i]->lag != LM_LAG_NEVER;
    return count;
}

static int first_to_replay(const replay *r, int index) {
    const limn_pipeline *pipeline = r->input->pipeline;
    int history = r->runs_pass ? LM_LAG_ALWAYS : lm_pipeline_history(pipeline, pass_of(r->input));
    int first = index > history ? index - history : 0;
    int reached =
        pipeline->goal && pipeline->runs_goal == r->runs_pass ? pipeline->frame.index : -1;
    if (reached == index) return index;
    return reached >= first && reached < index ? reached + 1 : first;
}

static bool holds_nan(const limn_texture *buffer) {
    size_t count = (size_t)buffer->width * (size_t)buffer->height;
    for (uint32_t plane = 0; plane < LM_PLANES; plane++) {
        const uint32_t *texels = lm_texture_plane(buffer, plane);
        for (size_t i = 0; i < count; i++)
            if (isnan((lm_word){.u = texels[i]}.f)) return true;
    }
    return false;
}

// The buffers from the goal on are still those of the last frame.
static lm_first_nan find_nan(const limn_pipeline *pipeline) {
    size_t goal = pipeline->goal->index;
    for (size_t i = 0; i < pipeline->count; i++) {
        const lm_pipeline_pass *pass = pipeline->passes[(goal + i) % pipeline->count];
        if (pass->buffers[0] && holds_nan(pass->buffers[0]))
            return (lm_first_nan){pass->info.name, pipeline->frame.index - (pass->index >= goal)};
    }
    return (lm_first_nan){0};
}

static bool step(replay *r, const limn_frame *frame, limn_error *error) {
    limn_pipeline *pipeline = r->input->pipeline;
    if (r->runs_pass)
        return (r->buffer =
                    limn_pipeline_buffer(pipeline, r->engine, frame, r->input->pass, error));
    if (!limn_pipeline_seek(pipeline, r->engine, frame, r->input->pass, error)) return false;
    if (r->nan) *r->nan = find_nan(pipeline);
    return true;
}

// The pipeline would replay by itself, but with times that it counts back from the frame's. Those
// can differ in their last bit from the times of a whole run.
static bool run_to(replay *r, const limn_frame *frame, limn_error *error) {
    limn_frame last = *frame;
    last.view = (limn_bounds){0}; // --view is not for a field that draws into a buffer
    limn_frame start = last;
    start.time = r->start_time;
    int first = first_to_replay(r, frame->index);
    r->bar->replay_count += frame->index - first;
    for (int i = first; i < frame->index; i++, r->bar->replays_done++) {
        limn_frame earlier = lm_film_frame(start, i, frame->rate);
        if (!step(r, &earlier, error)) return false;
        if (r->nan && r->nan->pass) return true;
    }
    return step(r, &last, error);
}

bool lm_input_seek(const lm_input *input, const lm_shared_options *options, const limn_frame *frame,
                   limn_engine *engine, lm_progress_bar *bar, limn_error *error) {
    return !lm_input_reads_buffers(input) ||
           run_to(&(replay){input, options->time, engine, .bar = bar}, frame, error);
}

static bool run_with_own_engine(replay *r, const lm_shared_options *options,
                                const limn_frame *frame, limn_error *error) {
    lm_progress_bar bar = lm_progress_start(1);
    limn_engine_options settings = lm_engine_options(options, &bar);
    replay own = *r;
    own.start_time = options->time;
    own.engine = limn_engine_create(&settings, error);
    own.bar = &bar;
    bool ok = own.engine && run_to(&own, frame, error);
    r->buffer = own.buffer;
    lm_progress_erase(&bar);
    limn_engine_destroy(own.engine);
    return ok;
}

bool lm_input_replay(const lm_input *input, const lm_shared_options *options,
                     const limn_frame *frame, limn_error *error) {
    return !lm_input_reads_buffers(input) ||
           run_with_own_engine(&(replay){.input = input}, options, frame, error);
}

bool lm_input_read_texel(const lm_input *input, const lm_shared_options *options,
                         const limn_frame *frame, int x, int y, float texel[4], limn_error *error) {
    replay r = {input, .runs_pass = true};
    if (!run_with_own_engine(&r, options, frame, error)) return false;
    size_t at = (size_t)(frame->height - 1 - y) * (size_t)frame->width + (size_t)x;
    for (uint32_t i = 0; i < 4; i++)
        memcpy(&texel[i], lm_texture_plane(r.buffer, i) + at, sizeof texel[i]);
    return true;
}

bool lm_input_find_first_nan(const lm_input *input, const lm_shared_options *options,
                             const limn_frame *frame, lm_first_nan *nan, limn_error *error) {
    *nan = (lm_first_nan){0};
    if (!lm_input_reads_buffers(input)) return true;
    limn_pipeline_restart(input->pipeline);
    return run_with_own_engine(&(replay){input, .nan = nan}, options, frame, error);
}

void lm_hint_at_feedback(const lm_input *input, const lm_shared_options *options, double rate,
                         const char *option) {
    int history = lm_pipeline_history(input->pipeline, pass_of(input));
    if (history == 0 || options->request) return;
    static const char lead[] = "this shader builds on earlier frames, and this is frame 0";
    double seconds = options->time > 0 ? options->time : SUGGESTED_SECONDS;
    int frame = (int)fmax(1, fmin(round(seconds * rate), INT_MAX));
    if (options->time > 0)
        lm_warn("%s, since --time only sets the clock; to run it for %g s, give %s %d instead",
                lead, seconds, option, frame);
    else
        lm_warn("%s; for a later one, give %s %d", lead, option, frame);
}
