// Drawing a shader's unchanged text through EGL, in a context of its own.
#include "support/driver.h"

#include "support/test.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <stdlib.h>

static EGLDisplay display;
static EGLContext context;

static void destroy_context(void) { eglDestroyContext(display, context); }

static void make_current(void) {
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) skip();
    assert_true(eglBindAPI(EGL_OPENGL_API));
    if (!context) {
        display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
        assert_true(eglInitialize(display, NULL, NULL));
        context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
        assert_int_equal(atexit(destroy_context), 0);
    }
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
}

static void attach(GLuint program, GLenum stage, const char *text) {
    char log[1024] = "";
    GLint is_compiled;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!is_compiled) fail_msg("%s\n%s", text, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_text(const char *text) {
#define TRIANGLE                                                                                   \
    "void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1) * 4. - vec4(1, 1, " \
    "0, 3); }"
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           strstr(text, "#version 300 es") ? "#version 300 es\n" TRIANGLE
                                           : "#version 330\n" TRIANGLE);
    attach(program, GL_FRAGMENT_SHADER, text);
    glLinkProgram(program);
    return program;
}

picture draw_unchanged(const char *text, int width, int height, int level) {
    make_current();
    GLuint program = link_text(text), framebuffer, target;
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "level"), level);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glViewport(0, 0, width, height);
    glDisable(GL_DITHER);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    picture drawn = {width, height, calloc((size_t)width * (size_t)height, 4)};
    for (int y = 0; y < height; y++)
        glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     drawn.pixels + (ptrdiff_t)y * width * 4);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    glDeleteRenderbuffers(1, &target);
    glDeleteFramebuffers(1, &framebuffer);
    glUseProgram(0);
    glDeleteProgram(program);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    return drawn;
}
