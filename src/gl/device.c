// The engine that draws through OpenGL. A context is current only for the length of a call.
#include "base/sized.h"
#include "gl/context.h"
#include "gl/link.h"
#include "gl/pieces.h"
#include "gl/uniforms.h"

#include <limn/glsl.h>

#include <stdio.h>
#include <stdlib.h>

// llvmpipe silently ends a shader's loops after 65,535 turns, so limn must stop them sooner.
enum { LLVMPIPE_MAX_STEPS = 60000, DRIVER_MAX_STEPS = 1 << 30 };

typedef struct gl_device {
    lm_device base;
    EGLDisplay display;
    EGLContext contexts[LM_GL_API_COUNT]; // each made when first needed
    lm_gl_target targets[LM_GL_API_COUNT];
    uint64_t max_steps;
    char renderer[256];

    // The program last drawn, or NULL, and what the context `api` holds for it.
    limn_program *program;
    lm_gl_api api;
    lm_gl_drawing drawing;
    lm_gl_uniforms *uniforms;

    // For a program with no GLSL of its own: its code, and the shader written from that.
    lm_instance instance;
    lm_written written;
} gl_device;

static bool enter(gl_device *device, lm_gl_binding *before, limn_error *error) {
    return lm_gl_enter(device->display, device->contexts[device->api], before, error);
}

// Desktop drivers take ES shaders too, so either kind of context is worth a try.
static bool choose_context(gl_device *device, lm_gl_api wanted, limn_error *error) {
    lm_gl_api order[] = {wanted, wanted == LM_GL_ES ? LM_GL_DESKTOP : LM_GL_ES};
    for (size_t i = 0; i < LM_COUNT(order); i++) {
        EGLContext *context = &device->contexts[order[i]];
        if (*context == EGL_NO_CONTEXT) *context = lm_gl_create_context(device->display, order[i]);
        if (*context == EGL_NO_CONTEXT) continue;
        device->api = order[i];
        return true;
    }
    return lm_fail(error, LIMN_ERROR_DEVICE,
                   "neither OpenGL 3 nor OpenGL ES 3 can be had; they need a driver, and Debian's "
                   "libopengl0 or libgles2");
}

static void forget_program(gl_device *device) {
    if (!device->program) return;
    lm_gl_binding before;
    // With no context current the driver ignores these calls, and limn's memory is still freed.
    bool entered = enter(device, &before, NULL);
    lm_gl_uniforms_destroy(device->uniforms);
    glDeleteProgram(device->drawing.linked);
    if (entered) lm_gl_leave(device->display, &before);
    limn_program_destroy(device->program);
    device->program = NULL;
}

static bool link_program(gl_device *device, const limn_program *program, const lm_gl_source *source,
                         limn_error *error) {
    const lm_written *written = program->source.glsl ? NULL : &device->written;
    const lm_source_map no_lines = {0};
    GLuint linked = lm_gl_link(source, written ? &no_lines : &program->source.map, error);
    device->uniforms = linked ? lm_gl_uniforms_create(program, linked, error) : NULL;
    if (!device->uniforms) {
        glDeleteProgram(linked);
        return false;
    }
    glUseProgram(linked);
    uint64_t most = strstr(device->renderer, "llvmpipe") ? LLVMPIPE_MAX_STEPS : DRIVER_MAX_STEPS;
    bool can_step_more = device->max_steps < most;
    int max_steps = (int)(can_step_more ? device->max_steps : most);
    device->drawing =
        (lm_gl_drawing){linked, source->counts_steps ? max_steps : 0, can_step_more, written};
    device->program = lm_program_retain(program);
    return true;
}

static const char *find_text(gl_device *device, const limn_program *program, limn_error *error) {
    lm_written_free(&device->written);
    if (program->source.glsl) return program->source.glsl;
    lm_subject subject = {.program = program, .code = device->instance.binding.code};
    return lm_write_shader(&subject, &device->written, error) ? device->written.text.text.items
                                                              : NULL;
}

static bool load_program(gl_device *device, const limn_program *program, limn_error *error) {
    forget_program(device);
    const char *text = find_text(device, program, error);
    lm_gl_source source;
    if (!text || !lm_gl_rewrite(text, &source, error)) return false;
    lm_gl_binding before;
    bool loaded = choose_context(device, source.is_es ? LM_GL_ES : LM_GL_DESKTOP, error) &&
                  enter(device, &before, error);
    if (loaded) {
        loaded = link_program(device, program, &source, error);
        lm_gl_leave(device->display, &before);
    }
    lm_gl_source_free(&source);
    return loaded;
}

// A written shader serves until the uniforms break a guard of its code.
static bool bind_code(gl_device *device, const lm_pass *pass, limn_error *error) {
    // New code is made before the old is freed, so the two never share an address.
    uintptr_t before = (uintptr_t)device->instance.own_code;
    lm_output_kind kind = lm_color_output(pass->program);
    bool is_bound = lm_instance_bind(&device->instance, &kind, pass->program, NULL, pass->words,
                                     pass->textures, error);
    if ((uintptr_t)device->instance.own_code != before) forget_program(device);
    return is_bound;
}

static bool draw(lm_device *base, const lm_pass *pass, limn_error *error) {
    gl_device *device = (gl_device *)base;
    if (!pass->program->source.glsl && !bind_code(device, pass, error)) return false;
    if (device->program != pass->program && !load_program(device, pass->program, error))
        return false;
    lm_gl_binding before;
    if (!enter(device, &before, error)) return false;
    bool drawn = lm_gl_uniforms_send(device->uniforms, pass, error) &&
                 lm_gl_draw_pieces(&device->targets[device->api], &device->drawing, pass, error);
    lm_gl_leave(device->display, &before);
    return drawn;
}

static void destroy(lm_device *base) {
    gl_device *device = (gl_device *)base;
    forget_program(device);
    lm_instance_free(&device->instance);
    lm_written_free(&device->written);
    for (int api = 0; api < LM_GL_API_COUNT; api++) {
        if (device->contexts[api] != EGL_NO_CONTEXT)
            eglDestroyContext(device->display, device->contexts[api]);
        free(device->targets[api].pixels);
    }
    free(device);
}

static bool start(gl_device *device, limn_error *error) {
    lm_gl_binding before;
    if (!lm_gl_open_display(&device->display, error) || !choose_context(device, LM_GL_ES, error) ||
        !enter(device, &before, error))
        return false;
    const GLubyte *renderer = glGetString(GL_RENDERER);
    (void)snprintf(device->renderer, sizeof device->renderer, "%s",
                   renderer ? (const char *)renderer : "OpenGL");
    lm_gl_leave(device->display, &before);
    return true;
}

limn_engine *limn_engine_create_gl(const limn_engine_options *options, limn_error *error) {
    limn_engine_options chosen;
    if (!lm_read_sized(&chosen, sizeof chosen, options, "limn_default_engine_options", error))
        return NULL;
    gl_device *device = calloc(1, sizeof *device);
    if (!device) {
        lm_fail_memory(error);
        return NULL;
    }
    device->base = (lm_device){draw, destroy, {.device = device->renderer, .threads = 1}};
    device->max_steps = chosen.max_steps ? chosen.max_steps : LIMN_DEFAULT_MAX_STEPS;
    if (start(device, error)) return lm_engine_on_device(&device->base, options, error);
    destroy(&device->base);
    return NULL;
}
