// Running the command as a user would, in the test's working folder.
#pragma once

#include "support/folder.h"

#include <sys/types.h>

#define WORDS(...) ((const char *[]){__VA_ARGS__, NULL})
#define RENDER(...) WORDS(LIMN_PROGRAM, "render", __VA_ARGS__)

// Where the standard streams lead. Zero is an empty input, or an output that is captured.
typedef struct streams {
    int input, output, errors;
} streams;

typedef struct process {
    pid_t id;
    int output, errors;
} process;

typedef struct outcome {
    int status; // 128 plus its number after a signal
    bytes output, errors;
    long peak_kilobytes;
} outcome;

process start(const char *const *words, streams redirected);
// An outcome lasts until the next one.
const outcome *finish(process running);
const outcome *run(const char *const *words);

// Expects success with no message, except for the name of a file that limn picks. The caller frees
// the output.
bytes output_of(const char *const *words);
void succeed(const char *const *words);

// Expects one error that holds `cause`, no output, and no new file.
const outcome *expect_error(int status, const char *cause, const char *const *words);

// Frees both.
void assert_same(bytes ours, bytes expected);
// For pictures that may round differently: each byte is within 1. Frees both.
void assert_within_one(bytes ours, bytes expected);

// Each pixel is its x, y, frame number and time in tenths of a second, all modulo 256.
void write_counting_shader(const char *path);
bytes counting_pixels(int width, int height, int frame, int tenths);
