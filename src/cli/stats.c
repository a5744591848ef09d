// The report of --stats, on standard error.
#include "cli/stats.h"

#include <inttypes.h>
#include <stdio.h>

void lm_print_stats(const limn_stats *stats, bool is_cpu, lm_render_times timings) {
    fprintf(stderr, "device:      %s\n", stats->device);
    if (is_cpu) fprintf(stderr, "threads:     %d\n", stats->threads);
    fprintf(stderr, "load:        %.1f ms\n", timings.loading * 1e3);
    if (timings.pass_count > 1) fprintf(stderr, "passes:      %d\n", timings.pass_count);
    if (timings.replay_count)
        fprintf(stderr, "frames:      %d and %d replayed, in %.2f ms each\n", timings.frame_count,
                timings.replay_count,
                timings.drawing * 1e3 / ((double)timings.frame_count + timings.replay_count));
    else
        fprintf(stderr, "frames:      %d, drawn and written in %.2f ms each\n", timings.frame_count,
                timings.drawing * 1e3 / timings.frame_count);
    if (!is_cpu) return; // OpenGL counts nothing
    double samples = (double)stats->samples;
    fprintf(stderr, "operations:  %" PRIu64 " for each sample before pruning%s\n",
            stats->operations, timings.pass_count > 1 ? ", in the last pass" : "");
    fprintf(stderr, "evaluated:   %.2f for each sample on points, %.2f on intervals\n",
            (double)stats->point_operations / samples,
            (double)stats->interval_operations / samples);
    fprintf(stderr, "filled:      %.1f%% of %" PRIu64 " samples\n",
            100 * (double)stats->filled_samples / samples, stats->samples);
}
