// Baking an atlas: each entry gets a character, a size and a place, and the workers then draw them.
#include "atlas/atlas.h"
#include "atlas/packing.h"
#include "atlas/patch.h"
#include "base/error.h"
#include "base/work.h"
#include "render/device.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FAR_PIXELS = 1 << 24 }; // from the origin

static int by_character(const void *a, const void *b) {
    const limn_atlas_glyph *p = a, *q = b;
    return (p->character > q->character) - (p->character < q->character);
}

// Icons come last, in the order in which they were added, which their characters keep.
static int icons_last(const void *a, const void *b) {
    const limn_atlas_glyph *p = a, *q = b;
    if (!p->name != !q->name) return p->name ? 1 : -1;
    return by_character(a, b);
}

static int by_pair(const void *a, const void *b) {
    const limn_kerning *p = a, *q = b;
    return p->left != q->left ? (p->left > q->left) - (p->left < q->left)
                              : (p->right > q->right) - (p->right < q->right);
}

// Gives each icon its character, and sorts the entries and the kernings.
static void assign_characters(limn_atlas *atlas) {
    lm_atlas_entry *entries = atlas->entries.items;
    size_t count = atlas->entries.count;
    qsort(entries, count, sizeof *entries, icons_last);
    uint32_t next = LIMN_FIRST_ICON;
    for (size_t i = count - atlas->icon_count; i < count; i++) {
        while (next < LM_CHARACTER_COUNT - 1 && lm_has_bit(atlas->present, next)) next++;
        entries[i].glyph.character = next++;
    }
    qsort(entries, count, sizeof *entries, by_character);
    if (atlas->kernings.count)
        qsort(atlas->kernings.items, atlas->kernings.count, sizeof(limn_kerning), by_pair);
}

static bool list_missing(limn_atlas *atlas) {
    atlas->missing.count = 0;
    for (uint32_t byte = 0; byte < LM_CHARACTER_COUNT / 8; byte++)
        for (unsigned bits = atlas->wanted[byte] & ~(unsigned)atlas->present[byte]; bits;
             bits &= bits - 1)
            if (!LM_PUSH(atlas->missing, 8 * byte + (unsigned)__builtin_ctz(bits))) return false;
    return true;
}

// The origin is at a corner of a pixel, and the outermost texels are half of the range from the
// ink.
static bool size_entry(const limn_atlas_options *o, lm_atlas_entry *e, limn_error *error) {
    if (e->path->edges.count == 0) return true;
    limn_bounds b = e->path->bounds;
    double scale = e->scale * o->em, margin = o->range / 2 + 0.5;
    double left = floor((b.x0 - e->origin_x) * scale - margin),
           right = ceil((b.x1 - e->origin_x) * scale + margin);
    double bottom = floor((b.y0 - e->origin_y) * scale - margin),
           top = ceil((b.y1 - e->origin_y) * scale + margin);
    if (right - left > LIMN_MAX_ATLAS_SIDE || top - bottom > LIMN_MAX_ATLAS_SIDE ||
        fabs(left) + fabs(top) > FAR_PIXELS)
        return lm_fail(
            error, LIMN_ERROR_LIMIT,
            "U+%04X %s takes %gx%g pixels at %g,%g, and an atlas has at most %d on a side",
            e->glyph.character, e->glyph.name ? e->glyph.name : "", right - left, top - bottom,
            left, top, LIMN_MAX_ATLAS_SIDE);
    e->glyph.region = (limn_region){0, 0, (int)(right - left), (int)(top - bottom)};
    e->glyph.left = (int)left, e->glyph.top = (int)top;
    return true;
}

