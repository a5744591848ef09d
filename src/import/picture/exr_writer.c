// Writing an OpenEXR file through OpenEXRCore, as scanlines with ZIP compression.
#include "import/picture/save.h"

#include "base/error.h"
#include "import/picture/exr.h"
#include "import/picture/spool.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

enum { ALPHA = 3, CHANNELS = 4, ZIP_ROWS = 16 };

typedef struct writer {
    const lm_picture_job *job;
    limn_error *error;
    lm_spool spool;
    bool has_failed_writing; // and `error` says why
    exr_context_t exr;
    int rows_written, rows_held;
    size_t row_floats;
    float *held;                   // the rows of one chunk
    uint8_t *predicted, *deflated; // each as large as `held`
    struct isal_zstream stream;
    _Alignas(16) uint8_t tables[ISAL_DEF_LVL1_SMALL];
} writer;

static void ignore_message(exr_const_context_t exr, exr_result_t code, const char *message) {
    (void)exr, (void)code, (void)message;
}

static int64_t write_bytes(exr_const_context_t exr, void *user, const void *bytes, uint64_t count,
                           uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)exr, (void)report;
    writer *out = user;
    if (!out->has_failed_writing)
        out->has_failed_writing = !lm_spool_write(&out->spool, offset, bytes, count, out->error);
    return out->has_failed_writing ? -1 : (int64_t)count;
}

static bool succeeded(const writer *out, exr_result_t result) {
    if (out->has_failed_writing) return false;
    if (result == EXR_ERR_OUT_OF_MEMORY) return lm_fail_memory(out->error);
    return result == EXR_ERR_SUCCESS ||
           lm_fail(out->error, LIMN_ERROR_FILE, "cannot write '%s': %s", out->job->file->path,
                   exr_get_default_error_message(result));
}

