// Reading the words that say how a texture is sampled, such as ",mipmap,clamp".
#include "base/array.h"
#include "render/texture.h"

#include <string.h>

static int find_word(const char *word, size_t length, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strlen(words[i]) == length && !strncasecmp(word, words[i], length)) return (int)i;
    return -1;
}

static bool apply_word(const char *word, size_t length, limn_texture_options *options) {
    static const char *const filters[] = {[LIMN_FILTER_LINEAR] = "linear",
                                          [LIMN_FILTER_NEAREST] = "nearest",
                                          [LIMN_FILTER_MIPMAP] = "mipmap"};
    static const char *const wraps[] = {
        [LIMN_WRAP_REPEAT] = "repeat", [LIMN_WRAP_CLAMP] = "clamp", [LIMN_WRAP_MIRROR] = "mirror"};
    enum { FLIP, NO_FLIP, SRGB };
    static const char *const flags[] = {[FLIP] = "flip", [NO_FLIP] = "noflip", [SRGB] = "srgb"};
    int filter = find_word(word, length, filters, LM_COUNT(filters));
    int wrap = find_word(word, length, wraps, LM_COUNT(wraps));
    int flag = find_word(word, length, flags, LM_COUNT(flags));
    if (filter >= 0) options->filter = (limn_filter)filter;
    if (wrap >= 0) options->wrap = (limn_wrap)wrap;
    if (flag == FLIP) options->flags &= ~(uint64_t)LIMN_TEXTURE_NO_FLIP;
    if (flag == NO_FLIP) options->flags |= LIMN_TEXTURE_NO_FLIP;
    if (flag == SRGB) options->flags |= LIMN_TEXTURE_SRGB;
    return filter >= 0 || wrap >= 0 || flag >= 0;
}

size_t lm_split_sampling(const char *text, limn_texture_options *options) {
    const char *end = text + strlen(text);
    for (const char *at = end; at > text;) {
        if (*--at != ',') continue;
        const char *word = at + 1 + strspn(at + 1, " ");
        if (!apply_word(word, (size_t)(end - word), options)) break;
        end = at;
    }
    return (size_t)(end - text);
}
