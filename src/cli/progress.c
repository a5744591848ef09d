// A bar on standard error, shown once the work has lasted half a second.
#include "cli/progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define FIRST_DELAY 0.5 // seconds
#define INTERVAL 0.1
#define ERASE_TO_END "\x1b[K"

enum { BAR_COLUMNS = 30 };

double lm_seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

lm_progress_bar lm_progress_start(int frame_count) {
    double now = lm_seconds();
    return (lm_progress_bar){frame_count, .step_count = 1, .started = now,
                             .next_drawing = now + FIRST_DELAY};
}

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static void draw(const lm_progress_bar *bar, double share, double elapsed) {
    char cells[BAR_COLUMNS + 1] = "", frames[48] = "", left[48] = "", line[160];
    for (int i = 0; i < BAR_COLUMNS; i++) cells[i] = i < (int)(share * BAR_COLUMNS) ? '#' : '.';
    if (bar->replays_done < bar->replay_count)
        (void)snprintf(frames, sizeof frames, "  replaying %d of %d", bar->replays_done + 1,
                       bar->replay_count);
    else if (bar->frame_count > 1)
        (void)snprintf(frames, sizeof frames, "  frame %d of %d", bar->frames_done + 1,
                       bar->frame_count);
    if (share > 0) {
        long seconds = lround(fmin(ceil(elapsed * (1 - share) / share), 1e9));
        (void)snprintf(left, sizeof left, "  %ld:%02ld left", seconds / 60, seconds % 60);
    }
    (void)snprintf(line, sizeof line, "%3d%% [%s]%s%s", (int)(share * 100), cells, frames, left);
    // A line that wrapped could not be drawn over.
    fprintf(stderr, "\r%.*s" ERASE_TO_END, terminal_columns() - 1, line);
}

static bool update(void *user, double done) {
    lm_progress_bar *bar = user;
    double now = lm_seconds();
    if (now >= bar->next_drawing) {
        done = (done + bar->steps_done) / bar->step_count;
        // Each of a frame's passes counts from 0 again.
        bar->share = fmax(bar->share, (done + bar->replays_done + bar->frames_done) /
                                          ((double)bar->replay_count + bar->frame_count));
        draw(bar, bar->share, now - bar->started);
        bar->next_drawing = now + INTERVAL;
        bar->is_shown = true;
    }
    return true;
}

limn_progress *lm_progress_callback(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0) ? update : NULL;
}

void lm_progress_erase(lm_progress_bar *bar) {
    if (bar->is_shown) fputs("\r" ERASE_TO_END, stderr);
    bar->is_shown = false;
}
