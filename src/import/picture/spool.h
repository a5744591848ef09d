// Somewhere to write a format that goes back to change its earlier bytes. That is the output
// itself, unless it is a stream: then it is a temporary file, which is copied out at the end.
#pragma once

#include "format/output_file.h"

#include <stdio.h>

typedef struct lm_spool {
    lm_output_file *file;
    int descriptor;  // open for reading and writing
    FILE *temporary; // or NULL
} lm_spool;

// Whatever the result, end with lm_spool_close.
bool lm_spool_open(lm_spool *spool, lm_output_file *file, limn_error *error);
bool lm_spool_write(lm_spool *spool, uint64_t offset, const void *bytes, size_t count,
                    limn_error *error);
bool lm_spool_empty(lm_spool *spool, limn_error *error);
// Passes all that was written on to a stream.
bool lm_spool_deliver(lm_spool *spool, limn_error *error);
// Does nothing to a zeroed or closed spool.
void lm_spool_close(lm_spool *spool);
