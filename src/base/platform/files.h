// Files. On Windows a path is UTF-8. A call that fails sets errno, and gives false, NULL or -1.
#pragma once

#include "base/platform/compiler.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>

enum { LM_PATH_SIZE = 4096 };

// As bytes, and not for a child process to inherit.
FILE *lm_open_for_reading(const char *path);

// Whether `path` is a device, a pipe or an open descriptor such as /dev/stdout.
bool lm_is_stream(const char *path);
// A descriptor that writes to one of those.
int lm_open_stream(const char *path);
// Asks for a larger buffer if this is a pipe: the default takes a wake-up for every 64 KB.
void lm_widen_pipe(int descriptor);

LM_EXPORTED bool lm_write_all(int descriptor, const void *bytes, size_t count);
bool lm_close_descriptor(int descriptor);

// A temporary file beside its target, whose place it takes once it is complete.
typedef struct lm_replacement {
    // Whether `temporary` may exist on disk. A signal handler can read this and unlink it.
    atomic_bool has_temporary;
    char target[LM_PATH_SIZE]; // with its links followed
    char temporary[LM_PATH_SIZE];
} lm_replacement;

// A descriptor for reading and writing. `has_temporary` starts out false. Whatever the result, end
// with lm_replacement_discard.
int lm_replacement_open(lm_replacement *file, const char *path);
// Closes the descriptor, whatever the result, and renames the file.
bool lm_replacement_commit(lm_replacement *file, int descriptor);
// Removes the file unless it was committed. Its descriptor must be closed.
void lm_replacement_discard(lm_replacement *file);
