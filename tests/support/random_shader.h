// Random shaders with nested control flow, on ints. Each has `uniform int level`, which sets the
// length of some loops.
#pragma once

#include <stdint.h>

// With none of the last two, a shader uses only results that GLSL defines exactly.
enum {
    SHADER_ES = 1,          // ES 3.00 in place of desktop 3.30
    SHADER_PAST_WEBGL = 2,  // here and there, something that GLSL allows and WebGL does not
    SHADER_UNSET = 4,       // variables with no initialiser, which WebGL zeroes
    SHADER_DERIVATIVES = 8, // anywhere, even where GLSL leaves them undefined
};

// From malloc.
char *random_shader(uint64_t seed, unsigned traits);
