// A process that has drawn its first frame, and then times later ones whenever its turn comes.
// One side's compiling is thus paid once, however many rounds there are.
#pragma once

#include "measure.h"

typedef struct first_frame {
    double compile_ms, draw_ms;
    size_t bytes; // of the picture
    char renderer[128];
} first_frame;

typedef struct worker {
    int process, socket;
    first_frame first;
    uint8_t *picture; // the first frame as RGBA, top row first; NULL if the worker failed
} worker;

// Runs `work` in a new process, where it must end in `serve`, and waits for its first frame.
worker start_worker(void (*work)(const void *context), const void *context);

// The milliseconds of the worker's turn, or NaN if it has failed.
double ask_worker(const worker *w, int round);

// Ends the process, and returns its peak memory in megabytes.
double stop_worker(worker *w);

// The worker's side. It draws until `warm_up` frames are done, the first included, and then takes
// turns. It talks through standard input, which outlasts an exec.
_Noreturn void serve(first_frame first, const uint8_t *picture, int warm_up, trial *draw,
                     void *context);
// The same, where each turn is the next frame alone.
_Noreturn void serve_in_step(first_frame first, const uint8_t *picture, trial *draw, void *context);
