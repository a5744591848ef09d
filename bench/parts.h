// The parts of the benchmark. Each writes its figures as Markdown.
#pragma once

#include "scenes.h"

#include <stdio.h>

typedef struct plan {
    scene scenes[MAX_SCENES];
    size_t scene_count;
    const char *scratch;  // a folder
    const char *chart;    // where to write it, or NULL
    const char *prospero; // the shader, or NULL
    const char *msdfgen;  // the program, or NULL
} plan;

typedef void part(const plan *p, FILE *to);

// shaders.c
part report_machine, report_frames, report_kernels, report_start, report_mixed;
// drawings.c
part report_cairo, report_circles;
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
