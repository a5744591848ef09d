// What a shader did at one pixel. The program must outlive the probe. One from a scene has no
// entries, and its colour is known only as bytes.
#pragma once

#include "base/array.h"
#include "graph/op.h"

#include <limn/limn.h>

enum { LM_MAX_PROBE_ENTRIES = 200000 };

typedef enum lm_probe_form {
    LM_PROBE_FLOAT,
    LM_PROBE_INT,
    LM_PROBE_UINT,
    LM_PROBE_BOOL,
    LM_PROBE_SAMPLER,
    LM_PROBE_LIST, // a vector, a matrix by column, or an array
    LM_PROBE_STRUCT,
} lm_probe_form;

typedef struct lm_probe_type {
    char *name; // as GLSL spells it
    lm_probe_form form;
    uint32_t part_count;
    uint32_t id;                  // in the module
    const struct lm_names *names; // its owner
} lm_probe_type;

typedef struct lm_probe_value {
    const lm_probe_type *type; // NULL for no value
    const lm_word *words;      // NULL for an `out` parameter, which has none yet
    const char *name;          // of a parameter or a struct's member; otherwise NULL
} lm_probe_value;

lm_probe_value lm_probe_part(lm_probe_value whole, uint32_t index);
// The name of the uniform.
const char *lm_probe_sampler(lm_probe_value sampler);

typedef struct lm_probe_place {
    const char *file, *function;
    uint32_t line; // 0 in text that limn wrote
} lm_probe_place;

typedef enum lm_probe_kind {
    LM_PROBE_ASSIGNMENT,
    LM_PROBE_CALL,
    LM_PROBE_RETURN,
    LM_PROBE_LOOP, // holds steps and folds
    LM_PROBE_STEP,
    LM_PROBE_FOLD, // stands for steps that are left out
    LM_PROBE_DISCARD,
    LM_PROBE_NAN, // the pixel's NaN is born here
} lm_probe_kind;

typedef struct lm_probe_entry {
    lm_probe_kind kind;
    lm_probe_place place;
    char *name;           // what is assigned or called
    lm_probe_value value; // assigned or returned
    LM_ARRAY(lm_probe_value) arguments;
    uint32_t number; // the steps in a loop or a fold; a step's own, from 1
    bool is_field;   // NAME@LINE names a field
    bool holds_nan;  // it is the LM_PROBE_NAN, or has it inside
    LM_ARRAY(struct lm_probe_entry) entries;
} lm_probe_entry;

typedef struct lm_probe_nan {
    lm_probe_place place;
    const char *operation; // such as "sqrt" or "/"; empty if it has no short name
    int x, y;              // the pixel: through a derivative, a NaN can come from a neighbour
} lm_probe_nan;

typedef struct lm_probe {
    int x, y;
    lm_probe_entry top; // only its `entries` mean anything
    bool is_cut_short;  // by the limit on steps; what follows then means nothing
    float color[4];     // not clamped
    uint8_t bytes[4];
    bool has_field, has_nan; // a field's NaN is in its value, and a picture's in its colour
    float field;
    lm_probe_nan nan;
    struct lm_names *names;
} lm_probe;

typedef struct lm_probe_request {
    int x, y;           // from the top left
    const char *name;   // keep only this variable or function; or NULL
    bool shows_all;     // fold neither long loops nor calls into the built-in library
    uint64_t max_steps; // as in limn_engine_options
    // Past that limit, fill in the error but still return the probe, cut short.
    bool accepts_part;
} lm_probe_request;

lm_probe *lm_probe_pixel(const limn_program *program, const limn_frame *frame,
                         const lm_probe_request *request, limn_error *error);
void lm_probe_destroy(lm_probe *probe);

// Counts the pixels for which a probe would have a NaN, and moves the request to the nearest.
bool lm_find_nan(const limn_program *program, const limn_frame *frame,
                 const limn_engine_options *options, lm_probe_request *request, uint64_t *count,
                 limn_error *error);
