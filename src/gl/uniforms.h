// Giving a linked program its uniforms and textures. Its context must be current for each call.
#pragma once

#include "render/device.h"

#include <epoxy/gl.h>

typedef struct lm_gl_uniforms lm_gl_uniforms;

// `program` must outlive the result. `names` are those of its parameters in the shader.
lm_gl_uniforms *lm_gl_uniforms_create(const limn_program *program, char *const *names,
                                      GLuint linked, limn_error *error);
void lm_gl_uniforms_destroy(lm_gl_uniforms *uniforms);

// A texture is uploaded again only when a sampler gets another.
bool lm_gl_uniforms_send(lm_gl_uniforms *uniforms, const lm_pass *pass, limn_error *error);
