// What scheduling, pruning and planning each take out of a tape.
#include "base/platform/denormals.h"
#include "eval/code.h"
#include "eval/prune.h"
#include "support/test.h"

typedef struct fixture {
    lm_graph graph;
    lm_id x, y;
    lm_code *code;
    lm_binding binding;
    lm_pruner pruner;
    lm_pruned pruned;
} fixture;

static int set_up(void **state) {
    static fixture f;
    f = (fixture){.pruner.kernels = lm_kernels_at(0)};
    lm_graph_init(&f.graph, NULL);
    f.x = lm_coordinate(&f.graph, LM_OP_X);
    f.y = lm_coordinate(&f.graph, LM_OP_Y);
    *state = &f;
    return 0;
}

static int tear_down(void **state) {
    fixture *f = *state;
    lm_graph_free(&f->graph);
    lm_code_destroy(f->code);
    lm_binding_free(&f->binding);
    lm_pruner_free(&f->pruner);
    lm_pruned_free(&f->pruned);
    return 0;
}

static lm_tape compile(fixture *f, lm_id output, float uniform) {
    f->code = lm_code_create(&f->graph, &output, 1, LM_GRID, NULL);
    assert_non_null(f->code);
    assert_true(lm_binding_load(&f->binding, f->code, NULL));
    assert_true(lm_bind(&f->binding, &(lm_word){.f = uniform}, NULL));
    return lm_binding_tape(&f->binding);
}

static lm_tape prune_to_square(fixture *f, lm_tape tape, float x, float y, float side) {
    lm_boxes boxes = {{x}, {x + side}, {y}, {y + side}};
    assert_true(lm_evaluate_intervals(&f->pruner, tape, &boxes, 1));
    assert_true(lm_prune(&f->pruner, tape, 1, LM_FOR_MORE, &f->pruned));
    return f->pruned.tapes[0];
}

static uint32_t count_of(lm_tape tape, lm_op op) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < tape.length; i++) count += tape.instrs[i].op == op;
    return count;
}

static uint32_t index_of(lm_tape tape, lm_op op) {
    uint32_t at = 0;
    while (at < tape.length && tape.instrs[at].op != op) at++;
    return at;
}

// Unit discs at x = 0, 10, 20 and so on.
static lm_id row_of_discs(fixture *f, int count) {
    lm_graph *g = &f->graph;
    lm_id nearest = lm_float(g, 1e9f);
    for (int i = 0; i < count; i++) {
        lm_id to_centre = lm_op2(g, LM_OP_LENGTH,
                                 lm_op2(g, LM_OP_SUB, f->x, lm_float(g, 10.0f * (float)i)), f->y);
        nearest = lm_op2(g, LM_OP_MIN, nearest, lm_op2(g, LM_OP_SUB, to_centre, lm_float(g, 1)));
    }
    return nearest;
}

static void uniform_work_leaves_the_tape(void **state) {
    fixture *f = *state;
    lm_id root = lm_op1(&f->graph, LM_OP_SQRT, lm_uniform(&f->graph, LM_FLOAT, 0));
    lm_tape tape = compile(f, lm_op2(&f->graph, LM_OP_SUB, f->x, root), 9);
    assert_int_equal(count_of(tape, LM_OP_SQRT), 0);
    assert_int_equal(tape.instrs[index_of(tape, LM_OP_SUB)].args[1], (lm_word){.f = 3}.u);
}

static void a_guard_rejects_other_uniforms(void **state) {
    fixture *f = *state;
    lm_id is_small =
        lm_op2(&f->graph, LM_OP_LT, lm_uniform(&f->graph, LM_FLOAT, 0), lm_float(&f->graph, 5));
    assert_true(lm_graph_assume(&f->graph, is_small).u);
    compile(f, f->x, 4);
    assert_false(lm_bind(&f->binding, &(lm_word){.f = 6}, NULL));
}

static void a_loop_keeps_only_what_changes_and_is_used(void **state) {
    fixture *f = *state;
    lm_graph *g = &f->graph;
    lm_id loop = lm_loop_begin(g, 0, lm_mask(g, true), 1);
    lm_id used = lm_loop_carry(g, loop, f->x), unused = lm_loop_carry(g, loop, f->y);
    lm_loop_next(g, used, lm_op2(g, LM_OP_ADD, used, lm_op1(g, LM_OP_EXP2, f->y)));
    lm_loop_next(g, unused, lm_op1(g, LM_OP_SIN, unused));
    lm_id end = lm_loop_end(g, loop, lm_op2(g, LM_OP_LT, used, lm_float(g, 9)));
    lm_tape tape = compile(f, lm_loop_result(g, end, used), 0);
    assert_true(index_of(tape, LM_OP_EXP2) < index_of(tape, LM_OP_LOOP));
    assert_int_equal(count_of(tape, LM_OP_CARRY), 1);
    assert_int_equal(count_of(tape, LM_OP_SIN), 0);
}

