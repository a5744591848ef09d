// Drawing a frame on any device: band by band, and sample by sample.
#include "base/platform/denormals.h"
#include "base/platform/memory.h"
#include "base/sized.h"
#include "render/buffer.h"
#include "render/format.h"
#include "render/frame.h"
#include "render/layers/picker.h"
#include "render/samples.h"
#include "render/values.h"

#include <math.h>
#include <stdlib.h>

enum { BAND_BYTES = 32 << 20, SAMPLED_BAND_BYTES = 4 << 20 };

// Memory for a band of pixels.
typedef struct band {
    uint8_t *bytes;
    size_t size;
} band;

struct limn_engine {
    lm_device *device;
    lm_pool *pool;
    limn_engine_options options;
    lm_inputs inputs;
    band streamed, planes;
    LM_ARRAY(lm_sample_sum) sums;
    lm_picker *picker; // from the first pick on
};

// One call's work.
typedef struct job {
    limn_engine *engine;
    limn_frame frame;
    lm_draw_request request;
    double done, pass_share; // of the whole frame
} job;

limn_engine *lm_engine_on_device(lm_device *device, const limn_engine_options *options,
                                 limn_error *error) {
    limn_engine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        device->destroy(device);
        lm_fail_memory(error);
        return NULL;
    }
    engine->device = device;
    if (lm_read_sized(&engine->options, sizeof engine->options, options,
                      "limn_default_engine_options", error) &&
        lm_settle_threads(&engine->options.threads, error)) {
        device->pool = engine->pool = lm_pool_create(engine->options.threads);
        if (engine->pool) return engine;
        lm_fail_memory(error);
    }
    limn_engine_destroy(engine);
    return NULL;
}

void limn_engine_destroy(limn_engine *engine) {
    if (!engine) return;
    engine->device->destroy(engine->device);
    lm_pool_destroy(engine->pool);
    lm_inputs_free(&engine->inputs);
    lm_free_aligned(engine->streamed.bytes);
    lm_free_aligned(engine->planes.bytes);
    free(engine->sums.items);
    lm_picker_destroy(engine->picker);
    free(engine);
}

lm_pool *lm_engine_pool(limn_engine *engine) { return engine ? engine->pool : NULL; }

const limn_stats *limn_engine_stats(const limn_engine *engine) {
    return engine ? &engine->device->stats : NULL;
}

static bool report(void *user, double share) {
    const job *j = user;
    double done = j->done + share * j->pass_share;
    return j->engine->options.progress(j->engine->options.user, done < 1 - 1e-9 ? done : 1);
}

static bool start(job *j, limn_engine *engine, const limn_program *program, const limn_frame *frame,
                  limn_error *error) {
    if (!engine || !program)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the engine or the program is NULL");
    *j = (job){.engine = engine};
    if (!lm_frame_read_for(program, &j->frame, frame, false, error) ||
        !lm_inputs_resolve(&engine->inputs, program, &j->frame, error))
        return false;
    j->request = (lm_draw_request){.program = program,
                                   .words = engine->inputs.words.items,
                                   .textures = engine->inputs.textures.items,
                                   .width = j->frame.width,
                                   .height = j->frame.height,
                                   .progress = engine->options.progress ? report : NULL,
                                   .user = j};
    return true;
}

static bool draw_pass(job *j, limn_error *error) {
    lm_device *device = j->engine->device;
    limn_region region = j->request.region;
    j->pass_share = (double)region.height / j->frame.region.height / lm_sample_count(&j->frame);
    if (!device->draw(device, &j->request, error)) return false;
    device->stats.samples += (uint64_t)region.width * (uint64_t)region.height;
    if (j->request.progress && !report(j, 1))
        return lm_fail(error, LIMN_ERROR_CANCELLED, "cancelled");
    j->done += j->pass_share;
    return true;
}

static bool reserve(band *b, size_t size, limn_error *error) {
    if (size <= b->size) return true;
    lm_free_aligned(b->bytes);
    b->bytes = lm_allocate_pixels(size);
    b->size = b->bytes ? size : 0;
    return b->bytes || lm_fail_memory(error);
}

