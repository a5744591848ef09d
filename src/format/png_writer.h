// Encoding a PNG row by row, in memory that grows only with its width.
#pragma once

#include "base/pool.h"
#include "format/output_file.h"

#define LM_METRES_PER_INCH 0.0254

typedef enum lm_png_layout {
    LM_PNG_RGBA8,
    LM_PNG_GREY8,
    LM_PNG_GREY16, // high byte first
    LM_PNG_RGBA16, // in the processor's byte order
} lm_png_layout;

typedef struct lm_png_writer lm_png_writer;

// Writes the header. Both sides must be positive. It compresses on the threads of `pool`, which it
// borrows, or for NULL on this one.
lm_png_writer *lm_png_writer_create(lm_output_file *file, int width, int height,
                                    lm_png_layout layout, lm_pool *pool, limn_error *error);
void lm_png_writer_destroy(lm_png_writer *writer);

// Records the pixels to the inch. It comes before any rows.
bool lm_png_write_dpi(lm_png_writer *writer, double dpi, limn_error *error);

// Takes the next `count` rows, tightly packed; the picture's last row ends the PNG.
// The file's bytes depend neither on the threads nor on how the rows are divided among calls.
bool lm_png_write_rows(lm_png_writer *writer, const uint8_t *rows, int count, limn_error *error);
