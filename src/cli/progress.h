// A bar on standard error, shown once the work has lasted half a second.
#pragma once

#include <limn/limn.h>

typedef struct lm_progress_bar {
    int frame_count, frames_done;
    int replay_count, replays_done; // the frames that run only for their buffers, which come first
    double share;                   // of all the work, as last shown
    double started, next_drawing;   // on lm_seconds' clock
    bool is_shown;
} lm_progress_bar;

// A steady clock.
double lm_seconds(void);

// Whether standard error is a terminal that can show a bar.
bool lm_progress_is_wanted(void);

lm_progress_bar lm_progress_start(int frame_count);
// `user` is the bar, and `done` the share of the current pass.
limn_progress lm_progress_update;
void lm_progress_erase(lm_progress_bar *bar);
