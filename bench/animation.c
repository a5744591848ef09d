// Timing limn as it compiles a program and draws it frame after frame.
#include "animation.h"

#include <limn/glsl.h>

#include <err.h>
#include <math.h>
#include <stdlib.h>

typedef struct session {
    animation what;
    limn_engine *engine;
    limn_program *program;
    limn_frame frame;
    uint8_t *pixels;
} session;

static limn_program *compile(const animation *what, limn_error *error) {
    if (what->scene) {
        limn_shader shader = limn_default_shader(what->scene->path);
        shader.defines = (const char *[]){what->define, NULL};
        return limn_compile_shader(&shader, error);
    }
    limn_scene *drawing = limn_scene_create();
    what->build(drawing, what->count);
    limn_program *program = limn_compile(drawing, error);
    limn_scene_destroy(drawing);
    return program;
}

// The process's end frees the values.
static limn_values *values_with_image(const limn_program *program, limn_filter filter) {
    limn_error error;
    limn_values *values = NULL;
    const limn_parameter_info *parameter;
    for (size_t i = 0; (parameter = limn_program_parameter(program, i)); i++) {
        if (parameter->type != LIMN_PARAMETER_TEXTURE) continue;
        if (!values) require((values = limn_values_create(program, &error)), &error);
        uint8_t *image = make_image();
        ptrdiff_t stride = 4 * IMAGE_SIDE;
        limn_texture *texture =
            limn_texture_create(image + (IMAGE_SIDE - 1) * stride, IMAGE_SIDE, IMAGE_SIDE, -stride,
                                filter, LIMN_WRAP_REPEAT, &error);
        require(texture && limn_values_set_texture(values, parameter->name, texture, &error),
                &error);
        limn_texture_destroy(texture);
        free(image);
    }
    return values;
}

static double draw_frame(void *context, int index) {
    session *run = context;
    float pan = 0.0001f * (float)index;
    if (run->what.build) run->frame.view = (limn_bounds){pan - 1, pan - 1, pan + 1, pan + 1};
    run->frame.index = index;
    run->frame.time = frame_time(index);
    limn_error error;
    double start = now_ms();
    require(limn_engine_render(run->engine, run->program, &run->frame, run->pixels,
                               4 * run->frame.width, &error),
            &error);
    return now_ms() - start;
}

static void animate(const void *context) {
    session run = {.what = *(const animation *)context};
    const scene *s = run.what.scene;
    limn_error error;
    double start = now_ms();
    require((run.program = compile(&run.what, &error)), &error);
    first_frame first = {.compile_ms = now_ms() - start};

    limn_engine_options options = limn_default_engine_options();
    options.threads = run.what.threads;
    options.flags = run.what.no_jit ? LIMN_ENGINE_NO_JIT : 0;
    options.instruction_set = run.what.instruction_set;
    require((run.engine = limn_engine_create(&options, &error)), &error);
    run.frame = limn_default_frame(s ? s->width : WIDTH, s ? s->height : HEIGHT);
    if (s) run.frame.values = values_with_image(run.program, s->filter);
    first.bytes = 4 * (size_t)run.frame.width * (size_t)run.frame.height;
    if (!(run.pixels = aligned_alloc(64, first.bytes))) err(1, "pixels");

    first.draw_ms = draw_frame(&run, 0);
    serve(first, run.pixels, WARM_UP, draw_frame, &run);
}

bool has_instruction_set(const char *name) {
    limn_engine_options options = limn_default_engine_options();
    options.instruction_set = name;
    options.threads = 1;
    limn_engine *engine = limn_engine_create(&options, NULL);
    bool has_it = engine != NULL;
    limn_engine_destroy(engine);
    return has_it;
}

worker start_animation(animation what) { return start_worker(animate, &what); }

void time_cold(worker w, int round, cold_times *times) {
    times->compile_ms.at[round] = w.first.compile_ms;
    times->first_ms.at[round] = w.first.draw_ms;
    times->ready_ms.at[round] = w.first.compile_ms + w.first.draw_ms;
    times->frame_ms.at[round] = ask_worker(&w, round);
    if (isnan(times->frame_ms.at[round])) errx(1, "a measurement failed");
    times->peak_megabytes.at[round] = stop_worker(&w);
}
