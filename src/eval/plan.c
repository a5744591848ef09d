// Register allocation, in one pass from the end of a tape: a wide value gets its register at its
// last use and gives it back where it is defined. One that only the next step uses gets none.
// Narrow values are small enough to keep a place each, which follows from their index.
#include "eval/plan.h"

#include "base/platform/memory.h"

#include <stdlib.h>

#define INLINE static inline __attribute__((always_inline))
#define NONE UINT32_MAX

enum { CHAIN_LENGTH = 64 }; // limits the stack where the compiler makes no tail calls
enum { SHARED = 1 };        // in `assigned`: the register is a carry's, and stays taken

// A loop that the pass is inside.
typedef struct open_loop {
    uint32_t repeat, last_result;
    uint32_t test_after; // the instruction after which its TEST goes
    lm_step *test, *end;
} open_loop;

typedef struct planner {
    const lm_instr *instrs;
    lm_step *step;      // the earliest one written so far
    uint32_t *assigned; // each wide value's register
    uint32_t *spare;    // the top of a stack of free registers, under which lies a NONE
    uint64_t file_bytes;
    open_loop *loop; // the top of a stack, under which lies one whose TEST never comes
} planner;

INLINE bool is_wide_operand(const lm_instr *instr, int arg) {
    return lm_operand_axes(instr, arg) == LM_ON_POINT;
}

INLINE uint32_t take(planner *p) {
    if (*p->spare != NONE) return *p->spare--;
    p->file_bytes += LM_WIDE_BYTES;
    return (uint32_t)(p->file_bytes - LM_WIDE_BYTES);
}

INLINE void give_back(planner *p, uint32_t at) { *++p->spare = at; }

INLINE uint32_t wide_register(planner *p, uint32_t value) {
    if (p->assigned[value] == NONE) p->assigned[value] = take(p);
    return p->assigned[value] & ~(uint32_t)SHARED;
}

INLINE lm_step *add_step(planner *p, int op, uint32_t out) {
    *--p->step = (lm_step){.kernel = (uint16_t)LM_KERNEL_INDEX(op, 0, false),
                           .op = (uint8_t)op,
                           .stores = true,
                           .out = out};
    return p->step;
}

INLINE void set_form(lm_step *step, unsigned form, bool has_narrow) {
    step->form = (uint8_t)form;
    step->kernel = (uint16_t)LM_KERNEL_INDEX(step->op, form, has_narrow);
}

// Sets one operand, and returns its digit of the form.
INLINE unsigned set_operand(planner *p, lm_step *step, const lm_instr *instr, int arg) {
    unsigned axes = lm_operand_axes(instr, arg);
    uint32_t value = instr->args[arg];
    if (axes == LM_ON_POINT) {
        step->args[arg] = wide_register(p, value);
        step->strides[arg] = LM_NARROW_BYTES;
        return LM_FROM_VECTORS;
    }
    step->args[arg] = axes ? LM_FIRST_REGISTER + value * LM_NARROW_BYTES : value;
    step->strides[arg] = axes == LM_ON_Y ? sizeof(lm_word) : 0;
    return axes == LM_ON_X ? LM_FROM_VECTORS : LM_FROM_WORDS;
}

// Whether the two bits of some operand's axes differ.
INLINE bool has_narrow_operand(const lm_instr *instr) {
    return (instr->flags ^ instr->flags >> 1) & (LM_ON_X | LM_ON_X << 2 | LM_ON_X << 4);
}

// A step that reads the first operand of an instruction from memory.
INLINE lm_step *add_unary(planner *p, int op, uint32_t out, uint32_t at) {
    lm_step *step = add_step(p, op, out);
    set_form(step, set_operand(p, step, &p->instrs[at], 0), has_narrow_operand(&p->instrs[at]));
    return step;
}

// `previous` is the value that will be in the accumulator, or NONE. Operands that the operation
// does not take are immediate, so setting all three changes nothing, and is quicker than asking.
// Nor does it change the number of a table, or the slot of an OUTPUT.
INLINE void plan_value(planner *p, uint32_t at, uint32_t previous) {
    lm_instr instr = p->instrs[at];
    uint32_t out = p->assigned[at];
    lm_step *step = add_step(p, instr.op, out & ~(uint32_t)SHARED);
    step->stores = out != NONE;
    if (!(out & SHARED)) give_back(p, out);
    unsigned form = 0, place = 1;
#pragma GCC unroll 3
    for (int arg = 0; arg < 3; arg++, place *= 3) {
        bool is_chained = is_wide_operand(&instr, arg) && instr.args[arg] == previous;
        form += place * (is_chained ? LM_FROM_ACCUMULATOR : set_operand(p, step, &instr, arg));
        if (is_chained) previous = NONE;
    }
    set_form(step, form, has_narrow_operand(&instr));
}

