// Error correction. Between texels that take their channels from different edges, the median can
// cross the middle where the shape has no edge. That leaves a speck or a notch. So each such cell
// is drawn as a shader would draw it, and compared with the shape. A texel's outer channels are
// then moved to its median, where that draws fewer points wrongly. No median changes.
#include "atlas/patch.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 2, SPECK_WEIGHT = 3, STUBBORN_POINTS = 3, CLASH_LEVELS_IN_RANGE = 96 };

typedef int16_t row_of_points __attribute__((vector_size(2 * LM_CELL_SAMPLES)));

static lm_msdf_texel *texel_at(const lm_patch *patch, int x, int y) {
    return &patch->texels.items[(ptrdiff_t)y * patch->width + x];
}

enum { ALL_EQUAL = 7 };

// A bit for each pair of channels that are equal.
static unsigned equal_pairs(lm_msdf_texel t) {
    return (unsigned)((t.values[0] == t.values[1]) | (t.values[1] == t.values[2]) << 1 |
                      (t.values[2] == t.values[0]) << 2);
}

// A point counts more in a cell that no edge crosses. The values are in 256ths of a level from the
// middle, which fit 16 bits.
static int wrong_in_cell(const lm_patch *patch, int x, int y) {
    static const row_of_points places = {1, 3, 5, 7, 9, 11, 13, 15},
                               bits = {1, 2, 4, 8, 16, 32, 64, 128};
    if (x < 0 || y < 0 || x + 1 >= patch->width || y + 1 >= patch->height) return 0;
    const lm_msdf_texel *low = texel_at(patch, x, y), *high = low + patch->width;
    row_of_points values[LM_CHANNELS], rises[LM_CHANNELS], wrong = {0};
    for (int c = 0; c < LM_CHANNELS; c++) {
        row_of_points bottom = places * (int16_t)(low[1].values[c] - low->values[c]) +
                               (int16_t)(16 * low->values[c] - 2040);
        row_of_points top = places * (int16_t)(high[1].values[c] - high->values[c]) +
                            (int16_t)(16 * high->values[c] - 2040);
        values[c] = bottom * 15 + top;
        rises[c] = (top - bottom) * 2;
    }
    lm_cell_mask truth = patch->cells.items[(ptrdiff_t)y * patch->width + x];
    int weight = truth == 0 || truth == UINT64_MAX ? SPECK_WEIGHT : 1;
    for (int row = 0; row < LM_CELL_SAMPLES; row++, truth >>= 8) {
        for (int c = 0; row > 0 && c < LM_CHANNELS; c++) values[c] += rises[c];
        row_of_points red = values[0] > 0, green = values[1] > 0, blue = values[2] > 0;
        wrong -=
            ((red & green) | (blue & (red | green))) ^ ((bits & (int16_t)(truth & UINT8_MAX)) != 0);
    }
    int sum = 0;
    for (int i = 0; i < LM_CELL_SAMPLES; i++) sum += wrong[i];
    return weight * sum;
}

// In the cells that touch a square of texels.
static int wrong_around(const lm_patch *patch, int x, int y, int side) {
    int wrong = 0;
    for (int row = y - 1; row < y + side; row++)
        for (int column = x - 1; column < x + side; column++)
            wrong += wrong_in_cell(patch, column, row);
    return wrong;
}

// Bit 0 of `which` raises the lowest channel to the median, and bit 1 lowers the highest.
static lm_msdf_texel flattened(lm_msdf_texel t, unsigned which) {
    uint8_t median = lm_median(t);
    for (int c = 0; c < LM_CHANNELS; c++)
        if (which >> (t.values[c] > median) & 1) t.values[c] = median;
    return t;
}

static bool is_same(lm_msdf_texel a, lm_msdf_texel b) { return memcmp(&a, &b, sizeof a) == 0; }

// Returns whether it changed.
static bool improve(const lm_patch *patch, int x, int y) {
    lm_msdf_texel *texel = texel_at(patch, x, y), before = *texel, best = before;
    if (equal_pairs(before) == ALL_EQUAL) return false;
    int least = wrong_around(patch, x, y, 1) - 1; // one point may be only the luck of rounding
    for (unsigned which = 3; which > (equal_pairs(before) ? 2 : 0); which--) {
        *texel = flattened(before, which);
        int wrong = wrong_around(patch, x, y, 1);
        if (wrong < least) least = wrong, best = *texel;
    }
    *texel = best;
    return !is_same(best, before);
}

