// Reading and writing pictures: PNG, JPEG and OpenEXR, and PFM to read. Link liblimn-import.
#ifndef LIMN_PICTURE_H
#define LIMN_PICTURE_H

#include <limn/program.h>

#ifdef __cplusplus
extern "C" {
#endif

// Reads a PNG, a JPEG, a PFM or an OpenEXR file, whatever its name, at the file's own depth and
// with straight alpha. `options` may be NULL.
LIMN_API limn_texture *limn_texture_load(const char *path, const limn_texture_options *options,
                                         limn_error *error);

typedef enum limn_picture_format {
    LIMN_PICTURE_BY_NAME, // .png, .jpg, .jpeg or .exr, in either case
    LIMN_PICTURE_PNG,
    LIMN_PICTURE_JPEG, // it has no alpha, so the picture goes over black
    LIMN_PICTURE_EXR,  // the shader's own numbers, neither clamped nor made linear
} limn_picture_format;

#define LIMN_MAX_JPEG_SIDE 65500

// Colours in an OpenEXR file are normally multiplied by alpha. This flag keeps them as they are,
// for a picture whose four channels are data.
#define LIMN_SAVE_STRAIGHT_ALPHA 1u

// Start from limn_default_saving.
typedef struct limn_saving {
    size_t struct_size; // as the caller was compiled
    limn_picture_format format;
    // Bits in a channel: 8 or 16 for PNG, 8 for JPEG, and 32 or 16 for OpenEXR. 0 is 8 or 32.
    int depth;
    int quality;    // of a JPEG, from 1 to 100; 0 is 90
    uint32_t flags; // LIMN_SAVE_ bits
    double dpi;     // pixels to the inch, to record in the file; or 0
} limn_saving;

static inline limn_saving limn_default_saving(void) {
    limn_saving saving = {sizeof(limn_saving), LIMN_PICTURE_BY_NAME, 0, 0, 0, 0.0};
    return saving;
}
LIMN_API void limn_init_saving(limn_saving *saving, size_t size);

// Draws the frame's region into a file, in memory that does not grow with its height. The file
// appears whole or not at all. `saving` may be NULL.
LIMN_API bool limn_engine_save(limn_engine *engine, const limn_program *program,
                               const limn_frame *frame, const limn_saving *saving, const char *path,
                               limn_error *error);

#ifdef __cplusplus
}
#endif

#endif
