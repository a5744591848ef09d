// The true distance at the centres of pixels. Threads take square blocks of them in turn.
#include "outline/bake.h"

#include "base/platform/denormals.h"
#include "base/sized.h"
#include "outline/distance.h"
#include "render/device.h"
#include "render/frame.h"

#include <stdatomic.h>
#include <string.h>

enum { BLOCK = 16, BLOCKS_IN_A_TASK = 16, BAND_PIXELS = 1 << 19, DEFAULT_RANGE = 8 };
_Static_assert(LM_BATCH_POINTS >= BLOCK * BLOCK, "a block is one batch");

typedef struct band {
    const lm_baker *baker;
    int first, count;
    char *rows;
    ptrdiff_t stride;
    size_t blocks_across, block_count;
    atomic_size_t next_block;
} band;

static int least(int a, int b) { return a < b ? a : b; }

static void bake_block(const band *b, size_t block) {
    const limn_frame *frame = &b->baker->frame;
    int left = (int)(block % b->blocks_across) * BLOCK;
    int top = (int)(block / b->blocks_across) * BLOCK;
    int width = least(BLOCK, frame->region.width - left), height = least(BLOCK, b->count - top);
    int first_column = frame->region.x + left, first_row = frame->region.y + b->first + top;
    double xs[BLOCK * BLOCK] = {0}, ys[BLOCK * BLOCK] = {0};
    float distances[BLOCK * BLOCK];
    size_t count = 0;
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++, count++) {
            xs[count] = lm_viewport_x(b->baker->viewport, first_column + column);
            ys[count] = lm_viewport_y(b->baker->viewport, first_row + row);
        }
    lm_outline_distances(b->baker->outline, xs, ys, count, distances);
    for (ptrdiff_t row = 0; row < height; row++)
        memcpy(b->rows + (top + row) * b->stride + (size_t)left * sizeof(float),
               distances + row * width, (size_t)width * sizeof(float));
}

static void bake_blocks(void *context, int worker) {
    (void)worker;
    band *b = context;
    lm_float_mode mode = lm_flush_denormals();
    for (size_t at; (at = atomic_fetch_add(&b->next_block, BLOCKS_IN_A_TASK)) < b->block_count;)
        for (size_t i = at; i < at + BLOCKS_IN_A_TASK && i < b->block_count; i++) bake_block(b, i);
    lm_float_mode_restore(mode);
}

void lm_bake_rows(const lm_baker *baker, int first, int count, void *rows, ptrdiff_t stride) {
    size_t across = ((size_t)baker->frame.region.width + BLOCK - 1) / BLOCK;
    size_t blocks = across * (((size_t)count + BLOCK - 1) / BLOCK);
    size_t tasks = (blocks + BLOCKS_IN_A_TASK - 1) / BLOCKS_IN_A_TASK;
    band b = {baker, first, count, rows, stride, across, blocks, 0};
    int threads = lm_pool_workers(baker->pool);
    lm_pool_run(baker->pool, tasks < (size_t)threads ? (int)tasks : threads, bake_blocks, &b);
}

static bool read_options(limn_baking *ours, const limn_baking *theirs, limn_error *error) {
    if (!lm_read_sized(ours, sizeof *ours, theirs, "limn_default_baking", error)) return false;
    if (!lm_settle_threads(&ours->threads, error)) return false;
    if (ours->range == 0) ours->range = DEFAULT_RANGE;
    if (!isfinite(ours->range) || ours->range < 0)
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "the range must be a positive number of pixels, not %g", ours->range);
    return (unsigned)ours->format <= LIMN_BAKE_MTSDF ||
           lm_fail(error, LIMN_ERROR_ARGUMENT, "there is no bake format %d", (int)ours->format);
}

bool lm_baker_init(lm_baker *baker, const limn_outline *outline, const limn_frame *frame,
                   const limn_baking *baking, limn_error *error) {
    *baker = (lm_baker){.outline = outline};
    if (!outline) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the outline is NULL");
    if (!read_options(&baker->options, baking, error) ||
        !lm_frame_read(&baker->frame, frame, false, error))
        return false;
    limn_region region = baker->frame.region;
    baker->band_rows = least((BAND_PIXELS / BLOCK / region.width + 1) * BLOCK, region.height);
    baker->viewport = lm_viewport_of(baker->frame.view, baker->frame.width, baker->frame.height);
    baker->pool = lm_engine_pool(baker->options.engine);
    if (!baker->pool) baker->pool = baker->own_pool = lm_pool_create(baker->options.threads);
    return baker->pool || lm_fail_memory(error);
}

void lm_baker_free(lm_baker *baker) { lm_pool_destroy(baker->own_pool); }

bool lm_baker_run(const lm_baker *baker, lm_band_job *job, void *context, limn_error *error) {
    const limn_baking *options = &baker->options;
    for (int done = 0, height = baker->frame.region.height; done < height;) {
        int count = least(baker->band_rows, height - done);
        if (!job(context, done, count, error)) return false;
        done += count;
        if (options->progress && !options->progress(options->user, (double)done / height))
            return lm_fail(error, LIMN_ERROR_CANCELLED, "cancelled");
    }
    return true;
}

typedef struct buffer {
    lm_baker baker;
    char *rows;
    ptrdiff_t stride;
} buffer;

static bool fill_band(void *context, int done, int count, limn_error *error) {
    (void)error;
    const buffer *b = context;
    lm_bake_rows(&b->baker, done, count, b->rows + done * b->stride, b->stride);
    return true;
}

bool lm_baker_check_rows(const lm_baker *baker, const void *rows, ptrdiff_t stride,
                         limn_error *error) {
    if (!rows) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the place for the result is NULL");
    ptrdiff_t row_bytes = baker->frame.region.width * (ptrdiff_t)sizeof(float);
    return stride >= row_bytes || stride <= -row_bytes ||
           lm_fail(error, LIMN_ERROR_ARGUMENT, "a stride of %td bytes is less than a row of %td",
                   stride, row_bytes);
}

bool limn_outline_bake(const limn_outline *outline, const limn_frame *frame,
                       const limn_baking *baking, float *distances, ptrdiff_t stride,
                       limn_error *error) {
    buffer b = {.rows = (char *)distances, .stride = stride};
    bool ok = lm_baker_init(&b.baker, outline, frame, baking, error) &&
              lm_baker_check_rows(&b.baker, distances, stride, error) &&
              lm_baker_run(&b.baker, fill_band, &b, error);
    lm_baker_free(&b.baker);
    return ok;
}
