// A pixel's samples: where and when each is taken, and how they become a pixel of some format.
#pragma once

#include "render/device.h"

typedef struct lm_sample_point {
    float offset_x, offset_y;
    double time;
} lm_sample_point;

// The frame has been through lm_frame_read.
int lm_sample_count(const limn_frame *frame);
lm_sample_point lm_sample_point_at(const limn_frame *frame, int index);

// A pixel's samples so far, with each colour weighted by its alpha. It starts as zero.
typedef union lm_sample_sum {
    uint32_t of_bytes[4];
    float of_floats[4];
} lm_sample_sum;

// The request has floats or RGBA8. The sums have no gaps between their rows.
void lm_add_samples(const lm_draw_request *request, limn_format format, lm_sample_sum *sums);
void lm_write_averages(const lm_sample_sum *sums, int count, const lm_draw_request *request,
                       const limn_target *target);
// For one sample in each pixel, from a request with floats.
void lm_write_samples(const lm_draw_request *request, const limn_target *target);
// Gives a request with floats what the target holds, to draw over.
void lm_read_backdrop(const lm_draw_request *request, const limn_target *target);
