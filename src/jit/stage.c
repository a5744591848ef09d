// The instructions for each kind of step.
//
// A loop starts and ends with every value in memory. An IF is rarely entered, so it leaves the
// registers alone on the way past, and restores them at its end on the way through.
#include "jit/stage.h"

#include <string.h>

typedef struct open_loop {
    size_t head, skip, exit; // in the code
    uint32_t outer_start;
} open_loop;

typedef struct open_if {
    size_t skip;
    uint32_t holders[LM_MAX_VECTOR_REGISTERS];
    uint32_t unstored; // a bit for each register
} open_if;

typedef struct writer {
    lm_registers *r;
    lm_assembler *a;
    size_t failure;
    open_loop loops[LM_MAX_LOOP_DEPTH];
    int depth;
    open_if branch;
} writer;

#define EACH_HELD(reg, holders)                             \
    for (int reg = 0; reg < LM_MAX_VECTOR_REGISTERS; reg++) \
        if ((holders)[reg])

static lm_jit_value *value_at(const writer *w, uint32_t value) {
    return &w->r->values.items[value];
}

// Whether the first operand is the better one to read from memory.
static bool should_swap(const writer *w, const lm_jit_step *step) {
    const lm_jit_value *first = value_at(w, step->args[0]), *second = value_at(w, step->args[1]);
    return lm_micro_commutes(step->op) && first->reg < 0 &&
           (second->reg >= 0 || step->next_uses[0] > step->next_uses[1]);
}

static void finish_value(const writer *w, uint32_t value) {
    const lm_jit_value *v = value_at(w, value);
    if (v->home.kind != LM_IN_REGISTER) lm_save(w->r, v->reg);
    lm_free_if_dead(w->r, value);
}

static void write_operation(const writer *w, const lm_jit_step *step) {
    lm_registers *r = w->r;
    for (int i = 0; i < 3; i++)
        if (step->args[i] && value_at(w, step->args[i])->reg >= 0) lm_register_of(r, step->args[i]);
    int swaps = should_swap(w, step);
    int first = step->args[swaps] ? lm_register_of(r, step->args[swaps]) : -1;
    int third = step->args[2] ? lm_register_of(r, step->args[2]) : -1;
    lm_location second = lm_operand_location(r, step, step->args[!swaps], step->next_uses[!swaps]);
    int operands[] = {second.kind == LM_IN_REGISTER ? second.number : -1, first, third};
    lm_x86_compute(w->a, step->op, lm_result_register(r, step, operands), first, second, third,
                   step->data);
    finish_value(w, step->result);
}

static void find_table(const writer *w, const lm_jit_step *step) {
    size_t offset = step->data * sizeof(lm_table_data) + offsetof(lm_table_data, words);
    if (step->row == 0) lm_x86_integer(w->a, LM_X86_LOAD, LM_RCX, lm_memory(LM_TABLES, offset));
}

static void gather(const writer *w, int to, int indices) {
    lm_location scratch = lm_take_slot(w->r);
    lm_x86_gather(w->a, to, indices, scratch);
    lm_give_back_slot(w->r, scratch);
}

static void write_read(const writer *w, const lm_jit_step *step) {
    int indices = lm_register_of(w->r, step->args[0]);
    int to = lm_result_register(w->r, step, (int[]){indices, -1, -1});
    find_table(w, step);
    gather(w, to, indices);
    finish_value(w, step->result);
}

static void write_read_near(const writer *w, const lm_jit_step *step) {
    int operands[3];
    for (int i = 0; i < 3; i++) operands[i] = lm_register_of(w->r, step->args[i]);
    int to = lm_result_register(w->r, step, operands);
    find_table(w, step);
    lm_x86_test(w->a, operands[2]);
    size_t far = lm_x86_jump(w->a, LM_X86_UNLESS_ZERO);
    lm_x86_read_near(w->a, to, operands[0], operands[1]);
    size_t done = lm_x86_jump(w->a, LM_X86_ALWAYS);
    lm_x86_land(w->a, far);
    lm_x86_compute(w->a, LM_MICRO_INT_ADD, to, operands[0], lm_register(operands[1]), -1, 0);
    gather(w, to, to);
    lm_x86_land(w->a, done);
    finish_value(w, step->result);
}

static void write_variable(const writer *w, const lm_jit_step *step) {
    lm_jit_value *v = value_at(w, step->result);
    v->owns_slot = v->home.kind == LM_IN_REGISTER;
    if (v->owns_slot) v->home = lm_take_slot(w->r);
    v->defined_at = w->r->at;
    v->is_stored = true;
}

static void write_assignment(const writer *w, const lm_jit_step *step) {
    const lm_jit_value *to = value_at(w, step->args[0]), *from = value_at(w, step->args[1]);
    bool is_there = from->is_stored && from->home.number == to->home.number &&
                    from->home.offset == to->home.offset;
    int reg = is_there ? -1 : lm_register_of(w->r, step->args[1]);
    if (!is_there) lm_x86_store(w->a, to->home, reg);
    if (to->reg >= 0) lm_drop(w->r, to->reg);
    lm_use_operands(w->r, step);
    if (!is_there && !w->r->holders[reg] && to->next_use != LM_NEVER)
        lm_hold(w->r, reg, step->args[0]);
}

