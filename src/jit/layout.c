// Cutting a program into stages, and giving out the frame's memory.
#include "jit/layout.h"

#include <stdlib.h>

enum { LINE_BYTES = LM_JIT_SIDE * sizeof(float) }; // a word for each column, or for each row
enum { STAGE_LENGTH = 150 };                       // micro-ops

static lm_location word_at(lm_gpr base, size_t offset) {
    lm_location location = lm_memory(base, offset);
    location.kind = LM_IN_WORD;
    return location;
}

static lm_location leaf_home(const lm_micro *leaf) {
    size_t n = leaf->data;
    switch (leaf->op) {
    case LM_MICRO_CONSTANT: return word_at(LM_CONSTANTS, n * sizeof(uint32_t));
    case LM_MICRO_CONSTANTS: return lm_memory(LM_CONSTANTS, n * sizeof(uint32_t));
    case LM_MICRO_IMMEDIATE:
        return word_at(LM_TAPE, n / 3 * sizeof(lm_instr) + offsetof(lm_instr, args) +
                                    n % 3 * sizeof(uint32_t));
    case LM_MICRO_TABLE_SIZE:
        return word_at(LM_TABLES, n * sizeof(lm_table_data) + offsetof(lm_table_data, count));
    default:
        return leaf->axes == LM_ON_X ? lm_memory(LM_COLUMN, offsetof(lm_jit_frame, xs))
                                     : lm_memory(LM_ROW, offsetof(lm_jit_frame, ys));
    }
}

// Loops and IFs stay whole, and so does the writing of the outputs.
static bool cut_stages(lm_routine_layout *layout, const lm_micro_program *program) {
    lm_stage stage = {0, 0, LM_ON_POINT};
    uint32_t length = 0, depth = 0;
    layout->wide_stages.count = 0;
    for (; stage.end < program->ops.count; stage.end++) {
        const lm_micro *micro = &program->ops.items[stage.end];
        if (micro->axes != LM_ON_POINT) continue;
        if (length >= STAGE_LENGTH && depth == 0) {
            if (!LM_PUSH(layout->wide_stages, stage)) return false;
            stage.first = stage.end;
            length = 0;
        }
        length++;
        depth +=
            micro->op == LM_MICRO_LOOP || micro->op == LM_MICRO_IF || micro->op == LM_MICRO_OUTPUT;
        depth -= micro->op == LM_MICRO_REPEAT || micro->op == LM_MICRO_END_IF;
    }
    return LM_PUSH(layout->wide_stages, stage);
}

static lm_location new_home(lm_routine_layout *layout, uint8_t axes) {
    size_t offset = layout->frame_bytes;
    layout->frame_bytes += !axes                 ? LM_NARROW_BYTES
                           : axes == LM_ON_POINT ? LM_GROUP_ROWS * LINE_BYTES
                                                 : LINE_BYTES;
    return lm_memory(!axes ? LM_FRAME : axes == LM_ON_Y ? LM_ROW : LM_COLUMN, offset);
}

static void assign_narrow_homes(lm_routine_layout *layout, const lm_micro_program *program) {
    const lm_micro *ops = program->ops.items;
    lm_location *homes = layout->homes.items;
    for (uint32_t id = 0; id < program->ops.count; id++) {
        homes[id] = lm_micro_is_leaf(&ops[id]) ? leaf_home(&ops[id]) : lm_register(0);
        layout->last_users.items[id] = id;
        for (int i = 0; i < 3; i++) {
            uint32_t arg = ops[id].args[i];
            layout->last_users.items[arg] = id;
            if (ops[arg].axes != ops[id].axes && homes[arg].kind == LM_IN_REGISTER)
                homes[arg] = new_home(layout, ops[arg].axes);
        }
    }
}

// A value takes over the home of one that no stage from its own on will read.
static bool assign_wide_homes(lm_routine_layout *layout, const lm_micro *ops, lm_stage stage) {
    const uint32_t *last_users = layout->last_users.items;
    size_t at = 0;
    for (uint32_t id = stage.first; id < stage.end; id++) {
        if (ops[id].axes != LM_ON_POINT || last_users[id] < stage.end) continue;
        while (at < layout->home_owners.count &&
               last_users[layout->home_owners.items[at]] >= stage.first)
            at++;
        bool is_new = at == layout->home_owners.count;
        layout->homes.items[id] = is_new ? new_home(layout, LM_ON_POINT)
                                         : layout->homes.items[layout->home_owners.items[at]];
        if (is_new && !LM_PUSH(layout->home_owners, id)) return false;
        layout->home_owners.items[at] = id;
    }
    return true;
}

bool lm_lay_out_routine(lm_routine_layout *layout, const lm_micro_program *program) {
    if (!LM_RESERVE(layout->homes, program->ops.count) ||
        !LM_RESERVE(layout->last_users, program->ops.count) || !cut_stages(layout, program))
        return false;
    layout->frame_bytes = sizeof(lm_jit_frame);
    layout->home_owners.count = 0;
    assign_narrow_homes(layout, program);
    for (size_t i = 0; i < layout->wide_stages.count; i++)
        if (!assign_wide_homes(layout, program->ops.items, layout->wide_stages.items[i]))
            return false;
    return true;
}

lm_location lm_home_of(const lm_routine_layout *layout, const lm_micro *ops, uint32_t value,
                       uint8_t axes) {
    uint32_t id = value / LM_GROUP_ROWS, row = value % LM_GROUP_ROWS;
    lm_location home = layout->homes.items[id];
    if (axes == LM_ON_POINT && ops[id].axes == LM_ON_Y)
        return word_at(LM_ROW, (size_t)home.offset + row * sizeof(float));
    home.offset += (int32_t)(row * LINE_BYTES);
    return home;
}

void lm_routine_layout_free(lm_routine_layout *layout) {
    free(layout->wide_stages.items);
    free(layout->homes.items);
    free(layout->last_users.items);
    free(layout->home_owners.items);
    *layout = (lm_routine_layout){0};
}