// Whatever is not drawn in place is drawn as planes of floats, and then converted.
static bool is_drawn_in_place(const job *j, const limn_target *target) {
    return (target->format == LIMN_FORMAT_RGBA8 && !(target->flags & LIMN_TARGET_OVER)) ||
           (j->engine->device->composites && lm_has_byte_channels(target->format) &&
            lm_sample_count(&j->frame) == 1);
}

static bool set_pass_target(job *j, const limn_target *target, limn_error *error) {
    lm_draw_request *request = &j->request;
    request->pixels = target->pixels;
    request->stride = target->stride;
    request->is_over = target->flags & LIMN_TARGET_OVER;
    if (is_drawn_in_place(j, target)) {
        request->format = target->format;
        return true;
    }
    request->stride = request->region.width * (ptrdiff_t)sizeof(float);
    request->plane_stride = request->stride * request->region.height;
    if (!reserve(&j->engine->planes, LM_PLANES * (size_t)request->plane_stride, error))
        return false;
    request->pixels = j->engine->planes.bytes;
    return true;
}

static bool draw_sample(job *j, int index, limn_error *error) {
    lm_sample_point point = lm_sample_point_at(&j->frame, index);
    limn_frame moment = j->frame;
    moment.time = point.time;
    j->request.offset_x = point.offset_x;
    j->request.offset_y = point.offset_y;
    return (j->frame.shutter == 0 ||
            lm_inputs_resolve(&j->engine->inputs, j->request.program, &moment, error)) &&
           draw_pass(j, error);
}

// Samples are whole passes, each shifted by part of a pixel, so derivatives keep a pixel's size.
static bool draw_band(job *j, int first_row, int rows, limn_target target, limn_error *error) {
    limn_region whole = j->frame.region;
    j->request.region = (limn_region){whole.x, whole.y + first_row, whole.width, rows};
    if (!set_pass_target(j, &target, error)) return false;
    int samples = lm_sample_count(&j->frame);
    size_t count = samples > 1 ? (size_t)whole.width * (size_t)rows : 0;
    if (!LM_RESERVE(j->engine->sums, count)) return lm_fail_memory(error);
    lm_sample_sum *sums = count ? memset(j->engine->sums.items, 0, count * sizeof *sums) : NULL;
    for (int i = 0; i < samples; i++) {
        if (j->request.is_over && j->request.plane_stride) lm_read_backdrop(&j->request, &target);
        if (!draw_sample(j, i, error)) return false;
        lm_float_mode mode = lm_flush_denormals();
        if (sums) lm_add_samples(&j->request, target.format, sums);
        if (sums && i + 1 == samples) lm_write_averages(sums, samples, &j->request, &target);
        if (!sums && j->request.plane_stride) lm_write_samples(&j->request, &target);
        lm_float_mode_restore(mode);
    }
    return true;
}

// No band is taller than the first.
static int band_rows(const job *j, const limn_target *target, int first_row) {
    bool is_direct = lm_sample_count(&j->frame) == 1 && is_drawn_in_place(j, target);
    int rows = (is_direct ? BAND_BYTES : SAMPLED_BAND_BYTES) / 4 / j->frame.region.width;
    if (rows > 64 && rows < j->frame.region.height) rows = rows / 64 * 64;
    int left = j->frame.region.height - first_row;
    return rows < left ? rows : left;
}

bool limn_engine_draw(limn_engine *engine, const limn_program *program, const limn_frame *frame,
                      const limn_target *target, limn_error *error) {
    job j;
    limn_target t;
    if (!start(&j, engine, program, frame, error) ||
        !lm_read_sized(&t, sizeof t, target, "limn_default_target", error) ||
        !lm_check_format(t.format, error))
        return false;
    ptrdiff_t row_bytes = (ptrdiff_t)lm_pixel_bytes(t.format) * j.frame.region.width;
    if (!t.pixels || (t.stride < row_bytes && t.stride > -row_bytes))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the pixels need rows at least %td bytes apart",
                       row_bytes);
    if (t.flags & ~(uint64_t)LIMN_TARGET_OVER)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the target has a flag that limn does not know");
    if (t.flags & LIMN_TARGET_OVER && !engine->device->composites)
        return lm_fail(
            error, LIMN_ERROR_UNSUPPORTED,
            "LIMN_TARGET_OVER needs an engine from limn_engine_create, without shows_cost");
    uint8_t *top = t.pixels;
    for (int row = 0, rows; row < j.frame.region.height; row += rows) {
        rows = band_rows(&j, &t, row);
        t.pixels = top + row * t.stride;
        if (!draw_band(&j, row, rows, t, error)) return false;
    }
    return true;
}

