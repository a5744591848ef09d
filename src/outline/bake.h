// Baking an outline's true distance, some rows at a time.
#pragma once

#include "base/pool.h"
#include "render/viewport.h"

#include <limn/outline.h>

typedef struct lm_baker {
    const limn_outline *outline;
    limn_frame frame;    // with its defaults filled in
    limn_baking options; // likewise
    lm_viewport viewport;
    int band_rows; // to bake between two reports of progress
    lm_pool *pool, *own_pool;
} lm_baker;

// Checks the arguments. Whatever the result, end with lm_baker_free.
bool lm_baker_init(lm_baker *baker, const limn_outline *outline, const limn_frame *frame,
                   const limn_baking *baking, limn_error *error);
void lm_baker_free(lm_baker *baker);

// `first` counts from the top of the frame's region. Rows of floats are `stride` bytes apart.
void lm_bake_rows(const lm_baker *baker, int first, int count, void *rows, ptrdiff_t stride);

// Takes `count` rows, after the `done` that it has had.
typedef bool lm_band_job(void *context, int done, int count, limn_error *error);

// Goes through the region's rows band by band, and reports progress.
bool lm_baker_run(const lm_baker *baker, lm_band_job *job, void *context, limn_error *error);

// Checks a caller's memory for the region, at four bytes for each pixel.
bool lm_baker_check_rows(const lm_baker *baker, const void *rows, ptrdiff_t stride,
                         limn_error *error);
