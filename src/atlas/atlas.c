// Making an atlas, adding icons to it, and reading the result.
#include "atlas/atlas.h"

#include "atlas/patch.h"
#include "base/label.h"
#include "base/pool.h"
#include "base/sized.h"
#include "outline/outline.h"
#include "render/frame.h"
#include "render/program.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_EM = 4096, MAX_RANGE = 1024, MAX_ICONS = 6400, MAX_NAME = 200 };

static bool read_options(limn_atlas_options *o, const limn_atlas_options *theirs,
                         limn_error *error) {
    limn_atlas_options usual = limn_default_atlas_options();
    if (!lm_read_sized(o, sizeof *o, theirs ? theirs : &usual, "limn_default_atlas_options",
                       error) ||
        !lm_check_patch_format(o->format, error) || !lm_settle_threads(&o->threads, error))
        return false;
    if (o->em == 0) o->em = usual.em;
    if (o->range == 0) o->range = usual.range;
    if (o->max_side == 0) o->max_side = usual.max_side;
    if (!(o->em >= 1 && o->em <= MAX_EM))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "an em must be from 1 to %d pixels, not %g",
                       MAX_EM, o->em);
    if (!(o->range >= 1 && o->range <= MAX_RANGE))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "an atlas's range must be from 1 to %d pixels, not %g", MAX_RANGE, o->range);
    return o->max_side <= LIMN_MAX_ATLAS_SIDE ||
           lm_fail(error, LIMN_ERROR_ARGUMENT, "an atlas has at most %d pixels on a side, not %zu",
                   LIMN_MAX_ATLAS_SIDE, o->max_side);
}

limn_atlas *limn_atlas_create(const limn_atlas_options *options, limn_error *error) {
    limn_atlas_options o;
    if (!read_options(&o, options, error)) return NULL;
    limn_atlas *atlas = calloc(1, sizeof *atlas);
    if (!atlas) {
        lm_fail_memory(error);
        return NULL;
    }
    atlas->options = o;
    atlas->metrics = (lm_atlas_metrics){.line_height = 1, .ascender = 1};
    return atlas;
}

void limn_atlas_destroy(limn_atlas *atlas) {
    if (!atlas) return;
    free((void *)atlas->texture.pixels);
    for (size_t i = 0; i < atlas->entries.count; i++) {
        free((void *)atlas->entries.items[i].glyph.name);
        limn_path_destroy(atlas->entries.items[i].path);
    }
    free(atlas->entries.items);
    free(atlas->kernings.items);
    free(atlas->missing.items);
    free(atlas);
}

bool lm_atlas_reopen(limn_atlas *atlas, limn_error *error) {
    if (!atlas) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the atlas is NULL");
    free((void *)atlas->texture.pixels);
    atlas->texture = (limn_atlas_texture){0};
    return true;
}

bool lm_atlas_check_baked(const limn_atlas *atlas, limn_error *error) {
    return limn_atlas_pixels(atlas) ||
           lm_fail(error, LIMN_ERROR_ARGUMENT,
                   "the atlas is NULL, or has not been through limn_atlas_bake");
}

bool lm_atlas_add(limn_atlas *atlas, lm_atlas_entry entry, limn_error *error) {
    if (!LM_RESERVE(atlas->entries, atlas->entries.count + 1) ||
        (entry.glyph.name && !(entry.glyph.name = strdup(entry.glyph.name))))
        return lm_fail_memory(error);
    lm_path_retain(entry.path);
    if (entry.glyph.name)
        entry.glyph.character = LM_CHARACTER_COUNT + (uint32_t)atlas->icon_count++;
    else
        lm_set_bit(atlas->present, entry.glyph.character);
    atlas->entries.items[atlas->entries.count++] = entry;
    return true;
}

