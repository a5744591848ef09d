// Writing a baseline JPEG through libjpeg-turbo. A progressive one, or Huffman tables made for the
// picture, would hold all of it in memory.
#include "import/picture/save.h"

#include "base/error.h"

#include <math.h>
#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

enum { BUFFER_BYTES = 64 * 1024, FULL_CHROMA_QUALITY = 90, DOTS_PER_INCH = 1 };

typedef struct writer {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf escape;
    const lm_picture_job *job;
    limn_error *error;
    JOCTET *buffer; // this and `row` belong to libjpeg's pool
    JSAMPARRAY row;
} writer;

static void on_error(j_common_ptr jpeg) {
    writer *out = jpeg->client_data;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        lm_fail_memory(out->error);
    else
        lm_error_set(out->error, LIMN_ERROR_FILE, "cannot write '%s': %s", out->job->file->path,
                     cause);
    longjmp(out->escape, 1);
}

static void ignore_message(j_common_ptr jpeg, int level) { (void)jpeg, (void)level; }

static void reset_buffer(j_compress_ptr jpeg) {
    const writer *out = jpeg->client_data;
    jpeg->dest->next_output_byte = out->buffer;
    jpeg->dest->free_in_buffer = BUFFER_BYTES;
}

static void write_buffer(j_compress_ptr jpeg, size_t count) {
    writer *out = jpeg->client_data;
    if (!lm_output_write(out->job->file, out->buffer, count, out->error)) longjmp(out->escape, 1);
    reset_buffer(jpeg);
}

static boolean write_full_buffer(j_compress_ptr jpeg) {
    write_buffer(jpeg, BUFFER_BYTES);
    return TRUE;
}

static void write_last_buffer(j_compress_ptr jpeg) {
    write_buffer(jpeg, BUFFER_BYTES - jpeg->dest->free_in_buffer);
}

static void describe(j_compress_ptr jpeg, const lm_picture_job *job) {
    jpeg->image_width = (JDIMENSION)job->frame.region.width;
    jpeg->image_height = (JDIMENSION)job->frame.region.height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, job->saving.quality, TRUE);
    // Halving the colour's resolution smears the sharp edges that fields draw.
    if (job->saving.quality >= FULL_CHROMA_QUALITY)
        jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    if (job->saving.dpi > 0) {
        jpeg->density_unit = DOTS_PER_INCH;
        jpeg->X_density = jpeg->Y_density = (UINT16)round(job->saving.dpi);
    }
}

// libjpeg leaves by longjmp on an error, so each of these three steps catches its own.
static bool start(writer *out) {
    if (setjmp(out->escape)) return false;
    j_compress_ptr jpeg = &out->jpeg;
    jpeg_create_compress(jpeg);
    describe(jpeg, out->job);
    out->buffer = jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_PERMANENT, BUFFER_BYTES);
    out->row =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_PERMANENT, 4 * jpeg->image_width, 1);
    jpeg->dest = &out->destination;
    jpeg_start_compress(jpeg, TRUE);
    return true;
}

static void put_over_black(const uint8_t *restrict from, size_t count, uint8_t *restrict to) {
    for (size_t at = 0; at < count; at += 4)
        for (size_t i = 0; i < 4; i++)
            to[at + i] = (uint8_t)((uint16_t)(from[at + i] * from[at + 3] + 127) / 255);
}

static void write_rows(writer *out, const uint8_t *rows, int count) {
    size_t row_bytes = 4 * (size_t)out->jpeg.image_width;
    for (int y = 0; y < count; y++, rows += row_bytes) {
        put_over_black(rows, row_bytes, *out->row);
        (void)jpeg_write_scanlines(&out->jpeg, out->row, 1);
    }
}

static bool take_rows(void *user, const uint8_t *rows, int count, limn_error *error) {
    (void)error;
    writer *out = user;
    if (setjmp(out->escape)) return false;
    write_rows(out, rows, count);
    return true;
}

static bool finish(writer *out) {
    if (setjmp(out->escape)) return false;
    jpeg_finish_compress(&out->jpeg);
    return true;
}

static bool check_limits(const lm_picture_job *job, limn_error *error) {
    limn_region size = job->frame.region;
    if (size.width > LIMN_MAX_JPEG_SIDE || size.height > LIMN_MAX_JPEG_SIDE)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "a JPEG has at most %d pixels on a side; write %dx%d as a PNG",
                       LIMN_MAX_JPEG_SIDE, size.width, size.height);
    double dpi = job->saving.dpi;
    return dpi == 0 || (round(dpi) >= 1 && round(dpi) <= UINT16_MAX) ||
           lm_fail(error, LIMN_ERROR_LIMIT, "a JPEG records from 1 to %d pixels to the inch",
                   UINT16_MAX);
}

bool lm_write_jpeg(const lm_picture_job *job, limn_error *error) {
    writer out = {.destination = {.init_destination = reset_buffer,
                                  .empty_output_buffer = write_full_buffer,
                                  .term_destination = write_last_buffer},
                  .job = job,
                  .error = error};
    out.jpeg.err = jpeg_std_error(&out.errors);
    out.jpeg.client_data = &out;
    out.errors.error_exit = on_error;
    out.errors.emit_message = ignore_message;
    bool ok = check_limits(job, error) && start(&out) &&
              limn_engine_stream(job->engine, job->program, &job->frame, take_rows, &out, error) &&
              finish(&out);
    jpeg_destroy_compress(&out.jpeg);
    return ok;
}
