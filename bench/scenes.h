// The shaders that are timed.
#pragma once

#include "measure.h"

typedef struct scene {
    const char *name, *stresses;
    bool defeats_pruning;
    limn_filter filter; // of its samplers, which all read make_image
    int width, height;
    char *path;
} scene;

enum { MAX_SCENES = 32, IMAGE_SIDE = 512 };

// Fills in the project's scenes, and returns their count. With the path of prospero.vm it adds that
// too, as a shader in the folder `scratch`.
size_t list_scenes(scene scenes[MAX_SCENES], const char *prospero, const char *scratch);

// Whether it is a Shadertoy export that is run whole, whose frames must come one after another.
bool has_passes(const scene *s);

// The RGBA image that scenes sample, bottom row first. The caller frees it.
uint8_t *make_image(void);
