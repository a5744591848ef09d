// Draws a small animation for index.html, which copies the pixels into a canvas. The pointer and
// the time are parameters, so the scene is compiled only once.
#include <limn/limn.h>

#include <emscripten.h>

static limn_engine *engine;
static limn_program *program;
static limn_values *values;
static limn_error error;

static limn_program *compile(void) {
    limn_scene *scene = limn_scene_create();
    limn_scene_use_pixels(scene);
    limn_shape star = limn_grow(limn_star(scene, 150, 7, 3.2f), 8);
    limn_shape wheel = limn_subtract(star, limn_circle(scene, 30));
    limn_number angle = limn_times(limn_time(scene), limn_constant(scene, 0.4f));
    wheel = limn_translate(limn_with(limn_rotate(wheel, 0), "angle", angle), 240, 200);
    limn_shape drop = limn_translate_by(limn_circle(scene, 45), limn_parameter(scene, "x", 0),
                                        limn_parameter(scene, "y", 0));
    limn_shape body = limn_smooth_union(wheel, drop, 50);

    limn_background(scene, limn_hex(0x1b2437));
    limn_paint(scene, limn_cover_shadow(limn_translate(body, 6, 10), 14), limn_rgba(0, 0, 0, 0.6f));
    limn_fill(scene, body,
              limn_linear_gradient(scene, 120, 0, 520, 0, limn_hex(0xffc145), limn_hex(0xff5d73)));
    limn_program *compiled = limn_compile(scene, &error);
    limn_scene_destroy(scene);
    return compiled;
}

// Fills `pixels` with RGBA rows, top first. Returns NULL, or else what went wrong.
EMSCRIPTEN_KEEPALIVE const char *draw(uint8_t *pixels, int width, int height, double seconds,
                                      double x, double y) {
    if (!engine && !(engine = limn_engine_create(NULL, &error))) return error.message;
    if (!program && !(program = compile())) return error.message;
    if (!values && !(values = limn_values_create(program, &error))) return error.message;
    limn_frame frame = limn_default_frame(width, height);
    frame.time = seconds;
    frame.values = values;
    bool is_drawn = limn_values_set(values, "x", &x, 1, &error) &&
                    limn_values_set(values, "y", &y, 1, &error) &&
                    limn_engine_render(engine, program, &frame, pixels, 4 * width, &error);
    return is_drawn ? NULL : error.message;
}