static void a_union_prunes_to_its_nearest_shape(void **state) {
    fixture *f = *state;
    lm_tape tape = prune_to_square(f, compile(f, row_of_discs(f, 100), 0), 500, 0, 1);
    assert_int_equal(count_of(tape, LM_OP_LENGTH), 1);
    assert_int_equal(count_of(tape, LM_OP_MIN), 0);
}

// Over so large a box no disc of the row is surely nearer than the one before it.
static void narrowing_drops_the_far_end_of_a_chain(void **state) {
    fixture *f = *state;
    lm_tape tape = prune_to_square(f, compile(f, row_of_discs(f, 100), 0), 960, -15, 30);
    assert_in_range(count_of(tape, LM_OP_LENGTH), 4, 7);
}

static void narrowing_keeps_only_the_shapes_that_an_edge_can_see(void **state) {
    fixture *f = *state;
    lm_id inside = lm_op2(&f->graph, LM_OP_STEP, row_of_discs(f, 100), lm_float(&f->graph, 0));
    assert_int_equal(count_of(prune_to_square(f, compile(f, inside, 0), 492, -8, 16), LM_OP_LENGTH),
                     1);
}

static void a_decided_mix_leaves_a_gradient_along_one_axis(void **state) {
    fixture *f = *state;
    lm_graph *g = &f->graph;
    lm_id cover =
        lm_op3(g, LM_OP_SMOOTHSTEP, lm_float(g, -0.1f), lm_float(g, 0.1f), row_of_discs(f, 3));
    lm_tape whole = compile(f, lm_op3(g, LM_OP_MIX, lm_float(g, 7), f->y, cover), 0);
    assert_int_equal(lm_last_output(prune_to_square(f, whole, 4, 0, 2))->axes, LM_ON_Y);
    lm_tape inside = prune_to_square(f, whole, 10, 0, 0.2f);
    assert_int_equal(inside.length, 1);
    assert_int_equal(inside.instrs[0].args[0], (lm_word){.f = 7}.u);
}

static void boxes_that_decide_alike_share_a_tape(void **state) {
    fixture *f = *state;
    lm_tape tape = compile(f, row_of_discs(f, 100), 0);
    lm_boxes boxes = {{500, 700, 501}, {501, 701, 502}, {0, 0, 1}, {1, 1, 2}};
    assert_true(lm_evaluate_intervals(&f->pruner, tape, &boxes, 7) &&
                lm_prune(&f->pruner, tape, 7, LM_FOR_MORE, &f->pruned));
    assert_int_equal(f->pruned.alike[0], 5);
    assert_ptr_equal(f->pruned.tapes[0].instrs, f->pruned.tapes[2].instrs);
    assert_ptr_not_equal(f->pruned.tapes[0].instrs, f->pruned.tapes[1].instrs);
}

static void a_small_gain_is_taken_only_at_any_cost(void **state) {
    fixture *f = *state;
    lm_id value = row_of_discs(f, 2);
    for (int i = 0; i < 30; i++) value = lm_op1(&f->graph, LM_OP_SIN, value);
    lm_tape tape = compile(f, value, 0);
    for (lm_use use = LM_FOR_ONE_BLOCK; use <= LM_AT_ANY_COST; use++) {
        assert_true(lm_evaluate_intervals(&f->pruner, tape, &(lm_boxes){{0}, {1}, {0}, {1}}, 1));
        assert_true(lm_prune(&f->pruner, tape, 1, use, &f->pruned));
        assert_int_equal(f->pruned.tapes[0].length < tape.length, use == LM_AT_ANY_COST);
    }
}

static void a_smooth_minimum_fuses_into_four_operations(void **state) {
    fixture *f = *state;
    lm_graph *g = &f->graph;
    lm_id gap = lm_op1(g, LM_OP_ABS, lm_op2(g, LM_OP_SUB, f->x, f->y));
    lm_id h = lm_op2(g, LM_OP_MAX, lm_op2(g, LM_OP_SUB, lm_float(g, 3), gap), lm_float(g, 0));
    lm_id dip = lm_op2(g, LM_OP_MUL, lm_op1(g, LM_OP_SQUARE, h), lm_float(g, 0.1f));
    lm_tape tape = compile(f, lm_op2(g, LM_OP_SUB, lm_op2(g, LM_OP_MIN, f->x, f->y), dip), 0);
    assert_int_equal(tape.length, 2 + 4 + 1); // with x, y and the output
}

static void a_xorshift_fuses_only_with_its_own_operand(void **state) {
    fixture *f = *state;
    lm_graph *g = &f->graph;
    lm_id a = lm_op1(g, LM_OP_TO_INT, lm_op2(g, LM_OP_ADD, f->x, f->y));
    lm_id b = lm_op2(g, LM_OP_IXOR, a, lm_op2(g, LM_OP_USHR, a, lm_int(g, 15)));
    lm_id c = lm_op2(g, LM_OP_IXOR, b, lm_op2(g, LM_OP_USHR, a, lm_int(g, 13)));
    lm_tape tape = compile(f, lm_op1(g, LM_OP_FROM_INT, c), 0);
    assert_int_equal(count_of(tape, LM_OP_XORSHIFT), 1);
    assert_int_equal(count_of(tape, LM_OP_USHR), 1);
}

