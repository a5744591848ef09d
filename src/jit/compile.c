// Writing a whole routine: its constants, the uniform section, a loop over the columns for x and
// one over the rows for y, and then the wide section in a loop over the groups.
#include "jit/compile.h"

#include "jit/stage.h"

#include <stdlib.h>

static void prepare_value(lm_compiler *c, lm_stage stage, uint32_t value) {
    const lm_micro *ops = c->program.ops.items;
    uint32_t id = value / LM_GROUP_ROWS;
    bool is_given = ops[id].axes != stage.axes || id < stage.first || lm_micro_is_leaf(&ops[id]);
    c->registers.values.items[value] = (lm_jit_value){
        lm_home_of(&c->layout, ops, value, stage.axes), LM_NEVER, .reg = -1, .is_stored = is_given};
}

static void write_stage(lm_compiler *c, lm_stage stage, size_t failure) {
    c->assembler.failed |= !lm_list_steps(&c->steps, c->program.ops.items, stage);
    if (c->assembler.failed) return;
    prepare_value(c, stage, 0);
    for (size_t at = 0; at < c->steps.count; at++) {
        const lm_jit_step *step = &c->steps.items[at];
        prepare_value(c, stage, step->result);
        for (int i = 0; i < 3; i++)
            if (step->args[i]) prepare_value(c, stage, step->args[i]);
    }
    lm_write_stage(&c->registers, &c->steps, failure);
}

// Returns where the loop's body starts.
static size_t begin_counting(lm_assembler *a, lm_gpr counter) {
    lm_x86_integer(a, LM_X86_LOAD, counter, lm_register(LM_FRAME));
    return a->bytes.count;
}

static void advance(lm_assembler *a, lm_gpr reg, int pixels) {
    lm_x86_integer(a, LM_X86_ADDRESS, reg, lm_memory(reg, (size_t)pixels * sizeof(float)));
}

static void end_counting(lm_assembler *a, lm_gpr counter, int pixels, size_t body) {
    advance(a, counter, pixels);
    lm_x86_integer(a, LM_X86_COMPARE, counter,
                   counter == LM_COLUMN ? LM_IN_FRAME(columns_end) : LM_IN_FRAME(rows_end));
    lm_x86_jump_back(a, LM_X86_IF_BELOW, body);
}

static void write_groups(lm_compiler *c, size_t failure) {
    lm_assembler *a = &c->assembler;
    lm_x86_integer(a, LM_X86_CLEAR, LM_TARGET_OFFSET, lm_register(LM_TARGET_OFFSET));
    size_t row = begin_counting(a, LM_ROW), count = c->layout.wide_stages.count;
    for (size_t i = 0; i < count; i++) {
        size_t group = begin_counting(a, LM_COLUMN);
        lm_x86_integer(a, LM_X86_LOAD, LM_RAX, LM_IN_FRAME(max_steps));
        lm_x86_integer(a, LM_X86_STORE, LM_RAX, LM_IN_FRAME(steps_left));
        write_stage(c, c->layout.wide_stages.items[i], failure);
        if (i + 1 == count) advance(a, LM_TARGET_OFFSET, a->width);
        end_counting(a, LM_COLUMN, a->width, group);
    }
    lm_x86_integer(a, LM_X86_ADD, LM_TARGET_OFFSET, LM_IN_FRAME(group_stride));
    end_counting(a, LM_ROW, LM_GROUP_ROWS, row);
}

static void write_routine(lm_compiler *c) {
    lm_assembler *a = &c->assembler;
    lm_x86_bytes(a, c->program.constants.items, c->program.constants.count * sizeof(uint32_t));
    size_t failure = a->bytes.count;
    lm_x86_return(a, false);

    c->entry = a->bytes.count;
    lm_x86_mark_entry(a);
    lm_x86_find_start(a, LM_CONSTANTS);
    lm_x86_integer(a, LM_X86_LOAD, LM_TAPE, LM_IN_FRAME(instrs));
    lm_x86_integer(a, LM_X86_LOAD, LM_TABLES, LM_IN_FRAME(tables));
    uint32_t end = (uint32_t)c->program.ops.count;
    write_stage(c, (lm_stage){0, end, 0}, failure);
    for (int axis = LM_ON_X; axis <= LM_ON_Y; axis++) {
        lm_gpr counter = axis == LM_ON_X ? LM_COLUMN : LM_ROW;
        size_t body = begin_counting(a, counter);
        write_stage(c, (lm_stage){0, end, (uint8_t)axis}, failure);
        end_counting(a, counter, a->width, body);
    }
    write_groups(c, failure);
    lm_x86_return(a, true);
}

bool lm_compile_tape(lm_compiler *c, int width, bool is_complete, lm_tape tape,
                     const lm_table_data *tables) {
    lm_registers *r = &c->registers;
    c->program.width = width;
    c->program.is_complete = is_complete;
    if (!lm_expand_tape(&c->program, tape, tables) ||
        !lm_lay_out_routine(&c->layout, &c->program) ||
        !LM_RESERVE(r->values, c->program.ops.count * LM_GROUP_ROWS))
        return false;
    c->assembler.width = width;
    c->assembler.bytes.count = r->free_slots.count = r->kept_for_loop.count = 0;
    c->assembler.failed = false;
    r->assembler = &c->assembler;
    r->frame_bytes = c->layout.frame_bytes;
    write_routine(c);
    c->frame_bytes = r->frame_bytes;
    return !c->assembler.failed;
}

void lm_compiler_free(lm_compiler *c) {
    lm_micro_program_free(&c->program);
    free(c->assembler.bytes.items);
    free(c->steps.items);
    free(c->registers.values.items);
    free(c->registers.free_slots.items);
    free(c->registers.kept_for_loop.items);
    lm_routine_layout_free(&c->layout);
    *c = (lm_compiler){0};
}
