// Running a code's prelude, and writing its values into the tape and the tables.
#include "eval/code.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void lm_binding_free(lm_binding *binding) {
    free(binding->values.items);
    free(binding->tape.items);
    free(binding->table_words.items);
    free(binding->tables.items);
    *binding = (lm_binding){0};
}

bool lm_binding_load(lm_binding *binding, const lm_code *code, limn_error *error) {
    binding->code = NULL;
    if (!LM_RESERVE(binding->values, code->prelude.count) ||
        !LM_RESERVE(binding->tape, code->tape.count) ||
        !LM_RESERVE(binding->table_words, code->table_words.count) ||
        !LM_RESERVE(binding->tables, code->tables.count))
        return lm_fail_memory(error);
    binding->code = code;
    binding->tape.count = code->tape.count;
    memcpy(binding->tape.items, code->tape.items, code->tape.count * sizeof(lm_instr));
    for (size_t i = 0; i < code->table_words.count; i++)
        binding->table_words.items[i] = code->table_words.items[i];
    return true;
}

static lm_word operand(const lm_instr *instr, int arg, const lm_word *values) {
    return lm_is_immediate(instr, arg) ? (lm_word){.u = instr->args[arg]}
                                       : values[instr->args[arg]];
}

bool lm_bind(lm_binding *binding, const lm_word *uniforms, const lm_table_data *textures) {
    const lm_code *code = binding->code;
    lm_word *values = binding->values.items;
    for (size_t i = 0; i < code->prelude.count; i++) {
        const lm_instr *instr = &code->prelude.items[i];
        values[i] = instr->op == LM_OP_UNIFORM
                        ? uniforms[instr->args[0]]
                        : lm_op_apply(instr->op, operand(instr, 0, values),
                                      operand(instr, 1, values), operand(instr, 2, values));
    }
    for (size_t i = 0; i < code->checks.count; i++)
        if (values[code->checks.items[i].value].u != code->checks.items[i].expected.u) return false;

    bool may_hold_nan = false;
    for (size_t i = 0; i < code->tape_fixups.count; i++) {
        lm_fixup fixup = code->tape_fixups.items[i];
        may_hold_nan |= isnan(values[fixup.from].f) != 0;
        binding->tape.items[fixup.to / 3].args[fixup.to % 3] = values[fixup.from].u;
    }
    binding->may_hold_nan = may_hold_nan;
    for (size_t i = 0; i < code->table_fixups.count; i++) {
        lm_fixup fixup = code->table_fixups.items[i];
        binding->table_words.items[fixup.to] = values[fixup.from].u;
    }
    for (size_t i = 0; i < code->tables.count; i++) {
        lm_table table = code->tables.items[i];
        const uint32_t *words = table.count ? binding->table_words.items + table.first : NULL;
        binding->tables.items[i] =
            words || table.path ? (lm_table_data){words, table.count, INFINITY, .path = table.path}
                                : textures[LM_PLANES * table.first + table.plane];
    }
    return true;
}
