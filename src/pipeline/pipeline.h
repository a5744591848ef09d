// What a limn_pipeline holds.
#pragma once

#include "base/platform/compiler.h"
#include "render/values.h"

#include <limits.h>

typedef struct lm_pipeline_pass lm_pipeline_pass;

// What a sampler reads.
typedef struct lm_connection {
    const lm_pipeline_pass *source; // or NULL
    limn_filter filter;
    limn_wrap wrap;

    // What the shader's own file says of the sampler.
    limn_texture_options declared; // all zero if it says nothing
    bool is_keyboard;              // its texture is 256x3 bytes of zero, which a page keeps live
    const char *warning;           // the program's warning that it reads a stand-in, or NULL
} lm_connection;

// The values that a shader's own file offers for each component of a parameter.
typedef struct lm_parameter_range {
    bool is_given;
    double low[4], high[4], step[4]; // a step is 0 if none is given
} lm_parameter_range;

// A pass's *lag* is how many frames before the wanted one it must start to run. These two stand for
// a pass that must run from frame 0, and for one that need not run at all.
enum { LM_LAG_ALWAYS = INT_MAX, LM_LAG_NEVER = -1 };

struct lm_pipeline_pass {
    limn_pass_info info; // which owns all three
    size_t index;
    lm_connection *connections; // by texture number
    lm_parameter_range *ranges; // by parameter, from malloc; or NULL
    bool is_whole_file;         // the name of its main file also names it

    int lag;
    limn_texture *buffers[2]; // the latest, and one to draw into if it needs a second
    limn_texture *result;     // for limn_pipeline_buffer
};

struct limn_pipeline {
    lm_pipeline_pass *passes[LIMN_MAX_PASSES];
    size_t count;

    // The *goal* is the pass that is wanted. Without one it has not started, and has no buffers.
    const lm_pipeline_pass *goal;
    bool runs_goal;   // the goal is drawn into its buffer too, and not left to the caller
    limn_frame frame; // the one that it has reached
    size_t next;      // the index of the first pass that has not yet run in that frame
};

// The pass of this name, or the last for NULL. The error lists those that there are.
LM_EXPORTED lm_pipeline_pass *lm_find_pass(const limn_pipeline *pipeline, const char *name,
                                           limn_error *error);

LM_EXPORTED const lm_uniform_info *lm_find_sampler(const lm_pipeline_pass *pass, const char *name,
                                                   limn_error *error);

// How many frames before its own a pass's picture depends on: 0 or more, or LM_LAG_ALWAYS.
int lm_pipeline_history(const limn_pipeline *pipeline, const lm_pipeline_pass *pass);
