// How GLSL ES 1.00, the language of WebGL 1, differs for a generated shader.
#pragma once

#include "glsl_out/inputs.h"
#include "glsl_out/schedule.h"
#include "glsl_out/spelling.h"

// WebGL 1 wants a constant limit on each loop.
enum { LM_WEBGL_1_ITERATIONS = 1 << 24 };

const lm_spelling *lm_webgl_1_spelling(lm_op op);

// What a graph uses and WebGL 1 lacks, such as "texelFetch"; or NULL.
const char *lm_webgl_1_obstacle(const lm_schedule *schedule, const lm_shader_inputs *inputs);
