// limn-bench-llvmpipe SHADER WIDTH HEIGHT FILTER: a worker that draws on Mesa's llvmpipe, with no
// part of limn but its reader of Shadertoy's JSON. It is a program of its own, so that another Mesa
// can bring its own C++ library.
#include "files.h"
#include "host.h"
#include "scenes.h"
#include "toy.h"
#include "worker.h"

#include <epoxy/egl.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// conda-forge's Mesa has no OpenGL ES, but a desktop context takes ES shaders too.
static void open_context(void) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "true", true);
    setenv("GALLIUM_DRIVER", "llvmpipe", true);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        errx(1, "cannot start Mesa's EGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) ||
        !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"))
        errx(1, "cannot get an OpenGL context from llvmpipe");
}

static void bind_target(const scene *s) {
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    GLuint target, framebuffer;
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, s->width, s->height);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glViewport(0, 0, s->width, s->height);
    glDisable(GL_DITHER);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(0);
}

static GLuint bind_image(limn_filter filter) {
    uint8_t *image = make_image();
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, IMAGE_SIDE, IMAGE_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    filter == LIMN_FILTER_MIPMAP ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    free(image);
    return texture;
}

static double draw_frame(void *context, int index) {
    double start = now_ms();
    set_frame(context, index);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glFinish();
    return now_ms() - start;
}

static double draw_passes(void *context, int index) {
    double start = now_ms();
    draw_toy(context, index);
    glFinish();
    return now_ms() - start;
}

static void name_renderer(first_frame *first) {
    const char *mesa = strstr((const char *)glGetString(GL_VERSION), "Mesa");
    snprintf(first->renderer, sizeof first->renderer, "%s, %s", mesa ? mesa : "Mesa",
             (const char *)glGetString(GL_RENDERER));
}

static int number_in(const char *word) { return (int)strtol(word, NULL, 10); }

int main(int argc, char **argv) {
    if (argc != 5) errx(2, "this program is for limn-bench to run");
    scene s = {.path = argv[1],
               .width = number_in(argv[2]),
               .height = number_in(argv[3]),
               .filter = (limn_filter)number_in(argv[4])};
    size_t stride = 4 * (size_t)s.width, height = (size_t)s.height;
    char *text = read_text(s.path);
    first_frame first = {.bytes = stride * height};
    uint8_t *pixels = allocate_shared(first.bytes), *picture = allocate_shared(first.bytes);
    // This loads the vendor-neutral library alone, which a program would have linked.
    if (!epoxy_has_egl()) errx(1, "EGL is not installed");

    // llvmpipe compiles as it first draws, so all of this counts as drawing.
    double start = now_ms();
    open_context();
    bind_target(&s);
    hosted_shader shader;
    hosted_toy toy;
    if (has_passes(&s)) {
        host_toy(&toy, &s, text, bind_image(s.filter));
        draw_passes(&toy, 0);
    } else {
        shader = use_shader(&s, text);
        if (shader.has_sampler) bind_image(s.filter);
        draw_frame(&shader, 0);
    }
    glReadPixels(0, 0, s.width, s.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    first.draw_ms = now_ms() - start;

    name_renderer(&first);
    for (size_t y = 0; y < height; y++)
        memcpy(picture + y * stride, pixels + (height - 1 - y) * stride, stride);
    if (has_passes(&s)) serve_in_step(first, picture, draw_passes, &toy);
    serve(first, picture, PEER_WARM_UP, draw_frame, &shader);
}
