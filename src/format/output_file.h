// A file that appears whole or not at all. Devices and pipes are written as they are.
#pragma once

#include "base/platform/compiler.h"
#include "base/platform/files.h"

#include <limn/limn.h>

typedef struct lm_output_file {
    const char *path; // as the caller gave it, for messages
    int descriptor;
    bool is_open;
    bool is_direct; // bytes go straight to `path`
    lm_replacement replacement;
} lm_output_file;

// `path` must outlive the file. Whatever the result, end with lm_output_close.
LM_EXPORTED bool lm_output_open(lm_output_file *file, const char *path, limn_error *error);
LM_EXPORTED bool lm_output_write(lm_output_file *file, const void *bytes, size_t count,
                                 limn_error *error);
// Puts what was written in place of the old file.
bool lm_output_commit(lm_output_file *file, limn_error *error);
// Discards whatever was not committed. Does nothing to a zeroed or closed file.
void lm_output_close(lm_output_file *file);
// Commits the file if it is complete, and closes it. Returns whether it was committed.
LM_EXPORTED bool lm_output_finish(lm_output_file *file, bool is_complete, limn_error *error);
