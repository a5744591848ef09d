// Copying a JPEG's coefficients into a new file, as jpegtran does.
#include "export/jpeg_copy.h"

#include "import/picture/readers.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <jpeglib.h>

enum { EXIF_MARKER = JPEG_APP0 + 1 };

typedef struct copier {
    struct jpeg_decompress_struct from;
    struct jpeg_compress_struct to;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
} copier;

static void on_error(j_common_ptr jpeg) { longjmp(((copier *)jpeg->client_data)->escape, 1); }
static void on_message(j_common_ptr jpeg) { (void)jpeg; }

static void write_orientation(j_compress_ptr to, size_t orientation) {
    // A TIFF header, and a list of one tag that holds one short.
    const JOCTET exif[] = {'E', 'x', 'i', 'f', 0,    0, 'M', 'M', 0, 42, 0, 0, 0,
                           8,   0,   1,   1,   0x12, 0, 3,   0,   0, 0,  1, 0, (JOCTET)orientation,
                           0,   0,   0,   0,   0,    0};
    jpeg_write_marker(to, EXIF_MARKER, exif, sizeof exif);
}

// libjpeg leaves this function by longjmp on an error, so it owns nothing.
static bool copy(copier *c, FILE *in, FILE *out) {
    jpeg_create_decompress(&c->from);
    jpeg_create_compress(&c->to);
    jpeg_stdio_src(&c->from, in);
    jpeg_stdio_dest(&c->to, out);
    jpeg_save_markers(&c->from, EXIF_MARKER, 0xffff);
    (void)jpeg_read_header(&c->from, TRUE);
    if (c->from.out_color_space == JCS_CMYK) return false;
    jvirt_barray_ptr *coefficients = jpeg_read_coefficients(&c->from);
    jpeg_copy_critical_parameters(&c->from, &c->to);
    c->to.optimize_coding = TRUE;
    jpeg_write_coefficients(&c->to, coefficients);
    write_orientation(&c->to, lm_jpeg_orientation(c->from.marker_list));
    jpeg_finish_compress(&c->to);
    return true;
}

static bool try_copying(copier *c, FILE *in, FILE *out) {
    if (setjmp(c->escape)) return false;
    return copy(c, in, out);
}

uint8_t *lm_copy_jpeg(const char *path, size_t *count) {
    struct stat status;
    FILE *in = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!in) return NULL;
    char *bytes = NULL;
    FILE *out = open_memstream(&bytes, count);
    copier c = {0};
    c.from.err = c.to.err = jpeg_std_error(&c.errors);
    c.from.client_data = c.to.client_data = &c;
    c.errors.error_exit = on_error;
    c.errors.output_message = on_message;
    bool is_copied = out && try_copying(&c, in, out);
    jpeg_destroy_compress(&c.to);
    jpeg_destroy_decompress(&c.from);
    (void)fclose(in);
    if (out && fclose(out) == 0 && is_copied) return (uint8_t *)bytes;
    free(bytes);
    return NULL;
}
