// Tracing and querying one polygon of very many vertices.
#include "page.h"
#include "parts.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

enum { BATCH = 16384 };

typedef struct session {
    size_t count;
    limn_query *query;
    uint64_t random;
    int round;
    series trace_ms, query_ns;
} session;

// A coast with bays of three sizes, about 1 from the origin.
static limn_program *compile_polygon(size_t count) {
    limn_vec2 *vertices = calloc(count, sizeof *vertices);
    if (!vertices) err(1, "vertices");
    for (size_t i = 0; i < count; i++) {
        double turn = 2 * M_PI * (double)i / (double)count;
        double radius = 1 + 0.2 * sin(7 * turn) + 0.04 * sin(53 * turn) + 0.004 * sin(401 * turn);
        vertices[i] = (limn_vec2){(float)(radius * cos(turn)), (float)(radius * sin(turn))};
    }
    limn_error error;
    limn_scene *c_scene = limn_scene_create();
    limn_program *program =
        limn_compile_shape(limn_polygon(c_scene, vertices, count), LIMN_STYLE_FILL, &error);
    require(program, &error);
    limn_scene_destroy(c_scene);
    free(vertices);
    return program;
}

// Each of these has a process of its own, whose end frees everything.
static void trace(void *context) {
    session *run = context;
    limn_error error;
    limn_tracing tracing = limn_default_tracing();
    tracing.threads = 1;
    double start = now_ms();
    require(limn_trace(compile_polygon(run->count), NULL, &tracing, &error), &error);
    run->trace_ms.at[run->round] = now_ms() - start;
}

static double ask_batch(void *context, int index) {
    (void)index;
    session *run = context;
    static limn_vec2 points[BATCH];
    static float distances[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        points[i].x = 3 * next_random(&run->random) - 1.5f;
        points[i].y = 3 * next_random(&run->random) - 1.5f;
    }
    limn_error error;
    double start = now_ms();
    require(limn_query_distances(run->query, points, BATCH, distances, &error), &error);
    return now_ms() - start;
}

static void ask(void *context) {
    session *run = context;
    limn_error error;
    require((run->query = limn_query_create(compile_polygon(run->count), NULL, &error)), &error);
    ask_batch(run, 0);
    run->query_ns.at[run->round] = take_turn(ask_batch, run, run->round) * 1e6 / BATCH;
}

void report_polygon(const plan *p, FILE *to) {
    (void)p;
    fputs("| Vertices | Build and trace, ms | Peak memory, MB | A query, ns |\n|--:|--:|--:|--:|\n",
          to);
    session runs[] = {{.count = 10000}, {.count = 100000}};
    series peaks[2];
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < 2; i++) {
            runs[i].round = round;
            peaks[i].at[round] = run_apart(trace, &runs[i], sizeof *runs);
            run_apart(ask, &runs[i], sizeof *runs);
        }
    }
    for (int i = 0; i < 2; i++)
        fprintf(to, "| %s | %s | %.0f | %s |\n", FIGURE((double)runs[i].count),
                SPREAD(runs[i].trace_ms), median(peaks[i]), SPREAD(runs[i].query_ns));
    fprintf(to, "| Ratio | %s | %.1f | %s |\n", SPREAD(divide(runs[1].trace_ms, runs[0].trace_ms)),
            median(divide(peaks[1], peaks[0])), SPREAD(divide(runs[1].query_ns, runs[0].query_ns)));
}
