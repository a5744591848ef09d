// Bringing an input's buffers to a frame, by replaying the frames before it that matter.
#include "cli/replay.h"

#include "cli/drawing_options.h"
#include "pipeline/pipeline.h"

static const lm_pipeline_pass *pass_of(const lm_input *input) {
    return lm_find_pass(input->pipeline, input->pass, NULL);
}

bool lm_input_reads_buffers(const lm_input *input) {
    for (uint32_t i = 0; i < input->program->texture_count; i++)
        if (pass_of(input)->connections[i].source) return true;
    return false;
}

int lm_input_history(const lm_input *input) {
    return lm_pipeline_history(input->pipeline, pass_of(input));
}

static int first_to_replay(const lm_input *input, int index) {
    const limn_pipeline *pipeline = input->pipeline;
    int history = lm_input_history(input), first = index > history ? index - history : 0;
    int reached = pipeline->goal ? pipeline->frame.index : -1;
    if (reached == index) return index;
    return reached >= first && reached < index ? reached + 1 : first;
}

// The pipeline would replay by itself, but with times that it counts back from the frame's. Those
// can differ in their last bit from the times of a whole run.
bool lm_input_seek(const lm_input *input, const lm_shared_options *options, const limn_frame *frame,
                   limn_engine *engine, lm_progress_bar *bar, limn_error *error) {
    if (!lm_input_reads_buffers(input)) return true;
    limn_frame start = *frame;
    start.time = options->time;
    int first = first_to_replay(input, frame->index);
    bar->replay_count += frame->index - first;
    for (int i = first; i < frame->index; i++, bar->replays_done++) {
        limn_frame earlier = lm_film_frame(start, i, frame->rate);
        if (!limn_pipeline_seek(input->pipeline, engine, &earlier, input->pass, error))
            return false;
    }
    return limn_pipeline_seek(input->pipeline, engine, frame, input->pass, error) != NULL;
}

bool lm_input_replay(const lm_input *input, const lm_shared_options *options,
                     const limn_frame *frame, limn_error *error) {
    if (!lm_input_reads_buffers(input)) return true;
    lm_progress_bar bar = lm_progress_start(1);
    limn_engine_options settings = limn_default_engine_options();
    settings.threads = options->threads;
    settings.max_steps = options->max_steps;
    settings.progress = lm_progress_is_wanted() ? lm_progress_update : NULL;
    settings.user = &bar;
    limn_engine *engine = limn_engine_create(&settings, error);
    bool ok = engine && lm_input_seek(input, options, frame, engine, &bar, error);
    lm_progress_erase(&bar);
    limn_engine_destroy(engine);
    return ok;
}
