// Telling a picture's format from its content, and making a texture of it.
#include <limn/picture.h>

#include "base/array.h"
#include "base/error.h"
#include "format/png_reader.h"
#include "import/file_format.h"
#include "import/picture/readers.h"

#include <errno.h>
#include <string.h>

enum { START_BYTES = 16 };

#define FORMAT_NAMES "PNG, JPEG, PFM or OpenEXR"

static const struct {
    const char *signature;
    lm_image_reader *read;
} formats[] = {
    {"\x89PNG", lm_read_png}, {"\xff\xd8\xff", lm_read_jpeg}, {"PF", lm_read_pfm},
    {"Pf", lm_read_pfm},      {"v/1\x01", lm_read_exr},
};

static bool refuse(const lm_image_file *file, const char *start, size_t count, limn_error *error) {
    const char *kind = lm_foreign_format_name(file->path, start, count);
    if (!kind)
        return lm_fail_reading(file, count ? "it is not a " FORMAT_NAMES " file" : "it is empty",
                               error);
    return lm_fail(error, LIMN_ERROR_UNSUPPORTED,
                   "'%s' is %s, and a texture must be " FORMAT_NAMES
                   "; convert it with a program such as ImageMagick or ffmpeg",
                   file->path, kind);
}

static bool read_picture(const lm_image_file *file, lm_image *image, limn_error *error) {
    char start[START_BYTES] = {0};
    size_t count = fread(start, 1, sizeof start, file->stream);
    if (ferror(file->stream)) return lm_fail_reading(file, strerror(errno), error);
    // A pipe cannot be rewound.
    for (size_t i = count; i-- > 0;)
        if (ungetc((unsigned char)start[i], file->stream) == EOF) return lm_fail_memory(error);
    for (size_t i = 0; i < LM_COUNT(formats); i++)
        if (memcmp(start, formats[i].signature, strlen(formats[i].signature)) == 0)
            return formats[i].read(file, image, error);
    return refuse(file, start, count, error);
}

limn_texture *limn_texture_load(const char *path, const limn_texture_options *options,
                                limn_error *error) {
    return lm_texture_read(path, read_picture, options, error);
}
