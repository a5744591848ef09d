// Every point kernel, on every instruction set and in every form, equals the scalar definition.
#include "base/platform/denormals.h"
#include "eval/kernels.h"
#include "support/words.h"

#include <string.h>

enum { POINTS = LM_ROWS * LM_LANES };

// An operand is one of the tape's tables, read at an index that is constant or follows x, y or
// both.
typedef struct subject {
    lm_word tables[3][POINTS];
    lm_instr instrs[16];
    uint32_t length;
} subject;

static uint32_t append(subject *s, lm_op op, lm_type type, uint8_t axes, int count,
                       const uint32_t *args, const uint8_t *arg_axes) {
    lm_instr instr = {(uint8_t)op, (uint8_t)type, 0, axes, {0}};
    for (int arg = 0; arg < count; arg++) {
        instr.args[arg] = args[arg];
        instr.flags |= (uint8_t)(arg_axes[arg] << 2 * arg);
    }
    s->instrs[s->length] = instr;
    return s->length++;
}

// The digits of `layout` in base 4 are the operands' axes, and `last` is the one computed last,
// which is then in the accumulator. With none last, all come from memory.
static void build(subject *s, lm_op op, lm_type any, unsigned layout, int last) {
    uint32_t x = append(s, LM_OP_X, LM_INT, LM_ON_X, 0, NULL, NULL),
             y = append(s, LM_OP_Y, LM_INT, LM_ON_Y, 0, NULL, NULL);
    uint32_t indices[] = {0, x, y,
                          append(s, LM_OP_IADD, LM_INT, LM_ON_POINT, 2, (uint32_t[]){x, y},
                                 (uint8_t[]){LM_ON_X, LM_ON_Y})};
    uint32_t args[3];
    uint8_t axes[3], own = 0;
    for (int i = 1; i <= 4; i++) {
        int arg = (last + i) % 4;
        if (arg == 3 && last == 3)
            append(s, LM_OP_OUTPUT, LM_INT, LM_ON_POINT, 2, (uint32_t[]){indices[3], 1},
                   (uint8_t[]){LM_ON_POINT, 0});
        if (arg >= lm_ops[op].arity) continue;
        own |= axes[arg] = layout >> 2 * arg & 3;
        args[arg] = !axes[arg] ? s->tables[arg][0].u
                               : append(s, LM_OP_READ, LM_INT, axes[arg], 2,
                                        (uint32_t[]){indices[axes[arg]], (uint32_t)arg},
                                        (uint8_t[]){axes[arg], 0});
    }
    own = own ? own : LM_ON_X;
    uint32_t result = append(s, op, result_type(op, any), own, lm_ops[op].arity, args, axes);
    append(s, LM_OP_OUTPUT, LM_INT, own, 2, (uint32_t[]){result, 0}, (uint8_t[]){own, 0});
}

static void check_form(const lm_kernels *kernels, lm_plan *plan, lm_op op, unsigned layout,
                       int last, rng *r) {
    lm_type any = (lm_type)rng_below(r, 3);
    subject s = {.length = 0};
    lm_table_data tables[3];
    for (int arg = 0; arg < lm_ops[op].arity; arg++) {
        for (int i = 0; i < POINTS; i++)
            s.tables[arg][i] = random_word(r, operand_type(op, arg, any));
        tables[arg] = (lm_table_data){&s.tables[arg][0].u, POINTS};
    }
    build(&s, op, any, layout, last);
    assert_true(lm_plan_tape(plan, (lm_tape){s.instrs, s.length}));
    for (int32_t i = 0; i < LM_LANES; i++) {
        memcpy(plan->registers + LM_X_REGISTER + 4 * i, &i, 4);
        memcpy(plan->registers + LM_Y_REGISTER + 4 * i, &(int32_t){LM_LANES * i}, 4);
    }
    lm_word found[2][POINTS];
    lm_target targets[] = {{found[0], LM_NARROW_BYTES}, {found[1], LM_NARROW_BYTES}};
    assert_true(kernels->run(&(lm_run){plan, tables, targets, LM_ROWS}));

    for (int i = 0; i < POINTS; i++) {
        lm_word in[3];
        for (int arg = 0; arg < 3; arg++)
            in[arg] = s.tables[arg][(layout >> 2 * arg & LM_ON_X ? i & 15 : 0) +
                                    (layout >> 2 * arg & LM_ON_Y ? i & ~15 : 0)];
        lm_word expected = lm_op_apply(op, in[0], in[1], in[2]);
        if (!same_value(found[0][i], expected, result_type(op, any)))
            fail_msg("%s: %s(%08x, %08x, %08x) is %08x, not %08x", kernels->name, lm_ops[op].name,
                     in[0].u, in[1].u, in[2].u, found[0][i].u, expected.u);
    }
}

static void kernels_equal_the_definitions(void **state) {
    rng r = {1};
    lm_plan plan = {0};
    const lm_kernels *kernels;
    for (size_t set = 0; (kernels = lm_kernels_at(set)); set++)
        for (lm_op op = 0; lm_is_point_op(op); op++)
            for (int round = 0; round < scaled(256); round++)
                check_form(kernels, &plan, op, (unsigned)round / 4 % (1u << 2 * lm_ops[op].arity),
                           round % 4, &r);
    lm_plan_free(&plan);
}

static void an_unknown_instruction_set_lists_the_known(void **state) {
    limn_error error;
    assert_null(lm_kernels_find("mmx", &error));
    assert_non_null(strstr(error.message, "baseline"));
}

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_equal_the_definitions),
        cmocka_unit_test(an_unknown_instruction_set_lists_the_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
