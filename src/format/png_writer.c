// PNG's chunks and its Up filter, over deflate.h.
// Rows go in strips, each compressed on its own into one chunk, so that threads can share them.
// Flat fills and horizontal gradients filter to zeros, which deflate passes over quickly.
#include "format/png_writer.h"

#include "base/error.h"
#include "format/deflate.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILTER_UP = 2,
    UNIT_METRE = 1,
    CHUNK_HEAD = 8, // length and type
    CHUNK_TAIL = 4, // CRC
    // It fits the second-level cache. It is also far more than deflate's window of 32 KB, so little
    // is lost by starting each strip with no history.
    STRIP_BYTES = 256 * 1024,
    MAX_WORKERS = 16,
    STRIPS_PER_WORKER = 4, // in a batch, since strips differ in cost
};

static const struct {
    uint8_t pixel_bytes, bit_depth, colour_type;
} layouts[] = {
    [LM_PNG_RGBA8] = {4, 8, 6},
    [LM_PNG_GREY8] = {1, 8, 0},
    [LM_PNG_GREY16] = {2, 16, 0},
    [LM_PNG_RGBA16] = {8, 16, 6},
};

typedef struct strip {
    const uint8_t *rows, *above;
    int row_count;
    bool is_last;
    uint32_t checksum; // Adler-32 of the filtered rows
    size_t chunk_size; // 0 if deflate failed
    uint8_t *chunk;
} strip;

struct lm_png_writer {
    lm_output_file *file;
    size_t row_bytes, deflated_limit;
    bool swaps_bytes, has_rows;
    int strip_rows, workers;
    int rows_left; // that no strip has taken
    uint32_t checksum;
    lm_pool *pool;
    uint8_t *scratch[MAX_WORKERS]; // for lm_deflate, and then for a strip's filtered rows
    strip batch[MAX_WORKERS * STRIPS_PER_WORKER];
    int batch_count;
    atomic_int next_strip;
    // The last row that a strip took, and then the rows that do not yet fill one.
    int held_count;
    uint8_t held[];
};

static int least(int a, int b) { return a < b ? a : b; }

static void store_big_endian(uint8_t *to, uint32_t value) {
    for (int i = 0; i < 4; i++) to[i] = (uint8_t)(value >> (24 - 8 * i));
}

// Frames the `length` bytes that follow a chunk's head, and returns the size of it all.
static size_t frame_chunk(uint8_t *chunk, const char *type, uint32_t length) {
    store_big_endian(chunk, length);
    memcpy(chunk + 4, type, 4);
    store_big_endian(chunk + CHUNK_HEAD + length, lm_crc32(chunk + 4, 4 + length));
    return CHUNK_HEAD + length + CHUNK_TAIL;
}

static bool write_short_chunk(lm_png_writer *writer, const char *type, const void *data,
                              uint32_t length, limn_error *error) {
    uint8_t chunk[CHUNK_HEAD + 16 + CHUNK_TAIL];
    memcpy(chunk + CHUNK_HEAD, data, length);
    return lm_output_write(writer->file, chunk, frame_chunk(chunk, type, length), error);
}

static bool write_opening(lm_png_writer *writer, int width, int height, lm_png_layout layout,
                          limn_error *error) {
    // The zeros at its end mean deflate, adaptive filtering and no interlace.
    uint8_t header[13] = {[8] = layouts[layout].bit_depth, [9] = layouts[layout].colour_type};
    store_big_endian(header, (uint32_t)width);
    store_big_endian(header + 4, (uint32_t)height);
    return lm_output_write(writer->file, "\x89PNG\r\n\x1a\n", 8, error) &&
           write_short_chunk(writer, "IHDR", header, sizeof header, error);
}

bool lm_png_write_dpi(lm_png_writer *writer, double dpi, limn_error *error) {
    uint32_t per_metre = (uint32_t)(dpi / LM_METRES_PER_INCH + 0.5);
    uint8_t density[9] = {[8] = UNIT_METRE};
    store_big_endian(density, per_metre);
    store_big_endian(density + 4, per_metre);
    return write_short_chunk(writer, "pHYs", density, sizeof density, error);
}

