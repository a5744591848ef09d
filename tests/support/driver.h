// An OpenGL driver that is given a shader's unchanged text. Neither glslang nor any part of limn is
// involved, so it is an oracle for all of them.
#pragma once

#include "support/picture.h"

// The text is desktop GLSL 3.30 or ES 3.00, and `level` goes to `uniform int level`. Call it only
// where gl_engine() is not NULL.
picture draw_unchanged(const char *text, int width, int height, int level);
