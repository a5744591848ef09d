// Timing limn as it compiles a program and draws it frame after frame.
#pragma once

#include "scenes.h"
#include "worker.h"

typedef struct animation {
    // Either a shader, with one macro or NULL,
    const scene *scene;
    const char *define;
    // or a scene of `count` shapes in C, which is drawn at WIDTH x HEIGHT.
    void (*build)(limn_scene *c_scene, int count);
    int count;

    int threads;
    bool no_jit;
    const char *instruction_set;
} animation;

bool has_instruction_set(const char *name);

// The view of a scene in C pans, so that no frame is the same as the one before.
worker start_animation(animation what);

// What a new process finds in each round. `ready_ms` is the sum of the two before it.
typedef struct cold_times {
    series compile_ms, first_ms, ready_ms, frame_ms, peak_megabytes;
} cold_times;

// Gives a worker that has just started its one turn, and ends it.
void time_cold(worker w, int round, cold_times *times);
