// The report of --stats, on standard error.
#pragma once

#include <limn/limn.h>

typedef struct lm_timings {
    double loading, drawing; // seconds
    int frame_count, replay_count;
    int pass_count; // of those that ran
} lm_timings;

void lm_print_stats(const limn_stats *stats, bool is_cpu, lm_timings timings);