bool limn_engine_render(limn_engine *engine, const limn_program *program, const limn_frame *frame,
                        uint8_t *pixels, ptrdiff_t stride, limn_error *error) {
    limn_target target = limn_default_target(pixels, stride, LIMN_FORMAT_RGBA8);
    return limn_engine_draw(engine, program, frame, &target, error);
}

bool limn_engine_stream_as(limn_engine *engine, const limn_program *program,
                           const limn_frame *frame, limn_format format, limn_row_sink *sink,
                           void *user, limn_error *error) {
    job j;
    if (!sink) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the sink is NULL");
    if (!start(&j, engine, program, frame, error) || !lm_check_format(format, error)) return false;
    limn_error unread;
    if (!error) error = &unread;
    size_t stride = lm_pixel_bytes(format) * (size_t)j.frame.region.width;
    limn_target target = limn_default_target(NULL, (ptrdiff_t)stride, format);
    if (!reserve(&engine->streamed, stride * (size_t)band_rows(&j, &target, 0), error))
        return false;
    target.pixels = engine->streamed.bytes;
    for (int row = 0, rows; row < j.frame.region.height; row += rows) {
        rows = band_rows(&j, &target, row);
        if (!draw_band(&j, row, rows, target, error) || !sink(user, target.pixels, rows, error))
            return false;
    }
    return true;
}

bool limn_engine_stream(limn_engine *engine, const limn_program *program, const limn_frame *frame,
                        limn_row_sink *sink, void *user, limn_error *error) {
    return limn_engine_stream_as(engine, program, frame, LIMN_FORMAT_RGBA8, sink, user, error);
}

bool limn_engine_pick(limn_engine *engine, const limn_program *program, const limn_frame *frame,
                      float x, float y, float reach, uint64_t *id, limn_error *error) {
    job j;
    if (!id) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the place for the id is NULL");
    *id = 0;
    if (!start(&j, engine, program, frame, error)) return false;
    if (!isfinite(x) || !isfinite(y) || !(reach >= 0 && reach <= LIMN_MAX_SIDE))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "a pick needs a finite point, and a reach from 0 to %d pixels",
                       LIMN_MAX_SIDE);
    if (!engine->picker && !(engine->picker = lm_picker_create(engine->options.max_steps)))
        return lm_fail_memory(error);
    return lm_pick(engine->picker, j.request, (limn_vec2){x, (float)j.frame.height - y}, reach, id,
                   error);
}

bool lm_engine_draw_buffer(limn_engine *engine, const limn_program *program,
                           const limn_frame *frame, limn_texture *buffer, limn_error *error) {
    limn_frame whole = *frame;
    whole.region = (limn_region){0};
    whole.samples = 1;
    whole.shutter = 0;
    job j;
    if (!start(&j, engine, program, &whole, error)) return false;
    ptrdiff_t word = sizeof *buffer->texels;
    j.request.region = j.frame.region;
    j.request.pixels =
        (uint8_t *)(buffer->texels + (ptrdiff_t)buffer->width * (buffer->height - 1));
    j.request.stride = -word * buffer->width;
    j.request.plane_stride = word * (ptrdiff_t)buffer->plane_words;
    j.request.buffer = buffer;
    bool is_drawn = draw_pass(&j, error);
    lm_buffer_finish(buffer);
    return is_drawn;
}

bool limn_render(const limn_program *program, const limn_frame *frame, uint8_t *pixels,
                 ptrdiff_t stride, limn_error *error) {
    limn_engine *engine = limn_engine_create(NULL, error);
    bool done = engine && limn_engine_render(engine, program, frame, pixels, stride, error);
    limn_engine_destroy(engine);
    return done;
}
