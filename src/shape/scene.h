// What a limn_scene holds: a list of terms, each of which refers only to earlier ones.
#pragma once

#include "base/platform/compiler.h"
#include "render/layers/stack.h"
#include "shape/extent.h"

#include <limn/limn.h>

typedef enum lm_term_kind {
    LM_TERM_NONE,      // term 0, which a failed call returns
    LM_TERM_VALUES,    // its arguments, as they are
    LM_TERM_OPERATION, // `number` is an lm_op
    LM_TERM_PARAMETER, // `number` is a slot
    LM_TERM_SHADER,    // `number` is one of the scene's shaders
    LM_TERM_PATH,      // `number` is one of the scene's paths
    LM_TERM_CALL,      // function(arguments)
    LM_TERM_SHAPE,     // function(point, arguments); if `number` is 1, with y negated
    LM_TERM_COVER,     // function(arguments, pixel)
    LM_TERM_POLYGON,
    LM_TERM_POLYLINE,
    // From here on the first argument is a shape that is measured at other points.
    LM_TERM_WARP,      // at the point that the other arguments give
    LM_TERM_TRANSFORM, // at function(point, the others), for each of `number` copies
    LM_TERM_SCALE,     // likewise, and the distance is then corrected
    LM_TERM_ELONGATE,
    LM_TERM_LIGHT, // along a ray
} lm_term_kind;

// What an argument is, which says how it is checked and how GLSL takes it.
typedef enum lm_argument_kind {
    LM_ARGUMENT_REAL,
    LM_ARGUMENT_SIZE,    // not negative
    LM_ARGUMENT_COUNT,   // an int, at least `least`
    LM_ARGUMENT_WHOLE,   // the same, passed as a float
    LM_ARGUMENT_SIN_COS, // an angle of 0 to pi, passed as a vec2
    LM_ARGUMENT_COS_SIN,
    LM_ARGUMENT_SHAPE,
    LM_ARGUMENT_COLOR,
} lm_argument_kind;

typedef struct lm_argument {
    const char *name; // static
    uint8_t kind;
    bool is_term;
    union {
        float number;
        uint32_t term;
    };
} lm_argument;

typedef struct lm_term {
    uint8_t kind;
    uint8_t width;                // 1, or 4 for a colour; a `function` may give 3, which is opaque
    const char *maker, *function; // static: the C function that made it, and the GLSL one it calls
    uint32_t number;
    uint32_t first, count; // of its arguments
} lm_term;

enum { LM_MAX_PARAMETER_NAME = 63, LM_MAX_TERMS = 1 << 24 };

// The slots after the picture's size hold the view.
enum {
    LM_SCENE_VIEW_SLOT = LM_FIRST_UNIFORM_SLOT,
    LM_SCENE_FIRST_SLOT = LM_SCENE_VIEW_SLOT + LM_VIEW_WORDS
};

typedef struct lm_scene_param {
    lm_program_param param; // its name is NULL if it is `own_name`, and then `initial` serves too
    char own_name[LM_MAX_PARAMETER_NAME + 1];
    lm_word initial;
} lm_scene_param;

typedef struct lm_scene_shader {
    limn_program *program;
    size_t slots, textures; // where its lm_placement's arrays start in `renumbering`
} lm_scene_shader;

typedef struct lm_scene_layer {
    uint64_t id;
    union {
        uint32_t term; // a call of limnLayer on a colour and a coverage
        float opacity; // of LM_LAYER_POP
    };
    uint8_t kind, blend;
} lm_scene_layer;

// The settings for the paint layers that follow.
typedef struct lm_paint_state {
    uint64_t id;
    uint32_t depth;                           // of groups
    uint8_t blends[LIMN_MAX_GROUP_DEPTH + 1]; // at each depth
} lm_paint_state;

struct limn_scene {
    LM_ARRAY(lm_term) terms;
    LM_ARRAY(lm_extent) extents; // for each term
    LM_ARRAY(lm_argument) arguments;
    LM_ARRAY(lm_scene_param) params;
    lm_name_index param_names; // empty in a copy, to which nothing is added
    LM_ARRAY(lm_scene_shader) shaders;
    LM_ARRAY(limn_path *) paths; // none is empty, and each has its tree
    LM_ARRAY(uint32_t) renumbering;
    uint32_t word_count, texture_count;
    LM_ARRAY(lm_scene_layer) layers;
    LM_ARRAY(uint32_t) clips; // coverages, each times those before it
    lm_paint_state state;
    bool is_y_down;
    limn_error error; // the first
};

