// Holding a picture to a hash of its bytes, however it is computed.
//
// A change that moves a picture's last bits on purpose takes the new hash from the failure. That is
// right only if every way of drawing gives the same one, which the failure also says.
#pragma once

#include "eval/kernels.h"
#include "support/test.h"

#include <limn/program.h>

#include <inttypes.h>

// Odd sizes, of several tiles.
enum { WIDTH = 301, HEIGHT = 171, ROW_BYTES = 4 * WIDTH };

// FNV-1a.
static inline uint64_t hash_of(const uint8_t *bytes, size_t count) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < count; i++) hash = (hash ^ bytes[i]) * 0x100000001b3u;
    return hash;
}

// In four regions that meet inside a quad, or whole. With machine code allowed, the whole is drawn
// four times, by when its tapes are hot.
static inline uint64_t draw_hash(const limn_program *program, limn_frame frame,
                                 const limn_engine_options *options, bool is_in_regions) {
    static const int xs[] = {0, 77, WIDTH}, ys[] = {0, 102, HEIGHT};
    static uint8_t pixels[HEIGHT][WIDTH][4];
    memset(pixels, 0x55, sizeof pixels);
    limn_error error;
    limn_engine *engine = limn_engine_create(options, &error);
    if (!engine) fail_msg("%s", error.message);
    bool repeats = is_in_regions || !(options->flags & LIMN_ENGINE_NO_JIT);
    for (int part = 0; part < (repeats ? 4 : 1); part++) {
        int i = is_in_regions ? part % 2 : 0, j = is_in_regions ? part / 2 : 0;
        if (is_in_regions)
            frame.region = (limn_region){xs[i], ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j]};
        if (!limn_engine_render(engine, program, &frame, pixels[ys[j]][xs[i]], ROW_BYTES, &error))
            fail_msg("%s", error.message);
    }
    limn_engine_destroy(engine);
    return hash_of((const uint8_t *)pixels, sizeof pixels);
}

static inline void assert_golden(const limn_program *program, limn_frame frame, uint64_t golden) {
    static const struct way {
        int threads;
        bool no_prune, no_jit, is_in_regions;
    } ways[] = {{1, false, true, false},
                {3, false, false, true},
                {1, true, false, false},
                {2, true, true, true}};
    uint64_t first = 0;
    const lm_kernels *kernels;
    for (size_t set = 0; (kernels = lm_kernels_at(set)); set++)
        for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
            limn_engine_options options = limn_default_engine_options();
            options.instruction_set = kernels->name;
            options.threads = ways[i].threads;
            options.no_prune = ways[i].no_prune;
            options.flags = ways[i].no_jit ? LIMN_ENGINE_NO_JIT : 0;
            uint64_t hash = draw_hash(program, frame, &options, ways[i].is_in_regions);
            if (set == 0 && i == 0) first = hash;
            if (hash != first) fail_msg("%s, in way %zu, draws other bytes", kernels->name, i);
        }
    if (first != golden) fail_msg("every way agrees, but on the hash 0x%016" PRIx64, first);
}