static bool write_ending(lm_png_writer *writer, limn_error *error) {
    uint8_t checksum[4];
    store_big_endian(checksum, writer->checksum);
    return write_short_chunk(writer, "IDAT", checksum, sizeof checksum, error) &&
           write_short_chunk(writer, "IEND", "", 0, error);
}

static bool allocate_scratch(lm_png_writer *writer) {
    size_t filtered_bytes = (size_t)writer->strip_rows * (writer->row_bytes + 1);
    writer->deflated_limit = lm_deflate_limit(filtered_bytes);
    for (int i = 0; i < writer->workers; i++)
        if (!(writer->scratch[i] = calloc(1, lm_deflate_scratch_size() + filtered_bytes)))
            return false;
    for (int i = 0; i < writer->workers * STRIPS_PER_WORKER; i++)
        if (!(writer->batch[i].chunk = malloc(CHUNK_HEAD + writer->deflated_limit + CHUNK_TAIL)))
            return false;
    return true;
}

lm_png_writer *lm_png_writer_create(lm_output_file *file, int width, int height,
                                    lm_png_layout layout, lm_pool *pool, limn_error *error) {
    size_t row_bytes = (size_t)width * layouts[layout].pixel_bytes;
    int strip_rows = least(height, row_bytes < STRIP_BYTES ? (int)(STRIP_BYTES / row_bytes) : 1);
    lm_png_writer *writer = calloc(1, sizeof *writer + (size_t)(1 + strip_rows) * row_bytes);
    if (!writer) {
        lm_fail_memory(error);
        return NULL;
    }
    writer->file = file;
    writer->row_bytes = row_bytes;
    writer->swaps_bytes = layout == LM_PNG_RGBA16 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    writer->strip_rows = strip_rows;
    writer->pool = pool;
    writer->workers =
        pool ? least(least(lm_pool_workers(pool), MAX_WORKERS), height / strip_rows) : 1;
    writer->rows_left = height;
    writer->checksum = 1;
    if ((allocate_scratch(writer) || lm_fail_memory(error)) &&
        write_opening(writer, width, height, layout, error))
        return writer;
    lm_png_writer_destroy(writer);
    return NULL;
}

void lm_png_writer_destroy(lm_png_writer *writer) {
    if (!writer) return;
    for (int i = 0; i < writer->workers; i++) free(writer->scratch[i]);
    for (int i = 0; i < writer->workers * STRIPS_PER_WORKER; i++) free(writer->batch[i].chunk);
    free(writer);
}

// Returns how many bytes it wrote.
static uint32_t filter_strip(uint8_t *restrict filtered, const strip *s, size_t row_bytes,
                             bool swaps_bytes) {
    uint8_t *to = filtered;
    const uint8_t *row = s->rows, *above = s->above;
    for (int y = 0; y < s->row_count; y++, above = row, row += row_bytes) {
        *to++ = FILTER_UP;
        if (!swaps_bytes) {
            for (size_t i = 0; i < row_bytes; i++) *to++ = (uint8_t)(row[i] - above[i]);
            continue;
        }
        for (size_t i = 0; i < row_bytes; i += 2) {
            *to++ = (uint8_t)(row[i + 1] - above[i + 1]);
            *to++ = (uint8_t)(row[i] - above[i]);
        }
    }
    return (uint32_t)(to - filtered);
}

static void compress_strip(const lm_png_writer *writer, uint8_t *scratch, strip *s) {
    uint8_t *filtered = scratch + lm_deflate_scratch_size();
    uint32_t count = filter_strip(filtered, s, writer->row_bytes, writer->swaps_bytes);
    s->checksum = lm_adler32(filtered, count);
    uint32_t length = lm_deflate(scratch, filtered, count, s->is_last, s->chunk + CHUNK_HEAD,
                                 (uint32_t)writer->deflated_limit);
    s->chunk_size = length ? frame_chunk(s->chunk, "IDAT", length) : 0;
}

