// Writing frames: as pictures or raw bytes, in one file or in numbered ones, or as a video.
#pragma once

#include "cli/destination.h"
#include "cli/video.h"

#include <limn/picture.h>

#define LM_FILM_FORMATS "png|jpg|exr|mp4|webm|gif|rgba"

// The values of --depth, --quality and --straight-alpha. Each is 0 if not given.
typedef struct lm_encoding {
    int depth, quality;
    bool has_straight_alpha;
} lm_encoding;

typedef struct lm_film {
    lm_destination to;
    const lm_video_format *video_format; // or NULL
    bool has_pictures;                   // and so is neither a video nor raw bytes
    limn_saving saving;                  // of the pictures; its depth is that of raw bytes too
    const lm_input *input;
    lm_size size;
    lm_video video;
} lm_film;

// Decides a zeroed film's format, and touches no file. Whatever the result, end with
// lm_film_close.
bool lm_film_plan(lm_film *film, lm_output_options output, lm_encoding encoding, const char *input,
                  limn_error *error);
// Frames a second, where --fps does not say.
double lm_film_default_rate(const lm_film *film);
// Decides which file each frame goes to.
bool lm_film_name_frames(lm_film *film, int frame_count, limn_error *error);

// `size` is that of the region drawn.
bool lm_film_start(lm_film *film, const lm_input *input, lm_size size, double rate,
                   limn_error *error);
bool lm_film_add(lm_film *film, limn_engine *engine, const limn_program *program,
                 const limn_frame *frame, limn_error *error);
// Waits for a video's encoder.
bool lm_film_finish(lm_film *film, limn_error *error);

// As lm_destination_close.
bool lm_film_close(lm_film *film, bool is_complete, limn_error *error);
