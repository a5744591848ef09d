// MSDF atlases beside msdfgen's: the time to bake, and the pixels that come out wrong when
// enlarged.
#include "glyph_sets.h"
#include "msdfgen_peer.h"
#include "page.h"
#include "parts.h"

#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { ZOOM = 16, MOST_SIDE = 4 * ATLAS_EM, SHARES = 5 };
enum { LIMN, PLAIN, OVERLAPS, SIDES };

typedef struct tally {
    double ms, wrong;
    int worst;
    const char *worst_name;
} tally;

// Pixels between the centres of four texels, of which `a` is the top left.
static int wrong_in_cell(const uint8_t *a, ptrdiff_t stride, const uint8_t *mask,
                         ptrdiff_t mask_stride) {
    const uint8_t *b = a + stride;
    int above = 0, below = 0, wrong = 0;
    for (int c = 0; c < 3; c++) {
        above += (a[c] & a[c + 4] & b[c] & b[c + 4]) >> 7;
        below += (a[c] | a[c + 4] | b[c] | b[c + 4]) < 128;
    }
    for (int y = 0; y < ZOOM; y++, mask += mask_stride) {
        for (int x = 0; x < ZOOM && (above >= 2 || below >= 2); x++)
            wrong += mask[x] != (above >= 2);
        for (int x = 0; x < ZOOM && above < 2 && below < 2; x++) {
            int u = 2 * x + 1, v = 2 * y + 1, whole = 2 * ZOOM, votes = 0;
            for (int c = 0; c < 3; c++)
                votes += 2 * ((a[c] * (whole - u) + a[c + 4] * u) * (whole - v) +
                              (b[c] * (whole - u) + b[c + 4] * u) * v) >
                         255 * whole * whole;
            wrong += mask[x] != (votes >= 2);
        }
    }
    return wrong;
}

static void count_wrong(tally *t, const uint8_t *texels, ptrdiff_t stride, const peer_glyph *g,
                        const uint8_t *mask, const char *name) {
    ptrdiff_t mask_stride = (ptrdiff_t)g->width * ZOOM;
    int wrong = 0;
    for (ptrdiff_t y = 0; y + 1 < g->height; y++)
        for (ptrdiff_t x = 0; x + 1 < g->width; x++)
            wrong += wrong_in_cell(texels + y * stride + 4 * x, stride,
                                   mask + (y * ZOOM + ZOOM / 2) * mask_stride + x * ZOOM + ZOOM / 2,
                                   mask_stride);
    t->wrong += wrong;
    if (wrong > t->worst) t->worst = wrong, t->worst_name = name;
}

// msdfgen gets the same rectangle of texels as limn chose.
static void compare_glyph(const msdfgen_peer *peer, const glyph_set *set, const limn_atlas *atlas,
                          size_t i, tally t[SIDES]) {
    static uint8_t pixels[4 * MOST_SIDE * MOST_SIDE], mask[MOST_SIDE * MOST_SIDE * ZOOM * ZOOM];
    const limn_atlas_glyph *ours = limn_atlas_glyph_at(atlas, i);
    const limn_atlas_texture *texture = limn_atlas_pixels(atlas);
    limn_region r = ours->region;
    if (r.width > MOST_SIDE || r.height > MOST_SIDE)
        errx(1, "%s is far larger than its box", set->names[i]);
    peer_glyph g = {set->path_data[i], ATLAS_EM / set->em,
                    -ours->left,       r.height - ours->top,
                    ATLAS_RANGE,       r.width,
                    r.height};
    peer->fill(&g, ZOOM, mask);
    ptrdiff_t stride = 4 * (ptrdiff_t)texture->width;
    count_wrong(&t[LIMN], texture->pixels + r.y * stride + 4 * r.x, stride, &g, mask,
                set->names[i]);
    for (int side = PLAIN; side < SIDES; side++) {
        t[side].ms += peer->bake(&g, side == OVERLAPS, pixels);
        count_wrong(&t[side], pixels, 4 * r.width, &g, mask, set->names[i]);
    }
}

// The two take turns: limn bakes the whole set, and then msdfgen a share of it.
static void compare_set(const msdfgen_peer *peer, const char *title, glyph_set set, FILE *to,
                        double *lead) {
    tally t[SIDES] = {0};
    double used = 0;
    for (size_t share = 0; share < SHARES; share++) {
        double start = now_ms();
        limn_atlas *atlas = bake_glyph_set(&set);
        t[LIMN].ms += (now_ms() - start) / SHARES;
        for (size_t i = share; i < set.count; i += SHARES) {
            compare_glyph(peer, &set, atlas, i, t);
            limn_region r = limn_atlas_glyph_at(atlas, i)->region;
            used += (double)r.width * r.height / limn_atlas_pixels(atlas)->width /
                    limn_atlas_pixels(atlas)->height;
        }
        limn_atlas_destroy(atlas);
    }
    static const char *const ways[] = {"", "plain", "with overlaps"};
    for (int side = LIMN; side < SIDES; side++) {
        if (side == LIMN)
            fprintf(to, "| %zu %s, %.0f%% full | limn | %s | |", set.count, title, 100 * used,
                    FIGURE(t[side].ms));
        else
            fprintf(to, "| | msdfgen %s, %s | %s | **%s** |", peer->version, ways[side],
                    FIGURE(t[side].ms), FIGURE(t[side].ms / t[LIMN].ms));
        fprintf(to, " %s | %d, in `%s` |\n", FIGURE(t[side].wrong / (double)set.count),
                t[side].worst, t[side].worst_name);
    }
    if (lead) *lead = t[PLAIN].ms / t[LIMN].ms;
}

void report_atlas(const plan *p, FILE *to) {
    if (!p->msdfgen) {
        fputs("Not measured: it needs `msdfgen`.\n", to);
        return;
    }
    void *module = dlopen(MSDFGEN_PEER, RTLD_NOW);
    const msdfgen_peer *peer = module ? dlsym(module, "peer") : NULL;
    if (!peer) errx(1, "%s; `make bench MSDFGEN=...` builds it", dlerror());
    fputs("| Set | Baked by | ms | Times as long as limn | Wrong pixels, mean | Worst "
          "|\n|---|---|--:|--:|--:|---|\n",
          to);
    double lead;
    compare_set(peer, "Chinese characters", chinese_glyphs(), to, &lead);
    compare_set(peer, "in Inter", latin_glyphs(), to, NULL);
    if (p->icons) compare_set(peer, "icons", icons_in(p->icons), to, NULL);
    publish(p->root, "atlas-lead", FIGURE(lead));
}
