// The Prospero expression as an outline, beside potrace on a rendered mask, and as a bake.
#include "files.h"
#include "page.h"
#include "parts.h"

#include <limn/glsl.h>

#include <err.h>
#include <limits.h>
#include <math.h>
#include <potracelib.h>
#include <stdlib.h>

#define TOLERANCE 1e-4
#define REFERENCE_TOLERANCE 2e-5

enum { SAMPLES = 16, BAKE_SIDE = 1024, WORD_BITS = CHAR_BIT * sizeof(potrace_word) };

typedef struct job {
    const limn_program *program;
    const limn_outline *reference; // stands in for the true edge
    char *svg, *png;
    limn_outline *outline;
    potrace_bitmap_t mask;
    int rows_left;
    potrace_state_t *curves;
} job;

static limn_outline *trace(const limn_program *program, double tolerance) {
    limn_error error;
    limn_tracing tracing = limn_default_tracing();
    tracing.tolerance = tolerance;
    limn_outline *outline = limn_trace(program, NULL, &tracing, &error);
    require(outline, &error);
    return outline;
}

static double trace_to_svg(void *context, int index) {
    (void)index;
    job *j = context;
    limn_outline_destroy(j->outline);
    limn_error error;
    double start = now_ms();
    j->outline = trace(j->program, TOLERANCE);
    require(limn_outline_save_svg(j->outline, LIMN_UNIT_NONE, j->svg, &error), &error);
    return now_ms() - start;
}

static double trace_and_bake(void *context, int index) {
    (void)index;
    const job *j = context;
    limn_error error;
    limn_frame frame = limn_default_frame(BAKE_SIDE, BAKE_SIDE);
    double start = now_ms();
    limn_outline *outline = trace(j->program, TOLERANCE);
    require(limn_outline_save_bake(outline, &frame, NULL, j->png, &error), &error);
    limn_outline_destroy(outline);
    return now_ms() - start;
}

static double error_at(const job *j, double x, double y) {
    return fabs(limn_outline_nearest(j->reference, x, y).distance);
}

static double greatest_error_of_outline(const job *j) {
    double greatest = 0;
    size_t count;
    const limn_vertex *loop;
    for (size_t n = 0; (loop = limn_outline_loop(j->outline, n, &count)); n++) {
        for (size_t i = 0; i < count * SAMPLES; i++) {
            limn_vertex a = loop[i / SAMPLES], b = loop[(i / SAMPLES + 1) % count];
            // The rational form of an arc, in half chords from the middle of its chord.
            double t = 2.0 * (double)(i % SAMPLES) / SAMPLES - 1, square = a.bulge * a.bulge;
            double along = t * (1 + square) / (1 + t * t * square) / 2;
            double out = a.bulge * (1 - t * t) / (1 + t * t * square) / 2;
            double x = b.x - a.x, y = b.y - a.y;
            greatest = fmax(greatest, error_at(j, a.x + (0.5 + along) * x + out * y,
                                               a.y + (0.5 + along) * y - out * x));
        }
    }
    return greatest;
}

// ---- potrace ----

static bool pack_rows(void *context, const uint8_t *rows, int count, limn_error *error) {
    (void)error;
    job *j = context;
    for (int row = 0; row < count; row++) {
        potrace_word *to = j->mask.map + (ptrdiff_t)--j->rows_left * j->mask.dy;
        for (int i = 0; i < j->mask.dy; i++)
            for (int bit = 0; bit < WORD_BITS; bit++, rows += 4) to[i] = to[i] << 1 | *rows >> 7;
    }
    return true;
}

static void render_mask(job *j, int side) {
    j->mask = (potrace_bitmap_t){side, side, side / WORD_BITS,
                                 calloc((size_t)side, (size_t)side / CHAR_BIT)};
    if (!j->mask.map) err(1, "mask");
    j->rows_left = side;
    limn_error error;
    limn_frame frame = limn_default_frame(side, side);
    limn_engine *engine = limn_engine_create(NULL, &error);
    require(engine && limn_engine_stream(engine, j->program, &frame, pack_rows, j, &error), &error);
    limn_engine_destroy(engine);
}

