// A graph shares, folds and simplifies its nodes without changing a value.
#include "base/platform/denormals.h"
#include "graph/graph.h"
#include "support/words.h"

static void equal_nodes_are_one_node(void **state) {
    lm_graph g;
    lm_graph_init(&g, NULL);
    lm_id x = lm_coordinate(&g, LM_OP_X), y = lm_coordinate(&g, LM_OP_Y);
    lm_id sum = lm_op2(&g, LM_OP_ADD, x, y);
    for (int i = 0; i < 5000; i++) lm_op2(&g, LM_OP_MUL, x, lm_float(&g, (float)i));
    assert_int_equal(lm_op2(&g, LM_OP_ADD, y, x), sum);
    assert_int_not_equal(lm_op2(&g, LM_OP_SUB, y, x), lm_op2(&g, LM_OP_SUB, x, y));
    assert_int_equal(lm_float(&g, -0.0f), lm_float(&g, 0.0f));
    assert_int_equal(lm_op2(&g, LM_OP_LENGTH, lm_float(&g, 3), lm_float(&g, 4)), lm_float(&g, 5));
    lm_graph_free(&g);
}

typedef struct term {
    lm_id id;
    lm_word value; // by the definitions, with no rewriting
} term;

enum { UNIFORMS = 2, DEPTH = 3 };

// Leaves are few, so that the patterns that rewrites look for come up often.
static term random_term(lm_graph *g, rng *r, lm_type type, int depth) {
    if (depth == 0 || rng_below(r, 5) == 0) {
        static const float floats[] = {0, 1, -1, 2, 0.25f, 0x1p127f};
        uint32_t slot = type * UNIFORMS + rng_below(r, UNIFORMS);
        if (rng_below(r, 3)) return (term){lm_uniform(g, type, slot), g->uniforms[slot]};
        lm_word value = type == LM_FLOAT
                            ? (lm_word){.f = floats[rng_below(r, LM_COUNT(floats))]}
                            : (lm_word){.i = (int32_t)rng_below(r, type == LM_INT ? 3 : 2) - 1};
        return (term){lm_const(g, type, value), value};
    }
    static const lm_op favourites[] = {LM_OP_NEG,  LM_OP_ADD, LM_OP_SQUARE,
                                       LM_OP_SQRT, LM_OP_NOT, LM_OP_SELECT};
    lm_op op;
    do
        op = rng_below(r, 2) ? favourites[rng_below(r, LM_COUNT(favourites))]
                             : rng_below(r, LM_PLAIN_OP_COUNT);
    while (result_type(op, type) != type || op == LM_OP_SMOOTHSTEP ||
           op == LM_OP_MIX); // may change
    term in[3] = {0};
    for (int arg = 0; arg < lm_ops[op].arity; arg++)
        in[arg] = random_term(g, r, operand_type(op, arg, type), depth - 1);
    return (term){lm_op3(g, op, in[0].id, in[1].id, in[2].id),
                  lm_op_apply(op, in[0].value, in[1].value, in[2].value)};
}

static void rewrites_keep_every_value(void **state) {
    rng r = {3};
    for (int round = 0; round < scaled(500); round++) {
        lm_word uniforms[3 * UNIFORMS];
        for (int i = 0; i < 3 * UNIFORMS; i++)
            uniforms[i] = random_word(&r, (lm_type)(i / UNIFORMS));
        lm_graph g;
        lm_graph_init(&g, uniforms);
        for (int i = 0; i < 300; i++) {
            lm_type type = (lm_type)(i % 3);
            term t = random_term(&g, &r, type, DEPTH);
            assert_int_equal(lm_node_at(&g, t.id)->type, type);
            assert_true(same_value(lm_node_at(&g, t.id)->value, t.value, type));
        }
        lm_graph_free(&g);
    }
}

static float falling_step(float width, float x) {
    lm_graph g;
    lm_graph_init(&g, (lm_word[]){{.f = width}, {.f = x}});
    lm_id w = lm_uniform(&g, LM_FLOAT, 0);
    lm_id step =
        lm_op3(&g, LM_OP_SMOOTHSTEP, w, lm_op1(&g, LM_OP_NEG, w), lm_uniform(&g, LM_FLOAT, 1));
    float value = lm_node_at(&g, step)->value.f;
    lm_graph_free(&g);
    return value;
}

static void a_mix_that_has_no_choice_is_its_operand(void **state) {
    lm_graph g;
    lm_graph_init(&g, NULL);
    lm_id x = lm_coordinate(&g, LM_OP_X), y = lm_coordinate(&g, LM_OP_Y);
    assert_int_equal(lm_op3(&g, LM_OP_MIX, x, x, y), x);
    assert_int_equal(lm_op3(&g, LM_OP_MIX, x, y, lm_float(&g, 0)), x);
    assert_int_equal(lm_op3(&g, LM_OP_MIX, x, y, lm_float(&g, 1)), y);
    lm_graph_free(&g);
}

static void only_an_int_with_a_clear_top_bit_converts_as_signed(void **state) {
    static const struct {
        lm_op op;
        int32_t bits;
        lm_op conversion;
    } rows[] = {{LM_OP_USHR, 8, LM_OP_FROM_INT},
                {LM_OP_USHR, 32, LM_OP_FROM_UINT},
                {LM_OP_IAND, 255, LM_OP_FROM_INT},
                {LM_OP_IAND, -256, LM_OP_FROM_UINT},
                {LM_OP_ISHR, 8, LM_OP_FROM_UINT}};
    lm_graph g;
    lm_graph_init(&g, NULL);
    lm_id hash = lm_op1(&g, LM_OP_TO_BITS, lm_coordinate(&g, LM_OP_X));
    for (size_t i = 0; i < LM_COUNT(rows); i++) {
        lm_id real =
            lm_op1(&g, LM_OP_FROM_UINT, lm_op2(&g, rows[i].op, hash, lm_int(&g, rows[i].bits)));
        assert_int_equal(lm_node_at(&g, real)->op, rows[i].conversion);
    }
    lm_graph_free(&g);
}

static void a_falling_smoothstep_still_falls_at_no_width(void **state) {
    assert_true(falling_step(2, -1) == 0.84375f);
    assert_true(falling_step(0, -1) == 1);
    assert_true(falling_step(0, 1) == 0);
}

static void a_failure_sticks(void **state) {
    lm_graph g;
    lm_graph_init(&g, NULL);
    lm_id loop = 0;
    for (int i = 0; i <= LM_MAX_LOOP_DEPTH; i++)
        loop = lm_loop_begin(&g, loop, lm_mask(&g, true), 1);
    assert_int_equal(lm_coordinate(&g, LM_OP_X), 0);
    limn_error error;
    assert_false(lm_graph_check(&g, &error));
    assert_int_equal(error.status, LIMN_ERROR_LIMIT);
    lm_graph_free(&g);
}

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_nodes_are_one_node),
        cmocka_unit_test(rewrites_keep_every_value),
        cmocka_unit_test(a_mix_that_has_no_choice_is_its_operand),
        cmocka_unit_test(only_an_int_with_a_clear_top_bit_converts_as_signed),
        cmocka_unit_test(a_falling_smoothstep_still_falls_at_no_width),
        cmocka_unit_test(a_failure_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
