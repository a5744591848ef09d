// What a parsed module holds. The words come from glslang, and are trusted to be well formed.
//
// Every value is a run of scalars. A value has fixed slots, since GLSL has no recursion. A variable
// has cells, at a fixed place in its function's frame. The globals are the frame at cell 0.
#pragma once

#include "base/platform/compiler.h"
#include "spirv/enums.h"
#include "spirv/spirv.h"

// The scalars in all of a module's values, and in all of its frames.
enum { LM_MAX_SLOTS = 1 << 22 };

// Two masks come before the global variables. Both are false on any path that is still running.
// Then come the float that is watched, and an int that counts its assignments.
enum { LM_CELL_DISCARDED, LM_CELL_RETURNED, LM_CELL_WATCHED, LM_CELL_TURN, LM_FIRST_VARIABLE_CELL };

enum { LM_HEADER_ID_BOUND = 3, LM_HEADER_WORDS = 5 };

// The slots of a pointer: its cell where each index that is not constant is 0, and the last of
// those indices.
enum { LM_POINTER_CELL, LM_POINTER_INDEX, LM_POINTER_SIZE };

#define LM_NO_CELL UINT32_MAX

typedef struct lm_definition {
    uint32_t at;           // the defining instruction's place in the words
    uint32_t type;         // of a value
    uint32_t size;         // scalars in a value or a type, counted no further than LM_MAX_CELLS + 1
    uint32_t slot;         // a value's first slot; the number of a label's block, or of a function
    uint32_t cell;         // of a variable or a phi, in its frame; LM_NO_CELL if it does not fit
    const char *name;      // or NULL
    uint32_t member_names; // the place of its first OpMemberName, or 0
    uint32_t loops, scope_end; // of a variable, from LM_SCOPE_FORMAT
    uint32_t next_zeroed;      // the next variable that the same loop zeroes, or 0
    uint32_t first_use;        // of a variable: the place of an instruction, or 0
    uint32_t location;
    uint8_t depth; // how deeply a type nests
    bool is_frag_coord, is_front_facing, is_block, is_buffer;
    bool is_argument; // of a variable: it is passed to a function
} lm_definition;

// What a slot starts as: a constant of this type or, with LM_ANY, the word itself.
typedef struct lm_slot {
    lm_type type;
    lm_word word;
} lm_slot;

// A function's blocks are numbered in structured order: every branch goes forward, except to the
// header of a loop, and a loop's blocks are those from its header up to its merge block.
typedef struct lm_block {
    uint32_t label;
    uint32_t first, last; // places of the first instruction and of the branch that ends the block
    uint32_t merge;       // for a loop's header, its merge block; otherwise 0
    uint32_t line;        // of a loop
    uint32_t zeroed;      // the first variable that each step of a loop zeroes, or 0
    uint32_t work;        // the cost of running it once
    bool has_phi;
} lm_block;

typedef struct lm_function {
    uint32_t id;
    uint32_t entry, exit;    // its first block, and an empty last one that returns lead to
    uint32_t first_cell;     // of its frame in `cell_types`
    uint32_t cell_count;     // the returned value comes first
    uint32_t returned_count; // scalars in the returned value
} lm_function;

struct lm_module {
    uint32_t *words;
    uint32_t word_count;
    const lm_source_map *map;
    lm_definition *ids;
    LM_ARRAY(lm_slot) slots;
    LM_ARRAY(uint8_t) cell_types; // an lm_type for each cell of each frame
    uint32_t global_cell_count;
    LM_ARRAY(uint32_t) globals; // the ids of the global variables that are not uniforms
    LM_ARRAY(lm_block) blocks;
    LM_ARRAY(lm_function) functions;
    uint32_t entry_point, glsl_instructions; // ids
    lm_quad quad;
    bool origin_upper_left, pixel_center_integer;
    LM_ARRAY(lm_uniform_info) uniforms;
    LM_ARRAY(uint32_t) uniform_cells; // each uniform's first cell, rising
    lm_interface interface;
    limn_path *const *paths;
    size_t path_count;
    uint32_t path_function; // its id, or 0
};

