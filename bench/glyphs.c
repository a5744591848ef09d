// The parts that draw pages of text: beside Cairo, and through OpenGL.
#include "lettering.h"
#include "page.h"
#include "parts.h"

#include <limn/glsl.h>

#include <err.h>
#include <math.h>
#include <stdlib.h>

enum { LINES = 30, GLYPHS_IN_A_LINE = 100, PICTURE_BYTES = 4 * WIDTH * HEIGHT };
enum { POSES = 6, ROUNDS = 3, GL_WIDTH = WIDTH / 2, GL_HEIGHT = HEIGHT / 2 };

#define PAPER 0.96f, 0.94f, 0.88f
#define INK 0.85f, 0.3f, 0.2f
#define OUTLINE_INK 0.1f, 0.1f, 0.2f
#define PIXELS_TO_THE_EM 30.0 // at which the page fills the picture
#define OUTLINE_WIDTH 0.05f   // ems

// The page swings by 0.3 radians each way, and zooms from 0.87 to 1.15 of its size.
static double angle_at(double time) { return 0.3 * sin(time); }
static double scale_at(double time) { return PIXELS_TO_THE_EM * exp2(0.2 * cos(time)); }

// ---- limn ----

typedef struct canvas {
    limn_engine *engine;
    limn_program *program;
    limn_frame frame;
    uint8_t *pixels;
} canvas;

// The page's angle is the frame's time.
static limn_program *compile_page(const lettering *page, bool has_outline) {
    limn_scene *drawing = limn_scene_create();
    limn_shape text = limn_rotate(limn_path_shape(drawing, page->path), 0);
    text = limn_with(text, "angle", limn_time(drawing));
    limn_background(drawing, limn_rgb(PAPER));
    limn_fill(drawing, text, limn_rgb(INK));
    if (has_outline) limn_stroke(drawing, text, OUTLINE_WIDTH, limn_rgb(OUTLINE_INK));
    limn_error error;
    limn_program *program = limn_compile(drawing, &error);
    require(program, &error);
    limn_scene_destroy(drawing);
    return program;
}

static double draw_with_limn(canvas *c, double angle, double scale) {
    float x = (float)(c->frame.width / scale / 2), y = (float)(c->frame.height / scale / 2);
    c->frame.view = (limn_bounds){-x, -y, x, y};
    c->frame.time = angle;
    limn_error error;
    double start = now_ms();
    require(
        limn_engine_render(c->engine, c->program, &c->frame, c->pixels, 4 * c->frame.width, &error),
        &error);
    return now_ms() - start;
}

// ---- Cairo ----

typedef struct peer {
    cairo_t *cairo;
    const lettering *page;
    bool has_outline;
    size_t batch; // glyphs in one fill
} peer;

// Its bytes are BGRA, so swapping the colours gives limn's RGBA.
static void set_ink(cairo_t *cairo, double red, double green, double blue) {
    cairo_set_source_rgb(cairo, blue, green, red);
}

static void paint_batch(const peer *p) {
    set_ink(p->cairo, INK);
    cairo_fill_preserve(p->cairo);
    if (p->has_outline) {
        set_ink(p->cairo, OUTLINE_INK);
        cairo_stroke_preserve(p->cairo);
    }
    cairo_new_path(p->cairo);
}

static bool is_in_view(cairo_t *cairo, const glyph_curves *glyph, double scale) {
    double x = glyph->x + 0.4, y = glyph->y + 0.3, reach = 0.8 * scale;
    cairo_user_to_device(cairo, &x, &y);
    return x > -reach && x < WIDTH + reach && y > -reach && y < HEIGHT + reach;
}

static double draw_with_cairo(const peer *p, double angle, double scale) {
    double start = now_ms();
    set_ink(p->cairo, PAPER);
    cairo_paint(p->cairo);
    cairo_identity_matrix(p->cairo);
    cairo_translate(p->cairo, WIDTH / 2.0, HEIGHT / 2.0);
    cairo_scale(p->cairo, scale, -scale);
    cairo_rotate(p->cairo, angle);
    for (size_t i = 0; i < p->page->glyph_count; i++) {
        const glyph_curves *glyph = &p->page->glyphs[i];
        cairo_path_t path = {CAIRO_STATUS_SUCCESS, p->page->curves + glyph->start,
                             (int)(glyph->end - glyph->start)};
        if (is_in_view(p->cairo, glyph, scale)) cairo_append_path(p->cairo, &path);
        if ((i + 1) % p->batch == 0) paint_batch(p);
    }
    cairo_surface_flush(cairo_get_target(p->cairo));
    return now_ms() - start;
}

static double cairo_trial(void *context, int index) {
    return draw_with_cairo(context, angle_at(frame_time(index)), scale_at(frame_time(index)));
}

static void choose_fastest_batch(peer *p) {
    static const size_t batches[] = {1, 5, GLYPHS_IN_A_LINE, LINES * GLYPHS_IN_A_LINE};
    double least = INFINITY;
    peer tried = *p;
    for (size_t i = 0; i < COUNT(batches); i++) {
        tried.batch = batches[i];
        double time = median_ms(cairo_trial, &tried);
        if (time < least) least = time, p->batch = tried.batch;
    }
}

// ---- The two side by side ----

