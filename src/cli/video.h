// Encoding video by piping raw frames to ffmpeg.
#pragma once

#include "cli/shared_options.h"
#include "format/spool.h"

#include <sys/types.h>

typedef struct lm_video_format lm_video_format;

typedef struct lm_video {
    const lm_output_file *file;
    bool is_gif;
    lm_spool spool; // where a GIF waits to be mended
    pid_t encoder;  // or 0 when none runs
    int frames;     // the pipe to it
    int log;        // what it prints
} lm_video;

// The format with a name such as "mp4", or NULL.
const lm_video_format *lm_video_format_of(const char *name);

// The most frames a second that it plays, or infinity.
double lm_video_max_rate(const lm_video_format *format);

// ffmpeg writes to the open file, which the caller commits after lm_video_finish.
bool lm_video_start(lm_video *video, const lm_video_format *format, lm_output_file *file,
                    lm_size size, double rate, limn_error *error);
// Takes RGBA8 rows, frame after frame.
bool lm_video_write(lm_video *video, const uint8_t *bytes, size_t count, limn_error *error);
bool lm_video_finish(lm_video *video, limn_error *error);
// Stops an encoder that still runs, and frees the rest. Does nothing to a zeroed video.
void lm_video_abandon(lm_video *video);
