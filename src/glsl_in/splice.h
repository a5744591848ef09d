// Writing a file into a body, with its includes in their places.
#pragma once

#include "glsl_in/body.h"

// What has been done with one file. Each branch of each #if has a number, and other text is in 0.
typedef struct lm_inclusion {
    bool is_seen, is_open; // it has been spliced, or is still being spliced
    uint32_t branch;       // that the file was last spliced into
} lm_inclusion;

// Set `body`, `folders` and `error`, and leave the rest zero.
typedef struct lm_splicer {
    lm_body *body;
    const char *const *folders;
    LM_ARRAY(lm_inclusion) inclusions; // by file
    LM_ARRAY(uint32_t) branches;       // the open ones, outermost first
    uint32_t branch_count;
    int depth;
    lm_listing preamble; // what the editor's directives declare
    limn_error *error;
} lm_splicer;

// `file` is one of the body's files. It counts once, however often it is spliced or included.
bool lm_splice_file(lm_splicer *s, uint32_t file);
// Puts the preamble before all that was spliced.
void lm_splicer_finish(lm_splicer *s);
void lm_splicer_free(lm_splicer *s);
