// The part that animates the project's scenes: beside llvmpipe, and in each of limn's
// configurations.
#include "chart.h"
#include "files.h"
#include "page.h"
#include "parts.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void print_leads(const plan *p, const race *races, bool defeats_pruning, FILE *to) {
    fprintf(to, "| %s | What it stresses |", defeats_pruning ? "Defeats pruning" : "Scene");
    for (int peer = 0; peer < p->peer_count; peer++)
        fprintf(to, " %s, ms | AVX2 | %s |", p->peers[peer].name, p->widest);
    fputs("\n|---|---|", to);
    for (int peer = 0; peer < p->peer_count; peer++) fputs("--:|--:|--:|", to);
    for (size_t i = 0; i < p->scene_count; i++) {
        if (p->scenes[i].defeats_pruning != defeats_pruning) continue;
        fprintf(to, "\n| %s | %s |", p->scenes[i].name, p->scenes[i].stresses);
        for (int peer = 0; peer < p->peer_count; peer++) {
            series ms = races[i].peers[peer].frame_ms;
            fprintf(to, " %s | %s | %s |", SPREAD(ms), RATIO(ms, races[i].limn[AVX2].frame_ms),
                    RATIO(ms, races[i].limn[WIDEST].frame_ms));
        }
    }
    fputs("\n\n", to);
}

static void print_configurations(const plan *p, const race *races, FILE *to) {
    fprintf(to,
            "| Scene | Baseline, ms | AVX2, ms | %s, ms | Interpreted, ms | One thread, ms | Gain "
            "from all threads |\n"
            "|---|--:|--:|--:|--:|--:|--:|\n",
            p->widest);
    for (size_t i = 0; i < p->scene_count; i++) {
        static const configuration columns[] = {BASELINE, AVX2, WIDEST, INTERPRETED, ONE_THREAD};
        const side_times *limn = races[i].limn;
        fprintf(to, "| %s |", p->scenes[i].name);
        for (size_t k = 0; k < COUNT(columns); k++)
            fprintf(to, " %s |", SPREAD(limn[columns[k]].frame_ms));
        fprintf(to, " %s |\n", SPREAD(divide(limn[ONE_THREAD].frame_ms, limn[WIDEST].frame_ms)));
    }
}

static void publish_leads(const plan *p, const race *races) {
    static const char *const quoted[] = {"booleans", "dials", "scatter"};
    bar bars[MAX_SCENES];
    size_t count = 0;
    double least = NAN, greatest = NAN;
    for (int defeats = 0; defeats < 2; defeats++)
        for (size_t i = 0; i < p->scene_count; i++)
            if (p->scenes[i].defeats_pruning == defeats)
                bars[count++] = (bar){p->scenes[i].name, least_lead(&races[i]), defeats};
    for (const bar *b = bars; b < bars + count; b++) {
        for (size_t i = 0; i < COUNT(quoted); i++)
            if (strcmp(b->name, quoted[i]) == 0) publish(p->root, b->name, FIGURE(b->ratio));
        if (!b->defeats_pruning) continue;
        least = fmin(least, b->ratio);
        greatest = fmax(greatest, b->ratio);
    }
    publish(p->root, "unpruned-least", FIGURE(least));
    publish(p->root, "unpruned-most", FIGURE(greatest));
    char *chart = join_path(p->root, "docs/images/speed", ".svg");
    write_chart(chart, bars, count);
    free(chart);
}

void report_frames(const plan *p, FILE *to) {
    race races[MAX_SCENES];
    double difference = 0;
    for (size_t i = 0; i < p->scene_count; i++) {
        const scene *s = &p->scenes[i];
        races[i] = run_race(s, CONFIGURATIONS - 1, p->peers, p->peer_count);
        if (races[i].failure) errx(1, "%s cannot draw '%s'", races[i].failure, s->path);
        require_alike(s->name, races[i].difference);
        difference = fmax(difference, races[i].difference);
    }
    print_leads(p, races, false, to);
    print_leads(p, races, true, to);
    fprintf(to, "At most %.3f%% of a scene's pixels differ from llvmpipe's.\n", 100 * difference);

    block kernels;
    open_block(&kernels);
    print_configurations(p, races, kernels.to);
    close_block(&kernels, p->root, "kernels");
    if (p->root) publish_leads(p, races);
}
