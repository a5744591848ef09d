// The part that asks for distances at scattered points, beside a plain loop over the same circles.
#include "page.h"
#include "parts.h"

#include <err.h>
#include <math.h>

enum { BATCH = 1 << 16, MAX_CIRCLES = 1000 };

typedef struct survey {
    int count;
    float radius;
    limn_vec2 centres[MAX_CIRCLES], points[BATCH];
    float distances[BATCH], expected[BATCH];
    limn_query *query;
    int round;
    series loop_ms, first_ms, later_ms;
} survey;

static void scatter(limn_vec2 *points, int count, uint64_t seed) {
    for (int i = 0; i < count; i++) {
        points[i].x = 2 * next_random(&seed) - 1;
        points[i].y = 2 * next_random(&seed) - 1;
    }
}

static double ask_loop(void *context, int index) {
    survey *s = context;
    scatter(s->points, BATCH, (uint64_t)index);
    double start = now_ms();
    for (int i = 0; i < BATCH; i++) {
        float nearest = INFINITY;
        for (int k = 0; k < s->count; k++) {
            float x = s->points[i].x - s->centres[k].x, y = s->points[i].y - s->centres[k].y;
            float distance = sqrtf(x * x + y * y) - s->radius;
            nearest = distance < nearest ? distance : nearest;
        }
        s->expected[i] = nearest;
    }
    return now_ms() - start;
}

static double ask_limn(void *context, int index) {
    survey *s = context;
    scatter(s->points, BATCH, (uint64_t)index);
    limn_error error;
    double start = now_ms();
    require(limn_query_distances(s->query, s->points, BATCH, s->distances, &error), &error);
    return now_ms() - start;
}

static limn_program *compile_union(const survey *s) {
    limn_scene *c_scene = limn_scene_create();
    limn_shape circles[MAX_CIRCLES];
    for (int i = 0; i < s->count; i++)
        circles[i] =
            limn_translate(limn_circle(c_scene, s->radius), s->centres[i].x, s->centres[i].y);
    limn_error error;
    limn_program *program = limn_compile_shape(limn_union_all(c_scene, circles, (size_t)s->count),
                                               LIMN_STYLE_FILL, &error);
    require(program, &error);
    limn_scene_destroy(c_scene);
    return program;
}

// The loop goes first in a fresh process, so that nothing that limn leaves behind can slow it.
static void run_survey(void *context) {
    survey *s = context;
    s->loop_ms.at[s->round] = take_turn(ask_loop, s, s->round);
    ask_loop(s, 0);

    limn_error error;
    limn_program *program = compile_union(s);
    require((s->query = limn_query_create(program, NULL, &error)), &error);
    s->first_ms.at[s->round] = ask_limn(s, 0);
    for (int i = 0; i < BATCH; i++)
        if (!(fabsf(s->distances[i] - s->expected[i]) < 1e-5f))
            errx(1, "points: limn gives %g, and the loop %g", s->distances[i], s->expected[i]);
    s->later_ms.at[s->round] = take_turn(ask_limn, s, s->round);
    limn_query_destroy(s->query);
    limn_program_destroy(program);
}

static series millions_a_second(series batch_ms) { return divide(constant(BATCH / 1e3), batch_ms); }

void report_points(const plan *p, FILE *to) {
    (void)p;
    static const int counts[] = {1, 8, 64, MAX_CIRCLES};
    fputs("| Circles | C loop | limn, first batch | limn, later batches | Times as fast |\n"
          "|--:|--:|--:|--:|--:|\n",
          to);
    survey *s = allocate_shared(sizeof *s);
    for (size_t i = 0; i < COUNT(counts); i++) {
        s->count = counts[i];
        s->radius = 0.4f / sqrtf((float)s->count);
        scatter(s->centres, s->count, UINT32_MAX);
        for (s->round = 0; s->round < ROUNDS; s->round++) run_apart(run_survey, s, sizeof *s);
        fprintf(to, "| %d | %s | %s | %s | %s |\n", s->count, SPREAD(millions_a_second(s->loop_ms)),
                SPREAD(millions_a_second(s->first_ms)), SPREAD(millions_a_second(s->later_ms)),
                RATIO(s->loop_ms, s->later_ms));
    }
    free_shared(s, sizeof *s);
}
