// The parts that start each shader in a new process: its compile time, memory and first frame.
#include "files.h"
#include "page.h"
#include "parts.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static double first_frame_ms(const mesa *peer, const scene *s) {
    worker w = start_llvmpipe(peer, s);
    if (!w.picture) errx(1, "llvmpipe cannot draw '%s'", s->path);
    stop_worker(&w);
    return w.first.draw_ms;
}

static void report_scene(const plan *p, const scene *s, FILE *to) {
    char size[32], *output = join_path(p->scratch, "frame", ".png");
    snprintf(size, sizeof size, "%dx%d", s->width, s->height);
    char *words[] = {LIMN_PROGRAM, "render", s->path, "--size", size,
                     "--time",     "1",      "-o",    output,   NULL};
    cold_times limn;
    series whole, peer = constant(NAN);
    for (int round = 0; round < ROUNDS; round++) {
        time_cold(start_animation((animation){.scene = s}), round, &limn);
        whole.at[round] = take_turn(run_command, (void *)words, round);
        if (!sits_out(&peer, round)) peer.at[round] = first_frame_ms(&p->peers[0], s);
    }
    fprintf(to, "| %s | %s | %s | %.0f | %s | %s | %s |\n", s->name, SPREAD(limn.compile_ms),
            SPREAD(limn.first_ms), median(limn.peak_megabytes), SPREAD(whole), SPREAD(peer),
            RATIO(peer, whole));
    free(output);
}

void report_start(const plan *p, FILE *to) {
    fprintf(to,
            "| Scene | Compile, ms | First frame, ms | Peak memory, MB | Whole command, ms | "
            "%s to its first frame, ms | Times as fast |\n|---|--:|--:|--:|--:|--:|--:|\n",
            p->peers[0].name);
    // llvmpipe's start on scatter is only one of its frames, which take seconds each.
    for (const scene *s = p->scenes; s < p->scenes + p->scene_count; s++)
        if (!s->defeats_pruning && strcmp(s->name, "scatter") != 0) report_scene(p, s, to);
}

void report_mixed(const plan *p, FILE *to) {
    (void)p;
    static const char *const kinds[][2] = {
        {"circles", "CIRCLES"}, {"nine kinds", "KINDS=9"}, {"those and cubic Béziers", NULL}};
    scene mixed = {.width = WIDTH, .height = HEIGHT, .path = SCENE_FOLDER "/mixed.frag"};
    fputs("| 1,000 shapes | Compile, ms | Frame, ms | Times as long as circles | "
          "Peak memory, MB |\n"
          "|---|--:|--:|--:|--:|\n",
          to);
    cold_times t[COUNT(kinds)];
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < COUNT(kinds); i++)
            time_cold(start_animation((animation){.scene = &mixed, .define = kinds[i][1]}), round,
                      &t[i]);
    for (size_t i = 0; i < COUNT(kinds); i++)
        fprintf(to, "| %s | %s | %s | %s | %.0f |\n", kinds[i][0], SPREAD(t[i].compile_ms),
                SPREAD(t[i].frame_ms), i ? SPREAD(divide(t[i].frame_ms, t[0].frame_ms)) : "",
                median(t[i].peak_megabytes));
}
