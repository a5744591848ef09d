// The engine that draws through OpenGL. A context is current only for the length of a call.
#include "base/sized.h"
#include "gl/context.h"
#include "gl/pieces.h"
#include "gl/uniforms.h"

#include <limn/glsl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// llvmpipe silently ends a shader's loops after 65,535 passes, so limn must stop them sooner.
enum { LLVMPIPE_MAX_PASSES = 60000, DRIVER_MAX_STEPS = 1 << 30 };

typedef struct gl_device {
    lm_device base;
    EGLDisplay display;
    EGLContext context;
    lm_gl_target target;
    char renderer[256];

    // The program last drawn, or NULL, and what the context holds for it.
    limn_program *program;
    lm_gl_drawing drawing;
    lm_gl_uniforms *uniforms;
} gl_device;

// With no context current the driver ignores these calls, and limn's memory is still freed.
static void forget_program(gl_device *device) {
    if (!device->program) return;
    lm_gl_uniforms_destroy(device->uniforms);
    glDeleteProgram(device->drawing.linked);
    limn_program_destroy(device->program);
    device->program = NULL;
}

static bool load_program(gl_device *device, const limn_program *program, limn_error *error) {
    forget_program(device);
    lm_written written;
    GLuint linked = lm_gl_link(program, device->drawing.limits, &written, error);
    glUseProgram(linked);
    device->uniforms = linked ? lm_gl_uniforms_create(program, &written, linked, error) : NULL;
    device->drawing.linked = linked;
    device->drawing.has_checked_loop = written.has_checked_loop;
    lm_written_free(&written);
    if (!device->uniforms) {
        glDeleteProgram(linked);
        return false;
    }
    device->program = lm_program_retain(program);
    return true;
}

static bool draw(lm_device *base, const lm_pass *pass, limn_error *error) {
    gl_device *device = (gl_device *)base;
    if (pass->plane_stride)
        return lm_fail(error, LIMN_ERROR_UNSUPPORTED,
                       "through OpenGL, limn draws 8 bits a channel");
    lm_gl_binding before;
    if (!lm_gl_enter(device->display, device->context, &before, error)) return false;
    bool drawn = (device->program == pass->program || load_program(device, pass->program, error)) &&
                 lm_gl_uniforms_send(device->uniforms, pass, error) &&
                 lm_gl_draw_pieces(&device->target, &device->drawing, pass, error);
    lm_gl_leave(device->display, &before);
    return drawn;
}

static void destroy(lm_device *base) {
    gl_device *device = (gl_device *)base;
    lm_gl_binding before;
    bool entered = device->program && lm_gl_enter(device->display, device->context, &before, NULL);
    forget_program(device);
    if (entered) lm_gl_leave(device->display, &before);
    if (device->context != EGL_NO_CONTEXT) eglDestroyContext(device->display, device->context);
    free(device->target.pixels);
    free(device);
}

static bool start(gl_device *device, uint64_t max_steps, limn_error *error) {
    if (!lm_gl_open_display(&device->display, error)) return false;
    if ((device->context = lm_gl_create_context(device->display)) == EGL_NO_CONTEXT)
        return lm_fail(error, LIMN_ERROR_DEVICE,
                       "neither OpenGL 3 nor OpenGL ES 3 can be had; they need a driver, and "
                       "Debian's libopengl0 or libgles2");
    lm_gl_binding before;
    if (!lm_gl_enter(device->display, device->context, &before, error)) return false;
    const GLubyte *renderer = glGetString(GL_RENDERER);
    (void)snprintf(device->renderer, sizeof device->renderer, "%s",
                   renderer ? (const char *)renderer : "OpenGL");
    lm_gl_leave(device->display, &before);
    device->drawing.limits =
        (lm_gl_limits){max_steps < DRIVER_MAX_STEPS ? (int)max_steps : DRIVER_MAX_STEPS,
                       strstr(device->renderer, "llvmpipe") ? LLVMPIPE_MAX_PASSES : 0};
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
    if (start(device, chosen.max_steps ? chosen.max_steps : LIMN_DEFAULT_MAX_STEPS, error))
        return lm_engine_on_device(&device->base, options, error);
    destroy(&device->base);
    return NULL;
}
