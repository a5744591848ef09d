// Detecting changes to the served files. They are read on every call, so any way of saving counts.
#pragma once

#include <limn/glsl.h>

enum { LM_HASH_TEXT_SIZE = 17 };

// A hash of all that a server's page is made from: limn's version, its folder and its command line.
void lm_server_identity(char *const *argv, char identity[LM_HASH_TEXT_SIZE]);

// A hash of each pass's text, includes and pictures, and of the files that the values of --set
// name.
uint64_t lm_revision(const limn_shader *shader, const char *const *assignments);
