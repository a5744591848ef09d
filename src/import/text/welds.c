// Welding glyphs, and a hash table of welds by their glyphs and the offsets between those.
#include "import/text/welds.h"

#include "base/error.h"
#include "path/edge.h"

#include <stdlib.h>

enum { BUCKET_BITS = 12, BUCKETS = 1 << BUCKET_BITS };

// Offsets are rounded to this many ems, so that a word has one key wherever it is in a line.
#define GRID 0x1p-26
// Glyphs that lose less of their edge than this, in ems, when they are welded have no joint.
#define LEAST_JOINT 1e-4

struct lm_cached_weld {
    struct lm_cached_weld *next; // in its bucket
    lm_glyph_weld weld;
    size_t count;
    lm_placed_glyph glyphs[];
};

// ---- Welding ----

// Before any glyph is copied, so that too much text is refused in little memory.
static bool check_size(const lm_placed_glyph *glyphs, size_t count, limn_error *error) {
    size_t edge_count = 0;
    for (size_t i = 0; i < count; i++) {
        const limn_path *glyph = lm_face_glyph(glyphs[i].face, glyphs[i].glyph, error);
        if (!glyph) return false;
        edge_count += glyph->edges.count;
        if (edge_count > LM_MAX_EDGES)
            return lm_fail(error, LIMN_ERROR_LIMIT, "the text has over %d lines and arcs",
                           LM_MAX_EDGES);
    }
    return true;
}

limn_path *lm_weld_glyphs(const lm_placed_glyph *glyphs, size_t count, limn_error *error) {
    if (!check_size(glyphs, count, error)) return NULL;
    limn_path **paths = calloc(count + 1, sizeof(limn_path *));
    if (!paths) return lm_fail_memory(error), NULL;
    size_t moved = 0;
    for (; moved < count; moved++) {
        const lm_placed_glyph *placed = &glyphs[moved];
        limn_matrix move = {1, 0, 0, 1, placed->x, placed->y};
        paths[moved] = limn_path_transform(placed->face->glyphs[placed->glyph], &move, error);
        if (!paths[moved]) break;
    }
    limn_path *whole =
        moved == count ? limn_path_union((const limn_path *const *)paths, count, error) : NULL;
    for (size_t i = 0; i < moved; i++) limn_path_destroy(paths[i]);
    free(paths);
    return whole;
}

static double perimeter(const limn_path *path) {
    double length = 0;
    for (size_t i = 0; i < path->edges.count; i++) length += lm_edge_length(&path->edges.items[i]);
    return length;
}

static bool has_joint(const struct lm_cached_weld *kept) {
    double lost = -perimeter(kept->weld.path);
    for (const lm_placed_glyph *g = kept->glyphs; g < kept->glyphs + kept->count; g++)
        lost += perimeter(g->face->glyphs[g->glyph]);
    return lost > LEAST_JOINT;
}

// ---- The table ----

static lm_placed_glyph key_at(const lm_placed_glyph *glyphs, size_t i) {
    return (lm_placed_glyph){glyphs[i].face, glyphs[i].glyph,
                             GRID * round((glyphs[i].x - glyphs->x) / GRID),
                             GRID * round((glyphs[i].y - glyphs->y) / GRID)};
}

static size_t bucket_of(const lm_placed_glyph *glyphs, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        lm_placed_glyph key = key_at(glyphs, i);
        int64_t parts[] = {key.glyph, (int64_t)(key.x / GRID), (int64_t)(key.y / GRID)};
        for (size_t k = 0; k < LM_COUNT(parts); k++)
            hash = (hash + (uint64_t)parts[k]) * 0x9e3779b97f4a7c15u;
    }
    return (size_t)(hash >> (64 - BUCKET_BITS));
}

static bool matches(const struct lm_cached_weld *kept, const lm_placed_glyph *glyphs,
                    size_t count) {
    if (kept->count != count) return false;
    for (size_t i = 0; i < count; i++) {
        lm_placed_glyph a = kept->glyphs[i], b = key_at(glyphs, i);
        if (a.face != b.face || a.glyph != b.glyph || a.x != b.x || a.y != b.y) return false;
    }
    return true;
}

static struct lm_cached_weld *make_weld(const lm_placed_glyph *glyphs, size_t count,
                                        limn_error *error) {
    struct lm_cached_weld *kept = calloc(1, sizeof *kept + count * sizeof *glyphs);
    if (!kept) return lm_fail_memory(error), NULL;
    for (; kept->count < count; kept->count++)
        kept->glyphs[kept->count] = key_at(glyphs, kept->count);
    if (!(kept->weld.path = lm_weld_glyphs(kept->glyphs, count, error))) return free(kept), NULL;
    kept->weld.has_joint = has_joint(kept);
    return kept;
}

const lm_glyph_weld *lm_font_weld(limn_font *font, const lm_placed_glyph *glyphs, size_t count,
                                  limn_error *error) {
    if (!font->welds && !(font->welds = calloc(BUCKETS, sizeof(struct lm_cached_weld *))))
        return lm_fail_memory(error), NULL;
    struct lm_cached_weld **bucket = &font->welds[bucket_of(glyphs, count)], *kept;
    for (kept = *bucket; kept; kept = kept->next)
        if (matches(kept, glyphs, count)) return &kept->weld;
    if (!(kept = make_weld(glyphs, count, error))) return NULL;
    kept->next = *bucket;
    *bucket = kept;
    font->welded_edge_count += kept->weld.path->edges.count + count; // the key takes room too
    return &kept->weld;
}

void lm_font_drop_welds(limn_font *font) {
    for (size_t i = 0; font->welds && i < BUCKETS; i++) {
        for (struct lm_cached_weld *kept = font->welds[i], *next; kept; kept = next) {
            next = kept->next;
            limn_path_destroy(kept->weld.path);
            free(kept);
        }
    }
    free(font->welds);
    font->welds = NULL;
    font->welded_edge_count = 0;
}

void lm_font_trim(limn_font *font) {
    int fallback_count = font->fallback_faces ? font->fallbacks->nfont : 0;
    size_t edge_count = font->welded_edge_count + font->face->edge_count;
    for (int i = 0; i < fallback_count; i++)
        if (font->fallback_faces[i]) edge_count += font->fallback_faces[i]->edge_count;
    if (edge_count <= LM_MAX_KEPT_EDGES) return;
    lm_font_drop_welds(font);
    lm_face_drop_glyphs(font->face);
    for (int i = 0; i < fallback_count; i++)
        if (font->fallback_faces[i]) lm_face_drop_glyphs(font->fallback_faces[i]);
}
