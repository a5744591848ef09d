// Writing frames: as PNGs or raw bytes, in one file or in numbered ones, or as a video.
#pragma once

#include "cli/destination.h"
#include "cli/video.h"

#define LM_FILM_FORMATS "png|mp4|webm|gif|rgba"

typedef struct lm_film {
    lm_destination to;
    const lm_video_format *video_format; // or NULL
    const lm_input *input;
    lm_size size;
    lm_video video;
} lm_film;

// Decides where a zeroed film goes, and touches no file. Whatever the result, end with
// lm_film_close.
bool lm_film_plan(lm_film *film, lm_output_options output, const char *input, int frame_count,
                  limn_error *error);

// `size` is that of the region drawn.
bool lm_film_start(lm_film *film, const lm_input *input, lm_size size, double rate,
                   limn_error *error);
bool lm_film_add(lm_film *film, limn_engine *engine, const limn_program *program,
                 const limn_frame *frame, limn_error *error);
// Waits for a video's encoder.
bool lm_film_finish(lm_film *film, limn_error *error);

// As lm_destination_close.
bool lm_film_close(lm_film *film, bool is_complete, limn_error *error);
