// Running a Shadertoy export's passes on an OpenGL driver, as the site does.
#include "toy.h"

#include <stdio.h>
#include <string.h>

enum { KEYS = 256, KEY_STATES = 3 };

static GLuint create_texture(GLint format, int width, int height, const void *bytes) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, bytes);
    return texture;
}

static void create_buffers(hosted_pass *pass, const scene *s) {
    glGenFramebuffers(2, pass->framebuffers);
    for (int i = 0; i < 2; i++) {
        pass->textures[i] = create_texture(GL_RGBA32F, s->width, s->height, NULL);
        glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffers[i]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               pass->textures[i], 0);
        glClear(GL_COLOR_BUFFER_BIT);
    }
}

static bool is_keyboard(const lm_toy_input *input) { return !strcmp(input->type, "keyboard"); }

static bool has_mipmaps(const lm_toy_input *input) {
    return input->options.filter == LIMN_FILTER_MIPMAP && !is_keyboard(input);
}

static void set_channel(const hosted_pass *pass, const lm_toy_input *input, int channel,
                        const scene *s) {
    char name[32];
    snprintf(name, sizeof name, "iChannel%d", channel);
    glUniform1i(glGetUniformLocation(pass->shader.program, name), channel);
    if (!input->type) return;

    GLint filter = input->options.filter == LIMN_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    GLint wrap = input->options.wrap == LIMN_WRAP_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    GLuint sampler = pass->samplers[channel];
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        has_mipmaps(input) ? GL_LINEAR_MIPMAP_LINEAR : filter);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);

    snprintf(name, sizeof name, "iChannelResolution[%d]", channel);
    GLint size = glGetUniformLocation(pass->shader.program, name);
    if (input->buffer >= 0) glUniform3f(size, (float)s->width, (float)s->height, 1);
    if (is_keyboard(input)) glUniform3f(size, KEYS, KEY_STATES, 1);
}

void host_toy(hosted_toy *hosted, const scene *s, const char *text, GLuint image) {
    limn_error error;
    lm_toy *toy = &hosted->toy;
    require(lm_toy_read(toy, s->path, skip_byte_order_mark(text), &error), &error);
    GLint screen;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &screen);
    hosted->image = image;
    hosted->keyboard = create_texture(GL_R8, KEYS, KEY_STATES, (uint8_t[KEYS * KEY_STATES]){0});
    for (size_t i = 0; i < toy->count; i++) {
        hosted_pass *pass = &hosted->passes[i];
        bool is_buffer = i + 1 < toy->count;
        pass->shader = use_tab(s, toy->common ? toy->common : "", toy->passes[i].code, is_buffer);
        glGenSamplers(LM_TOY_CHANNELS, pass->samplers);
        for (int channel = 0; channel < LM_TOY_CHANNELS; channel++)
            set_channel(pass, &toy->passes[i].inputs[channel], channel, s);
        if (is_buffer)
            create_buffers(pass, s);
        else
            pass->framebuffers[0] = pass->framebuffers[1] = (GLuint)screen;
    }
}

static GLuint texture_of(const hosted_toy *hosted, const lm_toy_input *input) {
    if (!input->type) return 0;
    if (input->buffer >= 0) return hosted->passes[input->buffer].textures[0];
    return is_keyboard(input) ? hosted->keyboard : hosted->image;
}

// A buffer's levels are made once, when it has been drawn.
static bool needs_mipmaps(const lm_toy *toy, size_t buffer) {
    for (size_t i = 0; i < toy->count; i++)
        for (int channel = 0; channel < LM_TOY_CHANNELS; channel++) {
            const lm_toy_input *input = &toy->passes[i].inputs[channel];
            if (input->type && input->buffer == (int)buffer && has_mipmaps(input)) return true;
        }
    return false;
}

static void swap(GLuint pair[2]) {
    GLuint first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
}

void draw_toy(hosted_toy *hosted, int index) {
    for (size_t i = 0; i < hosted->toy.count; i++) {
        hosted_pass *pass = &hosted->passes[i];
        for (GLuint channel = 0; channel < LM_TOY_CHANNELS; channel++) {
            glActiveTexture(GL_TEXTURE0 + channel);
            glBindTexture(GL_TEXTURE_2D,
                          texture_of(hosted, &hosted->toy.passes[i].inputs[channel]));
            glBindSampler(channel, pass->samplers[channel]);
        }
        glUseProgram(pass->shader.program);
        set_frame(&pass->shader, index);
        glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffers[1]);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        swap(pass->textures);
        swap(pass->framebuffers);
        if (!needs_mipmaps(&hosted->toy, i)) continue;
        glBindTexture(GL_TEXTURE_2D, pass->textures[0]);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}
