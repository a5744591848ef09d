// From a tape to micro-ops.
//
// A loop's body runs unmasked, and a point's results follow their values for as long as it is live.
#include "jit/record.h"

#include "eval/kernel/point.h"
#include "jit/structure.h"

#include <stdlib.h>

#define NO_TEST UINT32_MAX

typedef struct open_loop {
    uint32_t repeat;     // on the tape
    uint32_t test_after; // the instruction after which points can leave
    vf start, live;
} open_loop;

typedef struct expander {
    lm_micro_program *program;
    lm_tape tape;
    const lm_table_data *tables;
    open_loop *loop; // the top of a stack, under which lies one that all points are in
    vf size;         // of the table that was last read
} expander;

static vf value_of(const expander *e, uint32_t at) {
    return (vf){e->program, e->program->values.items[at]};
}

static vf operand(const expander *e, uint32_t at, int arg) {
    const lm_instr *instr = &e->tape.instrs[at];
    if (!lm_is_immediate(instr, arg)) return value_of(e, instr->args[arg]);
    return lm_record_new(e->program,
                         (lm_micro){LM_MICRO_IMMEDIATE, .is_number = lm_is_known_number(instr, arg),
                                    .data = 3 * at + (uint32_t)arg});
}

#define APPLY(function, arity) \
    CALL_##arity(function, operand(e, at, 0), operand(e, at, 1), operand(e, at, 2))
