// The user's part of a shader as one text: defines, common files and the source, with includes
// spliced in. Conditions are left to the preprocessor, so the body suits every GLSL version.
#pragma once

#include "base/listing.h"
#include "glsl_in/directives.h"
#include "glsl_in/files.h"
#include "glsl_in/host_table.h"
#include "glsl_in/strings.h"

// A mistake that counts only if its line survives the preprocessor, such as a missing include.
// The text holds LM_PROBLEM_PREFIX and the problem's number in its place.
typedef struct lm_problem {
    limn_status status;
    uint32_t file, line;
    char *cause;
} lm_problem;

#define LM_PROBLEM_PREFIX "limn_problem_"

// A #version line, which the body leaves out.
typedef struct lm_version_line {
    uint32_t file, line; // `line` is 0 if there is none
    lm_token number, profile;
} lm_version_line;

typedef struct lm_body {
    lm_files files;
    lm_listing listing;
    lm_tokens tokens;      // of the listing
    lm_listing extensions; // the #extension lines, which must come before all code
    lm_version_line version;
    const lm_shader_host *host;
    bool is_host_given; // by the caller, and not detected from the text
    bool is_expression, is_buffer;
    LM_ARRAY(lm_problem) problems;
    lm_string_literals strings;
    lm_directives directives;

    // For a pass of a pipeline, set these before lm_body_read.
    bool takes_directives;
    const char *common_name, *common_text; // Shadertoy's Common tab, or NULL
} lm_body;

// Fills in a zeroed body, which needs freeing either way.
bool lm_body_read(lm_body *body, const limn_shader *shader, limn_error *error);
void lm_body_free(lm_body *body);

// Where a line of the body came from.
static inline lm_place lm_body_place(const lm_body *body, uint32_t line) {
    return lm_listing_place(&body->listing, &body->files.map, line);
}

// Fails with the first problem that `text` names, if there is one.
bool lm_body_check_problems(const lm_body *body, const char *text, limn_error *error);
