// Pipelines: several programs that run in turn, with buffers that last from frame to frame.
//
// Each pass but the last draws into a buffer of the frame's size, which holds four unclamped floats
// for each pixel and starts at zero. A pass reads this frame's buffers of the passes before it, and
// the last frame's of itself and of those after it. The last pass is the picture.
//
//     limn_pipeline_add(pipeline, "trail", trail, NULL, &error);
//     limn_pipeline_add(pipeline, "image", image, NULL, &error);
//     limn_pipeline_connect(pipeline, "trail", "iChannel0", "trail", NULL, &error);
//     limn_pipeline_connect(pipeline, "image", "iChannel0", "trail", NULL, &error);
//     for (frame.index = 0; frame.index < 60; frame.index++) {
//         frame.time = frame.index / frame.rate;
//         limn_pipeline_draw(pipeline, engine, &frame, &target, &error);
//     }
#ifndef LIMN_PIPELINE_H
#define LIMN_PIPELINE_H

#include <limn/program.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LIMN_MAX_PASSES 32
#define LIMN_MAX_BUFFER_BYTES 4000000000u // of all of a pipeline's buffers

// One thread uses a pipeline at a time.
typedef struct limn_pipeline limn_pipeline;

LIMN_API limn_pipeline *limn_pipeline_create(limn_error *error);
LIMN_API void limn_pipeline_destroy(limn_pipeline *pipeline);

// Adds a pass before the one named `before`, or last for NULL. The pipeline keeps the program
// alive.
LIMN_API bool limn_pipeline_add(limn_pipeline *pipeline, const char *name,
                                const limn_program *program, const char *before, limn_error *error);

// Makes a sampler of one pass read the buffer of the pass named `source`, or for NULL, no buffer.
// The options give its filter and wrap, and NULL is linear and clamped.
LIMN_API bool limn_pipeline_connect(limn_pipeline *pipeline, const char *pass, const char *sampler,
                                    const char *source, const limn_texture_options *options,
                                    limn_error *error);

typedef struct limn_pass_info {
    const char *name;
    const limn_program *program;
    limn_values *values; // set the pass's other parameters here
} limn_pass_info;

// The passes in their order, which last as long as the pipeline. Returns NULL past the last one.
LIMN_API const limn_pass_info *limn_pipeline_pass(const limn_pipeline *pipeline, size_t index);

// Runs all that comes before a pass in the frame numbered `frame->index`, and returns that pass, or
// the last for NULL. Its program, with its values in the frame, can then be drawn, queried or
// traced until the pipeline next runs.
//
// The pipeline goes on from where it stopped. It runs the skipped frames that the result depends
// on, 1 / `rate` seconds apart. It starts again from frame 0 for an earlier frame, for the same
// frame at another time, and for another size or pass. The frame's own `values` are not used.
LIMN_API const limn_pass_info *limn_pipeline_seek(limn_pipeline *pipeline, limn_engine *engine,
                                                  const limn_frame *frame, const char *pass,
                                                  limn_error *error);

// Seeks the last pass, and draws it as limn_engine_draw does.
LIMN_API bool limn_pipeline_draw(limn_pipeline *pipeline, limn_engine *engine,
                                 const limn_frame *frame, const limn_target *target,
                                 limn_error *error);

// Seeks a pass, runs it too, and returns its buffer, linear and clamped. The pipeline owns that,
// and changes its texels when it next runs.
LIMN_API const limn_texture *limn_pipeline_buffer(limn_pipeline *pipeline, limn_engine *engine,
                                                  const limn_frame *frame, const char *pass,
                                                  limn_error *error);

// Makes the next run start again from frame 0, with its buffers at zero.
LIMN_API void limn_pipeline_restart(limn_pipeline *pipeline);

#ifdef __cplusplus
}
#endif

#endif
