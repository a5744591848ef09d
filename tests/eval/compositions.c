// What point.h composes from primitives, here on one number, equals the definitions: the cheaper
// forms on ordinary operands, and the conversions and quotients where they are nearest to failing.
#include "base/platform/denormals.h"
#include "graph/scalar.h"
#include "ordinary.h"
#include "support/words.h"

INLINE vf round_even(vf a) { return splat(rintf(a.f)); }
INLINE vf least(vf a, vf b) { return splat(fminf(a.f, b.f)); }
INLINE vf greatest(vf a, vf b) { return splat(fmaxf(a.f, b.f)); }
INLINE mask less_equal(vf a, vf b) { return a.f <= b.f; }
INLINE mask int_less(vf a, vf b) { return a.i < b.i; }
INLINE mask int_equal(vf a, vf b) { return a.i == b.i; }
INLINE vf choose(vf ones, vf yes, vf no) { return ones.u ? yes : no; }
INLINE vf bit_clear(vf a, vf b) { return splat_bits(a.u & ~b.u); }

#include "eval/kernel/point.h"

static void check(lm_op op, lm_word found, lm_word a, lm_word b, lm_word c) {
    lm_word expected = lm_op_apply(op, a, b, c);
    if (!same_value(found, expected, lm_ops[op].type))
        fail_msg("%s(%08x, %08x, %08x) is %08x, not %08x", lm_ops[op].name, a.u, b.u, c.u, found.u,
                 expected.u);
}

// Returns whether the operands were ordinary and the operation has a form for them.
static bool check_ordinary(lm_op op, lm_word a, lm_word b, lm_word c) {
    if (!is_ordinary(op, a, b)) return false;
#define CASE(NAME, name, arity) \
    case LM_OP_##NAME: check(op, CALL_##arity(ordinary_##name, a, b, c), a, b, c); return true;
    switch (op) {
        LM_ORDINARY_OPS(CASE)
    default: fail_msg("%s has no ordinary form", lm_ops[op].name); return false;
    }
}

static void ordinary_forms_equal_the_definitions(void **state) {
#define ROW(NAME, ...) LM_OP_##NAME,
    static const lm_op ops[] = {LM_ORDINARY_OPS(ROW)};
    rng r = {1};
    for (size_t i = 0; i < sizeof ops / sizeof *ops; i++) {
        int rounds = scaled(100000), checked = 0;
        for (int round = 0; round < rounds; round++) {
            lm_word in[3];
            for (int arg = 0; arg < 3; arg++)
                in[arg] = random_word(&r, lm_ops[ops[i]].operand_type);
            checked += check_ordinary(ops[i], in[0], in[1], in[2]);
        }
        assert_true(checked > rounds / 10);
    }
}

static uint32_t of_any_size(rng *r) {
    uint32_t bits = rng_bits(r);
    return bits >> rng_below(r, 32);
}

// An estimate is off by one only beside a multiple of the divisor, and most so for large dividends.
static void quotients_are_right_beside_multiples(void **state) {
    rng r = {1};
    for (int round = 0; round < scaled(1000000); round++) {
        lm_word b = {.u = of_any_size(&r)}, a = {.u = round % 2 ? rng_bits(&r) : of_any_size(&r)};
        a.u += rng_below(&r, 3) - 1 - (b.u ? a.u % b.u : 0);
        check(LM_OP_UDIV, point_udiv(a, b), a, b, a);
        check(LM_OP_FROM_UINT, point_from_uint(a), a, a, a);
        check(LM_OP_TO_UINT, point_to_uint(splat((float)a.u)), splat((float)a.u), a, a);
        check_ordinary(LM_OP_UDIV, a, b, a);
        if (rng_below(&r, 2)) a.u = -a.u;
        if (rng_below(&r, 2)) b.u = -b.u;
        check(LM_OP_IDIV, point_idiv(a, b), a, b, a);
        check_ordinary(LM_OP_IDIV, a, b, a);
    }
}

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_forms_equal_the_definitions),
        cmocka_unit_test(quotients_are_right_beside_multiples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
