// Glyphs and icons, packed into one distance texture with their metrics.
#ifndef LIMN_ATLAS_H
#define LIMN_ATLAS_H

#include <limn/outline.h>
#include <limn/path.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LIMN_MAX_ATLAS_SIDE 8192
#define LIMN_FIRST_ICON 0xE000 // icons take free characters from here on, in the Private Use Area

// Add glyphs, with <limn/text.h>, and icons. Then bake it, and read or save the result. Adding more
// undoes the bake. One thread uses an atlas at a time.
typedef struct limn_atlas limn_atlas;

// Start from limn_default_atlas_options.
typedef struct limn_atlas_options {
    size_t struct_size;      // as the caller was compiled
    limn_bake_format format; // neither LIMN_BAKE_PNG16 nor LIMN_BAKE_PFM
    int threads;             // 0 for one on each core
    double em;               // pixels; 0 is 48
    double range;            // the distance in pixels between the values 0 and 255; 0 is 4
    size_t max_side;         // of the texture; 0 is 4096
    limn_engine *engine;     // lends its threads, in place of `threads` new ones; or NULL
    limn_progress *progress; // of limn_atlas_bake, or NULL
    void *user;              // passed to progress
} limn_atlas_options;

static inline limn_atlas_options limn_default_atlas_options(void) {
    limn_atlas_options options = {
        sizeof(limn_atlas_options), LIMN_BAKE_MSDF, 0, 48, 4, 4096, NULL, NULL, NULL};
    return options;
}
LIMN_API void limn_init_atlas_options(limn_atlas_options *options, size_t size);

// `options` may be NULL. An engine that they name must outlive the atlas.
LIMN_API limn_atlas *limn_atlas_create(const limn_atlas_options *options, limn_error *error);
LIMN_API void limn_atlas_destroy(limn_atlas *atlas);

// Adds an icon, whose name is UTF-8 and differs from the others'. The longer side of `box` becomes
// one em, its lower left corner the origin, and its width the advance. A box of zeros is the path's
// bounds.
LIMN_API bool limn_atlas_add_path(limn_atlas *atlas, const char *name, const limn_path *path,
                                  limn_bounds box, limn_error *error);
// The same for a field, as it looks in this frame. The box is the frame's view.
LIMN_API bool limn_atlas_add_field(limn_atlas *atlas, const char *name, const limn_program *program,
                                   const limn_frame *frame, limn_error *error);

// Packs and draws all that was added. If that needs more than `max_side`, it fails with
// LIMN_ERROR_LIMIT, and the message gives the size.
LIMN_API bool limn_atlas_bake(limn_atlas *atlas, limn_error *error);

typedef struct limn_atlas_texture {
    int width, height;
    const uint8_t *pixels; // RGBA8, top row first, with no gaps
} limn_atlas_texture;

typedef struct limn_atlas_glyph {
    uint32_t character;
    const char *name; // of an icon, or NULL
    double advance;   // ems
    // Its pixels in the texture, from the top left. It is empty for a blank, such as a space.
    limn_region region;
    // The region's top left corner, in pixels to the right of the glyph's origin and above it.
    int left, top;
} limn_atlas_glyph;

typedef struct limn_kerning {
    uint32_t left, right; // characters, as they stand on the screen
    double advance;       // ems, added to that of the left one
} limn_kerning;

// These last until the atlas is changed. Each is NULL before the bake, and past the last. Glyphs
// are in the order of their characters.
LIMN_API const limn_atlas_texture *limn_atlas_pixels(const limn_atlas *atlas);
LIMN_API const limn_atlas_glyph *limn_atlas_glyph_at(const limn_atlas *atlas, size_t index);
LIMN_API const limn_kerning *limn_atlas_kerning_at(const limn_atlas *atlas, size_t index);
// A character that was asked for, and that none of the fonts has.
LIMN_API const uint32_t *limn_atlas_missing_at(const limn_atlas *atlas, size_t index);

// Each file appears whole or not at all.
LIMN_API bool limn_atlas_save_png(const limn_atlas *atlas, const char *path, limn_error *error);
// In the layout of msdf-atlas-gen. An icon's entry also has its "name".
LIMN_API bool limn_atlas_save_json(const limn_atlas *atlas, const char *path, limn_error *error);
// In BMFont's format, as text or XML, whose numbers are whole pixels. `picture` is the PNG's name,
// as seen from this file.
LIMN_API bool limn_atlas_save_fnt(const limn_atlas *atlas, const char *picture, bool is_xml,
                                  const char *path, limn_error *error);

#ifdef __cplusplus
}
#endif

#endif
