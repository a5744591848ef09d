// Making buffers, and summing up their flat blocks.
#include "render/buffer.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static size_t block_count(const lm_buffer_state *state) {
    return LM_PLANES * state->across * state->up;
}

static bool is_flat(const uint64_t *blocks, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (blocks[i] != blocks[0]) return false;
    return blocks[0] != LM_VARIED_BLOCK;
}

// A band is a row of blocks.
static void find_runs(const limn_texture *buffer, int plane) {
    lm_buffer_state *state = buffer->buffer;
    const lm_flat_runs *runs = &state->runs[plane];
    uint32_t end = (uint32_t)buffer->width * (uint32_t)buffer->height;
    for (uint32_t band = runs->band_count; band-- > 0; end = band * runs->band_words) {
        const uint64_t *blocks = lm_buffer_block(state, plane, 0, (int)band * LM_ROWS);
        bool joins = band + 1 < runs->band_count && runs->ends[band + 1] &&
                     blocks[0] == blocks[state->across];
        runs->ends[band] = !is_flat(blocks, state->across) ? 0 : joins ? runs->ends[band + 1] : end;
    }
}

limn_texture *lm_buffer_create(int width, int height, bool has_levels, limn_error *error) {
    limn_texture *buffer = lm_texture_allocate(width, height, true,
                                               has_levels ? LIMN_FILTER_MIPMAP : LIMN_FILTER_LINEAR,
                                               LIMN_WRAP_CLAMP, error);
    if (!buffer) return NULL;
    lm_buffer_state shape = {.across = (size_t)(width - 1) / LM_LANES + 1,
                             .up = (size_t)(height - 1) / LM_ROWS + 1};
    lm_buffer_state *state = buffer->buffer =
        calloc(1, sizeof shape + block_count(&shape) * sizeof(uint64_t) +
                      LM_PLANES * shape.up * sizeof(uint32_t));
    if (!state) {
        limn_texture_destroy(buffer);
        lm_fail_memory(error);
        return NULL;
    }
    *state = shape;
    memset(buffer->texels, 0, LM_PLANES * buffer->plane_words * sizeof *buffer->texels);
    uint32_t *ends = (uint32_t *)(state->blocks + block_count(state));
    for (int plane = 0; plane < LM_PLANES; plane++, ends += state->up) {
        state->runs[plane] = (lm_flat_runs){(uint32_t)width * LM_ROWS, (uint32_t)state->up, ends};
        find_runs(buffer, plane);
    }
    return buffer;
}

void lm_buffer_mark_varied(limn_texture *buffer) {
    for (size_t i = 0; i < block_count(buffer->buffer); i++)
        buffer->buffer->blocks[i] = LM_VARIED_BLOCK;
}

void lm_buffer_finish(limn_texture *buffer) {
    for (int plane = 0; plane < LM_PLANES; plane++) find_runs(buffer, plane);
    lm_texture_build_mipmaps(buffer);
    buffer->buffer->version++;
}