#define ORDINARY_CASE(NAME, name, arity) \
    case LM_OP_##NAME:                   \
        return APPLY(ordinary_##name, arity);
#define POINT_CASE(NAME, name, arity, ...) \
    case LM_OP_##NAME: return APPLY(point_##name, arity);

static vf expand_point_op(const expander *e, uint32_t at) {
    const lm_instr *instr = &e->tape.instrs[at];
    switch (instr->flags & LM_ORDINARY ? instr->op : LM_OP_COUNT) {
        LM_ORDINARY_OPS(ORDINARY_CASE)
    default: break;
    }
    switch (instr->op) {
        LM_POINT_OPS(POINT_CASE)
    default: return NOTHING;
    }
}

// The planes of a texture have one size, and so share the arithmetic on their indices.
static vf table_size(expander *e, uint32_t table) {
    uint32_t first = table - e->tables[table].planes_before;
    if (!e->size.program || micro_of(e->size)->data != first)
        e->size = lm_record_new(e->program, (lm_micro){LM_MICRO_TABLE_SIZE, .data = first});
    return e->size;
}

static vf gather(vf index, uint32_t table) {
    return lm_record(LM_MICRO_READ, 1, index, NOTHING, NOTHING, table);
}

// Where an index is a row's start plus a column, a vector's words mostly lie side by side.
static bool is_along_rows(vf index) {
    const lm_micro *sum = micro_of(index), *ops = index.program->ops.items;
    return sum->op == LM_MICRO_INT_ADD && sum->axes == LM_ON_POINT &&
           ops[sum->args[0]].axes != LM_ON_POINT && ops[sum->args[1]].axes != LM_ON_POINT;
}

static vf read_near(vf index, vf size, uint32_t table) {
    int width = index.program->width;
    vf first = int_lower(permute(splat_int(0), index), int_subtract(size, splat_int(width)));
    vf offsets = int_subtract(index, first);
    vf is_far = int_less(splat_int(INT32_MIN + width - 1), flip_sign(offsets));
    return lm_record(LM_MICRO_READ_NEAR, 7, offsets, first, is_far, table);
}

static vf read_table(expander *e, uint32_t table, vf index) {
    static const uint32_t lanes[LM_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    lm_micro_program *program = e->program;
    vf size = table_size(e, table);
    vf last = int_subtract(size, splat_int(1)), found = NOTHING;
    bool is_near = is_along_rows(index);
    index = int_lower(int_higher(index, splat_int(0)), last);
    int vectors = (int)lm_permuted_vectors(e->tables[table], program->width);
    if (vectors == 0) return is_near ? read_near(index, size, table) : gather(index, table);
    for (int first = 0; first < vectors * program->width; first += program->width) {
        vf places = int_add(lm_record_constants(program, lanes, LM_LANES), splat_int(first));
        vf word = permute(index, gather(int_lower(places, last), table));
        found = first ? pick(int_less(splat_int(first - 1), index), word, found) : word;
    }
    return found;
}

// In the sections of x and y, the lanes lie along that axis.
static vf derivative(vf a, uint8_t axis) {
    uint8_t axes = micro_of(a)->axes;
    if (!(axes & axis)) return subtract(a, a);
    if (axis == LM_ON_Y && axes == LM_ON_POINT)
        return lm_record(LM_MICRO_DDY, 2, NOTHING, a, NOTHING, 0);
    return subtract(odd_lanes(a), even_lanes(a));
}

static bool is_op(const expander *e, uint32_t at, lm_op op) { return e->tape.instrs[at].op == op; }

static vf wide_variable(const expander *e, vf first) {
    vf made = variable(e->program, LM_ON_POINT);
    assign(made, first, false);
    return made;
}

// Points leave as soon as the results are there, so that their last step skips the rest.
static uint32_t place_test(const expander *e, uint32_t loop, uint32_t repeat) {
    uint32_t after = loop;
    for (uint32_t at = repeat; at == repeat || is_op(e, at, LM_OP_RESULT); at++) {
        const lm_instr *instr = &e->tape.instrs[at];
        if (!lm_is_immediate(instr, 0) && instr->args[0] > after) after = instr->args[0];
    }
    return after;
}

static void begin_loop(expander *e, uint32_t loop) {
    uint32_t *values = e->program->values.items, repeat = loop;
    while (!is_op(e, repeat, LM_OP_REPEAT) || e->tape.instrs[repeat].args[1] != loop) repeat++;
    for (uint32_t at = loop + 1; is_op(e, at, LM_OP_CARRY); at++)
        values[at] = wide_variable(e, operand(e, at, 0)).id;
    for (uint32_t at = repeat + 1; is_op(e, at, LM_OP_RESULT); at++)
        values[at] = wide_variable(e, splat_bits(0)).id;
    vf live = wide_variable(e, bit_and(operand(e, loop, 0), e->loop->live));
    vf start =
        statement(e->program, LM_MICRO_LOOP, LM_ON_POINT, live, e->tape.instrs[loop].args[2]);
    *++e->loop = (open_loop){repeat, place_test(e, loop, repeat), start, live};
}

static void test_loop(const expander *e) {
    open_loop *loop = e->loop;
    for (uint32_t at = loop->repeat + 1; is_op(e, at, LM_OP_RESULT); at++)
        assign(value_of(e, at), choose(loop->live, operand(e, at, 0), value_of(e, at)), false);
    vf staying = bit_and(loop->live, operand(e, loop->repeat, 0));
    assign(loop->live, staying, false);
    statement(e->program, LM_MICRO_WHILE, LM_ON_POINT, staying, 0);
    loop->live = staying;
    loop->test_after = NO_TEST;
}

// The carries all move on at once, so one that feeds another is first copied aside.
static vf next_value(const expander *e, uint32_t at) {
    vf value = operand(e, at, 0);
    if (micro_of(value)->op != LM_MICRO_VARIABLE) return value;
    return statement(e->program, LM_MICRO_COPY, LM_ON_POINT, value, 0);
}

static void end_loop(expander *e, uint32_t repeat) {
    for (uint32_t at = repeat - 1; is_op(e, at, LM_OP_NEXT); at--)
        assign(value_of(e, e->tape.instrs[at].args[1]), value_of(e, at), true);
    lm_record_new(e->program, (lm_micro){.op = LM_MICRO_REPEAT, .axes = LM_ON_POINT});
    lm_record_hide(e->loop--->start);
}

static vf coordinate(const expander *e, uint8_t axis) {
    return lm_record_new(e->program, (lm_micro){.op = LM_MICRO_COORDINATE, .axes = axis});
}

static vf expand(expander *e, uint32_t at) {
    const lm_instr *instr = &e->tape.instrs[at];
    switch (instr->op) {
    case LM_OP_X: return coordinate(e, LM_ON_X);
    case LM_OP_Y: return coordinate(e, LM_ON_Y);
    case LM_OP_DDX: return derivative(operand(e, at, 0), LM_ON_X);
    case LM_OP_DDY: return derivative(operand(e, at, 0), LM_ON_Y);
    case LM_OP_READ: return read_table(e, instr->args[1], operand(e, at, 0));
    case LM_OP_LOOP: begin_loop(e, at); return NOTHING;
    case LM_OP_NEXT: return next_value(e, at);
    case LM_OP_REPEAT: end_loop(e, at); return NOTHING;
    case LM_OP_CARRY:
    case LM_OP_RESULT: return value_of(e, at);
    case LM_OP_OUTPUT:
        return statement(e->program, LM_MICRO_OUTPUT, LM_ON_POINT, operand(e, at, 0),
                         instr->args[1]);
    default: return expand_point_op(e, at);
    }
}

bool lm_expand_tape(lm_micro_program *program, lm_tape tape, const lm_table_data *tables) {
    program->ops.count = program->constants.count = program->constant_ops.count = 0;
    program->failed = !LM_RESERVE(program->values, tape.length);
    lm_record_new(program, (lm_micro){.op = LM_MICRO_CONSTANT});

    open_loop loops[LM_MAX_LOOP_DEPTH + 1];
    loops[0] = (open_loop){.test_after = NO_TEST, .live = splat_int(-1)};
    expander e = {program, tape, tables, loops, NOTHING};
    for (uint32_t at = 0; at < tape.length && !program->failed; at++) {
        program->values.items[at] = expand(&e, at).id;
        if (at >= e.loop->test_after) test_loop(&e);
    }
    return !program->failed;
}

void lm_micro_program_free(lm_micro_program *program) {
    free(program->ops.items);
    free(program->constants.items);
    free(program->values.items);
    free(program->constant_ops.items);
    *program = (lm_micro_program){0};
}
