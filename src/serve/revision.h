// Detecting changes to the served files. They are read on every call, so any way of saving counts.
#pragma once

#include <limn/glsl.h>

// A hash of each pass's text, includes and pictures, and of the files that the values of --set
// name.
uint64_t lm_revision(const limn_shader *shader, const char *const *assignments);
