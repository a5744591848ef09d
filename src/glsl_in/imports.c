// Noting the other files that a shader read, and the warnings that came of them.
#include "glsl_in/imports.h"

#include <stdlib.h>
#include <string.h>

bool lm_imports_add_file(lm_imports *imports, const char *path, limn_error *error) {
    for (size_t i = 0; i < imports->files.count; i++)
        if (!strcmp(imports->files.items[i], path)) return true;
    char *copy = strdup(path);
    if (copy && LM_PUSH(imports->files, copy)) return true;
    free(copy);
    return lm_fail_memory(error);
}

const char *lm_imports_add_warning(lm_imports *imports, const char *warning, limn_error *error) {
    char *copy = strdup(warning);
    if (copy && LM_PUSH(imports->warnings, copy)) return copy;
    free(copy);
    lm_fail_memory(error);
    return NULL;
}
