// A picture that has been read from a file, and what the readers of all formats share.
#pragma once

#include "base/platform/compiler.h"

#include <limn/limn.h>

#include <stdio.h>

typedef struct lm_image {
    uint8_t *pixels; // tightly packed rows, top first, from malloc
    int width, height;
    double dpi_x, dpi_y; // 0 if the file does not say
    limn_format format;
} lm_image;

// What a picture is read for. A bitmap is always RGBA8, and a texture keeps the file's depth.
typedef enum lm_image_use { LM_USE_TEXTURE, LM_USE_BITMAP } lm_image_use;

// A file at its first byte. It may be a pipe.
typedef struct lm_image_file {
    const char *path;
    FILE *stream;
    lm_image_use use;
} lm_image_file;

// Whatever the result, the caller frees the image's `pixels`.
typedef bool lm_image_reader(const lm_image_file *file, lm_image *image, limn_error *error);

// Opens `path` for a reader. Whatever the result, free the image's `pixels`.
LM_EXPORTED bool lm_image_read(const char *path, lm_image_use use, lm_image_reader *read,
                               lm_image *image, limn_error *error);
LM_EXPORTED limn_texture *lm_texture_read(const char *path, lm_image_reader *read,
                                          const limn_texture_options *options, limn_error *error);

LM_EXPORTED bool lm_image_check_size(const lm_image_file *file, int64_t width, int64_t height,
                                     limn_error *error);
// Gives the image its size and zeroed pixels, or refuses a size that is past the limit.
LM_EXPORTED bool lm_image_allocate(lm_image *image, const lm_image_file *file, int64_t width,
                                   int64_t height, limn_format format, limn_error *error);
LM_EXPORTED bool lm_fail_reading(const lm_image_file *file, const char *cause, limn_error *error);
