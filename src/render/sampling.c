// Reading the words that say how a texture is sampled, such as ",mipmap,clamp".
#include "base/array.h"
#include "render/texture.h"

#include <string.h>

static const char *const filter_names[] = {[LIMN_FILTER_LINEAR] = "linear",
                                           [LIMN_FILTER_NEAREST] = "nearest",
                                           [LIMN_FILTER_MIPMAP] = "mipmap"};
static const char *const wrap_names[] = {
    [LIMN_WRAP_REPEAT] = "repeat", [LIMN_WRAP_CLAMP] = "clamp", [LIMN_WRAP_MIRROR] = "mirror"};

const char *lm_filter_name(limn_filter filter) { return filter_names[filter]; }

const char *lm_wrap_name(limn_wrap wrap) { return wrap_names[wrap]; }

static int find_word(const char *word, size_t length, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strlen(words[i]) == length && !strncasecmp(word, words[i], length)) return (int)i;
    return -1;
}

static bool apply_word(const char *word, size_t length, limn_texture_options *options) {
    enum { FLIP, NO_FLIP, SRGB };
    static const char *const flags[] = {[FLIP] = "flip", [NO_FLIP] = "noflip", [SRGB] = "srgb"};
    int filter = find_word(word, length, filter_names, LM_COUNT(filter_names));
    int wrap = find_word(word, length, wrap_names, LM_COUNT(wrap_names));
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