static inline SpvOp lm_opcode(const uint32_t *instruction) {
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static inline uint32_t lm_word_count(const uint32_t *instruction) {
    return instruction[0] >> SpvWordCountShift;
}

#define LM_EACH_INSTRUCTION(at, module)                          \
    for (const uint32_t *at = (module)->words + LM_HEADER_WORDS; \
         at < (module)->words + (module)->word_count; at += lm_word_count(at))

static inline const uint32_t *lm_defining(const lm_module *module, uint32_t id) {
    return module->words + module->ids[id].at;
}

// ---- module.c ----

// Empty if there is none.
LM_EXPORTED const char *lm_name_of(const lm_module *module, uint32_t id);
LM_EXPORTED const char *lm_member_name(const lm_module *module, uint32_t type, uint32_t member);
// The user's line behind an instruction. This searches the module, so it is for messages.
lm_place lm_place_of(const lm_module *module, const uint32_t *instruction);

// Whether glslang or limn made this variable, and not the shader's author.
LM_EXPORTED bool lm_is_made_up(const lm_module *module, uint32_t variable);
// The id of the value that an instruction gives, or 0.
uint32_t lm_result_of(const uint32_t *instruction);

// Records an instruction's result, if it has one, and gives slots to a value.
bool lm_define(lm_module *module, const uint32_t *instruction, limn_error *error);
// Adds cells for a value of this type to the frame that starts at `frame` in `cell_types`.
bool lm_add_cells(lm_module *module, uint32_t type, size_t frame, uint32_t *cell,
                  limn_error *error);

// ---- call.c ----

// The parameter that follows an OpFunction or another parameter, or NULL.
LM_EXPORTED const uint32_t *lm_next_parameter(const uint32_t *instruction);
bool lm_function_is_named(const lm_module *module, uint32_t function, const char *name);

// ---- types.c ----

// One part of a vector, matrix, array or struct.
typedef struct lm_part {
    uint32_t type, offset;
} lm_part;

// Works out the size and depth of a newly declared type.
void lm_measure_type(lm_module *module, uint32_t type);
// 0 unless the type is a composite.
LM_EXPORTED uint32_t lm_part_count(const lm_module *module, uint32_t type);
// An index outside the type is taken as the nearest one inside.
LM_EXPORTED lm_part lm_part_of(const lm_module *module, uint32_t type, int32_t index);
// The type that a pointer value points to.
LM_EXPORTED uint32_t lm_pointee(const lm_module *module, uint32_t pointer);
// The type of a value or, since glslang passes most arguments by pointer, of what it points to.
LM_EXPORTED uint32_t lm_value_type(const lm_module *module, uint32_t id);
// The type of a composite's first scalar or sampler, or else the type itself.
uint32_t lm_leaf_type(const lm_module *module, uint32_t type);
// Writes the lm_type of each of the type's scalars. A sampler is an int: its uniform's number.
void lm_scalar_types(const lm_module *module, uint32_t type, uint8_t *types);
// What to call a type that limn cannot compute with, or NULL. Structs are judged by member.
const char *lm_unsupported_type(const lm_module *module, uint32_t type);

// ---- function.c ----

// Reads the function that starts at `*at`, and moves `*at` past it.
bool lm_parse_function(lm_module *module, uint32_t *at, limn_error *error);

// ---- watch.c ----

// Whether this declares a float variable that the shader uses, local or global.
LM_EXPORTED bool lm_can_watch(const lm_module *module, const uint32_t *instruction);

// ---- uniforms.c ----

// Lists the pieces of a uniform variable.
bool lm_add_uniform(lm_module *module, uint32_t variable, limn_error *error);
void lm_mark_uniforms_read(lm_module *module, uint32_t first_cell, uint32_t count);
void lm_free_uniforms(lm_module *module);
