// Appending micro-ops, each at most once in a scope.
//
// The first failure sticks in the program, and from then on every value is micro-op 0.
#include "jit/record.h"

#include <string.h>

// Only the latest users of a value are searched, so that time stays linear.
enum { SEARCHED_USERS = 12 };

vf lm_record_new(lm_micro_program *program, lm_micro micro) {
    program->failed = program->failed || !LM_PUSH(program->ops, micro);
    return (vf){program, program->failed ? 0 : (uint32_t)program->ops.count - 1};
}

vf lm_record_constants(lm_micro_program *program, const uint32_t *words, size_t count) {
    lm_micro_op op = count == 1 ? LM_MICRO_CONSTANT : LM_MICRO_CONSTANTS;
    size_t first = program->constants.count, size = count == 1 ? 1 : LM_LANES;
    for (size_t i = 0; i < program->constant_ops.count; i++) {
        const lm_micro *known = &program->ops.items[program->constant_ops.items[i]];
        const uint32_t *its = &program->constants.items[known->data];
        if (known->op == op && *its == *words && memcmp(its, words, count * sizeof *words) == 0)
            return (vf){program, program->constant_ops.items[i]};
    }
    program->failed |= !LM_RESERVE(program->constants, first + size);
    vf added = lm_record_new(program, (lm_micro){.op = (uint8_t)op, .data = (uint32_t)first});
    if (program->failed) return added;
    for (size_t i = 0; i < size; i++) program->constants.items[first + i] = words[i % count];
    program->constants.count += size;
    program->failed |= !LM_PUSH(program->constant_ops, added.id);
    return added;
}

uint32_t lm_record_operand(lm_micro_program *program, vf value) {
    return value.program ? value.id : lm_record_constants(program, &value.id, 1).id;
}

// The operand through which a micro-op is found. Constants have too many users for that.
static uint32_t owner_of(const lm_micro_program *program, const lm_micro *micro) {
    uint32_t owner = 0;
    for (int i = 0; i < 3; i++)
        if (micro->args[i] > owner && program->ops.items[micro->args[i]].op > LM_MICRO_CONSTANTS)
            owner = micro->args[i];
    return owner;
}

static uint32_t find(const lm_micro_program *program, const lm_micro *wanted) {
    uint32_t id = program->ops.items[owner_of(program, wanted)].last_user;
    for (int i = 0; id && i < SEARCHED_USERS; i++, id = program->ops.items[id].sibling) {
        const lm_micro *known = &program->ops.items[id];
        if (known->op == wanted->op && known->data == wanted->data && !known->is_hidden &&
            memcmp(known->args, wanted->args, sizeof known->args) == 0)
            return id;
    }
    return 0;
}

static vf record_findable(lm_micro_program *program, lm_micro micro) {
    uint32_t owner = owner_of(program, &micro);
    micro.sibling = program->ops.items[owner].last_user;
    vf added = lm_record_new(program, micro);
    program->ops.items[owner].last_user = added.id;
    return added;
}

vf lm_record(lm_micro_op op, unsigned operands, vf a, vf b, vf c, uint32_t data) {
    lm_micro_program *program = program_of(a, b.program ? b : c);
    lm_micro micro = {.op = (uint8_t)op, .data = data};
    vf given[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        if (!(operands >> i & 1)) continue;
        micro.args[i] = lm_record_operand(program, given[i]);
        micro.axes |= program->ops.items[micro.args[i]].axes;
    }
    uint32_t known = find(program, &micro);
    return known ? (vf){program, known} : record_findable(program, micro);
}

void lm_record_hide(vf start) {
    lm_micro *first = micro_of(start), *end = start.program->ops.items + start.program->ops.count;
    for (lm_micro *micro = first; micro < end; micro++)
        micro->is_hidden |= micro->axes == first->axes;
}

// The variable's operands only let it be found again, as by the cosine that follows a sine.
vf lm_record_where(mask m, vf (*function)(vf), vf a) {
    lm_micro_program *program = a.program;
    uint8_t axes = micro_of(m)->axes | micro_of(a)->axes;
    if (!program->is_complete) {
        lm_record(LM_MICRO_FAIL_IF, 2, NOTHING, m, NOTHING, 0);
        return a;
    }
    lm_micro micro = {LM_MICRO_VARIABLE, axes, .args = {m.id, a.id},
                      .data = (uint32_t)(uintptr_t)function};
    uint32_t known = find(program, &micro);
    if (known) return (vf){program, known};

    vf result = record_findable(program, micro);
    assign(result, a, false);
    vf start = statement(program, LM_MICRO_IF, axes, m, 0);
    assign(result, pick(m, function(result), result), false);
    lm_record_new(program, (lm_micro){.op = LM_MICRO_END_IF, .axes = axes});
    lm_record_hide(start);
    return result;
}
