// Drawing a frame into a picture file of any format, band by band.
#pragma once

#include "format/output_file.h"

#include <limn/picture.h>

// One picture to write. Its frame and its `saving` are checked, and have their defaults filled in.
typedef struct lm_picture_job {
    limn_engine *engine;
    const limn_program *program;
    limn_frame frame;
    limn_saving saving;
    lm_output_file *file;
} lm_picture_job;

bool lm_write_jpeg(const lm_picture_job *job, limn_error *error);
bool lm_write_exr(const lm_picture_job *job, limn_error *error);

// Writes one whole picture to an open file, and leaves committing it to the caller.
bool lm_write_picture(limn_engine *engine, const limn_program *program, const limn_frame *frame,
                      const limn_saving *saving, lm_output_file *file, limn_error *error);