static exr_result_t write_header(writer *out) {
    const limn_saving *saving = &out->job->saving;
    limn_region size = out->job->frame.region;
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = ignore_message;
    setup.user_data = out;
    setup.write_fn = write_bytes;
    int part;
    exr_result_t result =
        exr_start_write(&out->exr, out->job->file->path, EXR_WRITE_FILE_DIRECTLY, &setup);
    if (!result) result = exr_add_part(out->exr, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(out->exr, 0, size.width, size.height,
                                                     EXR_COMPRESSION_ZIP);
    for (const char *name = "ABGR"; !result && *name; name++)
        result = exr_add_channel(out->exr, 0, (char[]){*name, 0},
                                 saving->depth == 16 ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    if (!result && saving->dpi > 0)
        result = exr_attr_set_float(out->exr, 0, "xDensity", (float)saving->dpi);
    if (!result && saving->flags & LIMN_SAVE_STRAIGHT_ALPHA)
        result = exr_attr_set_int(out->exr, 0, LM_EXR_STRAIGHT_ALPHA, 1);
    return result ? result : exr_write_header(out->exr);
}

// ZIP takes the even bytes and then the odd ones, each less the one before it.
static void predict(const uint8_t *restrict bytes, size_t count, uint8_t *restrict to) {
    uint8_t *odd = to + count / 2;
    to[0] = bytes[0];
    odd[0] = (uint8_t)(bytes[1] - bytes[count - 2] + 128);
    for (size_t i = 1; i < count / 2; i++) {
        to[i] = (uint8_t)(bytes[2 * i] - bytes[2 * i - 2] + 128);
        odd[i] = (uint8_t)(bytes[2 * i + 1] - bytes[2 * i - 1] + 128);
    }
}

// ISA-L is several times as fast as the library's zlib. Readers take a chunk of its full size to be
// uncompressed, so deflate gets one byte less.
static exr_result_t compress_chunk(exr_encode_pipeline_t *encoder) {
    writer *out = encoder->encoding_user_data;
    uint32_t count = (uint32_t)encoder->packed_bytes;
    predict(encoder->packed_buffer, count, out->predicted);
    struct isal_zstream *stream = &out->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = out->tables;
    stream->level_buf_size = sizeof out->tables;
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = out->predicted;
    stream->avail_in = count;
    stream->next_out = out->deflated;
    stream->avail_out = count - 1;
    bool shrank = isal_deflate_stateless(stream) == COMP_OK;
    encoder->compressed_buffer = shrank ? out->deflated : encoder->packed_buffer;
    encoder->compressed_bytes = shrank ? stream->total_out : count;
    return EXR_ERR_SUCCESS;
}

static exr_result_t write_chunk(writer *out) {
    exr_chunk_info_t chunk;
    exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr_write_scanline_chunk_info(out->exr, 0, out->rows_written, &chunk);
    if (!result) result = exr_encoding_initialize(out->exr, 0, &chunk, &encoder);
    for (int i = 0; !result && i < CHANNELS; i++) {
        exr_coding_channel_info_t *channel = &encoder.channels[i];
        channel->encode_from_ptr = (const uint8_t *)(out->held + ALPHA - i); // A, B, G, R
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = CHANNELS * sizeof(float);
        channel->user_line_stride = (int32_t)(out->row_floats * sizeof(float));
    }
    if (!result) result = exr_encoding_choose_default_routines(out->exr, 0, &encoder);
    encoder.encoding_user_data = out;
    encoder.compress_fn = compress_chunk;
    if (!result) result = exr_encoding_run(out->exr, 0, &encoder);
    encoder.compressed_buffer = NULL;
    (void)exr_encoding_destroy(out->exr, &encoder);
    out->rows_written += out->rows_held;
    out->rows_held = 0;
    return result;
}

static void premultiply(float *row, size_t count) {
    for (float *pixel = row; pixel < row + count; pixel += CHANNELS)
        for (int i = 0; i < ALPHA && pixel[ALPHA] < 1; i++)
            pixel[i] = pixel[ALPHA] > 0 ? pixel[i] * pixel[ALPHA] : 0;
}

static bool take_rows(void *user, const uint8_t *rows, int count, limn_error *error) {
    (void)error;
    writer *out = user;
    size_t row_bytes = out->row_floats * sizeof(float);
    for (int y = 0; y < count; y++, rows += row_bytes) {
        float *row =
            memcpy(out->held + (size_t)out->rows_held++ * out->row_floats, rows, row_bytes);
        if (!(out->job->saving.flags & LIMN_SAVE_STRAIGHT_ALPHA)) premultiply(row, out->row_floats);
        bool is_last = out->rows_written + out->rows_held == out->job->frame.region.height;
        if ((out->rows_held == ZIP_ROWS || is_last) && !succeeded(out, write_chunk(out)))
            return false;
    }
    return true;
}

static bool allocate_rows(writer *out) {
    limn_region size = out->job->frame.region;
    out->row_floats = CHANNELS * (size_t)size.width;
    size_t bytes =
        (size_t)(size.height < ZIP_ROWS ? size.height : ZIP_ROWS) * out->row_floats * sizeof(float);
    return ((out->held = malloc(bytes)) && (out->predicted = malloc(bytes)) &&
            (out->deflated = malloc(bytes))) ||
           lm_fail_memory(out->error);
}

// The table of chunks comes before them in the file, and is written last.
bool lm_write_exr(const lm_picture_job *job, limn_error *error) {
    writer *out = calloc(1, sizeof *out);
    if (!out) return lm_fail_memory(error);
    out->job = job;
    out->error = error;
    bool ok = allocate_rows(out) && lm_spool_open(&out->spool, job->file, error) &&
              succeeded(out, write_header(out)) &&
              limn_engine_stream_as(job->engine, job->program, &job->frame, LIMN_FORMAT_RGBA32F,
                                    take_rows, out, error);
    out->has_failed_writing |= !ok;
    ok = succeeded(out, exr_finish(&out->exr)) && lm_spool_deliver(&out->spool, error);
    lm_spool_close(&out->spool);
    free(out->held);
    free(out->predicted);
    free(out->deflated);
    free(out);
    return ok;
}