// What a loop uses from before it must last through all its steps. After pruning, even a result can
// be such a value.
INLINE void hold_inputs(planner *p, uint32_t loop, uint32_t last_result) {
    for (const lm_instr *instr = &p->instrs[loop]; instr <= &p->instrs[last_result]; instr++)
        for (int arg = 0; arg < 3; arg++)
            if (is_wide_operand(instr, arg) && instr->args[arg] < loop)
                wide_register(p, instr->args[arg]);
}

// The TEST comes as soon as its operands are there, so that the tail may overwrite them.
static uint32_t place_test(const lm_instr *instrs, uint32_t repeat, uint32_t last_result) {
    uint32_t after = instrs[repeat].args[1];
    for (uint32_t at = repeat; at <= last_result; at++)
        if (is_wide_operand(&instrs[at], 0) && instrs[at].args[0] > after)
            after = instrs[at].args[0];
    while (instrs[after + 1].op == LM_OP_CARRY || instrs[after + 1].op == LM_OP_RESULT) after++;
    return after;
}

// Whether a carry's next value can be computed straight into the carry's register.
static bool can_overwrite(const lm_instr *instrs, const open_loop *loop, uint32_t next) {
    uint32_t value = instrs[next].args[0], carry = instrs[next].args[1];
    if (!is_wide_operand(&instrs[next], 0) || value < carry || !lm_is_point_op(instrs[value].op))
        return false;
    uint32_t end = value > loop->test_after ? loop->repeat : loop->last_result + 1;
    for (const lm_instr *later = &instrs[value + 1]; later < &instrs[end]; later++)
        for (int arg = 0; arg < 3; arg++)
            if (later->args[arg] == carry && is_wide_operand(later, arg) &&
                (later != &instrs[next] || arg == 0))
                return false;
    return true;
}

// The carries all move on at once, so one that feeds another is first copied aside.
INLINE void plan_nexts(planner *p, uint32_t first, uint32_t end) {
    enum { MAX_SHARING = 32 }; // each costs a scan of the body
    for (uint32_t at = first; at < end; at++) {
        const lm_instr *next = &p->instrs[at];
        uint32_t carry = wide_register(p, next->args[1]);
        if (at < first + MAX_SHARING && can_overwrite(p->instrs, p->loop, at) &&
            p->assigned[next->args[0]] == NONE)
            p->assigned[next->args[0]] = carry | SHARED;
        if (is_wide_operand(next, 0)) wide_register(p, next->args[0]);
    }
    for (uint32_t at = first; at < end; at++) {
        const lm_instr *next = &p->instrs[at];
        uint32_t carry = wide_register(p, next->args[1]);
        if (is_wide_operand(next, 0) && wide_register(p, next->args[0]) == carry) continue;
        if (at % CHAIN_LENGTH == 0) add_step(p, LM_STEP_PAUSE, 0);
        lm_step *step = add_unary(p, LM_OP_CARRY, carry, at);
        if (is_wide_operand(next, 0) && p->instrs[next->args[0]].op == LM_OP_CARRY)
            step->args[0] = p->assigned[at] = take(p);
    }
    for (uint32_t at = first; at < end; at++) {
        if (p->assigned[at] == NONE) continue;
        add_step(p, LM_STEP_PAUSE, 0);
        add_unary(p, LM_OP_CARRY, p->assigned[at], at);
        give_back(p, p->assigned[at]);
    }
}

// Plans a loop from its last RESULT back to its first NEXT, whose index it returns.
INLINE uint32_t plan_loop_end(planner *p, uint32_t last) {
    uint32_t repeat = p->instrs[last].args[1], first_next = repeat;
    hold_inputs(p, p->instrs[repeat].args[1], last);
    for (uint32_t at = last; at > repeat; at--) wide_register(p, at);
    *++p->loop = (open_loop){repeat, last, place_test(p->instrs, repeat, last), NULL,
                             add_step(p, LM_OP_REPEAT, 0)};
    while (p->instrs[first_next - 1].op == LM_OP_NEXT) first_next--;
    plan_nexts(p, first_next, repeat);
    return first_next;
}

INLINE void plan_test(planner *p) {
    open_loop *loop = p->loop;
    for (uint32_t at = loop->last_result; at > loop->repeat; at--)
        add_unary(p, LM_OP_RESULT, wide_register(p, at), at);
    loop->test = add_unary(p, LM_STEP_TEST, (uint32_t)(loop->end - p->step) + 1, loop->repeat);
    loop->test->args[1] = loop->last_result - loop->repeat;
    loop->test_after = NONE;
}

