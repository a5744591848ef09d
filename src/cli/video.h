// Encoding video by piping raw frames to ffmpeg.
#pragma once

#include "cli/shared_options.h"
#include "import/picture/spool.h"

#include <sys/types.h>

typedef struct lm_video_format lm_video_format;

typedef struct lm_video {
    const lm_video_format *format;
    const lm_output_file *file;
    lm_size size;
    double rate;
    bool is_gif, has_clear_pixels, has_whole_frames; // the last two are only for a GIF
    lm_spool spool;                                  // holds a GIF until its disposal is corrected
    pid_t encoder;                                   // or 0 when none runs
    int frames;                                      // the pipe to it
    int log;                                         // what it prints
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

// A GIF stores only what changes from frame to frame, which is far smaller but cannot clear a
// pixel. Once a frame has a clear one, restart the video and give it every frame again.
static inline bool lm_video_must_restart(const lm_video *video) {
    return video->has_clear_pixels && !video->has_whole_frames;
}
bool lm_video_restart(lm_video *video, limn_error *error);

bool lm_video_finish(lm_video *video, limn_error *error);
// Stops an encoder that still runs, and frees the rest. Does nothing to a zeroed video.
void lm_video_abandon(lm_video *video);
