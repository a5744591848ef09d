// Running a pipeline's passes up to a goal.
//
// A pass that reads itself has two buffers, and draws into them in turn. So has one that discards:
// as on Shadertoy, a discarded pixel then holds what it did two frames before.
#include "pipeline/pipeline.h"

#include "base/error.h"
#include "render/buffer.h"
#include "render/device.h"
#include "render/frame.h"

#define EACH_CONNECTION(c, pass)                                             \
    for (const lm_connection *c = (pass)->connections;                       \
         c < (pass)->connections + (pass)->info.program->texture_count; c++) \
        if (c->source)

static void set_texture(const lm_pipeline_pass *pass, const lm_connection *c,
                        limn_texture *texture) {
    limn_texture **held = &pass->info.values->textures[c - pass->connections];
    limn_texture_destroy(*held);
    *held = texture;
}

void limn_pipeline_restart(limn_pipeline *pipeline) {
    if (!pipeline) return;
    pipeline->goal = NULL;
    for (size_t i = 0; i < pipeline->count; i++) {
        lm_pipeline_pass *pass = pipeline->passes[i];
        EACH_CONNECTION(c, pass) set_texture(pass, c, NULL);
        limn_texture_destroy(pass->buffers[0]);
        limn_texture_destroy(pass->buffers[1]);
        limn_texture_destroy(pass->result);
        pass->buffers[0] = pass->buffers[1] = pass->result = NULL;
    }
}

// A pass's buffer matters for as long as a reader does, and one frame longer if that reads the last
// frame's. Without a cycle, no lag reaches the number of passes.
static bool spread_lags(const limn_pipeline *pipeline, size_t reader, int lag, int *lags) {
    bool has_changed = false;
    EACH_CONNECTION(c, pipeline->passes[reader]) {
        size_t source = c->source->index;
        int needed = lag == LM_LAG_ALWAYS ? lag : lag + (source >= reader);
        if (needed > (int)pipeline->count || c->source->info.program->lower_discarding)
            needed = LM_LAG_ALWAYS;
        if (needed > lags[source]) lags[source] = needed, has_changed = true;
    }
    return has_changed;
}

static void find_lags(const limn_pipeline *pipeline, const lm_pipeline_pass *goal, bool runs_goal,
                      int lags[LIMN_MAX_PASSES]) {
    for (size_t i = 0; i < LIMN_MAX_PASSES; i++) lags[i] = LM_LAG_NEVER;
    if (runs_goal) lags[goal->index] = goal->info.program->lower_discarding ? LM_LAG_ALWAYS : 0;
    spread_lags(pipeline, goal->index, 0, lags);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < pipeline->count; i++)
            has_changed |= lags[i] != LM_LAG_NEVER && spread_lags(pipeline, i, lags[i], lags);
    }
}

int lm_pipeline_history(const limn_pipeline *pipeline, const lm_pipeline_pass *pass) {
    int lags[LIMN_MAX_PASSES], history = 0;
    find_lags(pipeline, pass, false, lags);
    for (size_t i = 0; i < pipeline->count; i++) history = lags[i] > history ? lags[i] : history;
    return history;
}

static bool needs_levels(const limn_pipeline *pipeline, const lm_pipeline_pass *pass) {
    for (size_t i = 0; i < pipeline->count; i++) {
        EACH_CONNECTION(c, pipeline->passes[i]) {
            if (c->source == pass && c->filter == LIMN_FILTER_MIPMAP) return true;
        }
    }
    return false;
}

static int buffer_count(const lm_pipeline_pass *pass) {
    if (pass->lag == LM_LAG_NEVER) return 0;
    EACH_CONNECTION(c, pass) {
        if (c->source == pass) return 2;
    }
    return pass->info.program->lower_discarding ? 2 : 1;
}

static bool check_memory(const limn_pipeline *pipeline, int width, int height, limn_error *error) {
    double bytes = 0;
    for (size_t i = 0; i < pipeline->count; i++)
        bytes += buffer_count(pipeline->passes[i]) *
                 (needs_levels(pipeline, pipeline->passes[i]) ? 4.0 / 3 : 1) * width * height *
                 LM_PLANES * sizeof(float);
    if (bytes > 0 && (width > LIMN_MAX_TEXTURE_SIDE || height > LIMN_MAX_TEXTURE_SIDE))
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "a buffer of %dx%d is past the limit of %d on a side", width, height,
                       LIMN_MAX_TEXTURE_SIDE);
    return bytes <= LIMN_MAX_BUFFER_BYTES ||
           lm_fail(error, LIMN_ERROR_LIMIT,
                   "at %dx%d the buffers need %.1f GB, which is past the limit of %g GB", width,
                   height, bytes / 1e9, LIMN_MAX_BUFFER_BYTES / 1e9);
}

static bool start(limn_pipeline *pipeline, const lm_pipeline_pass *goal, bool runs_goal,
                  const limn_frame *frame, limn_error *error) {
    int lags[LIMN_MAX_PASSES];
    limn_pipeline_restart(pipeline);
    find_lags(pipeline, goal, runs_goal, lags);
    for (size_t i = 0; i < pipeline->count; i++) pipeline->passes[i]->lag = lags[i];
    if (!check_memory(pipeline, frame->width, frame->height, error)) return false;
    for (size_t i = 0; i < pipeline->count; i++) {
        lm_pipeline_pass *pass = pipeline->passes[i];
        for (int n = 0; n < buffer_count(pass); n++)
            if (!(pass->buffers[n] = lm_buffer_create(frame->width, frame->height,
                                                      needs_levels(pipeline, pass), error)))
                return false;
    }
    pipeline->goal = goal;
    pipeline->runs_goal = runs_goal;
    pipeline->frame.index = -1;
    pipeline->next = pipeline->count;
    return true;
}

