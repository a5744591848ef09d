// The interval of a smooth minimum or maximum encloses its values, and has no room to spare.
#include "base/platform/denormals.h"
#include "eval/code.h"
#include "eval/prune.h"
#include "eval/walk.h"
#include "support/words.h"

typedef struct blend {
    lm_op choice, sum;
    float reach, depth; // the dip is at most depth * reach
    int degree;
    bool divides, is_pruned;
} blend;

static lm_id times(lm_graph *g, lm_id a, float b) {
    return lm_op2(g, LM_OP_MUL, a, lm_float(g, b));
}

static lm_id blend_of_axes(lm_graph *g, blend b) {
    lm_id x = lm_coordinate(g, LM_OP_X), y = lm_coordinate(g, LM_OP_Y),
          reach = lm_float(g, b.reach);
    lm_id gap = lm_op1(g, LM_OP_ABS, lm_op2(g, LM_OP_SUB, x, y));
    lm_id overlap = lm_op2(g, LM_OP_MAX, lm_op2(g, LM_OP_SUB, reach, gap), lm_float(g, 0));
    lm_id share = b.divides ? lm_op2(g, LM_OP_DIV, overlap, reach) : times(g, overlap, 1 / b.reach);
    lm_id base = b.is_pruned ? x : lm_op2(g, b.choice, y, x);
    lm_id dip = b.divides ? times(g, share, b.depth * b.reach) : share;
    for (int i = 1; i < b.degree; i++) dip = lm_op2(g, LM_OP_MUL, dip, share);
    return lm_op2(g, b.sum, base, b.divides ? dip : times(g, dip, b.depth * b.reach));
}

static float value_at(lm_tape tape, float x, float y) {
    lm_word values[16] = {0};
    assert_true(tape.length <= LM_COUNT(values));
    return walk_tape(tape, x, y, values).f;
}

static float inside(rng *r, float low, float high) {
    return fminf(high, fmaxf(low, low + (high - low) * (float)rng_between(r, -0.5, 1.5)));
}

static void check_blend(const lm_kernels *kernels, rng *r, blend b, bool is_exact) {
    lm_graph graph;
    lm_graph_init(&graph, NULL);
    lm_id value = blend_of_axes(&graph, b);
    lm_code *code = lm_code_create(&graph, &value, 1, LM_SCATTERED, NULL);
    lm_binding binding = {0};
    assert_true(code && lm_binding_load(&binding, code, NULL) && lm_bind(&binding, NULL, NULL));
    lm_tape tape = lm_binding_tape(&binding);

    lm_boxes boxes;
    float middle = rng_below(r, 2) ? 0 : ldexpf(b.reach, (int)rng_below(r, 20));
    for (int lane = 0; lane < LM_LANES; lane++) {
        float side = ldexpf(b.reach, 1 - (int)rng_below(r, lane % 2 ? 3 : 24));
        boxes.x_high[lane] = (boxes.x_low[lane] = middle + inside(r, -b.reach, b.reach)) + side;
        boxes.y_high[lane] = (boxes.y_low[lane] = middle + inside(r, -b.reach, b.reach)) + side;
    }
    lm_pruner pruner = {.kernels = kernels};
    assert_true(lm_evaluate_intervals(&pruner, tape, &boxes, UINT16_MAX));
    const lm_interval *found = &pruner.findings.intervals[tape.length - 1];
    for (int lane = 0; lane < LM_LANES; lane++) {
        float low = found->low[lane].f, high = found->high[lane].f;
        for (int sample = 0; sample < 30; sample++) {
            float v = value_at(tape, inside(r, boxes.x_low[lane], boxes.x_high[lane]),
                               inside(r, boxes.y_low[lane], boxes.y_high[lane]));
            assert_true(low <= v && v <= high);
        }
        float rise = value_at(tape, boxes.x_high[lane], boxes.y_high[lane]) -
                     value_at(tape, boxes.x_low[lane], boxes.y_low[lane]);
        assert_true(!is_exact || high - low <= rise + 1e-4f * (b.reach + middle));
    }
    lm_pruner_free(&pruner);
    lm_binding_free(&binding);
    lm_code_destroy(code);
    lm_graph_free(&graph);
}

// Half of them dip too steeply, the wrong way, or from an operand that is not the chosen one.
static void blends_are_enclosed_and_the_usual_ones_exactly(void **state) {
    rng r = {7};
    const lm_kernels *kernels;
    for (size_t set = 0; (kernels = lm_kernels_at(set)); set++) {
        for (int round = 0; round < scaled(600); round++) {
            bool is_minimum = rng_below(&r, 2), is_usual = round % 2;
            blend b = {
                .choice = is_minimum ? LM_OP_MIN : LM_OP_MAX,
                .sum = (is_usual ? is_minimum : rng_below(&r, 2)) ? LM_OP_SUB : LM_OP_ADD,
                .reach = (float)exp(rng_between(&r, -8, 8)),
                .depth = (float)(is_usual ? rng_between(&r, 0.05, 0.3) : rng_between(&r, -0.2, 1)),
                .degree = 2 + (int)rng_below(&r, 2),
                .divides = rng_below(&r, 2),
                .is_pruned = !is_usual && rng_below(&r, 2)};
            check_blend(kernels, &r, b, is_usual);
        }
    }
}

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blends_are_enclosed_and_the_usual_ones_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
