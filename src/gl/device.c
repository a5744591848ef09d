// The engine that draws through OpenGL. A context is current only for the length of a call.
#include "base/sized.h"
#include "gl/context.h"
#include "gl/pieces.h"
#include "gl/uniforms.h"
#include "render/buffer.h"

#include <limn/glsl.h>
#include <limn/pipeline.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// llvmpipe silently ends a shader's loops after 65,535 iterations, so limn stops them sooner.
enum { LLVMPIPE_MAX_ITERATIONS = 60000, DRIVER_MAX_STEPS = 1 << 30 };

// What the context holds for one program.
typedef struct cached_program {
    limn_program *program; // or NULL
    lm_gl_program gl;
    lm_gl_uniforms *uniforms;
} cached_program;

typedef struct gl_device {
    lm_device base;
    EGLDisplay display;
    EGLContext context;
    char renderer[256];
    lm_gl_limits limits;
    bool draws_floats;
    lm_gl_target target;
    lm_gl_textures textures;

    cached_program cache[LIMN_MAX_PASSES];
    size_t evictions; // once all entries are taken, they are replaced in order
} gl_device;

// With no context current the driver ignores these calls, and limn's memory is still freed.
static void forget_program(cached_program *entry) {
    if (!entry->program) return;
    lm_gl_uniforms_destroy(entry->uniforms);
    glDeleteProgram(entry->gl.linked);
    limn_program_destroy(entry->program);
    entry->program = NULL;
}

static bool load_program(cached_program *entry, const limn_program *program, lm_gl_limits limits,
                         limn_error *error) {
    forget_program(entry);
    lm_written written;
    GLuint linked = lm_gl_link(program, limits, &written, error);
    entry->uniforms = linked ? lm_gl_uniforms_create(program, &written, linked, error) : NULL;
    entry->gl = (lm_gl_program){linked, limits, written.has_checked_loop};
    lm_written_free(&written);
    if (!entry->uniforms) {
        glDeleteProgram(linked);
        return false;
    }
    entry->program = lm_program_retain(program);
    return true;
}

// This also evicts the programs that only the cache still holds.
static cached_program *find_program(gl_device *device, const limn_program *program,
                                    limn_error *error) {
    cached_program *found = NULL, *spare = NULL;
    for (cached_program *entry = device->cache; entry < device->cache + LIMN_MAX_PASSES; entry++) {
        if (entry->program && lm_program_is_abandoned(entry->program)) forget_program(entry);
        if (entry->program == program) found = entry;
        if (!entry->program) spare = entry;
    }
    if (found) return found;
    if (!spare) spare = &device->cache[device->evictions++ % LIMN_MAX_PASSES];
    return load_program(spare, program, device->limits, error) ? spare : NULL;
}

static bool draw_in_context(gl_device *device, const lm_draw_request *request, limn_error *error) {
    lm_gl_forget_abandoned_textures(&device->textures);
    cached_program *entry = find_program(device, request->program, error);
    if (!entry) return false;
    GLuint buffer = 0;
    if (request->buffer) {
        if (!(buffer = lm_gl_find_texture(&device->textures, request->buffer, "a buffer", error)))
            return false;
        lm_buffer_mark_varied(request->buffer);
    }
    glUseProgram(entry->gl.linked);
    if (!lm_gl_uniforms_send(entry->uniforms, &device->textures, request, error) ||
        !lm_gl_draw_pieces(&device->target, &entry->gl, request, buffer, error))
        return false;
    if (buffer) lm_gl_note_drawn(&device->textures, request->buffer);
    return true;
}

static bool draw(lm_device *base, const lm_draw_request *request, limn_error *error) {
    gl_device *device = (gl_device *)base;
    if (request->plane_stride && !device->draws_floats)
        return lm_fail(error, LIMN_ERROR_DEVICE,
                       "this OpenGL driver cannot draw floats, as buffers and deep colour need: it "
                       "lacks GL_EXT_color_buffer_float; the CPU can draw them");
    lm_gl_binding before;
    if (!lm_gl_enter(device->display, device->context, &before, error)) return false;
    bool drawn = draw_in_context(device, request, error);
    lm_gl_leave(device->display, &before);
    return drawn;
}

static void destroy(lm_device *base) {
    gl_device *device = (gl_device *)base;
    lm_gl_binding before;
    bool entered = device->context != EGL_NO_CONTEXT &&
                   lm_gl_enter(device->display, device->context, &before, NULL);
    for (size_t i = 0; i < LIMN_MAX_PASSES; i++) forget_program(&device->cache[i]);
    if (entered) lm_gl_leave(device->display, &before);
    if (device->context != EGL_NO_CONTEXT) eglDestroyContext(device->display, device->context);
    lm_gl_textures_free(&device->textures);
    free(device->target.pixels);
    free(device);
}

static bool has_feature(const char *es_extension) {
    return epoxy_is_desktop_gl() || epoxy_has_gl_extension(es_extension);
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
    device->draws_floats = has_feature("GL_EXT_color_buffer_float");
    device->textures.filters_floats = has_feature("GL_OES_texture_float_linear");
    lm_gl_leave(device->display, &before);
    device->limits =
        (lm_gl_limits){max_steps < DRIVER_MAX_STEPS ? (int)max_steps : DRIVER_MAX_STEPS,
                       strstr(device->renderer, "llvmpipe") ? LLVMPIPE_MAX_ITERATIONS : 0};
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
    device->base = (lm_device){
        .draw = draw, .destroy = destroy, .stats = {.device = device->renderer, .threads = 1}};
    if (start(device, chosen.max_steps ? chosen.max_steps : LIMN_DEFAULT_MAX_STEPS, error))
        return lm_engine_on_device(&device->base, options, error);
    destroy(&device->base);
    return NULL;
}
