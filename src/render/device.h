// What an engine asks of the CPU or of OpenGL. The engine itself checks the frame, works out the
// uniforms, cuts the picture into bands and averages samples.
#pragma once

#include "base/platform/compiler.h"
#include "base/pool.h"
#include "render/program.h"
#include "render/texture.h"

// One call to a device, which draws one sample of each pixel in a rectangle. A pipeline's pass
// takes one or more of these.
typedef struct lm_draw_request {
    const limn_program *program;
    const lm_word *words;                // the program's `word_count` uniform words
    const limn_texture *const *textures; // its `texture_count` textures; NULL is 1x1 opaque black
    int width, height;                   // of the whole picture
    limn_region region;
    float offset_x, offset_y; // added to gl_FragCoord
    uint8_t *pixels;          // the region's top left
    ptrdiff_t stride;
    // If it is not 0, each channel is a plane of floats, so many bytes after the one before.
    ptrdiff_t plane_stride;
    // The next two are 0 unless the device composites.
    limn_format format; // it has a byte for each channel, if there are no planes
    bool is_over;       // draw over what the pixels hold
    // The buffer whose whole largest level the pixels are, or NULL. Its discarded pixels keep what
    // they hold, and the device updates its record of flat blocks.
    limn_texture *buffer;
    // A device may call this on the calling thread, with the share of the request that is done.
    // After false it stops and fails with LIMN_ERROR_CANCELLED. May be NULL.
    limn_progress *progress;
    void *user;
} lm_draw_request;

// The first member of a device's own struct.
typedef struct lm_device {
    bool (*draw)(struct lm_device *device, const lm_draw_request *request, limn_error *error);
    void (*destroy)(struct lm_device *device);
    bool composites;
    limn_stats stats; // the engine counts the samples
    lm_pool *pool;    // the engine's threads, which it lends to the device before the first draw
} lm_device;

// The engine's threads, for any work on the thread that is using the engine. NULL for NULL.
lm_pool *lm_engine_pool(limn_engine *engine);

// Draws a frame into a buffer of its size, with one sample for each pixel.
bool lm_engine_draw_buffer(limn_engine *engine, const limn_program *program,
                           const limn_frame *frame, limn_texture *buffer, limn_error *error);

// Takes over the device, also when it fails. `options` is the caller's, and may be NULL.
LM_EXPORTED limn_engine *lm_engine_on_device(lm_device *device, const limn_engine_options *options,
                                             limn_error *error);
