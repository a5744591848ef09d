// Finding the paper's colour and how it is lit. Ink is measured in the channel that it darkens
// most, so that yellow on white counts for as much as black.
#include "import/bitmap/ink.h"

#include "import/bitmap/histogram.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCKS = 24, BLOCK_SAMPLES = 32, HEADROOM = 32, MIN_LIT_SIDE = 4 * BLOCKS };

#define PAPER_QUANTILE 0.8
#define GRADUAL 0.88f // light falls off by no more than this factor from one block to the next

typedef struct paper {
    float color[3];
    int headroom;                // its own ink, so that noise has room on both sides
    float gains[BLOCKS][BLOCKS]; // that make the light even
} paper;

lm_plane lm_plane_create(int width, int height) {
    int stride = width + 2 * LM_PLANE_MARGIN, rows = height + 2 * LM_PLANE_MARGIN;
    return (lm_plane){calloc((size_t)rows, (size_t)stride), width, height, stride};
}

static const uint8_t *pixel_at(const lm_image *image, int x, int y) {
    return image->pixels + 4 * ((ptrdiff_t)y * image->width + x);
}

static int luma_of(const uint8_t *pixel) {
    return (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 8;
}

static int next_on_border(const lm_image *image, int x, int y) {
    return y == 0 || y == image->height - 1 || x == image->width - 1 ? x + 1 : image->width - 1;
}

// The paper is the light part of the border or, if little of that is light, of the whole picture.
// Returns whether it is all one colour.
static bool find_color(const lm_image *image, float color[3]) {
    lm_histogram whole = {0}, border = {0};
    const uint8_t *examples[256] = {0};
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            int luma = luma_of(pixel_at(image, x, y));
            whole.counts[luma]++;
            examples[luma] = pixel_at(image, x, y);
        }
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x = next_on_border(image, x, y)) {
            int luma = luma_of(pixel_at(image, x, y));
            border.counts[luma]++;
            examples[luma] = pixel_at(image, x, y);
        }
    int light = lm_otsu_threshold(&whole, 0);
    const lm_histogram *lumas =
        10 * lm_count_from(&border, light) > lm_count_from(&border, 0) ? &border : &whole;
    int luma = lm_quantile(lumas, light, PAPER_QUANTILE);
    bool is_all_dark = light == 0 && luma < 128;
    for (int i = 0; i < 3; i++)
        color[i] = is_all_dark || !examples[luma] ? 255 : (float)examples[luma][i];
    return 2 * lumas->counts[luma] > lm_count_from(lumas, light);
}

static float block_brightness(const lm_image *image, int column, int row) {
    lm_histogram lumas = {0};
    const int across = BLOCKS * BLOCK_SAMPLES;
    for (int y = row * BLOCK_SAMPLES; y < (row + 1) * BLOCK_SAMPLES; y++)
        for (int x = column * BLOCK_SAMPLES; x < (column + 1) * BLOCK_SAMPLES; x++)
            lumas.counts[luma_of(
                pixel_at(image, x * image->width / across, y * image->height / across))]++;
    return fmaxf(1, (float)lm_quantile(&lumas, 0, PAPER_QUANTILE));
}

// Spreads the paper's brightness from the blocks in the queue to their neighbours: to those that
// are nearly as bright by `seen`, or with no `seen` to all. Returns the queue's new length.
static int spread(const float *seen, float *brightness, int *queue, int count) {
    for (int i = 0; i < count; i++) {
        int from = queue[i], column = from % BLOCKS;
        int beside[] = {column ? from - 1 : -1, column < BLOCKS - 1 ? from + 1 : -1, from - BLOCKS,
                        from + BLOCKS};
        for (int k = 0; k < 4; k++) {
            int to = beside[k];
            if (to < 0 || to >= BLOCKS * BLOCKS || brightness[to] > 0) continue;
            if (seen && seen[to] < GRADUAL * seen[from]) continue;
            brightness[to] = seen ? seen[to] : brightness[from];
            queue[count++] = to;
        }
    }
    return count;
}

// A block that is all ink takes the light of the nearest paper.
static void find_gains(const lm_image *image, paper *page) {
    float seen[BLOCKS * BLOCKS], brightness[BLOCKS * BLOCKS] = {0};
    int queue[BLOCKS * BLOCKS] = {0};
    for (int i = 0; i < BLOCKS * BLOCKS; i++) {
        seen[i] = block_brightness(image, i % BLOCKS, i / BLOCKS);
        if (seen[i] > seen[queue[0]]) queue[0] = i;
    }
    brightness[queue[0]] = seen[queue[0]];
    (void)spread(NULL, brightness, queue, spread(seen, brightness, queue, 1));
    float luma = (77 * page->color[0] + 150 * page->color[1] + 29 * page->color[2]) / 256;
    if (seen[queue[0]] < GRADUAL * luma) return; // no block shows the paper
    for (int i = 0; i < BLOCKS * BLOCKS; i++)
        page->gains[i / BLOCKS][i % BLOCKS] = luma / brightness[i];
}

// The block whose centre is before a pixel, and how far the pixel is toward the next centre.
static int block_before(int pixel, int side, float *share) {
    float at = ((float)pixel + 0.5f) * (BLOCKS / (float)side) - 0.5f;
    int block = at < 0 ? 0 : at > BLOCKS - 2 ? BLOCKS - 2 : (int)at;
    *share = at - (float)block;
    return block;
}

static void darken_row(const lm_image *image, const paper *page, int y, uint8_t *restrict ink) {
    float gains[BLOCKS], share, headroom = (float)page->headroom;
    int width = image->width, row = block_before(y, image->height, &share);
    for (int i = 0; i < BLOCKS; i++)
        gains[i] = page->gains[row][i] + share * (page->gains[row + 1][i] - page->gains[row][i]);
    const uint8_t *pixel = pixel_at(image, 0, y);
    for (int x = 0; x < width; x++, pixel += 4) {
        int column = block_before(x, width, &share);
        float gain = gains[column] + share * (gains[column + 1] - gains[column]), most = -255;
        for (int i = 0; i < 3; i++) {
            float darkness = page->color[i] - gain * (float)pixel[i];
            most = darkness > most ? darkness : most;
        }
        int value = (int)(headroom + most * (1 - headroom / 255));
        ink[x] = (uint8_t)(value < 0 ? 0 : value < 255 ? value : 255);
    }
}

lm_ink_scale lm_find_ink(const lm_image *image, bool is_opacity, lm_plane *ink) {
    if (is_opacity) {
        for (int y = 0; y < image->height; y++) {
            uint8_t *row = lm_plane_row(ink, image->height - 1 - y);
            for (int x = 0; x < image->width; x++) row[x] = pixel_at(image, x, y)[3];
        }
        return (lm_ink_scale){true, 0};
    }
    paper page;
    for (int i = 0; i < BLOCKS * BLOCKS; i++) page.gains[i / BLOCKS][i % BLOCKS] = 1;
    bool is_even = find_color(image, page.color);
    page.headroom = is_even ? 0 : HEADROOM;
    if (!is_even && image->width >= MIN_LIT_SIDE && image->height >= MIN_LIT_SIDE)
        find_gains(image, &page);
    for (int y = 0; y < image->height; y++)
        darken_row(image, &page, y, lm_plane_row(ink, image->height - 1 - y));
    return (lm_ink_scale){false, page.headroom};
}
