// Giving a linked program its uniforms and textures. Its context must be current for each call.
#pragma once

#include "glsl_out/writer.h"
#include "render/device.h"

#include <epoxy/gl.h>

typedef struct lm_gl_uniforms lm_gl_uniforms;

// `program` must outlive the result. `written` is the shader that is linked and in use.
lm_gl_uniforms *lm_gl_uniforms_create(const limn_program *program, const lm_written *written,
                                      GLuint linked, limn_error *error);
void lm_gl_uniforms_destroy(lm_gl_uniforms *uniforms);

// A texture is uploaded again only when a sampler gets another.
bool lm_gl_uniforms_send(lm_gl_uniforms *uniforms, const lm_pass *pass, limn_error *error);
