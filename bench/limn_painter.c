// Marks as a scene that is built, compiled and drawn.
#include "painter.h"

#include <limn/text.h>

typedef struct session {
    limn_engine *engine;
    limn_scene *scene;
    limn_font *font;
    limn_target target;
    step_times *steps;
} session;

static void *open_session(const painter_setup *setup) {
    limn_error error;
    limn_engine_options options = limn_default_engine_options();
    options.threads = setup->threads;
    session *s = allocate_shared(sizeof *s);
    require((s->engine = limn_engine_create(&options, &error)), &error);
    if (setup->has_labels) require((s->font = limn_font_open(LABEL_FONT, &error)), &error);
    s->scene = limn_scene_create();
    limn_scene_use_pixels(s->scene);
    s->target = limn_default_target(setup->pixels, 4 * WIDTH, LIMN_FORMAT_BGRA8_PREMULTIPLIED);
    s->target.flags = LIMN_TARGET_OVER;
    s->steps = setup->steps;
    return s;
}

static limn_shape shape_of(const session *s, const mark *m) {
    if (m->kind == LABEL)
        return limn_text_shape(s->scene, s->font, m->text, LABEL_SIZE, m->x, m->y, NULL);
    limn_shape shape =
        m->kind == TURNED_BOX
            ? limn_rotate(limn_box(s->scene, m->half_width, m->half_height), m->angle)
        : m->kind == ROUNDED_BOX
            ? limn_rounded_box(s->scene, m->half_width, m->half_height, m->radius)
            : limn_circle(s->scene, m->radius);
    return limn_translate(shape, m->x, m->y);
}

static void paint(void *state, const mark *marks, size_t count) {
    session *s = state;
    double start = now_ms();
    limn_scene_clear(s->scene);
    for (const mark *m = marks; m < marks + count; m++) {
        limn_color ink = limn_rgba(m->red, m->green, m->blue, m->alpha);
        if (m->kind == BACKDROP)
            limn_background(s->scene, ink);
        else if (m->kind == RING)
            limn_stroke(s->scene, shape_of(s, m), RING_WIDTH, ink);
        else
            limn_fill(s->scene, shape_of(s, m), ink);
    }
    double built = now_ms();
    limn_error error;
    limn_program *program = limn_compile(s->scene, &error);
    require(program, &error);
    double compiled = now_ms();
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    require(limn_engine_draw(s->engine, program, &frame, &s->target, &error), &error);
    double drawn = now_ms();
    limn_program_destroy(program);
    size_t trial_index = s->steps->count++ % MAX_TRIALS;
    s->steps->build_ms[trial_index] = built - start;
    s->steps->compile_ms[trial_index] = compiled - built + now_ms() - drawn;
    s->steps->draw_ms[trial_index] = drawn - compiled;
}

const painter limn_painter = {open_session, paint};
