// Opening a picture's file, checking its size, and making a texture of it.
#include "format/image.h"

#include "base/error.h"
#include "base/platform/files.h"
#include "render/format.h"
#include "render/texture.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool lm_fail_reading(const lm_image_file *file, const char *cause, limn_error *error) {
    return lm_fail(error, LIMN_ERROR_FILE, "cannot read '%s': %s", file->path, cause);
}

bool lm_image_check_size(const lm_image_file *file, int64_t width, int64_t height,
                         limn_error *error) {
    if (width < 1 || height < 1) return lm_fail_reading(file, "it has no pixels", error);
    return (width <= LIMN_MAX_TEXTURE_SIDE && height <= LIMN_MAX_TEXTURE_SIDE) ||
           lm_fail(error, LIMN_ERROR_LIMIT,
                   "'%s' is %" PRId64 "x%" PRId64 "; %s has at most %d pixels on a side",
                   file->path, width, height, file->use == LM_USE_BITMAP ? "a bitmap" : "a texture",
                   LIMN_MAX_TEXTURE_SIDE);
}

bool lm_image_allocate(lm_image *image, const lm_image_file *file, int64_t width, int64_t height,
                       limn_format format, limn_error *error) {
    if (!lm_image_check_size(file, width, height, error)) return false;
    image->width = (int)width;
    image->height = (int)height;
    image->format = format;
    image->pixels = calloc((size_t)height, (size_t)width * lm_pixel_bytes(format));
    return image->pixels ||
           lm_fail(error, LIMN_ERROR_MEMORY, "out of memory for the %dx%d pixels of '%s'",
                   image->width, image->height, file->path);
}

bool lm_image_read(const char *path, lm_image_use use, lm_image_reader *read, lm_image *image,
                   limn_error *error) {
    *image = (lm_image){0};
    if (!path) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the picture's path is NULL");
    lm_image_file file = {path, lm_open_for_reading(path), use};
    if (!file.stream) return lm_fail_reading(&file, strerror(errno), error);
    bool ok = read(&file, image, error);
    (void)fclose(file.stream);
    return ok;
}

limn_texture *lm_texture_read(const char *path, lm_image_reader *read,
                              const limn_texture_options *options, limn_error *error) {
    limn_texture_options checked;
    lm_image image = {0};
    limn_texture *texture = NULL;
    if (lm_texture_options_read(&checked, options, error) &&
        lm_image_read(path, LM_USE_TEXTURE, read, &image, error))
        texture = limn_texture_create_from(image.pixels, image.format, image.width, image.height,
                                           (ptrdiff_t)lm_pixel_bytes(image.format) * image.width,
                                           options, error);
    free(image.pixels);
    if (!texture) return NULL;
    texture->flags = checked.flags;
    if ((texture->file = strdup(path))) return texture;
    limn_texture_destroy(texture);
    lm_fail_memory(error);
    return NULL;
}
