// Compiling a scene as one tape, which the tests compare a stack with.
#pragma once

#include <limn/scene.h>

// As limn_compile, with no stack however many layers there are. The scene is not NULL, and has no
// open group.
limn_program *lm_compile_as_one_tape(const limn_scene *scene, limn_error *error);
