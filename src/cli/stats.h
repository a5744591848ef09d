// The report of --stats, on standard error.
#pragma once

#include <limn/limn.h>

typedef struct lm_render_times {
    double loading, drawing; // seconds
    int frame_count, replay_count;
    int pass_count; // of those that ran
} lm_render_times;

void lm_print_stats(const limn_stats *stats, bool is_cpu, lm_render_times timings);
