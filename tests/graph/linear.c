// Chains of linear maps fold into one map, and nothing else does.
#include "base/platform/denormals.h"
#include "graph/graph.h"
#include "support/words.h"

#include <complex.h>

static float value_at(const lm_graph *g, lm_id id, float x, float y) {
    lm_word *values = calloc(id + 1, sizeof *values);
    assert_non_null(values);
    for (lm_id at = 0; at <= id; at++) {
        const lm_node *node = lm_node_at(g, at);
        const lm_id *in = node->args;
        values[at] = lm_is_uniform(g, at) ? node->value
                     : lm_is_point_op(node->op)
                         ? lm_op_apply(node->op, values[in[0]], values[in[1]], values[in[2]])
                         : (lm_word){.f = node->op == LM_OP_X ? x : y};
    }
    float value = values[id].f;
    free(values);
    return value;
}

static int count_operations(const lm_graph *g, lm_id id) {
    bool *is_live = lm_graph_reach(g, &id, 1);
    assert_non_null(is_live);
    int count = 0;
    for (lm_id at = 0; at <= id; at++) count += is_live[at] && !lm_is_uniform(g, at);
    free(is_live);
    return count;
}

static lm_id add_product(lm_graph *g, lm_op op, lm_id a, lm_id b, lm_id c) {
    return lm_op2(g, op, a, lm_op2(g, LM_OP_MUL, b, c));
}

// The point starts far from the origin and is moved back, which must cost no precision.
static void check_chain(rng *r, bool shears) {
    const float far = 65536, x = 1.5f, y = -0.75f;
    lm_word angle = {.f = (float)rng_between(r, -1, 1)};
    lm_graph graph, *g = &graph;
    lm_graph_init(g, &angle);
    lm_id turn = lm_uniform(g, LM_FLOAT, 0), sine = lm_op1(g, LM_OP_SIN, turn),
          cosine = lm_op1(g, LM_OP_COS, turn);
    lm_id u = lm_op2(g, LM_OP_SUB, lm_coordinate(g, LM_OP_X), lm_float(g, far)),
          v = lm_coordinate(g, LM_OP_Y);
    double complex exact = x + y * I;
    for (int i = 0; i < 60; i++) {
        if (shears) {
            u = add_product(g, LM_OP_SUB, u, v, turn);
            v = add_product(g, LM_OP_ADD, v, u, turn);
            exact -= cimag(exact) * angle.f;
            exact += creal(exact) * angle.f * I;
        } else {
            float shift = (float)rng_between(r, -1, 1), scale = (float)rng_between(r, 0.9, 1.1);
            lm_id turned = add_product(g, LM_OP_SUB, lm_op2(g, LM_OP_MUL, u, cosine), v, sine);
            v = add_product(g, LM_OP_ADD, lm_op2(g, LM_OP_MUL, v, cosine), u, sine);
            u = lm_op2(g, LM_OP_SUB, lm_op2(g, LM_OP_DIV, turned, lm_float(g, scale)),
                       lm_float(g, shift));
            exact *= cexp((double)angle.f * I);
            exact = creal(exact) / scale - shift + cimag(exact) * I;
        }
        assert_true(fabs(value_at(g, u, far + x, y) - creal(exact)) < 2e-4);
        assert_true(fabs(value_at(g, v, far + x, y) - cimag(exact)) < 2e-4);
        assert_true(count_operations(g, u) < 32 && count_operations(g, v) < 32);
    }
    lm_graph_free(g);
}

static void a_chain_of_any_length_takes_few_operations(void **state) {
    rng r = {6};
    for (int round = 0; round < scaled(20); round++) check_chain(&r, round % 2);
}

// Knuth's two-sum, whose terms all cancel in the reals.
static void a_recovered_rounding_error_survives(void **state) {
    lm_graph graph, *g = &graph;
    lm_graph_init(g, NULL);
    lm_id a = lm_op2(g, LM_OP_MUL, lm_coordinate(g, LM_OP_X), lm_float(g, 2)),
          b = lm_op2(g, LM_OP_MUL, lm_coordinate(g, LM_OP_Y), lm_float(g, 2));
    lm_id sum = lm_op2(g, LM_OP_ADD, a, b), kept = lm_op2(g, LM_OP_SUB, sum, a);
    lm_id error = lm_op2(g, LM_OP_ADD, lm_op2(g, LM_OP_SUB, b, kept),
                         lm_op2(g, LM_OP_SUB, a, lm_op2(g, LM_OP_SUB, sum, kept)));
    assert_true(value_at(g, error, 1, 0x1p-30f) == 0x1p-29f);
    lm_graph_free(g);
}

static void only_a_linear_value_has_a_uniform_derivative(void **state) {
    lm_graph graph, *g = &graph;
    lm_graph_init(g, &(lm_word){.f = 8});
    lm_id x = lm_coordinate(g, LM_OP_X), y = lm_coordinate(g, LM_OP_Y),
          size = lm_uniform(g, LM_FLOAT, 0);
    lm_id u = lm_op2(g, LM_OP_DIV, lm_op2(g, LM_OP_SUB, lm_float(g, 5), x), size);
    lm_id wavy = add_product(g, LM_OP_SUB, lm_op1(g, LM_OP_SIN, y), u, lm_float(g, 3));
    lm_id slope = lm_op1(g, LM_OP_DDX, wavy);
    assert_true(lm_is_uniform(g, slope) && lm_node_at(g, slope)->value.f == 3.0f / 8);
    assert_int_equal(lm_node_at(g, lm_op1(g, LM_OP_DDY, wavy))->op, LM_OP_DDY);
    lm_graph_free(g);
}

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_any_length_takes_few_operations),
        cmocka_unit_test(only_a_linear_value_has_a_uniform_derivative),
        cmocka_unit_test(a_recovered_rounding_error_survives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
