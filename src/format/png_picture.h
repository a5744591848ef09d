// Drawing a frame into a PNG, band by band.
#pragma once

#include "base/platform/compiler.h"
#include "format/output_file.h"

typedef struct lm_png_options {
    bool is_deep; // 16 bits in a channel
    double dpi;   // or 0
} lm_png_options;

// Writes one whole PNG to an open file, and leaves committing it to the caller.
LM_EXPORTED bool lm_png_write_picture(limn_engine *engine, const limn_program *program,
                                      const limn_frame *frame, lm_png_options options,
                                      lm_output_file *file, limn_error *error);