static void compress_batch(void *context, int worker) {
    lm_png_writer *writer = context;
    for (int i; (i = atomic_fetch_add(&writer->next_strip, 1)) < writer->batch_count;)
        compress_strip(writer, writer->scratch[worker], &writer->batch[i]);
}

// Adler-32 is a sum of bytes that starts at 1, and above it the sum of that sum's values. The first
// part's bytes raise each of the second part's values.
static uint32_t join_checksums(uint32_t first, uint32_t second, size_t second_length) {
    enum { MODULUS = 65521 };
    uint64_t first_bytes = (first & 0xffff) + MODULUS - 1;
    uint64_t low = (second & 0xffff) + first_bytes;
    uint64_t high = (first >> 16) + (second >> 16) + second_length * first_bytes;
    return (uint32_t)(high % MODULUS << 16 | low % MODULUS);
}

static bool write_batch(lm_png_writer *writer, limn_error *error) {
    atomic_store(&writer->next_strip, 0);
    if (writer->pool)
        lm_pool_run(writer->pool, least(writer->workers, writer->batch_count), compress_batch,
                    writer);
    else
        compress_batch(writer, 0);
    for (const strip *s = writer->batch; s < writer->batch + writer->batch_count; s++) {
        if (s->chunk_size == 0)
            return lm_fail(error, LIMN_ERROR_FILE, "cannot compress '%s'", writer->file->path);
        if (!lm_output_write(writer->file, s->chunk, s->chunk_size, error)) return false;
        writer->checksum = join_checksums(writer->checksum, s->checksum,
                                          (size_t)s->row_count * (writer->row_bytes + 1));
    }
    writer->batch_count = 0;
    return true;
}

// The rows are whole strips, or run to the picture's end.
static bool write_strips(lm_png_writer *writer, const uint8_t *rows, int count, limn_error *error) {
    const uint8_t *above = writer->held;
    while (count > 0) {
        strip *s = &writer->batch[writer->batch_count++];
        s->rows = rows;
        s->above = above;
        s->row_count = least(count, writer->strip_rows);
        count -= s->row_count;
        writer->rows_left -= s->row_count;
        s->is_last = writer->rows_left == 0;
        rows += (size_t)s->row_count * writer->row_bytes;
        above = rows - writer->row_bytes;
        bool is_full = writer->batch_count == writer->workers * STRIPS_PER_WORKER;
        if ((is_full || count == 0) && !write_batch(writer, error)) return false;
    }
    memmove(writer->held, above, writer->row_bytes);
    return writer->rows_left > 0 || write_ending(writer, error);
}

static bool hold_rows(lm_png_writer *writer, const uint8_t *rows, int count, limn_error *error) {
    uint8_t *waiting = writer->held + writer->row_bytes;
    memcpy(waiting + (size_t)writer->held_count * writer->row_bytes, rows,
           (size_t)count * writer->row_bytes);
    int total = writer->held_count + count;
    bool is_strip = total == least(writer->strip_rows, writer->rows_left);
    writer->held_count = is_strip ? 0 : total;
    return !is_strip || write_strips(writer, waiting, total, error);
}

bool lm_png_write_rows(lm_png_writer *writer, const uint8_t *rows, int count, limn_error *error) {
    int lacking = writer->rows_left - writer->held_count;
    if (count < 1 || count > lacking)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "%d rows for a PNG that lacks %d", count,
                       lacking);
    static const char zlib_header[] = {0x78, 0x01};
    if (!writer->has_rows &&
        !write_short_chunk(writer, "IDAT", zlib_header, sizeof zlib_header, error))
        return false;
    writer->has_rows = true;
    for (int taken; count > 0; count -= taken, rows += (size_t)taken * writer->row_bytes) {
        int whole = count == writer->rows_left ? count : count - count % writer->strip_rows;
        bool is_direct = writer->held_count == 0 && whole > 0;
        taken = is_direct ? whole : least(count, writer->strip_rows - writer->held_count);
        if (!(is_direct ? write_strips : hold_rows)(writer, rows, taken, error)) return false;
    }
    return true;
}