static bool check_name(const limn_atlas *atlas, const char *name, limn_error *error) {
    if (!lm_check_label("an icon's name", name, MAX_NAME, error)) return false;
    if (atlas->icon_count == MAX_ICONS)
        return lm_fail(error, LIMN_ERROR_LIMIT, "the atlas is past the limit of %d icons",
                       MAX_ICONS);
    for (size_t i = 0; i < atlas->entries.count; i++) {
        const char *other = atlas->entries.items[i].glyph.name;
        if (other && strcmp(other, name) == 0)
            return lm_fail(error, LIMN_ERROR_ARGUMENT, "the atlas already has an icon named '%s'",
                           name);
    }
    return true;
}

bool limn_atlas_add_path(limn_atlas *atlas, const char *name, const limn_path *path,
                         limn_bounds box, limn_error *error) {
    if (!lm_atlas_reopen(atlas, error) || !check_name(atlas, name, error)) return false;
    if (!path) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the path is NULL");
    if (box.x0 == 0 && box.y0 == 0 && box.x1 == 0 && box.y1 == 0) box = path->bounds;
    double width = (double)box.x1 - box.x0, height = (double)box.y1 - box.y0;
    if (!(width > 0 && height > 0 && isfinite(width + height)))
        return lm_fail(
            error, LIMN_ERROR_ARGUMENT,
            "the box of the icon '%s' must go from a lower left corner to an upper right one",
            name);
    double scale = 1 / fmax(width, height);
    return lm_atlas_add(
        atlas,
        (lm_atlas_entry){
            {.name = name, .advance = width * scale}, (limn_path *)path, box.x0, box.y0, scale},
        error);
}

// An atlas has y up, so a path from a scene whose y runs down is mirrored within its box.
static bool add_mirrored(limn_atlas *atlas, const char *name, const limn_path *path,
                         limn_bounds box, limn_error *error) {
    limn_matrix mirror = {1, 0, 0, -1, 0, (double)box.y0 + box.y1};
    limn_path *mirrored = limn_path_transform(path, &mirror, error);
    bool ok = mirrored && limn_atlas_add_path(atlas, name, mirrored, box, error);
    limn_path_destroy(mirrored);
    return ok;
}

bool limn_atlas_add_field(limn_atlas *atlas, const char *name, const limn_program *program,
                          const limn_frame *frame, limn_error *error) {
    limn_frame read;
    if (!lm_atlas_reopen(atlas, error) || !check_name(atlas, name, error) ||
        !lm_frame_read_for(program, &read, frame, false, error))
        return false;
    limn_exact_options exact = limn_default_exact_options();
    exact.threads = atlas->options.threads;
    exact.engine = atlas->options.engine;
    exact.reach = 1;
    limn_outline *outline = limn_trace_exact(program, &read, &exact, error);
    const limn_path *path = outline ? lm_outline_path(outline, error) : NULL;
    limn_bounds box = limn_exact_frame(program, read).view;
    bool ok = path && (program->is_in_pixels ? add_mirrored(atlas, name, path, box, error)
                                             : limn_atlas_add_path(atlas, name, path, box, error));
    limn_outline_destroy(outline);
    return ok;
}

const limn_atlas_texture *limn_atlas_pixels(const limn_atlas *atlas) {
    return atlas && atlas->texture.pixels ? &atlas->texture : NULL;
}

const limn_atlas_glyph *limn_atlas_glyph_at(const limn_atlas *atlas, size_t index) {
    return limn_atlas_pixels(atlas) && index < atlas->entries.count
               ? &atlas->entries.items[index].glyph
               : NULL;
}

const limn_kerning *limn_atlas_kerning_at(const limn_atlas *atlas, size_t index) {
    return limn_atlas_pixels(atlas) && index < atlas->kernings.count ? &atlas->kernings.items[index]
                                                                     : NULL;
}

const uint32_t *limn_atlas_missing_at(const limn_atlas *atlas, size_t index) {
    return limn_atlas_pixels(atlas) && index < atlas->missing.count ? &atlas->missing.items[index]
                                                                    : NULL;
}