// Unbounded for the handle of a failed call.
static inline lm_extent lm_extent_of(limn_shape shape) {
    return shape.scene && shape.id < shape.scene->extents.count
               ? shape.scene->extents.items[shape.id]
               : LM_NO_EXTENT;
}

// Gives a new term an extent, and returns it.
static inline limn_shape lm_with_extent(limn_shape shape, lm_extent extent) {
    if (!shape.id) return shape;
    shape.scene->extents.items[shape.id].box = extent.box;
    shape.scene->extents.items[shape.id].kind = extent.kind;
    return shape;
}

// An argument as a caller gave it.
typedef struct lm_given {
    const char *name;
    lm_argument_kind kind;
    float number, least;
    const limn_shape *shape;
    const limn_color *color;
} lm_given;

#define LM_REAL(value) \
    { #value, LM_ARGUMENT_REAL, .number = (value) }
#define LM_SIZE(value) \
    { #value, LM_ARGUMENT_SIZE, .number = (value) }
#define LM_COUNT_FROM(lowest, value) \
    { #value, LM_ARGUMENT_COUNT, (float)(value), .least = (lowest) }
#define LM_WHOLE_FROM(lowest, value) \
    { #value, LM_ARGUMENT_WHOLE, (float)(value), .least = (lowest) }
#define LM_SIN_COS(value) \
    { #value, LM_ARGUMENT_SIN_COS, .number = (value) }
#define LM_COS_SIN(value) \
    { #value, LM_ARGUMENT_COS_SIN, .number = (value) }
#define LM_SHAPE(value) \
    { #value, LM_ARGUMENT_SHAPE, .shape = &(value) }
#define LM_COLOR(value) \
    { #value, LM_ARGUMENT_COLOR, .color = &(value) }

// Checks the arguments and adds the term. Without a `scene`, it takes that of the first handle.
LM_EXPORTED limn_shape lm_scene_add(limn_scene *scene, lm_term term, const lm_given *given,
                                    size_t count);

#define LM_TERM(term_kind, term_width, glsl, term_number) \
    (lm_term) { LM_TERM_##term_kind, term_width, __func__, glsl, term_number, 0, 0 }
#define LM_ADD(scene, term, ...)                               \
    lm_scene_add(scene, term, (const lm_given[]){__VA_ARGS__}, \
                 sizeof((const lm_given[]){__VA_ARGS__}) / sizeof(lm_given))

// Whether there is a scene, and it has not failed.
static inline bool lm_scene_is_sound(const limn_scene *scene) {
    return scene && !scene->error.status;
}

// Records "maker: cause" unless the scene has failed already. Returns the shape of a failed call.
LM_PRINTF(4)
LM_EXPORTED limn_shape lm_scene_fail(limn_scene *scene, limn_status status, const char *maker,
                                     const char *format, ...);

// A copy that shares nothing that changes, or NULL when memory runs out. Without `with_terms` it
// has only what terms refer to: the parameters, shaders and paths.
limn_scene *lm_scene_copy(const limn_scene *scene, bool with_terms);

// Adds a term that takes the arguments from `first` on, with no checks.
limn_shape lm_scene_finish_term(limn_scene *scene, lm_term term, size_t first);
void lm_scene_push_argument(limn_scene *scene, const char *maker, lm_argument argument);

// limn_cover_fill and limn_cover_stroke, for a call that the user knows as `maker`.
limn_number lm_cover_fill(limn_scene *scene, limn_shape shape, const char *maker);
limn_number lm_cover_stroke(limn_scene *scene, limn_shape shape, float width, const char *maker);

// A polygon or a polyline as a formula.
limn_shape lm_scene_add_vertices(limn_scene *scene, lm_term term, const limn_vec2 *vertices,
                                 size_t count);

// The scene, and every program made from it, retains the path.
LM_EXPORTED limn_shape lm_scene_add_path(limn_scene *scene, const limn_path *path,
                                         const char *maker);

// A shader's field as a shape. `program` is from lm_program_from_shader, and has a field.
LM_EXPORTED limn_shape lm_scene_add_shader(limn_scene *scene, const limn_program *program,
                                           const char *maker);
