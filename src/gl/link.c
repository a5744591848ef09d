// Writing a program's shader, and having the driver compile and link it.
#include "gl/link.h"

#include <stdio.h>
#include <string.h>

enum { LOG_BYTES = 1024 };

static const char vertex_shader[] = "#version 300 es\nlayout(location = 0) in vec2 corner;\n"
                                    "void main() { gl_Position = vec4(corner, 0, 1); }\n";

static bool write_fragment_shader(const limn_program *program, lm_gl_limits limits,
                                  lm_written *written, limn_error *error) {
    char head[512], tail[512];
    (void)snprintf(
        head, sizeof head,
        "uniform vec2 limn_origin, limn_offset;\n"
        "uniform bool limn_report;\n"
        "int limn_steps = 0, limn_iterations = 0, limn_stuck = 0;\n"
        "bool limn_step(int line, bool is_finite) {\n"
        "    if (!is_finite && ++limn_steps > %d && limn_stuck == 0) limn_stuck = line | %d;\n"
        "    if (%s && ++limn_iterations > %d && limn_stuck == 0) limn_stuck = line | %d;\n"
        "    return limn_stuck == 0;\n}\n",
        limits.max_steps, LM_GL_PAST_STEPS, limits.max_iterations ? "true" : "false",
        limits.max_iterations, LM_GL_PAST_ITERATIONS);
    (void)snprintf(
        tail, sizeof tail,
        "    int limn_bits = limn_report ? limn_stuck : %u;\n"
        "    if (limn_report || limn_stuck != 0) {\n"
        "        limn_color = vec4(ivec4(limn_bits) >> ivec4(0, 8, 16, 24) & 255) / 255.0;\n"
        "        return;\n    }\n",
        LM_GL_STUCK);
    lm_write_options options = {.host = LM_HOST_LIMN,
                                .checked_loops =
                                    limits.max_iterations ? LM_CHECK_ALL : LM_CHECK_UNBOUNDED,
                                .head = head,
                                .shift = " + limn_origin + limn_offset",
                                .tail = tail};
    return lm_write_shader(program, options, written, error);
}

static bool attach(GLuint program, GLenum stage, const char *text, char log[LOG_BYTES]) {
    GLuint shader = glCreateShader(stage);
    GLint compiled = GL_FALSE;
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        glAttachShader(program, shader);
    else
        glGetShaderInfoLog(shader, LOG_BYTES, NULL, log);
    glDeleteShader(shader);
    return compiled;
}

GLuint lm_gl_link(const limn_program *program, lm_gl_limits limits, lm_written *written,
                  limn_error *error) {
    if (!write_fragment_shader(program, limits, written, error)) return 0;
    char log[LOG_BYTES] = "";
    GLuint linked = glCreateProgram();
    GLint is_linked = GL_FALSE;
    if (attach(linked, GL_FRAGMENT_SHADER, written->text, log) &&
        attach(linked, GL_VERTEX_SHADER, vertex_shader, log)) {
        glLinkProgram(linked);
        glGetProgramiv(linked, GL_LINK_STATUS, &is_linked);
        if (is_linked) return linked;
        glGetProgramInfoLog(linked, LOG_BYTES, NULL, log);
    }
    glDeleteProgram(linked);
    lm_error_set(error, LIMN_ERROR_DEVICE, "the OpenGL driver refuses this shader: %.*s",
                 (int)strcspn(log, "\n"), log);
    return 0;
}