// They take turns at the same poses. Each gets the mean over the poses of its best round.
static void race(canvas *ours, const peer *theirs, double *our_ms, double *their_ms) {
    *our_ms = *their_ms = 0;
    for (int pose = 0; pose < POSES; pose++) {
        double our_best = INFINITY, their_best = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            double time = frame_time(round) + 2 * M_PI * pose / POSES;
            our_best = fmin(our_best, draw_with_limn(ours, angle_at(time), scale_at(time)));
            their_best = fmin(their_best, draw_with_cairo(theirs, angle_at(time), scale_at(time)));
        }
        *our_ms += our_best / POSES;
        *their_ms += their_best / POSES;
    }
}

static void report_row(canvas *ours, peer *theirs, FILE *to) {
    double our_ms, their_ms;
    ours->program = compile_page(theirs->page, theirs->has_outline);
    choose_fastest_batch(theirs);
    race(ours, theirs, &our_ms, &their_ms);
    // At this size much of a glyph is edge, which the two smooth differently.
    compare_pictures("glyphs", ours->pixels,
                     cairo_image_surface_get_data(cairo_get_target(theirs->cairo)), PICTURE_BYTES,
                     64);
    fprintf(to, "| %s | %s | %zu | %s | **%s** |\n",
            theirs->has_outline ? "Fill and outline" : "Fill", FIGURE(their_ms), theirs->batch,
            FIGURE(our_ms), FIGURE(their_ms / our_ms));
    limn_program_destroy(ours->program);
}

void report_glyphs(const plan *p, FILE *to) {
    (void)p;
    double start = now_ms();
    lettering page = make_lettering(LINES, GLYPHS_IN_A_LINE);
    double setting_ms = now_ms() - start;
    limn_program_destroy(compile_page(&page, false));
    double compile_ms = now_ms() - start - setting_ms;
    limn_error error;
    limn_engine_options options = limn_default_engine_options();
    options.threads = 1;
    canvas ours = {.engine = limn_engine_create(&options, &error),
                   .frame = limn_default_frame(WIDTH, HEIGHT),
                   .pixels = aligned_alloc(64, PICTURE_BYTES)};
    require(ours.engine, &error);
    if (!ours.pixels) err(1, "pixels");
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    peer theirs = {.cairo = cairo_create(surface), .page = &page, .batch = 1};
    cairo_set_line_width(theirs.cairo, OUTLINE_WIDTH);
    cairo_set_line_join(theirs.cairo, CAIRO_LINE_JOIN_ROUND);

    fprintf(to,
            "| %s glyphs | Cairo %s, ms | Glyphs in each of its fills | limn, ms | Times faster |"
            "\n|---|--:|--:|--:|--:|\n",
            FIGURE((double)page.glyph_count), cairo_version_string());
    report_row(&ours, &theirs, to);
    theirs.has_outline = true;
    report_row(&ours, &theirs, to);
    fprintf(to,
            "\nOpening the font and setting the page for both takes %s ms, and limn's first "
            "compile %s ms.\n",
            FIGURE(setting_ms), FIGURE(compile_ms));

    cairo_destroy(theirs.cairo);
    cairo_surface_destroy(surface);
    limn_engine_destroy(ours.engine);
    free(ours.pixels);
    free_lettering(&page);
}

// ---- OpenGL ----

typedef struct gl_session {
    int lines, glyphs_in_a_line;
    canvas canvas;
    double scale, page_ns, close_ns;
} gl_session;

static double gl_trial(void *context, int index) {
    gl_session *run = context;
    return draw_with_limn(&run->canvas, 0.001 * index, run->scale);
}

static double gl_pixel_ns(gl_session *run, double scale) {
    run->scale = scale;
    gl_trial(run, 0); // the driver compiles the shader in the first frame
    return median_ms(gl_trial, run) * 1e6 / (GL_WIDTH * GL_HEIGHT);
}

// The process ends after this, and that frees everything.
static void run_gl_session(void *context) {
    gl_session *run = context;
    setenv("LP_NUM_THREADS", "1", true); // llvmpipe's
    lettering page = make_lettering(run->lines, run->glyphs_in_a_line);
    limn_error error;
    run->canvas = (canvas){limn_engine_create_gl(NULL, &error), compile_page(&page, false),
                           limn_default_frame(GL_WIDTH, GL_HEIGHT), allocate_shared(PICTURE_BYTES)};
    require(run->canvas.engine, &error);
    run->page_ns = gl_pixel_ns(run, PIXELS_TO_THE_EM * GL_WIDTH / WIDTH);
    run->close_ns = gl_pixel_ns(run, GL_WIDTH / 5.0); // the smallest page is about 5 ems wide
    free_lettering(&page);
}

void report_glyphs_gl(const plan *p, FILE *to) {
    (void)p;
    gl_session runs[] = {{.lines = 3, .glyphs_in_a_line = 10},
                         {.lines = 10, .glyphs_in_a_line = 30},
                         {.lines = LINES, .glyphs_in_a_line = GLYPHS_IN_A_LINE}};
    fputs("| Glyphs on the page | Close up, ns for a pixel | Whole page, ns for a pixel |\n"
          "|--:|--:|--:|\n",
          to);
    for (gl_session *run = runs; run < runs + COUNT(runs); run++) {
        run_apart(run_gl_session, run, sizeof *run);
        fprintf(to, "| %d | %s | %s |\n", run->lines * run->glyphs_in_a_line, FIGURE(run->close_ns),
                FIGURE(run->page_ns));
    }
    fprintf(to, "| Ratio of the last to the first | %.2f | %.2f |\n",
            runs[2].close_ns / runs[0].close_ns, runs[2].page_ns / runs[0].page_ns);
}