static bool pack(limn_atlas *atlas, limn_atlas_texture *texture, limn_error *error) {
    size_t count = atlas->entries.count;
    limn_region **regions = (limn_region **)calloc(count, sizeof(limn_region *));
    bool ok = regions || lm_fail_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        regions[i] = &atlas->entries.items[i].glyph.region;
        ok = size_entry(&atlas->options, &atlas->entries.items[i], error);
    }
    int most = (int)atlas->options.max_side;
    ok = ok && (lm_pack_regions(regions, count, most, &texture->width, &texture->height) ||
                lm_fail_memory(error));
    free((void *)regions);
    return ok && ((texture->width <= most && texture->height <= most) ||
                  lm_fail(error, LIMN_ERROR_LIMIT,
                          "the atlas needs %dx%d pixels, and may have %d on a side", texture->width,
                          texture->height, most));
}

typedef struct bake_job {
    const limn_atlas *atlas;
    uint8_t *pixels;
    ptrdiff_t stride;
    lm_phase phase;
    atomic_size_t next;
    atomic_bool has_failed;
} bake_job;

static bool draw_entry(const bake_job *d, lm_patch *patch, const lm_atlas_entry *e) {
    const limn_atlas_options *o = &d->atlas->options;
    limn_region r = e->glyph.region;
    double scale = e->scale * o->em;
    lm_patch_view view = {e->origin_x + (e->glyph.left + 0.5) / scale,
                          e->origin_y + (e->glyph.top - r.height + 0.5) / scale,
                          scale,
                          r.width,
                          r.height,
                          o->range};
    if (r.width == 0) return true;
    if (!lm_patch_bake(patch, e->path, view, o->format)) return false;
    lm_patch_copy(patch, (limn_region){0, 0, r.width, r.height}, o->format,
                  d->pixels + r.y * d->stride + 4 * (ptrdiff_t)r.x, d->stride);
    return true;
}

static void draw_entries(void *context, int worker) {
    (void)worker;
    bake_job *d = context;
    lm_patch patch = {0};
    lm_float_mode mode = lm_flush_denormals();
    size_t count = d->atlas->entries.count;
    for (size_t i; !d->has_failed && (i = atomic_fetch_add(&d->next, 1)) < count &&
                   lm_phase_reach(d->phase, i, count);)
        if (!draw_entry(d, &patch, &d->atlas->entries.items[i])) d->has_failed = true;
    lm_float_mode_restore(mode);
    lm_patch_free(&patch);
}

// The gaps between entries get the value for the furthest distance outside.
static uint8_t *blank_pixels(limn_atlas_texture texture, limn_bake_format format) {
    size_t count = (size_t)texture.width * (size_t)texture.height;
    uint8_t *pixels = malloc(4 * count), blank[4];
    lm_patch outside = {.width = 1, .height = 1, .texels.items = &(lm_msdf_texel){{0}}};
    lm_patch_copy(&outside, (limn_region){0, 0, 1, 1}, format, blank, 4);
    for (size_t i = 0; pixels && i < count; i++) memcpy(pixels + 4 * i, blank, 4);
    return pixels;
}

bool limn_atlas_bake(limn_atlas *atlas, limn_error *error) {
    if (!lm_atlas_reopen(atlas, error)) return false;
    if (atlas->entries.count == 0)
        return lm_fail(error, LIMN_ERROR_EMPTY, "the atlas has no glyph or icon");
    const limn_atlas_options *o = &atlas->options;
    limn_atlas_texture texture = {0};
    lm_work work;
    assign_characters(atlas);
    if (!(list_missing(atlas) || lm_fail_memory(error)) || !pack(atlas, &texture, error) ||
        !lm_work_start(&work, lm_engine_pool(o->engine), o->threads, o->progress, o->user, error))
        return false;
    bake_job d = {
        atlas, blank_pixels(texture, o->format), 4 * (ptrdiff_t)texture.width, {&work, 0, 1}, 0,
        false};
    if (d.pixels) lm_work_run(&work, draw_entries, &d);
    if (!lm_work_end(&work, (d.pixels && !d.has_failed) || lm_fail_memory(error), error)) {
        free(d.pixels);
        return false;
    }
    atlas->texture = (limn_atlas_texture){texture.width, texture.height, d.pixels};
    return true;
}
