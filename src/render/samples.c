// Placing and averaging samples. Colours are averaged as the shader gives them, not as linear
// light.
#include "render/samples.h"

#include "render/format.h"

#include <string.h>

enum { ALPHA = 3 };

// With a shutter, the grid of samples is taken as often as makes enough moments.
int lm_sample_count(const limn_frame *frame) {
    int grid = frame->samples * frame->samples;
    return frame->shutter > 0 ? (frame->shutter_samples + grid - 1) / grid * grid : grid;
}

// Each sample has a moment of its own. Steps of n + 1 through the grid go along its diagonals, so
// that no side of a pixel is always early.
lm_sample_point lm_sample_point_at(const limn_frame *frame, int index) {
    int n = frame->samples, place = index * (n + 1) % (n * n), across = place % n, up = place / n;
    double delay = frame->shutter / frame->rate * (index + 0.5) / lm_sample_count(frame);
    return (lm_sample_point){((float)across + 0.5f) / (float)n - 0.5f,
                             ((float)up + 0.5f) / (float)n - 0.5f, frame->time + delay};
}

static void read_floats(const lm_draw_request *request, int row, int column, float color[4]) {
    const uint8_t *first =
        request->pixels + row * request->stride + column * (ptrdiff_t)sizeof(float);
    for (int i = 0; i < 4; i++) memcpy(&color[i], first + i * request->plane_stride, sizeof(float));
}

static void add_bytes(const uint8_t *pixel, lm_sample_sum *sum) {
    for (int i = 0; i < ALPHA; i++) sum->of_bytes[i] += (uint32_t)pixel[i] * pixel[ALPHA];
    sum->of_bytes[ALPHA] += pixel[ALPHA];
}

static void add_floats(const float color[4], bool clamps, lm_sample_sum *sum) {
    float alpha = lm_saturate(color[ALPHA]);
    for (int i = 0; i < ALPHA && alpha > 0; i++)
        sum->of_floats[i] += (clamps ? lm_saturate(color[i]) : color[i]) * alpha;
    sum->of_floats[ALPHA] += alpha;
}

void lm_add_samples(const lm_draw_request *request, limn_format format, lm_sample_sum *sums) {
    for (int row = 0; row < request->region.height; row++, sums += request->region.width) {
        const uint8_t *bytes = request->pixels + row * request->stride;
        for (int column = 0; column < request->region.width && !request->plane_stride; column++)
            add_bytes(bytes + 4 * column, &sums[column]);
        for (int column = 0; column < request->region.width && request->plane_stride; column++) {
            float color[4];
            read_floats(request, row, column, color);
            add_floats(color, format != LIMN_FORMAT_RGBA32F, &sums[column]);
        }
    }
}

static uint8_t *pixel_at(const limn_target *target, int row, int column) {
    return (uint8_t *)target->pixels + row * target->stride +
           (size_t)column * lm_pixel_bytes(target->format);
}

static void write_average(const lm_sample_sum *sum, uint32_t count, bool is_of_bytes,
                          limn_format format, uint8_t *to) {
    if (is_of_bytes) {
        uint32_t alpha = sum->of_bytes[ALPHA];
        for (int i = 0; i < ALPHA; i++)
            to[i] = (uint8_t)(alpha ? (sum->of_bytes[i] + alpha / 2) / alpha : 0);
        to[ALPHA] = (uint8_t)((alpha + count / 2) / count);
        return;
    }
    float alpha = sum->of_floats[ALPHA], color[4] = {0, 0, 0, alpha / (float)count};
    for (int i = 0; i < ALPHA && alpha > 0; i++) color[i] = sum->of_floats[i] / alpha;
    lm_write_pixel(color, format, to);
}

void lm_write_averages(const lm_sample_sum *sums, int count, const lm_draw_request *request,
                       const limn_target *target) {
    for (int row = 0; row < request->region.height; row++)
        for (int column = 0; column < request->region.width; column++)
            write_average(sums++, (uint32_t)count, !request->plane_stride, target->format,
                          pixel_at(target, row, column));
}

void lm_write_samples(const lm_draw_request *request, const limn_target *target) {
    for (int row = 0; row < request->region.height; row++) {
        for (int column = 0; column < request->region.width; column++) {
            float color[4];
            read_floats(request, row, column, color);
            lm_write_pixel(color, target->format, pixel_at(target, row, column));
        }
    }
}

void lm_read_backdrop(const lm_draw_request *request, const limn_target *target) {
    for (int row = 0; row < request->region.height; row++) {
        for (int column = 0; column < request->region.width; column++) {
            float color[4];
            lm_read_pixel(pixel_at(target, row, column), target->format, color);
            uint8_t *first =
                request->pixels + row * request->stride + column * (ptrdiff_t)sizeof(float);
            for (int i = 0; i < 4; i++)
                memcpy(first + i * request->plane_stride, &color[i], sizeof(float));
        }
    }
}