static double run_potrace(void *context, int index) {
    (void)index;
    job *j = context;
    if (j->curves) potrace_state_free(j->curves);
    potrace_param_t *defaults = potrace_param_default();
    double start = now_ms();
    j->curves = defaults ? potrace_trace(defaults, &j->mask) : NULL;
    if (!j->curves || j->curves->status != POTRACE_STATUS_OK) errx(1, "potrace failed");
    potrace_param_free(defaults);
    return now_ms() - start;
}

static potrace_dpoint_t between(potrace_dpoint_t a, potrace_dpoint_t b, double t) {
    return (potrace_dpoint_t){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

// A segment is a cubic Bézier curve, or two lines about a corner.
static potrace_dpoint_t point_on(const potrace_curve_t *curve, int segment, double t) {
    potrace_dpoint_t start = curve->c[(segment + curve->n - 1) % curve->n][2],
                     *c = curve->c[segment];
    if (curve->tag[segment] == POTRACE_CORNER)
        return t < 0.5 ? between(start, c[1], 2 * t) : between(c[1], c[2], 2 * t - 1);
    potrace_dpoint_t middle = between(c[0], c[1], t);
    return between(between(between(start, c[0], t), middle, t),
                   between(middle, between(c[1], c[2], t), t), t);
}

static void report_potrace(job *j, series ms, FILE *to) {
    int side = j->mask.w;
    double greatest = 0, pieces = 0;
    for (const potrace_path_t *path = j->curves->plist; path; path = path->next) {
        const potrace_curve_t *curve = &path->curve;
        for (int n = 0; n < curve->n; n++) {
            // The lines of two corners in a row are one.
            bool is_corner = curve->tag[n] == POTRACE_CORNER;
            pieces += 1 + (is_corner && curve->tag[(n + 1) % curve->n] != POTRACE_CORNER);
            for (int i = 0; i < SAMPLES; i++) {
                potrace_dpoint_t p = point_on(curve, n, (double)i / SAMPLES);
                greatest = fmax(greatest, error_at(j, 2 * p.x / side - 1, 2 * p.y / side - 1));
            }
        }
    }
    fprintf(to, "| potrace, on a mask of %dx%d | %s | %s | %.5f |\n", side, side, SPREAD(ms),
            FIGURE(pieces), greatest);
    free(j->mask.map);
    potrace_state_free(j->curves);
}

void report_trace(const plan *p, FILE *to) {
    if (!p->prospero) {
        fputs("Not measured: it needs `prospero.vm`.\n", to);
        return;
    }
    limn_error error;
    limn_shader shader = limn_default_shader(p->prospero);
    shader.field = "prospero";
    shader.style = LIMN_STYLE_MASK;
    limn_program *program = limn_compile_shader(&shader, &error);
    require(program, &error);
    limn_outline *reference = trace(program, REFERENCE_TOLERANCE);
    job j = {.program = program,
             .reference = reference,
             .svg = join_path(p->scratch, "prospero", ".svg"),
             .png = join_path(p->scratch, "prospero", ".png")};

    job small = j, large = j;
    render_mask(&small, 4096);
    render_mask(&large, 16384);
    series trace_ms, small_ms, large_ms, bake_ms;
    for (int round = 0; round < ROUNDS; round++) {
        trace_ms.at[round] = take_turn(trace_to_svg, &j, round);
        small_ms.at[round] = take_turn(run_potrace, &small, round);
        large_ms.at[round] = take_turn(run_potrace, &large, round);
        bake_ms.at[round] = take_turn(trace_and_bake, &j, round);
    }
    const limn_measures *m = limn_outline_measures(j.outline);
    fputs("| Tracer | Time, ms | Pieces | Greatest error |\n|---|--:|--:|--:|\n", to);
    fprintf(to, "| limn, at a tolerance of %g | %s | %s | %.5f |\n", TOLERANCE, SPREAD(trace_ms),
            FIGURE((double)(m->lines + m->arcs)), greatest_error_of_outline(&j));
    report_potrace(&small, small_ms, to);
    report_potrace(&large, large_ms, to);
    fprintf(to, "\nA bake of %dx%d into a PNG takes %s, its tracing included.\n", BAKE_SIDE,
            BAKE_SIDE, SPREAD_MS(bake_ms));

    limn_outline_destroy(j.outline);
    limn_outline_destroy(reference);
    limn_program_destroy(program);
    free(j.svg);
    free(j.png);
}
