// liblimn-glsl: what a shader did at one pixel, and where its NaNs come from.
#ifndef LIMN_PROBE_H
#define LIMN_PROBE_H

#include <limn/limn.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LIMN_MAX_PROBE_ENTRIES 200000

typedef enum limn_probe_form {
    LIMN_PROBE_FLOAT,
    LIMN_PROBE_INT,
    LIMN_PROBE_UINT,
    LIMN_PROBE_BOOL,
    LIMN_PROBE_SAMPLER,
    LIMN_PROBE_LIST, // a vector, a matrix by column, or an array
    LIMN_PROBE_STRUCT,
} limn_probe_form;

typedef struct limn_probe_type {
    const char *name; // as GLSL spells it
    limn_probe_form form;
    size_t part_count; // of a list or a struct
} limn_probe_type;

typedef union limn_scalar {
    float f;
    int32_t i;
    uint32_t u; // also a bool, which is true unless 0
} limn_scalar;

typedef struct limn_probe_value {
    const limn_probe_type *type; // NULL for no value
    // The scalars of all its parts, in order. NULL for an `out` parameter, which has none yet.
    const limn_scalar *scalars;
    const char *name; // of a parameter or a struct's member; otherwise NULL
} limn_probe_value;

typedef struct limn_probe_place {
    const char *file, *function;
    uint32_t line; // 0 in text that limn wrote
} limn_probe_place;

typedef enum limn_probe_kind {
    LIMN_PROBE_ASSIGNMENT,
    LIMN_PROBE_CALL,
    LIMN_PROBE_RETURN,
    LIMN_PROBE_LOOP, // holds steps and folds
    LIMN_PROBE_STEP,
    LIMN_PROBE_FOLD, // stands for steps that are left out
    LIMN_PROBE_DISCARD,
    LIMN_PROBE_NAN, // the operation that made the pixel's NaN
} limn_probe_kind;

// One thing that happened. A call, a loop and a step hold others.
typedef struct limn_probe_entry {
    limn_probe_kind kind;
    limn_probe_place place;
    const char *name;                  // what is assigned or called; otherwise NULL
    limn_probe_value value;            // assigned or returned
    const limn_probe_value *arguments; // of a call
    size_t argument_count;
    const char *field; // the limn_shader.field that shows this assignment everywhere, or NULL
    uint32_t number;   // the steps in a loop or a fold; a step's own, from 1
    bool holds_nan;    // it is the LIMN_PROBE_NAN, or has it inside
} limn_probe_entry;

typedef struct limn_nan_birth {
    limn_probe_place place;
    const char *operation; // such as "sqrt" or "/"; empty if it has no short name
    int x, y;              // the pixel: through a derivative, a NaN can come from a neighbour
} limn_nan_birth;

// All that it points to lasts until limn_probe_destroy.
typedef struct limn_probe {
    int x, y;
    const limn_probe_entry *top; // only holds the outermost entries
    bool is_cut_short;           // by the limit on steps; the members below are then unset
    float color[4];              // not clamped
    uint8_t bytes[4];            // as drawn with one sample
    bool has_field;
    float field;
    const limn_nan_birth *nan; // NULL unless the field, or a picture's colour, is NaN
} limn_probe;

// Folds neither long loops nor calls into the built-in library.
#define LIMN_PROBE_ALL 1u
// Past the limit on steps, fills in the error but still returns the probe, cut short.
#define LIMN_PROBE_PARTIAL 2u

// Start from limn_default_probing.
typedef struct limn_probing {
    size_t struct_size; // as the caller was compiled
    int x, y;           // the pixel, from the top left
    const char *name;   // keeps only this variable or function, and what holds it; or NULL
    uint64_t max_steps; // loop steps for the pixel; 0 is LIMN_DEFAULT_MAX_STEPS
    uint64_t flags;     // LIMN_PROBE_ALL and LIMN_PROBE_PARTIAL
} limn_probing;

static inline limn_probing limn_default_probing(int x, int y) {
    limn_probing probing = {sizeof(limn_probing), x, y, NULL, 0, 0};
    return probing;
}
LIMN_API void limn_init_probing(limn_probing *probing, size_t size);

// The values are those that a CPU engine computes, bit for bit. A program from a scene gives no
// entries and no `nan`, and its colour has only 8 bits.
LIMN_API limn_probe *limn_probe_pixel(const limn_program *program, const limn_frame *frame,
                                      const limn_probing *probing, limn_error *error);
LIMN_API void limn_probe_destroy(limn_probe *probe);

// The entries within one, in the order in which they happened. NULL past the last.
LIMN_API const limn_probe_entry *limn_probe_child(const limn_probe_entry *parent, size_t index);
// An element, a column or a member. Past the last it is no value.
LIMN_API limn_probe_value limn_probe_part(limn_probe_value whole, size_t index);
// The name of the uniform, or NULL if the value is not a sampler.
LIMN_API const char *limn_probe_sampler(limn_probe_value sampler);

// Counts the pixels of the frame's region whose probes would have a `nan`, and moves the probing to
// the nearest of them, if any. It draws on an engine of its own, with `options`, which may be NULL.
LIMN_API bool limn_find_nan(const limn_program *program, const limn_frame *frame,
                            const limn_engine_options *options, limn_probing *probing,
                            uint64_t *count, limn_error *error);

#ifdef __cplusplus
}
#endif

#endif
