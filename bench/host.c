// Wrapping a shader as Shadertoy or The Book of Shaders would, and filling in its uniforms.
#include "host.h"

#include <err.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

// llvmpipe may give mediump 16 bits, where limn and desktop GPUs give it 32.
#define FULL_PRECISION "#define lowp highp\n#define mediump highp\n"

static const char shadertoy_head[] = FULL_PRECISION
    "precision highp float;\nprecision highp int;\n#define HW_PERFORMANCE 1\n"
    "uniform vec3 iResolution, iChannelResolution[4];\n"
    "uniform float iTime, iTimeDelta, iFrameRate, iChannelTime[4];\n"
    "uniform int iFrame;\nuniform vec4 iMouse, iDate;\nconst float iSampleRate = 44100.0;\n"
    "uniform highp sampler2D iChannel0, iChannel1, iChannel2, iChannel3;\nout vec4 host_output;\n";
static const char shadertoy_tail[] =
    "\nvoid main() {\nvec4 host_color = vec4(0);\nmainImage(host_color, gl_FragCoord.xy);\n";
static const char image_end[] = "host_output = vec4(host_color.rgb, 1);\n}\n";
static const char buffer_end[] = "host_output = host_color;\n}\n";

// Returns the end of the first match, or NULL. Case does not matter.
static const char *find(const char *text, const char *pattern) {
    regex_t regex;
    regmatch_t match;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE | REG_ICASE) != 0)
        errx(1, "cannot compile the pattern %s", pattern);
    bool is_found = regexec(&regex, text, 1, &match, 0) == 0;
    regfree(&regex);
    return is_found ? text + match.rm_eo : NULL;
}

const char *skip_byte_order_mark(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

static GLuint attach(GLuint program, GLenum stage, const char *const *pieces, GLsizei count) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, pieces, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    return shader;
}

// The pieces are the shader's text with what goes before and after it. The first is its #version.
static GLuint link_program(const scene *s, const char *const *pieces, GLsizei count) {
    const char *vertex[] = {pieces[0], "#if __VERSION__ >= 130\nin\n#else\nattribute\n#endif\n"
                                       "vec4 corner;\nvoid main() { gl_Position = corner; }"};
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex, COUNT(vertex));
    GLuint fragment = attach(program, GL_FRAGMENT_SHADER, pieces, count);
    glBindAttribLocation(program, 0, "corner");
    glLinkProgram(program);
    GLint is_linked;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked) return program;
    char log[512] = "";
    glGetShaderInfoLog(fragment, sizeof log, NULL, log);
    if (!*log) glGetProgramInfoLog(program, sizeof log, NULL, log);
    errx(1, "cannot compile '%s': %.*s", s->path, (int)strcspn(log, "\n"), log);
}

static GLuint link_tab(const scene *s, const char *common, const char *code, bool is_buffer) {
    const char *pieces[] = {"#version 300 es\n",
                            shadertoy_head,
                            common,
                            "\n",
                            code,
                            shadertoy_tail,
                            is_buffer ? buffer_end : image_end};
    return link_program(s, pieces, COUNT(pieces));
}

static GLuint wrap_and_link(const scene *s, const char *text) {
    const char *body = find(text, "^[ \t]*#[ \t]*version.*\n");
    if (body) {
        char *head = strndup(text, (size_t)(body - text));
        if (!head) err(1, "%s", s->path);
        GLuint program = link_program(s, (const char *[]){head, FULL_PRECISION, body}, 3);
        free(head);
        return program;
    }
    if (strstr(text, "mainImage") && !find(text, "^[ \t]*void[ \t]+main[ \t]*\\("))
        return link_tab(s, "", text, false);
    // This version takes WebGL 1's shaders, with their derivatives and with or without a precision.
    return link_program(s, (const char *[]){"#version 130\n", text}, 2);
}

static void set_size(GLint at, GLenum type, int width, int height) {
    if (type == GL_FLOAT_VEC2) glUniform2f(at, (float)width, (float)height);
    if (type == GL_FLOAT_VEC3) glUniform3f(at, (float)width, (float)height, 1);
}

#define NAMED(stems) "^[ui]?_?(" stems ")$"

static void take_uniform(hosted_shader *shader, const scene *s, GLuint program, GLuint index) {
    char name[256];
    GLint length;
    GLenum type;
    glGetActiveUniform(program, index, sizeof name, NULL, &length, &type, name);
    GLint at = glGetUniformLocation(program, name);
    if (find(name, NAMED("resolution")))
        set_size(at, type, s->width, s->height);
    else if (find(name, "Resolution(\\[0\\])?$")) // of a texture; an array's locations are in a row
        for (GLint i = 0; i < length; i++) set_size(at + i, type, IMAGE_SIDE, IMAGE_SIDE);
    if (find(name, NAMED("timedelta|delta"))) glUniform1f(at, 1.0f / FRAME_RATE);
    if (find(name, NAMED("framerate"))) glUniform1f(at, FRAME_RATE);
    if (find(name, NAMED("time"))) shader->time = at;
    if (find(name, NAMED("frame"))) shader->frame = at;
    if (find(name, NAMED("date"))) shader->date = at;
    shader->has_sampler |= type == GL_SAMPLER_2D;
}

static hosted_shader use_program(const scene *s, GLuint program) {
    glUseProgram(program);
    hosted_shader shader = {program, -1, -1, -1, false};
    GLint count;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) take_uniform(&shader, s, program, (GLuint)i);
    return shader;
}

hosted_shader use_shader(const scene *s, const char *text) {
    return use_program(s, wrap_and_link(s, skip_byte_order_mark(text)));
}

hosted_shader use_tab(const scene *s, const char *common, const char *code, bool is_buffer) {
    return use_program(s, link_tab(s, common, code, is_buffer));
}

void set_frame(const hosted_shader *shader, int index) {
    float time = (float)frame_time(index);
    glUniform1f(shader->time, time);
    glUniform1i(shader->frame, index);
    glUniform4f(shader->date, 2000, 0, 1, time); // as limn has it
}
