// The parts of the benchmark. Each writes its figures as Markdown.
#pragma once

#include "race.h"

#include <stdio.h>

typedef struct plan {
    scene scenes[MAX_SCENES];
    size_t scene_count;
    mesa peers[MAX_PEERS]; // the system's first
    int peer_count;
    const char *widest;   // the title of this processor's widest instruction set
    const char *scratch;  // a folder
    const char *root;     // of the project whose manual takes the figures, or NULL
    const char *shaders;  // a folder of other people's, or NULL
    const char *passes;   // a folder of Shadertoy exports with buffers, or NULL
    const char *prospero; // the shader, or NULL
    const char *msdfgen;  // the program, or NULL
    const char *icons;    // a folder of SVG files, or NULL
    const char *plutovg;  // the shared library, or NULL
} plan;

typedef void part(const plan *p, FILE *to);

// machine.c
part report_machine;
// folder.c
part report_shaders, report_passes;
// frames.c
part report_frames;
// starts.c
part report_start, report_mixed;
// scatter.c
part report_cairo;
// crowd.c
part report_crowd;
// hud.c
part report_hud;
// glyphs.c
part report_glyphs, report_glyphs_gl;
// polygons.c
part report_polygon;
// inputs.c
part report_inputs;
// points.c
part report_points;
// tracing.c
part report_trace;
// baking.c
part report_bake;
// atlases.c
part report_atlas;
