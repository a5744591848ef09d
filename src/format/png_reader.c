// Reading a PNG with libpng. The stored values are kept: gamma and colour profiles are ignored.
#include "format/png_reader.h"

#include "base/error.h"
#include "format/png_writer.h"

#include <errno.h>
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8 };

typedef struct reader {
    const lm_image_file *file;
    limn_error *error;
    lm_image *image;
    bool is_out_of_memory;
} reader;

static bool fail_reading(const reader *in, const char *cause) {
    return lm_fail_reading(in->file, cause, in->error);
}

static void on_error(png_structp png, png_const_charp message) {
    const reader *in = png_get_error_ptr(png);
    if (in->is_out_of_memory)
        lm_fail_memory(in->error);
    else if (ferror(in->file->stream))
        fail_reading(in, strerror(errno));
    else if (feof(in->file->stream))
        fail_reading(in, "the PNG is cut short");
    else
        lm_error_set(in->error, LIMN_ERROR_FILE, "cannot read '%s': the PNG is damaged (%s)",
                     in->file->path, message);
    png_longjmp(png, 1);
}

// libpng tells of a failed allocation only in words, which would pass for a damaged file.
static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    reader *in = png_get_mem_ptr(png);
    void *block = malloc(size);
    in->is_out_of_memory |= !block;
    return block;
}

static void release(png_structp png, png_voidp block) { (void)png, free(block); }

static void ignore_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

static bool read_signature(const reader *in) {
    uint8_t signature[SIGNATURE_BYTES] = {0};
    if (fread(signature, 1, sizeof signature, in->file->stream) < sizeof signature &&
        ferror(in->file->stream))
        return fail_reading(in, strerror(errno));
    if (png_sig_cmp(signature, 0, sizeof signature) == 0) return true;
    bool is_jpeg = signature[0] == 0xff && signature[1] == 0xd8;
    return fail_reading(in, is_jpeg ? "it is a JPEG, which limn_texture_load reads"
                                    : "it is not a PNG");
}

// The file holds whole pixels to the metre, which stand for the nearest whole number to the inch.
static double dpi_of(png_uint_32 per_metre) {
    double dpi = per_metre * LM_METRES_PER_INCH;
    return fabs(dpi - round(dpi)) < LM_METRES_PER_INCH ? round(dpi) : dpi;
}

// libpng leaves this function by longjmp on an error, so it owns nothing.
static bool read_pixels(reader *in, png_structp png, png_infop info) {
    png_init_io(png, in->file->stream);
    png_set_sig_bytes(png, SIGNATURE_BYTES);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // all but colour and alpha
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "pHYs", 1);
    png_read_info(png, info);
    lm_image *image = in->image;
    bool is_deep = png_get_bit_depth(png, info) == 16 && in->file->use == LM_USE_TEXTURE;
    if (!lm_image_allocate(image, in->file, png_get_image_width(png, info),
                           png_get_image_height(png, info),
                           is_deep ? LIMN_FORMAT_RGBA16 : LIMN_FORMAT_RGBA8, in->error))
        return false;
    image->dpi_x = dpi_of(png_get_x_pixels_per_meter(png, info));
    image->dpi_y = dpi_of(png_get_y_pixels_per_meter(png, info));

    png_set_expand(png);
    if (!is_deep)
        png_set_scale_16(png);
    else if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    size_t stride = png_get_rowbytes(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < (size_t)image->height; y++)
            png_read_row(png, image->pixels + y * stride, NULL);
    return true;
}

static bool try_reading_pixels(reader *in, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png))) return false;
    return read_pixels(in, png, info);
}

static bool decode(reader *in) {
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, in, on_error, ignore_warning,
                                               in, allocate, release);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool ok = info ? try_reading_pixels(in, png, info) : lm_fail_memory(in->error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

bool lm_read_png(const lm_image_file *file, lm_image *image, limn_error *error) {
    reader in = {file, error, image, false};
    return read_signature(&in) && decode(&in);
}
