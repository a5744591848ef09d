// Where a pruned tape calls operands ordinary, they are so at points inside its box.
#include "ordinary.h"

#include "base/platform/denormals.h"
#include "eval/code.h"
#include "eval/prune.h"
#include "eval/walk.h"
#include "support/words.h"

enum { STEPS = 24, SAMPLES = 8 };

// Half of the operations are those that narrowing passes through.
static lm_id random_value(lm_graph *g, rng *r) {
    static const lm_op nesting[] = {LM_OP_MIN, LM_OP_MAX, LM_OP_ADD, LM_OP_MUL, LM_OP_DIV};
    lm_id x = lm_coordinate(g, LM_OP_X), y = lm_coordinate(g, LM_OP_Y);
    lm_id latest[3][2] = {{x, y},
                          {lm_op1(g, LM_OP_TO_INT, x), lm_op1(g, LM_OP_TO_UINT, y)},
                          {lm_op2(g, LM_OP_LT, x, y), lm_op2(g, LM_OP_LE, y, x)}};
    for (int step = 0; step < STEPS; step++) {
        lm_op op = rng_below(r, 2) ? nesting[rng_below(r, LM_COUNT(nesting))]
                                   : rng_below(r, LM_PLAIN_OP_COUNT);
        lm_id in[3] = {0};
        for (int arg = 0; arg < lm_ops[op].arity; arg++) {
            lm_type type = operand_type(op, arg, LM_FLOAT);
            in[arg] = rng_below(r, 4) ? latest[type][rng_below(r, 2)]
                                      : lm_const(g, type, random_word(r, type));
        }
        latest[result_type(op, LM_FLOAT)][rng_below(r, 2)] = lm_op3(g, op, in[0], in[1], in[2]);
    }
    return lm_op2(g, LM_OP_STEP, latest[LM_FLOAT][0], latest[LM_FLOAT][1]);
}

static void check_point(lm_tape tape, float x, float y, bool is_seen[LM_OP_COUNT]) {
    lm_word values[4 * STEPS] = {0};
    assert_true(tape.length <= LM_COUNT(values));
    walk_tape(tape, x, y, values);
    for (uint32_t at = 0; at + 1 < tape.length; at++) {
        const lm_instr *instr = &tape.instrs[at];
        lm_word in[2] = {operand_in(values, instr, 0), operand_in(values, instr, 1)};
        if (!(instr->flags & LM_ORDINARY)) continue;
        is_seen[instr->op] = true;
        if (!is_ordinary(instr->op, in[0], in[1]))
            fail_msg("%s of %08x and %08x", lm_ops[instr->op].name, in[0].u, in[1].u);
    }
}

static void check_graph(const lm_kernels *kernels, rng *r, bool is_seen[LM_OP_COUNT]) {
    lm_graph graph;
    lm_graph_init(&graph, NULL);
    lm_id value = random_value(&graph, r);
    lm_code *code = lm_code_create(&graph, &value, 1, LM_GRID, NULL);
    lm_binding binding = {0};
    assert_true(code && lm_binding_load(&binding, code, NULL) && lm_bind(&binding, NULL, NULL));

    lm_boxes boxes;
    float x = (float)rng_between(r, -4, 12), y = (float)rng_between(r, -4, 12);
    for (int lane = 0; lane < LM_LANES; lane++) {
        boxes.x_high[lane] = (boxes.x_low[lane] = x + (float)(lane & 3)) + 1;
        boxes.y_high[lane] = (boxes.y_low[lane] = y + (float)(lane >> 2)) + 1;
    }
    lm_pruner pruner = {.kernels = kernels};
    lm_pruned pruned = {0};
    lm_tape tape = lm_binding_tape(&binding);
    assert_true(lm_evaluate_intervals(&pruner, tape, &boxes, UINT16_MAX) &&
                lm_prune(&pruner, tape, UINT16_MAX, LM_AT_ANY_COST, &pruned));
    for (int lane = 0; lane < LM_LANES; lane++)
        for (int sample = 0; sample < SAMPLES; sample++)
            check_point(pruned.tapes[lane], boxes.x_low[lane] + (float)rng_below(r, 5) / 4,
                        boxes.y_low[lane] + (float)rng_below(r, 5) / 4, is_seen);
    lm_pruned_free(&pruned);
    lm_pruner_free(&pruner);
    lm_binding_free(&binding);
    lm_code_destroy(code);
    lm_graph_free(&graph);
}

static void operands_called_ordinary_are_so(void **state) {
    rng r = {5};
    const lm_kernels *kernels;
    for (size_t set = 0; (kernels = lm_kernels_at(set)); set++) {
        bool is_seen[LM_OP_COUNT] = {0};
        for (int round = 0; round < 3000 + scaled(2000); round++) check_graph(kernels, &r, is_seen);
        int seen = 0;
        for (lm_op op = 0; op < LM_OP_COUNT; op++) seen += is_seen[op];
        assert_int_equal(seen, 15); // every operation that has a condition
    }
}

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {cmocka_unit_test(operands_called_ordinary_are_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
