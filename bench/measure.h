// Clocks, turns, fresh processes and the comparing of pictures. Any failure ends the program.
#pragma once

#include "series.h"

#include <limn/limn.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { WIDTH = 1920, HEIGHT = 1080, FRAME_RATE = 60 };
enum { MAX_TRIALS = 15, TURN_MS = 25 };
// Frames before the first turn. limn compiles as it draws, and llvmpipe only in its first frame.
enum { WARM_UP = 3, PEER_WARM_UP = 1 };

double now_ms(void);

// Does the work for the `index`th time, and returns how many milliseconds that took.
typedef double trial(void *context, int index);

// The median of MAX_TRIALS trials, or of as many as start within TURN_MS. Every side's turn in a
// round starts at the same index, and no index comes twice.
double take_turn(trial *run, void *context, int round);

// Times a program. The context is its words, which end with NULL.
trial run_command;

// The time in seconds of an animation's frame. Pictures are compared at frame 0.
double frame_time(int index);

// As fork, but it cannot fail.
int start_process(void);
// Returns the process's peak memory in megabytes.
double wait_for_process(int process, int *status);

// Runs the work in a new process, and returns that process's peak memory in megabytes. The work
// finds no library warmed up, and what it writes to the `size` bytes of `context` comes back.
double run_apart(void (*work)(void *context), void *context, size_t size);

// Zeroed memory that a process shares with those it starts.
void *allocate_shared(size_t size);
void free_shared(void *block, size_t size);

#define MAX_DIFFERENCE 0.005

// The share of RGBA pixels in which some channel differs by more than `tolerance`.
double share_differing(const uint8_t *ours, const uint8_t *theirs, size_t bytes, int tolerance);
// Fails if that share is over MAX_DIFFERENCE, since times for different pictures say nothing.
void require_alike(const char *name, double share);

// Fails with the library's message unless `ok`.
void require(bool ok, const limn_error *error);

// A number from 0 to 1, from a sequence that is the same in every run.
float next_random(uint64_t *state);
