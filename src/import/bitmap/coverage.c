// Smoothing noise away, and dividing each pixel's ink by that of the solid colour beside it.
#include "import/bitmap/coverage.h"

#include "import/bitmap/histogram.h"

#include <math.h>
#include <stdlib.h>

enum { MIN_CONTRAST = 12, MIN_NOISY_SIDE = 64, NOISE_GAP = 3, MAX_BLURS = 6 };

#define QUIET 0.03        // noise, as a share of the contrast, that needs no smoothing
#define PALEST_INK 0.3    // as a share of the darkest
#define PALEST_OPAQUE 0.4 // likewise
#define SOLID 0.88        // the least over the greatest ink around a pixel of solid colour

typedef struct levels {
    int paper, full;
    double noise; // its standard deviation
} levels;

// The lower quartile of the difference between two samples of normal noise is 0.45 deviations.
// Edges add only to the upper ones.
static levels measure_levels(const lm_plane *ink, int paper) {
    lm_histogram values = {0}, differences = {0};
    for (int y = 0; y < ink->height; y++) {
        const uint8_t *row = lm_plane_row(ink, y);
        for (int x = 0; x < ink->width; x++) values.counts[row[x]]++;
        for (int x = NOISE_GAP; x < ink->width; x += NOISE_GAP)
            differences.counts[abs(row[x] - row[x - NOISE_GAP])]++;
    }
    levels found = {.paper = paper};
    if (ink->width >= MIN_NOISY_SIDE && ink->height >= MIN_NOISY_SIDE)
        found.noise = lm_quantile(&differences, 0, 0.25) / 0.45;
    int threshold =
        lm_otsu_threshold(&values, (int)fmin(paper + MIN_CONTRAST + 4 * found.noise, 128));
    found.full = lm_count_from(&values, threshold) ? lm_quantile(&values, threshold, 0.85) : 0;
    for (int value = threshold; value < 256; value++) values.counts[value] = 0;
    if (found.noise > 0) found.paper = lm_quantile(&values, 0, 0.5);
    return found;
}

// The binomial filter along one axis. The picture's border is repeated.
static void blur(const lm_plane *from, lm_plane *to, bool is_vertical) {
    for (int y = 0; y < from->height; y++) {
        const uint8_t *row = lm_plane_row(from, y);
        const uint8_t *before = is_vertical ? lm_plane_row(from, y - (y > 0)) : row - 1;
        const uint8_t *after =
            is_vertical ? lm_plane_row(from, y + (y < from->height - 1)) : row + 1;
        uint8_t *out = lm_plane_row(to, y);
        int last = from->width - 1;
        for (int x = 0; x <= last; x++)
            out[x] = (uint8_t)((before[x] + 2 * row[x] + after[x] + 1 + is_vertical) / 4);
        if (is_vertical) continue;
        out[0] = (uint8_t)((3 * row[0] + row[1]) / 4);
        out[last] = (uint8_t)((3 * row[last] + row[last - 1]) / 4);
    }
}

// The mean ink around a pixel if that is nearly even, or else 0. A dip in ink is solid too, as
// where a JPEG ripples.
static uint8_t solid_ink(const uint8_t *at, ptrdiff_t stride, int paper) {
    int least = 255, most = 0, sum = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            int ink = at[y * stride + x];
            least = ink < least ? ink : least;
            most = ink > most ? ink : most;
            sum += ink;
        }
    if (least - paper >= SOLID * (most - paper)) return (uint8_t)(sum / 9);
    return least == *at ? *at : 0;
}

static void find_solids(lm_coverage *coverage, levels by) {
    const lm_plane *ink = &coverage->ink;
    double palest = coverage->scale.is_opacity ? PALEST_OPAQUE : PALEST_INK;
    int least = by.paper + (int)ceil(palest * (by.full - by.paper));
    for (int y = 0; y < ink->height; y++) {
        const uint8_t *row = lm_plane_row(ink, y);
        uint8_t *solids = lm_plane_row(&coverage->scratch, y);
        for (int x = 0; x < ink->width; x++)
            solids[x] = row[x] < least ? 0 : solid_ink(row + x, ink->stride, by.paper);
    }
}

// The greatest value near a pixel. `least` gets the least that is not 0.
static int most_near(const uint8_t *at, ptrdiff_t stride, int *least) {
    uint8_t below = 254, most = 0;
    for (int y = -LM_PLANE_MARGIN; y <= LM_PLANE_MARGIN; y++)
        for (int x = -LM_PLANE_MARGIN; x <= LM_PLANE_MARGIN; x++) {
            uint8_t value = at[y * stride + x], less = (uint8_t)(value - 1);
            below = less < below ? less : below;
            most = value > most ? value : most;
        }
    *least = below + 1;
    return most;
}

// The ink that would cover all of a pixel. Where two colours meet it is the paler one, so that no
// seam opens. A thin line has no solid pixel: a sharp one is taken to be of the darkest ink, and a
// scanned one is measured at half of its own height.
static int full_ink_at(const lm_coverage *coverage, int x, int y, levels by) {
    ptrdiff_t stride = coverage->ink.stride;
    int least, most = most_near(lm_plane_row(&coverage->scratch, y) + x, stride, &least);
    if (most) return least < SOLID * SOLID * most ? least : most;
    if (!coverage->is_noisy) return by.full;
    most = most_near(lm_plane_row(&coverage->ink, y) + x, stride, &least);
    return (int)fmax(most, (by.paper + by.full) / 2.0);
}

static void divide(lm_coverage *coverage, levels by) {
    int blank = by.paper + (int)fmin(2 * by.noise, 2 * QUIET * (by.full - by.paper));
    for (int y = 0; y < coverage->ink.height; y++) {
        const uint8_t *ink = lm_plane_row(&coverage->ink, y);
        const uint8_t *solids = lm_plane_row(&coverage->scratch, y);
        uint8_t *shares = lm_plane_row(&coverage->shares, y);
        for (int x = 0; x < coverage->ink.width; x++) {
            int share = ink[x] > blank ? 255 : 0;
            if (share && !solids[x] && ink[x] < 255)
                share = 255 * (ink[x] - by.paper) /
                        (int)fmax(full_ink_at(coverage, x, y, by) - by.paper, 1);
            shares[x] = (uint8_t)(share < 255 ? share : 255);
        }
    }
}

bool lm_find_coverage(lm_coverage *coverage) {
    levels found = measure_levels(&coverage->ink, coverage->scale.paper);
    coverage->is_noisy = found.noise > 0;
    for (int i = 0; i < MAX_BLURS && found.noise > 0; i++) {
        if (found.noise <= QUIET * (found.full - found.paper)) break;
        blur(&coverage->ink, &coverage->scratch, false);
        blur(&coverage->scratch, &coverage->ink, true);
        found = measure_levels(&coverage->ink, found.paper);
    }
    if (found.full - found.paper < MIN_CONTRAST) return false;
    find_solids(coverage, found);
    divide(coverage, found);
    return true;
}
