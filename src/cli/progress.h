// A bar on standard error, shown once the work has lasted half a second.
#pragma once

#include <limn/limn.h>

typedef struct lm_progress_bar {
    int frame_count, frames_done;
    int replay_count, replays_done; // the frames that run only for their buffers, which come first
    int step_count, steps_done;     // within a frame, such as a trace and then a bake
    double share;                   // of all the work, as last shown
    double started, next_drawing;   // on lm_seconds' clock
    bool is_shown;
} lm_progress_bar;

// A steady clock.
double lm_seconds(void);

// Its `user` is a bar, and its `done` the share of the current pass or step. NULL unless standard
// error is a terminal that can show a bar.
limn_progress *lm_progress_callback(void);

lm_progress_bar lm_progress_start(int frame_count);
void lm_progress_erase(lm_progress_bar *bar);
