// Drawings: SVG, PNG and JPEG files as paths. Link liblimn-import.
#ifndef LIMN_ARTWORK_H
#define LIMN_ARTWORK_H

#include <limn/path.h>

#ifdef __cplusplus
extern "C" {
#endif

// A drawing's path and its page. It never changes, so threads may share it.
typedef struct limn_artwork limn_artwork;

// Start from limn_default_importing.
typedef struct limn_importing {
    size_t struct_size; // as the caller was compiled
    const char *id;     // one element or layer of an SVG, or NULL for all
    double dpi;         // pixels to the inch; 0 takes a bitmap's own, or else 96
} limn_importing;

static inline limn_importing limn_default_importing(void) {
    limn_importing importing = {sizeof(limn_importing), NULL, 0};
    return importing;
}
LIMN_API void limn_init_importing(limn_importing *importing, size_t size);

// Reads an SVG, a PNG or a JPEG. Coordinates are millimetres from the page's lower left corner,
// with y up. In a bitmap, the inside is what is opaque or, with no transparency, what is dark.
// `importing` may be NULL.
LIMN_API limn_artwork *limn_artwork_load(const char *path, const limn_importing *importing,
                                         limn_error *error);
LIMN_API void limn_artwork_destroy(limn_artwork *artwork);

// The path lives as long as the artwork.
LIMN_API const limn_path *limn_artwork_path(const limn_artwork *artwork);
LIMN_API limn_bounds limn_artwork_page(const limn_artwork *artwork);
// What was left out of the shape, and why. Returns NULL past the last one.
LIMN_API const char *limn_artwork_warning(const limn_artwork *artwork, size_t index);

#ifdef __cplusplus
}
#endif

#endif