static bool can_go_on(const limn_pipeline *pipeline, const lm_pipeline_pass *goal, bool runs_goal,
                      const limn_frame *frame) {
    const limn_frame *last = &pipeline->frame;
    return pipeline->goal == goal && pipeline->runs_goal == runs_goal &&
           last->width == frame->width && last->height == frame->height &&
           (frame->index > last->index ||
            (frame->index == last->index && frame->time == last->time));
}

static bool bind_buffers(const lm_pipeline_pass *pass, limn_error *error) {
    EACH_CONNECTION(c, pass) {
        limn_texture *view = lm_texture_view(c->source->buffers[0], c->filter, c->wrap, error);
        if (!view) return false;
        set_texture(pass, c, view);
    }
    return true;
}

static bool run_pass(lm_pipeline_pass *pass, limn_engine *engine, limn_frame frame,
                     limn_error *error) {
    if (!bind_buffers(pass, error)) return false;
    limn_texture *next = pass->buffers[1];
    if (next) pass->buffers[1] = pass->buffers[0], pass->buffers[0] = next;
    frame.values = pass->info.values;
    return lm_engine_draw_buffer(engine, pass->info.program, &frame, pass->buffers[0], error);
}

// Goes on with the frame that the pipeline is in, which is `lag` frames before the wanted one.
static bool run_frame(limn_pipeline *pipeline, limn_engine *engine, size_t end, int lag,
                      limn_error *error) {
    for (; pipeline->next < end; pipeline->next++) {
        lm_pipeline_pass *pass = pipeline->passes[pipeline->next];
        if (pass->lag >= lag && !run_pass(pass, engine, pipeline->frame, error)) return false;
    }
    return true;
}

static bool run_to(limn_pipeline *pipeline, limn_engine *engine, const limn_frame *frame,
                   limn_error *error) {
    int history = 0;
    for (size_t i = 0; i < pipeline->count; i++)
        if (pipeline->passes[i]->lag > history) history = pipeline->passes[i]->lag;
    while (pipeline->frame.index < frame->index) {
        int index = pipeline->frame.index;
        if (index >= 0 &&
            !run_frame(pipeline, engine, pipeline->count, frame->index - index, error))
            return false;
        int lag = frame->index - index - 1 < history ? frame->index - index - 1 : history;
        pipeline->frame = *frame;
        pipeline->frame.index -= lag;
        pipeline->frame.time -= lag / frame->rate;
        pipeline->next = 0;
    }
    return run_frame(pipeline, engine, pipeline->goal->index + pipeline->runs_goal, 0, error);
}

static lm_pipeline_pass *seek(limn_pipeline *pipeline, limn_engine *engine, const limn_frame *frame,
                              const char *name, bool runs_goal, limn_error *error) {
    limn_frame ours;
    lm_pipeline_pass *goal = lm_find_pass(pipeline, name, error);
    if (!goal || !lm_frame_read_for(goal->info.program, &ours, frame, false, error)) return NULL;
    if (!engine || ours.index < 0) {
        lm_fail(error, LIMN_ERROR_ARGUMENT, "a pipeline needs an engine, and a frame from 0 on");
        return NULL;
    }
    if ((can_go_on(pipeline, goal, runs_goal, &ours) ||
         start(pipeline, goal, runs_goal, &ours, error)) &&
        run_to(pipeline, engine, &ours, error) && (runs_goal || bind_buffers(goal, error)))
        return goal;
    limn_pipeline_restart(pipeline);
    return NULL;
}

const limn_pass_info *limn_pipeline_seek(limn_pipeline *pipeline, limn_engine *engine,
                                         const limn_frame *frame, const char *pass,
                                         limn_error *error) {
    const lm_pipeline_pass *goal = seek(pipeline, engine, frame, pass, false, error);
    return goal ? &goal->info : NULL;
}

bool limn_pipeline_draw(limn_pipeline *pipeline, limn_engine *engine, const limn_frame *frame,
                        const limn_target *target, limn_error *error) {
    limn_frame ours;
    const limn_pass_info *pass = limn_pipeline_seek(pipeline, engine, frame, NULL, error);
    if (!pass || !lm_frame_read_for(pass->program, &ours, frame, false, error)) return false;
    ours.values = pass->values;
    return limn_engine_draw(engine, pass->program, &ours, target, error);
}

const limn_texture *limn_pipeline_buffer(limn_pipeline *pipeline, limn_engine *engine,
                                         const limn_frame *frame, const char *pass,
                                         limn_error *error) {
    lm_pipeline_pass *goal = seek(pipeline, engine, frame, pass, true, error);
    if (!goal) return NULL;
    limn_texture_destroy(goal->result);
    return goal->result =
               lm_texture_view(goal->buffers[0], LIMN_FILTER_LINEAR, LIMN_WRAP_CLAMP, error);
}
