// The parts that draw pages of text: beside Cairo, and through OpenGL.
#include "lettering.h"
#include "page.h"
#include "parts.h"

#include <limn/glsl.h>

#include <err.h>
#include <math.h>
#include <stdlib.h>

enum { LINES = 30, GLYPHS_IN_A_LINE = 100, PICTURE_BYTES = 4 * WIDTH * HEIGHT };
enum { POSES = 4, GL_WIDTH = WIDTH / 2, GL_HEIGHT = HEIGHT / 2 };

#define PAPER 0.96f, 0.94f, 0.88f
#define INK 0.85f, 0.3f, 0.2f
#define STROKE_INK 0.1f, 0.1f, 0.2f
#define PIXELS_TO_THE_EM 30.0 // at which the page fills the picture
#define STROKE_WIDTH 0.05f    // ems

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
static limn_program *compile_page(const lettering *page, bool has_stroke) {
    limn_scene *c_scene = limn_scene_create();
    limn_shape text = limn_rotate(limn_path_shape(c_scene, page->path), 0);
    text = limn_with(text, "angle", limn_time(c_scene));
    limn_background(c_scene, limn_rgb(PAPER));
    limn_fill(c_scene, text, limn_rgb(INK));
    if (has_stroke) limn_stroke(c_scene, text, STROKE_WIDTH, limn_rgb(STROKE_INK));
    limn_error error;
    limn_program *program = limn_compile(c_scene, &error);
    require(program, &error);
    limn_scene_destroy(c_scene);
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
    bool has_stroke;
    size_t batch; // glyphs in one fill
} peer;

// Its bytes are BGRA, so swapping the colours gives limn's RGBA.
static void set_ink(cairo_t *cairo, double red, double green, double blue) {
    cairo_set_source_rgb(cairo, blue, green, red);
}

static void paint_batch(const peer *p) {
    set_ink(p->cairo, INK);
    cairo_fill_preserve(p->cairo);
    if (p->has_stroke) {
        set_ink(p->cairo, STROKE_INK);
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
        double time = fmin(take_turn(cairo_trial, &tried, 0), take_turn(cairo_trial, &tried, 0));
        if (time < least) least = time, p->batch = tried.batch;
    }
}

// ---- The two side by side ----

static canvas open_canvas(const char *instruction_set) {
    limn_error error;
    limn_engine_options options = limn_default_engine_options();
    options.threads = 1;
    options.instruction_set = instruction_set;
    canvas c = {.engine = limn_engine_create(&options, &error),
                .frame = limn_default_frame(WIDTH, HEIGHT),
                .pixels = allocate_shared(PICTURE_BYTES)};
    require(c.engine, &error);
    return c;
}

// In each round all take turns at the same poses, and each gets its mean over them. `ours` has the
// widest instruction set first.
static void race_poses(canvas *ours, int count, const peer *theirs, series *our_ms,
                       series *their_ms) {
    for (int i = 0; i < count; i++) {
        our_ms[i] = constant(0);
        for (int index = 0; index < WARM_UP; index++)
            draw_with_limn(&ours[i], angle_at(frame_time(index)), scale_at(frame_time(index)));
    }
    *their_ms = constant(0);
    for (int round = 0; round < ROUNDS; round++) {
        for (int pose = 0; pose < POSES; pose++) {
            double time = frame_time(WARM_UP + round) + 2 * M_PI * pose / POSES;
            double angle = angle_at(time), scale = scale_at(time);
            for (int i = 0; i < count; i++)
                our_ms[i].at[round] += draw_with_limn(&ours[i], angle, scale) / POSES;
            their_ms->at[round] += draw_with_cairo(theirs, angle, scale) / POSES;
        }
    }
}

static void report_row(const plan *p, peer *theirs, FILE *to) {
    limn_program *program = compile_page(theirs->page, theirs->has_stroke);
    int count = 1 + has_instruction_set("avx2");
    canvas ours[2];
    for (int i = 0; i < count; i++) {
        ours[i] = open_canvas(i ? "avx2" : NULL);
        ours[i].program = program;
    }
    choose_fastest_batch(theirs);
    series our_ms[] = {constant(NAN), constant(NAN)}, their_ms;
    race_poses(ours, count, theirs, our_ms, &their_ms);
    // At this size much of a glyph is edge, which the two smooth differently.
    require_alike("glyphs",
                  share_differing(ours->pixels,
                                  cairo_image_surface_get_data(cairo_get_target(theirs->cairo)),
                                  PICTURE_BYTES, 64));
    fprintf(to, "| %s | %s | %zu | %s | %s | %s | %s |\n",
            theirs->has_stroke ? "Fill and stroke" : "Fill", SPREAD(their_ms), theirs->batch,
            SPREAD(our_ms[1]), RATIO(their_ms, our_ms[1]), SPREAD(our_ms[0]),
            RATIO(their_ms, our_ms[0]));
    publish(p->root, theirs->has_stroke ? "text-stroke" : "text-fill",
            FIGURE(median(divide(their_ms, our_ms[1]))));
    for (int i = 0; i < count; i++) {
        limn_engine_destroy(ours[i].engine);
        free_shared(ours[i].pixels, PICTURE_BYTES);
    }
    limn_program_destroy(program);
}

