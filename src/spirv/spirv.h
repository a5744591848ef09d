// Running the SPIR-V of a fragment shader symbolically, into a graph.
#pragma once

#include "base/source_map.h"
#include "graph/graph.h"

// A parsed module. It never changes, so threads can share it.
typedef struct lm_module lm_module;

enum {
    LM_MAX_CELLS = 1 << 18, // scalars in all the variables that exist at one time
    LM_MAX_TYPE_DEPTH = 64,
};

// A frame gives the graph an array of words. The first hold the picture's size, as floats.
enum { LM_SLOT_WIDTH, LM_SLOT_HEIGHT, LM_FIRST_UNIFORM_SLOT };

// The int words of one sampler. Its texels are RGBA8 words with red lowest, or a plane of floats
// for each channel. The bottom row is first. The levels follow each other from the largest down,
// and level n is max(1, side >> n) on each side.
enum {
    LM_SAMPLER_WIDTH,
    LM_SAMPLER_HEIGHT,
    LM_SAMPLER_LEVELS, // 1 unless the filter is LIMN_FILTER_MIPMAP
    LM_SAMPLER_FILTER, // limn_filter
    LM_SAMPLER_WRAP,   // limn_wrap
    LM_SAMPLER_IS_FLOAT,
    LM_SAMPLER_WORDS
};

// A scalar, vector or matrix uniform, or an array of them; or one sampler. Structs, blocks and
// arrays of samplers are taken apart, under the names that OpenGL gives their pieces.
typedef struct lm_uniform_info {
    limn_parameter_info param; // with LIMN_ROLE_NONE
    uint32_t slot;             // its first word; matrices go by column, and a bool is a mask
    uint32_t word_count;       // of the whole array
    uint32_t texture;          // a sampler's number, counted from 0
    const lm_word *initial;    // `word_count` words, or NULL
} lm_uniform_info;

typedef struct lm_interface {
    const lm_uniform_info *uniforms;
    size_t uniform_count;
    uint32_t word_count, texture_count;
} lm_interface;

// SPIR-V does not say where a local variable was declared. So limn puts that in front of the name,
// as this prefix and two numbers, each of which is 0 where it does not apply:
// - if each step of a loop must start it at zero: how many of its function's loops enclose it;
// - if it is in an inner block and hides another variable: the last line of its scope.
#define LM_SCOPE_PREFIX "limn_local_"
#define LM_SCOPE_FORMAT LM_SCOPE_PREFIX "%u_%u_"

// Copies the words. `map`, which may be NULL, explains their line numbers and must outlive the
// module.
lm_module *lm_module_parse(const uint32_t *words, size_t count, const lm_source_map *map,
                           limn_error *error);
void lm_module_destroy(lm_module *module);
const lm_interface *lm_module_interface(const lm_module *module);

bool lm_module_discards(const lm_module *module);
// Whether any sample has a level or a bias that is not plainly 0.
bool lm_module_names_levels(const lm_module *module);

// What a host's vertex shader gives the inputs.
typedef enum lm_quad {
    LM_QUAD_PLAIN,         // coordinates from 0 to 1, with y up
    LM_QUAD_FROM_TOP,      // the same, with y down
    LM_QUAD_WITH_POSITION, // as the first, but the vec4 LM_QUAD_POSITION runs from -1 to 1
} lm_quad;

#define LM_QUAD_POSITION "v_position"
void lm_module_set_quad(lm_module *module, lm_quad quad);

// ---- Fields ----

// A float variable of a function, or a global one: as it was last assigned or, with a `line`, as
// that line leaves it. A line that assigns it may be in any function.
typedef struct lm_watch {
    const char *function, *variable;
    uint32_t line;
    const char *entry; // the shader's own entry, or NULL if another function takes its place
    const char *file;  // the line's, or the end of its path; NULL for the shader's own
    uint32_t turn;     // which of the line's assignments at each pixel, from 1; or 0 for the last
} lm_watch;

// A watched variable's value where it is never assigned: far outside, but with a finite square.
#define LM_UNASSIGNED_FIELD 1e18f

// A call of `float LM_PATH_FUNCTION(const in vec2 p, const in int number)` gives the distance to
// one of these paths. They must outlive the module, and have their trees.
#define LM_PATH_FUNCTION "limn_measure"
void lm_module_set_paths(lm_module *module, limn_path *const *paths, size_t count);

// The variable that holds the field, in a `main` that limn wrote around a function.
#define LM_FIELD_VARIABLE "limn_field"

typedef struct lm_watched {
    uint32_t turn;        // as in lm_watch
    uint32_t variables[]; // for each of a module's words: the one to observe after it, or 0
} lm_watched;

enum { LM_FIELD_LIST_SIZE = 1024 };

// Names, for a message, the variables that can be watched in a function. They come after
// `other_fields`, which may be NULL.
void lm_list_fields(const lm_module *module, const char *function, const char *other_fields,
                    char list[LM_FIELD_LIST_SIZE]);

// From malloc. If there is no such variable, the error lists those that there are.
lm_watched *lm_watch_variable(const lm_module *module, lm_watch watch, const char *other_fields,
                              limn_error *error);

// ---- Running the entry point ----

typedef struct lm_journal lm_journal;

// Nodes that stand in for a run of uniform words.
typedef struct lm_fixed_uniforms {
    uint32_t slot, count;
    const lm_id *nodes;
} lm_fixed_uniforms;

// Where a shader sits in a larger graph. What is zero or NULL is as for a shader on its own.
typedef struct lm_placement {
    lm_id x, y;               // gl_FragCoord
    lm_id loop;               // the region being built around it
    const uint32_t *slots;    // the graph's slot for each of the module's
    const uint32_t *textures; // likewise
    lm_fixed_uniforms fixed;
    lm_journal *journal; // to write in
} lm_placement;

typedef struct lm_outputs {
    lm_id color[4];     // red, green, blue and alpha as floats, not yet clamped
    lm_id field;        // the watched variable
    lm_id is_discarded; // a mask; the colour is zero there
} lm_outputs;

// `watched` may be NULL. Denormals must be flushed. The graph's `uniforms` decide the length of
// loops that depend on them.
bool lm_lower_entry(const lm_module *module, const lm_watched *watched, lm_graph *graph,
                    const lm_placement *placement, lm_outputs *outputs, limn_error *error);

// ---- Calling single functions ----

typedef struct lm_machine lm_machine;

// A failure inside a task jumps straight back to lm_machine_run, so a task must own no memory.
typedef void lm_task(lm_machine *machine, void *context);

// Runs a task on a new machine, whose uniforms and global variables have their first values.
// `placement` may be NULL.
bool lm_machine_run(const lm_module *module, lm_graph *graph, const lm_placement *placement,
                    lm_task *task, void *context, limn_error *error);

// The function of this name whose parameters have this many scalars in all.
uint32_t lm_find_function(lm_machine *machine, const char *name, uint32_t scalar_count);
// `arguments` has a node for each of those scalars, and gets back what `out` parameters were given.
void lm_call_function(lm_machine *machine, uint32_t function, lm_id *arguments, lm_id *result);
// Names the region that the task is building around the calls that follow, or 0.
void lm_set_enclosing_loop(lm_machine *machine, lm_id loop);
