// Compiling a graph into code, and binding that code to one frame's uniforms.
#pragma once

#include "eval/tape.h"

// An iteration counts as one more step for each so many instructions in the loop's body, so that
// the limit on steps limits time. They are counted before pruning, on which no result may depend.
enum { LM_STEP_LENGTH = 256 };

// Writes the uniform value `from` into operand `to % 3` of instruction `to / 3`, or into table word
// `to`.
typedef struct lm_fixup {
    uint32_t to, from;
} lm_fixup;

// The code is right only if the prelude gives this value.
typedef struct lm_guard_check {
    uint32_t value; // its index in the prelude
    lm_word expected;
} lm_guard_check;

// It never changes, so threads can share it.
typedef struct lm_code {
    LM_ARRAY(lm_instr) prelude; // what depends on uniforms alone, computed once for a frame
    LM_ARRAY(lm_instr) tape;    // the rest, with holes for the prelude's values
    LM_ARRAY(lm_fixup) tape_fixups;
    LM_ARRAY(lm_table) tables;
    LM_ARRAY(uint32_t) table_words;
    LM_ARRAY(lm_fixup) table_fixups;
    LM_ARRAY(lm_guard_check) checks; // the graph's guards
} lm_code;

// On a grid, x is the same down a column and y along a row. Scattered points promise nothing.
typedef enum lm_layout { LM_GRID, LM_SCATTERED } lm_layout;

lm_code *lm_code_create(const lm_graph *graph, const lm_id *outputs, uint32_t output_count,
                        lm_layout layout, limn_error *error);
void lm_code_destroy(lm_code *code);

// Code with its holes filled. A zeroed one is ready for lm_binding_load.
typedef struct lm_binding {
    const lm_code *code;
    LM_ARRAY(lm_word) values;
    LM_ARRAY(lm_instr) tape;
    LM_ARRAY(uint32_t) table_words;
    LM_ARRAY(lm_table_data) tables;
    bool may_hold_nan; // in one of the tape's holes
} lm_binding;

void lm_binding_free(lm_binding *binding);
// `code` must outlive its use here.
bool lm_binding_load(lm_binding *binding, const lm_code *code, limn_error *error);
// `textures` has LM_PLANES tables for each texture.
// False if these uniforms break one of the graph's guards. Denormals must be flushed.
bool lm_bind(lm_binding *binding, const lm_word *uniforms, const lm_table_data *textures);

static inline lm_tape lm_binding_tape(const lm_binding *binding) {
    return (lm_tape){binding->tape.items, (uint32_t)binding->tape.count};
}
