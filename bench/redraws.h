// A picture that changes on every frame, drawn by limn and its peers, all taking turns.
#pragma once

#include "painter.h"
#include "parts.h"

typedef struct redraw {
    const char *title;
    // Writes at most `room` marks for the frame with this index, and counts them.
    size_t (*list)(const struct redraw *what, int index, mark *marks);
    size_t room;
    int count, hidden_count; // of shapes or widgets, in the view and outside it
    bool has_labels;
    bool is_slow; // the peers draw only the first frame, for its picture
    double most_difference;
} redraw;

// A side that did not run has NaN for its times. limn has one thread, except in `threaded_draw_ms`.
typedef struct redraw_times {
    series limn_ms, cairo_ms, plutovg_ms;
    series build_ms, compile_ms, draw_ms, threaded_draw_ms;
    double peak_megabytes; // limn's
    double difference;     // the greatest of the peers' mean differences from limn, out of 255
} redraw_times;

redraw_times race_redraws(const plan *p, const redraw *what);

// The first has the rows that the peers were timed on. `heading` is that of the titles.
void print_beside_peers(const plan *p, const char *heading, const redraw *rows,
                        const redraw_times *times, size_t count, FILE *to);
void print_steps(const char *heading, const redraw *rows, const redraw_times *times, size_t count,
                 FILE *to);
