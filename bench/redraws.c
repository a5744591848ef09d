// Timing pictures that are drawn anew on every frame, and the tables of those times.
#include "redraws.h"

#include "page.h"

#include <cairo.h>
#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PICTURE_BYTES = 4 * WIDTH * HEIGHT };
enum { LIMN, THREADED, CAIRO, PLUTOVG, SIDES };

// ---- One side, in a process of its own ----

typedef struct side {
    const redraw *what;
    const painter *painter;
    painter_setup setup;
    void *state;
    mark *marks;
} side;

// Stands for the caller's own drawing, which is not timed.
static void fill_frame(uint8_t *pixels) {
    for (int y = 0; y < HEIGHT; y++) {
        uint32_t *row = (uint32_t *)pixels + y * WIDTH;
        for (int x = 0; x < WIDTH; x++)
            row[x] = 0xff000060 | (uint32_t)(x / 16) << 16 | (uint32_t)(y / 8) << 8;
    }
}

static double draw_frame(void *context, int index) {
    const side *s = context;
    size_t count = s->what->list(s->what, index, s->marks);
    fill_frame(s->setup.pixels);
    double start = now_ms();
    s->painter->paint(s->state, s->marks, count);
    return now_ms() - start;
}

static void run_side(const void *context) {
    side s = *(const side *)context;
    s.setup.pixels = aligned_alloc(64, PICTURE_BYTES);
    s.marks = calloc(s.what->room, sizeof *s.marks);
    if (!s.setup.pixels || !s.marks) err(1, "marks");
    s.state = s.painter->open(&s.setup);
    first_frame first = {.draw_ms = draw_frame(&s, 0), .bytes = PICTURE_BYTES};
    bool warms_up = s.painter == &limn_painter && !s.what->is_slow;
    serve(first, s.setup.pixels, warms_up ? WARM_UP : PEER_WARM_UP, draw_frame, &s);
}

// ---- All sides ----

static double mean_difference(const uint8_t *ours, const uint8_t *theirs) {
    uint64_t sum = 0;
    for (size_t i = 0; i < PICTURE_BYTES; i++) sum += (uint64_t)abs(ours[i] - theirs[i]);
    return (double)sum / (3.0 * WIDTH * HEIGHT); // both are opaque
}

static double compare_pictures(const redraw *what, const worker *workers, int count) {
    if (memcmp(workers[LIMN].picture, workers[THREADED].picture, PICTURE_BYTES) != 0)
        errx(1, "%s: two threads draw another picture than one", what->title);
    double most = 0;
    for (int i = CAIRO; i < count; i++)
        most = fmax(most, mean_difference(workers[LIMN].picture, workers[i].picture));
    if (most > what->most_difference)
        errx(1, "%s: the pictures differ by %.2f of 255 on average", what->title, most);
    return most;
}

static double take_side_turn(const worker *w, step_times *steps, int round) {
    steps->count = 0;
    double ms = ask_worker(w, round);
    if (isnan(ms)) errx(1, "a measurement failed");
    return ms;
}

static void run_round(const worker *workers, int count, step_times *steps, int round,
                      redraw_times *t) {
    t->limn_ms.at[round] = take_side_turn(&workers[LIMN], steps, round);
    t->build_ms.at[round] = quantile(steps->build_ms, steps->count, 0.5);
    t->compile_ms.at[round] = quantile(steps->compile_ms, steps->count, 0.5);
    t->draw_ms.at[round] = quantile(steps->draw_ms, steps->count, 0.5);
    take_side_turn(&workers[THREADED], steps, round);
    t->threaded_draw_ms.at[round] = quantile(steps->draw_ms, steps->count, 0.5);
    if (count > CAIRO) t->cairo_ms.at[round] = take_side_turn(&workers[CAIRO], steps, round);
    if (count > PLUTOVG) t->plutovg_ms.at[round] = take_side_turn(&workers[PLUTOVG], steps, round);
}

redraw_times race_redraws(const plan *p, const redraw *what) {
    const painter *painters[SIDES] = {&limn_painter, &limn_painter, &cairo_painter,
                                      &plutovg_painter};
    step_times *steps = allocate_shared(sizeof *steps);
    int count = p->plutovg && !what->is_slow ? SIDES : PLUTOVG;
    worker workers[SIDES];
    for (int i = 0; i < count; i++) {
        painter_setup setup = {NULL, what->has_labels, i == THREADED ? 2 : 1, steps, p->plutovg};
        workers[i] = start_worker(run_side, &(side){.what = what, painters[i], setup});
        if (!workers[i].picture) errx(1, "a measurement failed");
    }
    series none = constant(NAN);
    redraw_times t = {none, none, none, none, none, none, none, 0, 0};
    t.difference = compare_pictures(what, workers, count);
    for (int round = 0; round < ROUNDS; round++)
        if (!sits_out(&t.limn_ms, round))
            run_round(workers, what->is_slow ? CAIRO : count, steps, round, &t);
    t.peak_megabytes = stop_worker(&workers[LIMN]);
    for (int i = THREADED; i < count; i++) stop_worker(&workers[i]);
    free_shared(steps, sizeof *steps);
    return t;
}

// ---- Tables ----

void print_beside_peers(const plan *p, const char *heading, const redraw *rows,
                        const redraw_times *times, size_t count, FILE *to) {
    fprintf(to,
            "| %s | limn, ms | Cairo %s, ms | Times as fast | plutovg%s%s, ms | Times as fast |\n"
            "|---|--:|--:|--:|--:|--:|\n",
            heading, cairo_version_string(), p->plutovg ? " " : "",
            p->plutovg ? plutovg_version_of(p->plutovg) : "");
    for (size_t i = 0; i < count; i++) {
        const redraw_times *t = &times[i];
        if (rows[i].is_slow) continue;
        fprintf(to, "| %s | %s | %s | %s | %s | %s |\n", rows[i].title, SPREAD(t->limn_ms),
                SPREAD(t->cairo_ms), RATIO(t->cairo_ms, t->limn_ms), SPREAD(t->plutovg_ms),
                RATIO(t->plutovg_ms, t->limn_ms));
    }
}

void print_steps(const char *heading, const redraw *rows, const redraw_times *times, size_t count,
                 FILE *to) {
    fprintf(to,
            "\n| %s | Build, ms | Compile, ms | Draw, ms | Draw on two threads, ms | Gain | "
            "Peak memory, MB | Difference, of 255 |\n|---|--:|--:|--:|--:|--:|--:|--:|\n",
            heading);
    for (size_t i = 0; i < count; i++) {
        const redraw_times *t = &times[i];
        fprintf(to, "| %s | %s | %s | %s | %s | %s | %.0f | %.2f |\n", rows[i].title,
                SPREAD(t->build_ms), SPREAD(t->compile_ms), SPREAD(t->draw_ms),
                SPREAD(t->threaded_draw_ms), RATIO(t->draw_ms, t->threaded_draw_ms),
                t->peak_megabytes, t->difference);
    }
}