static void a_product_along_one_axis_is_not_fused(void **state) {
    fixture *f = *state;
    lm_id product = lm_op2(&f->graph, LM_OP_MUL, f->x, lm_float(&f->graph, 3));
    assert_int_equal(
        count_of(compile(f, lm_op2(&f->graph, LM_OP_ADD, product, f->y), 0), LM_OP_MUL), 1);
}

static uint32_t count_registers(lm_tape tape) {
    lm_plan plan = {0};
    assert_true(lm_plan_tape(&plan, tape));
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (const lm_step *step = plan.first; step < plan.last; step++) {
        if (!step->stores || step->op == LM_STEP_PAUSE) continue;
        if (step->out < lowest) lowest = step->out;
        if (step->out > highest) highest = step->out;
    }
    lm_plan_free(&plan);
    return (highest - lowest) / LM_WIDE_BYTES + 1;
}

static void a_long_tape_needs_few_registers(void **state) {
    fixture *f = *state;
    assert_true(count_registers(compile(f, row_of_discs(f, 1000), 0)) <= 4);
}

static uint32_t count_steps(lm_tape tape, bool (*counts)(const lm_step *)) {
    lm_plan plan = {0};
    assert_true(lm_plan_tape(&plan, tape));
    uint32_t count = 0;
    for (const lm_step *step = plan.first; step < plan.last; step++) count += counts(step);
    lm_plan_free(&plan);
    return count;
}

static bool stores(const lm_step *step) { return step->stores; }
static bool copies(const lm_step *step) { return step->op == LM_OP_CARRY; }

static void a_chain_stores_nothing_on_its_way(void **state) {
    fixture *f = *state;
    lm_id value = lm_op2(&f->graph, LM_OP_LENGTH, f->x, f->y);
    for (int i = 0; i < 10; i++)
        value = lm_op1(&f->graph, LM_OP_SIN, lm_op2(&f->graph, LM_OP_SUB, f->x, value));
    assert_int_equal(count_steps(compile(f, value, 0), stores), 0);
}

static void the_components_of_a_vector_each_make_one_chain(void **state) {
    fixture *f = *state;
    lm_graph *g = &f->graph;
    lm_id u = lm_op2(g, LM_OP_ADD, f->x, f->y), v = lm_op2(g, LM_OP_SUB, f->x, f->y);
    for (int i = 0; i < 10; i++) u = lm_op1(g, LM_OP_SIN, u), v = lm_op1(g, LM_OP_SIN, v);
    assert_int_equal(count_steps(compile(f, lm_op2(g, LM_OP_LENGTH, u, v), 0), stores), 1);
}

// Were each channel one chain, every layer's cover would have to wait in a register.
static void layers_of_paint_need_few_registers(void **state) {
    fixture *f = *state;
    lm_graph *g = &f->graph;
    lm_id red = f->x, green = f->y;
    for (int i = 0; i < 1000; i++) {
        lm_id cover =
            lm_op2(g, LM_OP_LENGTH, lm_op2(g, LM_OP_SUB, f->x, lm_float(g, (float)i)), f->y);
        red = lm_op3(g, LM_OP_MIX, red, lm_float(g, 1), cover);
        green = lm_op3(g, LM_OP_MIX, green, lm_float(g, 1), cover);
    }
    assert_true(count_registers(compile(f, lm_op2(g, LM_OP_ADD, red, green), 0)) < 24);
}

static void a_while_loop_updates_its_carry_in_place(void **state) {
    fixture *f = *state;
    lm_graph *g = &f->graph;
    lm_id loop = lm_loop_begin(g, 0, lm_mask(g, true), 1), value = lm_loop_carry(g, loop, f->x);
    lm_id again = lm_op2(g, LM_OP_LT, value, f->y);
    lm_loop_next(g, value, lm_op1(g, LM_OP_SQUARE, value));
    lm_id result = lm_loop_result(g, lm_loop_end(g, loop, again), value);
    assert_int_equal(count_steps(compile(f, result, 0), copies), 1); // its first value
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {
        TEST(uniform_work_leaves_the_tape),
        TEST(a_guard_rejects_other_uniforms),
        TEST(a_loop_keeps_only_what_changes_and_is_used),
        TEST(a_union_prunes_to_its_nearest_shape),
        TEST(narrowing_drops_the_far_end_of_a_chain),
        TEST(narrowing_keeps_only_the_shapes_that_an_edge_can_see),
        TEST(a_decided_mix_leaves_a_gradient_along_one_axis),
        TEST(boxes_that_decide_alike_share_a_tape),
        TEST(a_small_gain_is_taken_only_at_any_cost),
        TEST(a_smooth_minimum_fuses_into_four_operations),
        TEST(a_xorshift_fuses_only_with_its_own_operand),
        TEST(a_product_along_one_axis_is_not_fused),
        TEST(a_long_tape_needs_few_registers),
        TEST(a_chain_stores_nothing_on_its_way),
        TEST(the_components_of_a_vector_each_make_one_chain),
        TEST(layers_of_paint_need_few_registers),
        TEST(a_while_loop_updates_its_carry_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