typedef struct preparation {
    int round;
    series setting_ms, compile_ms;
} preparation;

static void prepare_page(void *context) {
    preparation *run = context;
    double start = now_ms();
    lettering page = make_lettering(LINES, GLYPHS_IN_A_LINE);
    double middle = now_ms();
    compile_page(&page, false);
    run->setting_ms.at[run->round] = middle - start;
    run->compile_ms.at[run->round] = now_ms() - middle;
}

void report_glyphs(const plan *p, FILE *to) {
    preparation cold = {0};
    for (; cold.round < ROUNDS; cold.round++) run_apart(prepare_page, &cold, sizeof cold);
    lettering page = make_lettering(LINES, GLYPHS_IN_A_LINE);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    peer theirs = {.cairo = cairo_create(surface), .page = &page, .batch = 1};
    cairo_set_line_width(theirs.cairo, STROKE_WIDTH);
    cairo_set_line_join(theirs.cairo, CAIRO_LINE_JOIN_ROUND);

    fprintf(to,
            "| %s glyphs | Cairo %s, ms | Glyphs in each of its fills | AVX2, ms | Times as fast | "
            "%s, ms | Times as fast |"
            "\n|---|--:|--:|--:|--:|--:|--:|\n",
            FIGURE((double)page.glyph_count), cairo_version_string(), p->widest);
    report_row(p, &theirs, to);
    theirs.has_stroke = true;
    report_row(p, &theirs, to);
    fprintf(to,
            "\nOpening the font and setting the page for both takes %s, and limn's first "
            "compile %s.\n",
            SPREAD_MS(cold.setting_ms), SPREAD_MS(cold.compile_ms));

    cairo_destroy(theirs.cairo);
    cairo_surface_destroy(surface);
    free_lettering(&page);
}

// ---- OpenGL ----

enum { GL_PAGES = 3 };

typedef struct gl_page {
    int lines, glyphs_in_a_line;
    series whole_ns, close_ns;
} gl_page;

static double gl_pixel_ns(canvas *c, double scale, int round) {
    return draw_with_limn(c, 0.001 * (round + 1), scale) * 1e6 / (GL_WIDTH * GL_HEIGHT);
}

// The process ends after this, and that frees everything.
static void time_gl_pages(void *context) {
    gl_page *pages = context;
    // The smallest page is about 5 ems wide.
    const double whole = PIXELS_TO_THE_EM * GL_WIDTH / WIDTH, close = GL_WIDTH / 5.0;
    setenv("LP_NUM_THREADS", "1", true); // llvmpipe's
    canvas canvases[GL_PAGES];
    for (int i = 0; i < GL_PAGES; i++) {
        lettering text = make_lettering(pages[i].lines, pages[i].glyphs_in_a_line);
        limn_error error;
        canvases[i] =
            (canvas){limn_engine_create_gl(NULL, &error), compile_page(&text, false),
                     limn_default_frame(GL_WIDTH, GL_HEIGHT), allocate_shared(PICTURE_BYTES)};
        require(canvases[i].engine, &error);
        draw_with_limn(&canvases[i], 0, close); // the driver compiles the shader in the first frame
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < GL_PAGES; i++)
            pages[i].whole_ns.at[round] = gl_pixel_ns(&canvases[i], whole, round);
        for (int i = 0; i < GL_PAGES; i++)
            pages[i].close_ns.at[round] = gl_pixel_ns(&canvases[i], close, round);
    }
}

void report_glyphs_gl(const plan *p, FILE *to) {
    (void)p;
    gl_page pages[GL_PAGES] = {{.lines = 3, .glyphs_in_a_line = 10},
                               {.lines = 10, .glyphs_in_a_line = 30},
                               {.lines = LINES, .glyphs_in_a_line = GLYPHS_IN_A_LINE}};
    run_apart(time_gl_pages, pages, sizeof pages);
    fputs("| Glyphs on the page | Close up, ns for a pixel | Whole page, ns for a pixel |\n"
          "|--:|--:|--:|\n",
          to);
    for (const gl_page *page = pages; page < pages + GL_PAGES; page++)
        fprintf(to, "| %d | %s | %s |\n", page->lines * page->glyphs_in_a_line,
                SPREAD(page->close_ns), SPREAD(page->whole_ns));
    fprintf(to, "| Ratio of the last to the first | %s | %s |\n",
            SPREAD(divide(pages[2].close_ns, pages[0].close_ns)),
            SPREAD(divide(pages[2].whole_ns, pages[0].whole_ns)));
}
