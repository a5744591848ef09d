// Reading a JPEG through libjpeg-turbo.
#include "import/picture/readers.h"

#include "base/error.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, MAX_SCANS = 100 };

typedef struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    const char *path;
    limn_error *error;
} reader;

static void on_error(j_common_ptr jpeg) {
    reader *in = jpeg->client_data;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        lm_fail_memory(in->error);
    else
        lm_error_set(in->error, LIMN_ERROR_FILE, "cannot read '%s' as a JPEG: %s", in->path, cause);
    longjmp(in->escape, 1);
}

// libjpeg would fill in the missing part with grey.
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER)) on_error(jpeg);
}

// Each scan of a progressive file costs a pass over the picture, however few its bytes.
static void on_progress(j_common_ptr jpeg) {
    reader *in = jpeg->client_data;
    if (in->jpeg.input_scan_number <= MAX_SCANS) return;
    lm_error_set(in->error, LIMN_ERROR_LIMIT, "'%s' is a JPEG of more than %d scans", in->path,
                 MAX_SCANS);
    longjmp(in->escape, 1);
}

static void place_row(const uint8_t *row, int y, size_t orientation, bool is_cmyk,
                      lm_image *image) {
    bool is_transposed = orientation > 4;
    bool flips_x = orientation % 4 >= 2, flips_y = (orientation - 1) % 4 >= 2;
    for (int x = 0; x < (is_transposed ? image->height : image->width); x++, row += 4) {
        int across = is_transposed ? y : x, down = is_transposed ? x : y;
        if (flips_x) across = image->width - 1 - across;
        if (flips_y) down = image->height - 1 - down;
        uint8_t *pixel = image->pixels + 4 * ((ptrdiff_t)down * image->width + across);
        // Photoshop stores CMYK inverted, and other programs follow it.
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)(is_cmyk ? row[i] * row[3] / 255 : row[i]);
        pixel[3] = 255;
    }
}

// libjpeg leaves this function by longjmp on an error, so it owns nothing.
static bool read_pixels(reader *in, const lm_image_file *file, lm_image *image) {
    j_decompress_ptr jpeg = &in->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &in->progress;
    jpeg_stdio_src(jpeg, file->stream);
    jpeg_save_markers(jpeg, EXIF_MARKER, 0xffff);
    (void)jpeg_read_header(jpeg, TRUE);
    int width = (int)jpeg->image_width, height = (int)jpeg->image_height;
    size_t orientation = lm_jpeg_orientation(jpeg->marker_list);
    double per_inch = jpeg->density_unit == 1 ? 1 : jpeg->density_unit == 2 ? 2.54 : 0;
    double dpi_x = per_inch * jpeg->X_density, dpi_y = per_inch * jpeg->Y_density;
    if (per_inch == 0) lm_jpeg_exif_dpi(jpeg->marker_list, &dpi_x, &dpi_y);
    bool is_transposed = orientation > 4;
    image->dpi_x = is_transposed ? dpi_y : dpi_x;
    image->dpi_y = is_transposed ? dpi_x : dpi_y;
    if (!lm_image_allocate(image, file, is_transposed ? height : width,
                           is_transposed ? width : height, LIMN_FORMAT_RGBA8, in->error))
        return false;

    bool is_cmyk = jpeg->out_color_space == JCS_CMYK;
    if (!is_cmyk) jpeg->out_color_space = JCS_EXT_RGBA;
    (void)jpeg_start_decompress(jpeg);
    JSAMPARRAY row =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, jpeg->image_width * 4, 1);
    for (int y = 0; y < height; y++) {
        (void)jpeg_read_scanlines(jpeg, row, 1);
        place_row(*row, y, orientation, is_cmyk, image);
    }
    return true;
}

static bool try_reading_pixels(reader *in, const lm_image_file *file, lm_image *image) {
    if (setjmp(in->escape)) return false;
    return read_pixels(in, file, image);
}

bool lm_read_jpeg(const lm_image_file *file, lm_image *image, limn_error *error) {
    reader in = {.progress.progress_monitor = on_progress, .path = file->path, .error = error};
    in.jpeg.err = jpeg_std_error(&in.errors);
    in.jpeg.client_data = &in;
    in.errors.error_exit = on_error;
    in.errors.emit_message = on_message;
    bool ok = try_reading_pixels(&in, file, image);
    jpeg_destroy_decompress(&in.jpeg);
    return ok;
}