// Some specks go only when several of their cell's texels change at once.
static bool improve_together(const lm_patch *patch, int x, int y) {
    static const uint8_t sets[] = {0x3, 0xc, 0x5, 0xa, 0x9, 0x6, 0xf};
    lm_msdf_texel *corners[] = {texel_at(patch, x, y), texel_at(patch, x + 1, y),
                                texel_at(patch, x, y + 1), texel_at(patch, x + 1, y + 1)};
    const lm_msdf_texel before[] = {*corners[0], *corners[1], *corners[2], *corners[3]};
    int least = wrong_around(patch, x, y, 2) - 1;
    unsigned best = 0;
    for (size_t n = 0; n <= LM_COUNT(sets); n++) {
        unsigned set = n < LM_COUNT(sets) ? sets[n] : best;
        for (int i = 0; i < 4; i++) *corners[i] = flattened(before[i], set >> i & 1 ? 3 : 0);
        int wrong = wrong_around(patch, x, y, 2);
        if (wrong < least) least = wrong, best = set;
    }
    return best != 0;
}

// Where two channels are equal in all four texels, the median is theirs.
static bool correct_cells(const lm_patch *patch) {
    bool has_changed = false;
    for (int y = 0; y + 1 < patch->height; y++) {
        for (int x = 0; x + 1 < patch->width; x++) {
            const lm_msdf_texel *low = texel_at(patch, x, y), *high = low + patch->width;
            if (equal_pairs(low[0]) & equal_pairs(low[1]) & equal_pairs(high[0]) &
                    equal_pairs(high[1]) ||
                wrong_in_cell(patch, x, y) == 0)
                continue;
            for (int i = 0; i < 4; i++) has_changed |= improve(patch, x + i % 2, y + i / 2);
            if (wrong_in_cell(patch, x, y) >= STUBBORN_POINTS)
                has_changed |= improve_together(patch, x, y);
        }
    }
    return has_changed;
}

// Whether the median strays far from both of theirs on the way from one texel to another. It is
// furthest where two channels cross.
static bool clash(lm_msdf_texel a, lm_msdf_texel b, int tolerance) {
    if (equal_pairs(a) & equal_pairs(b)) return false;
    int first = lm_median(a), last = lm_median(b);
    for (int c = 0; c < LM_CHANNELS; c++) {
        int next = (c + 1) % LM_CHANNELS, before = a.values[c] - a.values[next],
            after = b.values[c] - b.values[next];
        if (before * after >= 0) continue;
        int crossing = a.values[c] + (b.values[c] - a.values[c]) * before / (before - after);
        if (abs(2 * crossing - first - last) > abs(first - last) + 2 * tolerance) return true;
    }
    return false;
}

static void flatten_if_harmless(const lm_patch *patch, int x, int y) {
    lm_msdf_texel *texel = texel_at(patch, x, y), before = *texel;
    int wrong = wrong_around(patch, x, y, 1);
    *texel = flattened(before, 3);
    if (wrong_around(patch, x, y, 1) > wrong) *texel = before;
}

// Such a clash need not cross the middle, but it would show in an outline or a glow.
static void correct_clashes(const lm_patch *patch) {
    static const int steps[][2] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    int tolerance = (int)(CLASH_LEVELS_IN_RANGE / patch->range) + 1;
    for (int y = 0; y < patch->height; y++) {
        for (int x = 0; x < patch->width; x++) {
            for (int i = 0; i < 4 && equal_pairs(*texel_at(patch, x, y)) != ALL_EQUAL; i++) {
                int column = x + steps[i][0], row = y + steps[i][1];
                if (column < 0 || column == patch->width || row == patch->height) continue;
                lm_msdf_texel a = *texel_at(patch, x, y), b = *texel_at(patch, column, row);
                if (!clash(a, b, tolerance)) continue;
                bool is_further =
                    abs(2 * lm_median(a) - UINT8_MAX) > abs(2 * lm_median(b) - UINT8_MAX);
                flatten_if_harmless(patch, is_further ? x : column, is_further ? y : row);
            }
        }
    }
}

void lm_correct_texels(lm_patch *patch) {
    correct_clashes(patch);
    for (int round = 0; round < ROUNDS; round++)
        if (!correct_cells(patch)) break;
}
