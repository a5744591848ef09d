// Timing limn as it compiles a program and draws it frame after frame.
#include "animation.h"

#include "pipeline/pipeline.h"

#include <limn/glsl.h>

#include <err.h>
#include <math.h>
#include <stdlib.h>

typedef struct session {
    animation what;
    limn_engine *engine;
    limn_program *program;
    limn_pipeline *pipeline; // in place of the program, for a scene with passes
    limn_frame frame;
    uint8_t *pixels;
} session;

static limn_program *compile(const animation *what, limn_error *error) {
    if (what->scene) {
        limn_shader shader = limn_default_shader(what->scene->path);
        shader.defines = (const char *[]){what->define, NULL};
        return limn_compile_shader(&shader, error);
    }
    limn_scene *c_scene = limn_scene_create();
    what->build(c_scene, what->count);
    limn_program *program = limn_compile(c_scene, error);
    limn_scene_destroy(c_scene);
    return program;
}

static void set_image(limn_values *values, const char *name, limn_filter filter, limn_wrap wrap) {
    limn_error error;
    uint8_t *image = make_image();
    ptrdiff_t stride = 4 * IMAGE_SIDE;
    limn_texture *texture = limn_texture_create(image + (IMAGE_SIDE - 1) * stride, IMAGE_SIDE,
                                                IMAGE_SIDE, -stride, filter, wrap, &error);
    require(texture && limn_values_set_texture(values, name, texture, &error), &error);
    limn_texture_destroy(texture);
    free(image);
}

// The process's end frees the values.
static limn_values *values_with_image(const limn_program *program, limn_filter filter) {
    limn_error error;
    limn_values *values = NULL;
    const limn_parameter_info *parameter;
    for (size_t i = 0; (parameter = limn_program_parameter(program, i)); i++) {
        if (parameter->type != LIMN_PARAMETER_TEXTURE) continue;
        if (!values) require((values = limn_values_create(program, &error)), &error);
        set_image(values, parameter->name, filter, LIMN_WRAP_REPEAT);
    }
    return values;
}

// Every input that is neither a buffer nor the keyboard reads the image.
static void give_passes_image(const limn_pipeline *pipeline) {
    for (size_t p = 0; p < pipeline->count; p++) {
        const lm_pipeline_pass *pass = pipeline->passes[p];
        for (size_t i = 0; i < pass->info.program->param_count; i++) {
            const lm_uniform_info *info = &pass->info.program->params[i].info;
            if (info->param.type != LIMN_PARAMETER_TEXTURE) continue;
            const lm_connection *c = &pass->connections[info->texture];
            if (pass->info.values->textures[info->texture] && !c->is_keyboard)
                set_image(pass->info.values, info->param.name, c->declared.filter,
                          c->declared.wrap);
        }
    }
}

static double draw_frame(void *context, int index) {
    session *run = context;
    float pan = 0.0001f * (float)index;
    if (run->what.build) run->frame.view = (limn_bounds){pan - 1, pan - 1, pan + 1, pan + 1};
    run->frame.index = index;
    run->frame.time = frame_time(index);
    limn_error error;
    limn_target target = limn_default_target(run->pixels, 4 * run->frame.width, LIMN_FORMAT_RGBA8);
    double start = now_ms();
    require(run->pipeline
                ? limn_pipeline_draw(run->pipeline, run->engine, &run->frame, &target, &error)
                : limn_engine_draw(run->engine, run->program, &run->frame, &target, &error),
            &error);
    return now_ms() - start;
}

static void animate(const void *context) {
    session run = {.what = *(const animation *)context};
    const scene *s = run.what.scene;
    limn_error error;
    double start = now_ms();
    if (s && has_passes(s)) {
        limn_shader shader = limn_default_shader(s->path);
        require((run.pipeline = limn_compile_pipeline(&shader, &error)), &error);
    } else {
        require((run.program = compile(&run.what, &error)), &error);
    }
    first_frame first = {.compile_ms = now_ms() - start};

    limn_engine_options options = limn_default_engine_options();
    options.threads = run.what.threads;
    options.flags = run.what.no_jit ? LIMN_ENGINE_NO_JIT : 0;
    options.instruction_set = run.what.instruction_set;
    require((run.engine = limn_engine_create(&options, &error)), &error);
    run.frame = limn_default_frame(s ? s->width : WIDTH, s ? s->height : HEIGHT);
    if (run.pipeline) give_passes_image(run.pipeline);
    if (s && run.program) run.frame.values = values_with_image(run.program, s->filter);
    first.bytes = 4 * (size_t)run.frame.width * (size_t)run.frame.height;
    if (!(run.pixels = aligned_alloc(64, first.bytes))) err(1, "pixels");

    first.draw_ms = draw_frame(&run, 0);
    if (run.pipeline) serve_in_step(first, run.pixels, draw_frame, &run);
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
