// What a limn_texture holds.
#pragma once

#include <limn/limn.h>

#include <stdatomic.h>

struct limn_texture {
    atomic_size_t references;
    int width, height, levels;
    limn_filter filter;
    limn_wrap wrap;
    size_t texel_count; // of all levels
    uint32_t texels[];  // laid out as spirv.h says
};

// Keeps a texture alive until a matching limn_texture_destroy.
limn_texture *lm_texture_retain(const limn_texture *texture);

// Reads the filter and the wrap at the end of text such as "wood.png,mipmap,clamp". Either may be
// left out. Returns the length of the text before them, which may hold other commas.
size_t lm_split_sampling(const char *text, limn_filter *filter, limn_wrap *wrap);
