// Telling a picture's format from its content, and making a texture of it.
#include <limn/picture.h>

#include "base/error.h"
#include "format/png_reader.h"
#include "import/picture/jpeg_reader.h"

#include <errno.h>
#include <string.h>

// One byte is all that a pipe is sure to take back. Each reader checks the rest of its signature.
static bool read_picture(const lm_image_file *file, lm_image *image, limn_error *error) {
    int first = ungetc(getc(file->stream), file->stream);
    if (first == 0x89) return lm_read_png(file, image, error);
    if (first == 0xff) return lm_read_jpeg(file, image, error);
    return lm_fail_reading(
        file, ferror(file->stream) ? strerror(errno) : "it is not a PNG or a JPEG", error);
}

limn_texture *limn_texture_load(const char *path, const limn_texture_options *options,
                                limn_error *error) {
    return lm_texture_read(path, read_picture, options, error);
}
