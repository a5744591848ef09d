// All the kernels, for the instruction set whose file includes this.
#pragma once

#include "eval/kernel/blend.h"
#include "eval/kernel/channels.h"
#include "eval/kernel/pack.h"
#include "eval/kernel/run.h"
#include "eval/kernel/shorten.h"

// A fill waits on memory, and a tile's rows are too far apart for the processor to foresee them.
static void fill(lm_target target, int width, int rows, const uint32_t *words, size_t word_stride) {
    enum { ROWS_AHEAD = 4 };
    for (int row = 0; row < rows; row++, words += word_stride) {
        char *to = (char *)target.words + row * target.stride;
        ptrdiff_t ahead = row + ROWS_AHEAD < rows ? ROWS_AHEAD * target.stride : 0;
        vf v = broadcast(words);
        int left = width;
        for (; left >= WIDTH; left -= WIDTH, to += sizeof v) {
            __builtin_prefetch(to + ahead, 1);
            store(to, v);
        }
        for (; left > 0; left--, to += sizeof *words) memcpy(to, words, sizeof *words);
    }
}

// Lanes past the end repeat the last quad, so that they stay within the tape's box.
static void set_centres(void *to, int first, int count, float offset) {
    EACH_VECTOR (lane) {
        vi index = (vi)lane_numbers() + lane;
        vf pixel = (vf)((vi)int_lower((vf)index, (vf)((index & 1) + (count - 2))) + first);
        store((float *)to + lane, point_from_int(pixel) + 0.5f + offset);
    }
}

#define KERNEL_SET(name)                                                                     \
    {                                                                                        \
        name, evaluate_intervals, survey, write_tapes, run, fill, set_centres, measure_path, \
            blend_ink, pack, unpack, search_channels                                         \
    }
