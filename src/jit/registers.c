// Allocating vector registers, and the frame's slots for what does not fit in them.
#include "jit/registers.h"

#include "jit/layout.h"

static lm_jit_value *value_at(const lm_registers *r, uint32_t value) {
    return &r->values.items[value];
}

lm_location lm_take_slot(lm_registers *r) {
    if (r->free_slots.count > 0)
        return lm_memory(LM_FRAME, (size_t)r->free_slots.items[--r->free_slots.count]);
    size_t bytes = (size_t)r->assembler->width * sizeof(float);
    r->frame_bytes += bytes;
    return lm_memory(LM_FRAME, r->frame_bytes - bytes);
}

void lm_give_back_slot(lm_registers *r, lm_location slot) {
    r->assembler->failed |= !LM_PUSH(r->free_slots, slot.offset);
}

// A loop's next value goes straight to its variable, once nothing reads that any more.
static void find_home(lm_registers *r, lm_jit_value *v) {
    const lm_jit_value *variable = value_at(r, r->steps[v->assignment].args[0]);
    v->owns_slot = !v->assignment || variable->next_use != v->assignment ||
                   v->defined_at < r->loop_start || v->defined_at < variable->defined_at;
    v->home = v->owns_slot ? lm_take_slot(r) : variable->home;
}

void lm_save(lm_registers *r, int reg) {
    lm_jit_value *v = value_at(r, r->holders[reg]);
    if (v->is_stored) return;
    if (v->home.kind == LM_IN_REGISTER) find_home(r, v);
    lm_x86_store(r->assembler, v->home, reg);
    v->is_stored = true;
}

void lm_drop(lm_registers *r, int reg) {
    value_at(r, r->holders[reg])->reg = -1;
    r->holders[reg] = 0;
}

void lm_hold(lm_registers *r, int reg, uint32_t value) {
    r->holders[reg] = value;
    value_at(r, value)->reg = reg;
}

static int find_empty(const lm_registers *r) {
    for (int reg = 0; reg < lm_x86_registers(r->assembler->width); reg++)
        if (!r->holders[reg] && !(r->pinned >> reg & 1)) return reg;
    return -1;
}

// A value that is stored already costs half as much to let go.
static int make_room(lm_registers *r) {
    int best = find_empty(r);
    if (best >= 0) return best;
    uint64_t furthest = 0;
    for (int reg = 0; reg < lm_x86_registers(r->assembler->width); reg++) {
        const lm_jit_value *v = value_at(r, r->holders[reg]);
        uint64_t distance = (uint64_t)(v->next_use - r->at + 1) << v->is_stored;
        if (!(r->pinned >> reg & 1) && distance > furthest) furthest = distance, best = reg;
    }
    lm_save(r, best);
    lm_drop(r, best);
    return best;
}

int lm_register_of(lm_registers *r, uint32_t value) {
    lm_jit_value *v = value_at(r, value);
    if (v->reg < 0) {
        lm_hold(r, make_room(r), value);
        lm_x86_load(r->assembler, v->reg, v->home);
    }
    r->pinned |= 1u << v->reg;
    return v->reg;
}

lm_location lm_operand_location(lm_registers *r, const lm_jit_step *step, uint32_t value,
                                uint32_t next_use) {
    enum { SOON = 2 };
    const lm_jit_value *v = value_at(r, value);
    bool stays = v->reg < 0 && next_use - r->at > SOON &&
                 lm_x86_takes(r->assembler, step->op, step->args[0], v->home);
    return stays ? v->home : lm_register(lm_register_of(r, value));
}

void lm_free_if_dead(lm_registers *r, uint32_t value) {
    lm_jit_value *v = value_at(r, value);
    if (v->next_use != LM_NEVER) return;
    if (v->reg >= 0) lm_drop(r, v->reg);
    if (!v->owns_slot) return;
    v->owns_slot = false;
    if (v->defined_at < r->loop_start)
        r->assembler->failed |= !LM_PUSH(r->kept_for_loop, value);
    else
        lm_give_back_slot(r, v->home);
}

void lm_use_operands(lm_registers *r, const lm_jit_step *step) {
    for (int i = 0; i < 3; i++) {
        if (!step->args[i]) continue;
        value_at(r, step->args[i])->next_use = step->next_uses[i];
        lm_free_if_dead(r, step->args[i]);
    }
}

int lm_result_register(lm_registers *r, const lm_jit_step *step, const int operands[3]) {
    int reg = -1;
    for (int i = 0; i < 3; i++)
        for (int arg = 0; arg < 3 && operands[i] >= 0; arg++)
            if (step->args[arg] == r->holders[operands[i]] && step->next_uses[arg] == LM_NEVER)
                reg = operands[i];
    // Room comes first, or it might be made in the slot of an operand that is yet to be read.
    if (reg < 0) reg = make_room(r);
    lm_use_operands(r, step);
    lm_hold(r, reg, step->result);
    value_at(r, step->result)->defined_at = r->at;
    return reg;
}

void lm_leave_loop(lm_registers *r, uint32_t outer_start) {
    size_t kept = 0;
    for (size_t i = 0; i < r->kept_for_loop.count; i++) {
        const lm_jit_value *v = value_at(r, r->kept_for_loop.items[i]);
        if (v->defined_at < outer_start)
            r->kept_for_loop.items[kept++] = r->kept_for_loop.items[i];
        else
            lm_give_back_slot(r, v->home);
    }
    r->kept_for_loop.count = kept;
    r->loop_start = outer_start;
}