// A picture's rows are too far apart for the processor to foresee them, so this asks for the pixels
// that the next rectangle to the right will write.
static void write_output(const writer *w, const lm_jit_step *step) {
    if (step->row == 0) {
        lm_x86_integer(w->a, LM_X86_LOAD, LM_RAX, LM_IN_FRAME(targets));
        lm_x86_integer(w->a, LM_X86_LOAD, LM_RAX,
                       lm_memory(LM_RAX, step->data * sizeof(lm_target)));
        lm_x86_integer(w->a, LM_X86_ADD, LM_RAX, lm_register(LM_TARGET_OFFSET));
    } else {
        lm_x86_integer(w->a, LM_X86_ADD, LM_RAX, LM_IN_FRAME(stride));
    }
    lm_x86_store(w->a, lm_memory(LM_RAX, 0), lm_register_of(w->r, step->args[1]));
    lm_x86_prefetch(w->a, lm_memory(LM_RAX, LM_JIT_SIDE * sizeof(uint32_t)));
    lm_use_operands(w->r, step);
}

static void write_test(const writer *w, const lm_jit_step *step) {
    lm_x86_test(w->a, lm_register_of(w->r, step->args[1]));
    lm_use_operands(w->r, step);
}

static void write_fail_if(const writer *w, const lm_jit_step *step) {
    write_test(w, step);
    lm_x86_jump_back(w->a, LM_X86_UNLESS_ZERO, w->failure);
}

static void write_if(writer *w, const lm_jit_step *step) {
    write_test(w, step);
    w->branch = (open_if){.skip = lm_x86_jump(w->a, LM_X86_IF_ZERO)};
    memcpy(w->branch.holders, w->r->holders, sizeof w->branch.holders);
    EACH_HELD(reg, w->r->holders) {
        w->branch.unstored |= (uint32_t)!value_at(w, w->r->holders[reg])->is_stored << reg;
    }
}

static void write_end_if(const writer *w) {
    lm_registers *r = w->r;
    EACH_HELD(reg, r->holders) {
        if (r->holders[reg] == w->branch.holders[reg]) continue;
        lm_save(r, reg);
        lm_drop(r, reg);
    }
    EACH_HELD(reg, w->branch.holders) {
        lm_jit_value *v = value_at(w, w->branch.holders[reg]);
        if (v->next_use == LM_NEVER) continue;
        if (v->reg < 0) lm_x86_load(w->a, reg, v->home);
        lm_hold(r, reg, w->branch.holders[reg]);
        v->is_stored = !(w->branch.unstored >> reg & 1);
    }
    lm_x86_land(w->a, w->branch.skip);
}

static void drop_all(const writer *w) { EACH_HELD(reg, w->r->holders) lm_drop(w->r, reg); }

static void write_loop(writer *w, const lm_jit_step *step) {
    write_test(w, step);
    EACH_HELD(reg, w->r->holders) lm_save(w->r, reg);
    drop_all(w);
    size_t skip = lm_x86_jump(w->a, LM_X86_IF_ZERO);
    w->loops[w->depth++] = (open_loop){w->a->bytes.count, skip, 0, w->r->loop_start};
    w->r->loop_start = w->r->at;
    lm_x86_subtract(w->a, LM_IN_FRAME(steps_left), step->data);
    lm_x86_jump_back(w->a, LM_X86_IF_BELOW, w->failure);
}

static void write_while(writer *w, const lm_jit_step *step) {
    write_test(w, step);
    w->loops[w->depth - 1].exit = lm_x86_jump(w->a, LM_X86_IF_ZERO);
}

static void write_repeat(writer *w) {
    const open_loop *loop = &w->loops[--w->depth];
    lm_x86_jump_back(w->a, LM_X86_ALWAYS, loop->head);
    lm_x86_land(w->a, loop->skip);
    lm_x86_land(w->a, loop->exit);
    drop_all(w);
    lm_leave_loop(w->r, loop->outer_start);
}

static void write_step(writer *w, const lm_jit_step *step) {
    switch (step->op) {
    case LM_MICRO_READ: write_read(w, step); break;
    case LM_MICRO_READ_NEAR: write_read_near(w, step); break;
    case LM_MICRO_VARIABLE: write_variable(w, step); break;
    case LM_MICRO_ASSIGN: write_assignment(w, step); break;
    case LM_MICRO_OUTPUT: write_output(w, step); break;
    case LM_MICRO_FAIL_IF: write_fail_if(w, step); break;
    case LM_MICRO_IF: write_if(w, step); break;
    case LM_MICRO_END_IF: write_end_if(w); break;
    case LM_MICRO_LOOP: write_loop(w, step); break;
    case LM_MICRO_WHILE: write_while(w, step); break;
    case LM_MICRO_REPEAT: write_repeat(w); break;
    default: write_operation(w, step);
    }
}

static void find_uses(const writer *w, lm_jit_steps *steps) {
    for (uint32_t at = (uint32_t)steps->count; at-- > 0;) {
        lm_jit_step *step = &steps->items[at];
        for (int i = 0; i < 3; i++) step->next_uses[i] = value_at(w, step->args[i])->next_use;
        for (int i = 0; i < 3; i++) value_at(w, step->args[i])->next_use = at;
        if (step->op == LM_MICRO_ASSIGN && step->data) value_at(w, step->args[1])->assignment = at;
    }
}

void lm_write_stage(lm_registers *r, lm_jit_steps *steps, size_t failure) {
    writer w = {.r = r, .a = r->assembler, .failure = failure};
    find_uses(&w, steps);
    r->steps = steps->items;
    for (r->at = 0; r->at < steps->count; r->at++) {
        r->pinned = 0;
        write_step(&w, &r->steps[r->at]);
    }
    drop_all(&w);
}