// Plans a loop from its last CARRY back to its LOOP, whose index it returns.
INLINE uint32_t plan_loop_start(planner *p, uint32_t last) {
    uint32_t first = p->instrs[last].op == LM_OP_LOOP ? last : p->instrs[last].args[1];
    const open_loop *loop = p->loop--;
    lm_step *step = add_unary(p, LM_OP_LOOP, (uint32_t)(loop->test - p->step) + 1, first);
    step->args[1] = p->instrs[first].args[1];
    step->args[2] = p->instrs[first].args[2];
    for (uint32_t at = last; at > first; at--) {
        if (at % CHAIN_LENGTH == 0) add_step(p, LM_STEP_PAUSE, 0);
        give_back(p, wide_register(p, at));
        add_unary(p, LM_OP_CARRY, wide_register(p, at), at);
    }
    for (uint32_t at = loop->last_result; at > loop->repeat; at--)
        give_back(p, wide_register(p, at));
    return first;
}

// Returns the index of the first instruction that it planned.
INLINE uint32_t plan_other(planner *p, uint32_t at, uint32_t previous) {
    const lm_instr *instr = &p->instrs[at];
    if (instr->op == LM_OP_RESULT) return plan_loop_end(p, at);
    if (instr->op == LM_OP_LOOP || instr->op == LM_OP_CARRY) return plan_loop_start(p, at);
    plan_value(p, at, previous);
    return at;
}

// `wide` lists the wide instructions and the outputs, after a NONE.
static void plan_wide(planner *p, const uint32_t *wide, uint32_t count) {
    add_step(p, LM_STEP_PAUSE, 0);
    while (count > 0) {
        uint32_t at = wide[count--], previous = wide[count];
        if (p->loop->test_after != NONE && at <= p->loop->test_after) plan_test(p);
        bool pauses = count % CHAIN_LENGTH == CHAIN_LENGTH - 1;
        if (pauses || previous == p->loop->test_after ||
            (count > 0 && p->instrs[previous].op >= LM_OP_LOOP))
            previous = NONE;
        if (lm_is_point_op(p->instrs[at].op)) {
            plan_value(p, at, previous);
        } else {
            at = plan_other(p, at, previous);
            while (count > 0 && wide[count] >= at) count--;
        }
        if (pauses) add_step(p, LM_STEP_PAUSE, 0);
    }
}

static bool reserve_registers(lm_plan *plan, uint64_t bytes) {
    if (bytes <= plan->register_capacity) return true;
    if (bytes > UINT32_MAX || bytes > SIZE_MAX / 4) return false;
    lm_free_aligned(plan->registers);
    plan->registers = lm_allocate_aligned(2 * (size_t)bytes);
    plan->register_capacity = plan->registers ? 2 * (size_t)bytes : 0;
    return plan->registers != NULL;
}

bool lm_plan_tape(lm_plan *plan, lm_tape tape) {
    // An instruction makes at most four steps and one register.
    size_t n = tape.length;
    if (!LM_RESERVE(plan->steps, 4 * n + 1) || !LM_RESERVE(plan->scratch, 4 * n + 4)) return false;
    uint32_t *assigned = plan->scratch.items, *spare = assigned + n, *narrow = spare + n + 1,
             *wide = narrow + n + 1;
    uint32_t narrow_count = 0, wide_count = 0;
    *spare = *wide = NONE;
    for (uint32_t at = 0; at < n; at++) {
        bool is_wide = tape.instrs[at].axes == LM_ON_POINT || tape.instrs[at].op == LM_OP_OUTPUT;
        assigned[at] = NONE;
        narrow[narrow_count] = wide[wide_count + 1] = at;
        wide_count += is_wide;
        narrow_count += !is_wide;
    }

    open_loop loops[LM_MAX_LOOP_DEPTH + 1];
    loops[0] = (open_loop){.test_after = NONE};
    lm_step *end = plan->steps.items + 4 * n + 1;
    planner p = {tape.instrs, end, assigned, spare, LM_FIRST_REGISTER + n * LM_NARROW_BYTES, loops};
    plan_wide(&p, wide, wide_count);

    if (!reserve_registers(plan, p.file_bytes)) return false;
    plan->tape = tape;
    plan->narrow = narrow;
    plan->narrow_count = narrow_count;
    plan->first = p.step;
    plan->last = end - 1;
    return true;
}

void lm_plan_free(lm_plan *plan) {
    lm_free_aligned(plan->registers);
    free(plan->steps.items);
    free(plan->scratch.items);
    *plan = (lm_plan){0};
}
