// Noting the other files that a shader read, and the warnings that came of them.
#pragma once

#include "render/program.h"

// Adds a copy of the path, unless it is there.
bool lm_imports_add_file(lm_imports *imports, const char *path, limn_error *error);
// Returns the copy that `imports` owns, or NULL if memory ran out.
const char *lm_imports_add_warning(lm_imports *imports, const char *warning, limn_error *error);
