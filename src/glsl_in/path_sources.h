// Making the paths that a shader asks for with strings: text, path data and files.
#pragma once

#include "glsl_in/files.h"
#include "render/program.h"

#include <limn/text.h>

enum { LM_MAX_SHADER_PATHS = 4096, LM_MAX_PATH_STRINGS = 3 };

typedef enum lm_path_source { LM_FROM_TEXT, LM_FROM_DATA, LM_FROM_FILE } lm_path_source;

typedef struct lm_path_request {
    lm_path_source source;
    char *strings[LM_MAX_PATH_STRINGS]; // the arguments, from malloc; empty where left out
    uint32_t file;                      // a file or a font is looked for beside this one first
} lm_path_request;

// Zero it, and set the first two members.
typedef struct lm_path_loader {
    const lm_files *files;
    const char *const *folders;
    lm_imports imports;
    LM_ARRAY(lm_path_request) requests; // for each of the imports' paths
    LM_ARRAY(limn_font *) fonts;        // likewise: the font that it opened, or NULL
} lm_path_loader;

// Gives the path's number among the imports, and makes it only the first time. It takes over the
// request's strings.
bool lm_load_path(lm_path_loader *loader, lm_path_request request, size_t *number,
                  limn_error *error);
void lm_path_request_free(lm_path_request *request);
void lm_path_loader_free(lm_path_loader *loader);
