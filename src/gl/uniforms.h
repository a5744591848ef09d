// Giving a linked program its uniforms and textures. Its context must be current for each call.
#pragma once

#include "gl/textures.h"
#include "glsl_out/writer.h"
#include "render/device.h"

typedef struct lm_gl_uniforms lm_gl_uniforms;

// `program` must outlive the result. `written` is the shader that is linked.
lm_gl_uniforms *lm_gl_uniforms_create(const limn_program *program, const lm_written *written,
                                      GLuint linked, limn_error *error);
void lm_gl_uniforms_destroy(lm_gl_uniforms *uniforms);

// The linked program must be in use.
bool lm_gl_uniforms_send(lm_gl_uniforms *uniforms, lm_gl_textures *textures,
                         const lm_draw_request *request, limn_error *error);
