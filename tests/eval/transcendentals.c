// The transcendental kernels are within their stated error of libm's doubles, and give the same
// bits on every instruction set. LIMN_TEST_SCALE=4096 tries every float, in several minutes.
#include "base/platform/denormals.h"
#include "eval/kernels.h"
#include "graph/scalar.h"
#include "graph/transcendental.h"
#include "support/words.h"

enum { POINTS = LM_ROWS * LM_LANES, ALL_BLOCKS = (1u << 31) / POINTS };

// One operation on a block of points, whose x and y are its operands.
typedef struct block {
    lm_op op;
    lm_instr instrs[4];
    lm_plan plan;
    lm_word a[POINTS], b[POINTS], found[POINTS];
    double worst; // as a share of the error allowed
} block;

static void plan_block(block *k, lm_op op) {
    uint8_t flags = lm_ops[op].arity == 1 ? LM_ON_POINT : LM_ON_POINT | LM_ON_POINT << 2;
    *k = (block){op,
                 {{LM_OP_X, LM_FLOAT, 0, LM_ON_POINT, {0}},
                  {LM_OP_Y, LM_FLOAT, 0, LM_ON_POINT, {0}},
                  {op, LM_FLOAT, flags, LM_ON_POINT, {0, lm_ops[op].arity - 1}},
                  {LM_OP_OUTPUT, LM_FLOAT, LM_ON_POINT, LM_ON_POINT, {2, 0}}}};
    assert_true(lm_plan_tape(&k->plan, (lm_tape){k->instrs, LM_COUNT(k->instrs)}));
}

static void run_set(block *k, const lm_kernels *kernels, lm_word found[POINTS]) {
    memcpy(k->plan.registers + LM_X_REGISTER, k->a, sizeof k->a);
    memcpy(k->plan.registers + LM_Y_REGISTER, k->b, sizeof k->b);
    lm_target target = {found, LM_NARROW_BYTES};
    assert_true(kernels->run(&(lm_run){&k->plan, NULL, &target, LM_ROWS}));
}

static void run_block(block *k) {
    run_set(k, lm_kernels_at(0), k->found);
    const lm_kernels *kernels;
    for (size_t set = 1; (kernels = lm_kernels_at(set)); set++) {
        lm_word other[POINTS];
        run_set(k, kernels, other);
        if (memcmp(&other->u, &k->found->u, sizeof other) == 0) continue;
        for (int i = 0; i < POINTS; i++)
            if (!same_value(other[i], k->found[i], LM_FLOAT))
                fail_msg("%s: %s(%a, %a) is %a, not %a", kernels->name, lm_ops[k->op].name,
                         k->a[i].f, k->b[i].f, other[i].f, k->found[i].f);
    }
}

static double allowed_error(lm_op op, float a, double expected) {
    if (op == LM_OP_COS || (op == LM_OP_SIN && fabsf(a) >= 1)) return LM_WAVE_ERROR;
    if (op == LM_OP_SIN) return (double)LM_WAVE_ERROR * fabsf(a) + DBL_MIN;
    if (fabs(expected) < FLT_MIN * (1 + 0x1p-22))
        return FLT_MIN * (1 + 0x1p-22); // it may be flushed
    lm_word power_of_two = {.u = (lm_word){.f = (float)expected}.u & 0x7f800000u};
    return (double)power_of_two.f * FLT_EPSILON * LM_ULP_ERROR;
}

static void check_block(block *k, const double expected[POINTS]) {
    run_block(k);
    for (int i = 0; i < POINTS; i++) {
        float found = k->found[i].f, rounded = (float)expected[i];
        if (isnan(rounded) ? isnan(found) : isinf(rounded) && found == rounded) continue;
        double share = fabs(found - expected[i]) / allowed_error(k->op, k->a[i].f, expected[i]);
        bool is_wave = k->op == LM_OP_SIN || k->op == LM_OP_COS;
        if (!(share <= 1) || (is_wave && fabsf(found) > 1))
            fail_msg("%s(%a, %a) is %a, not %a", lm_ops[k->op].name, k->a[i].f, k->b[i].f, found,
                     expected[i]);
        if (share > k->worst && fabsf(rounded) > 2 * FLT_MIN) k->worst = share;
    }
}

static void finish(block *k) {
    print_message("%s: %.3f of the error allowed\n", lm_ops[k->op].name, k->worst);
    lm_plan_free(&k->plan);
}

// For an `a` that is not negative.
static double reference(lm_op op, double a) {
    switch (op) {
    case LM_OP_SIN: return sin(a);
    case LM_OP_COS: return cos(a);
    case LM_OP_ASIN: return a > 1 ? NAN : asin(a);
    case LM_OP_ACOS: return a > 1 ? NAN : acos(a);
    case LM_OP_EXP2: return a > 200 ? INFINITY : exp2(a);
    default: return log2(a);
    }
}

// The value at -a, from that at a.
static double mirrored(lm_op op, double value) {
    switch (op) {
    case LM_OP_COS: return value;
    case LM_OP_ACOS: return M_PI - value;
    case LM_OP_EXP2: return 1 / value;
    case LM_OP_LOG2: return value == -INFINITY ? value : NAN;
    default: return -value;
    }
}

static void check_both_signs(block *k) {
    double expected[POINTS];
    lm_word positive[POINTS];
    for (int i = 0; i < POINTS; i++) expected[i] = reference(k->op, k->a[i].f);
    check_block(k, expected);
    memcpy(positive, k->found, sizeof positive);
    for (int i = 0; i < POINTS; i++)
        k->a[i].f = -k->a[i].f, expected[i] = mirrored(k->op, expected[i]);
    check_block(k, expected);
    if (k->op != LM_OP_SIN && k->op != LM_OP_COS && k->op != LM_OP_ASIN) return;
    for (int i = 0; i < POINTS; i++)
        if (!same_value(k->found[i], splat((float)mirrored(k->op, positive[i].f)), LM_FLOAT))
            fail_msg("%s is not symmetric at %a", lm_ops[k->op].name, k->a[i].f);
}

// exp2 of the last one goes wrong if a fused multiply-add is rounded to a double first.
static const float awkward[] = {0,
                                FLT_MIN,
                                0.5f,
                                1,
                                2,
                                126,
                                127,
                                128,
                                0x1p20f,
                                FLT_MAX,
                                NAN,
                                INFINITY,
                                0x1.000002p0f,
                                0x1.000002p20f,
                                0x1.fffffep6f,
                                0x1.fffffep-1f,
                                0x1.d03cbep-10f};

static void unary_functions_are_within_their_error(void **state) {
    static const lm_op ops[] = {LM_OP_SIN,  LM_OP_COS,  LM_OP_ASIN,
                                LM_OP_ACOS, LM_OP_EXP2, LM_OP_LOG2};
    uint32_t blocks = (uint32_t)fmin(scaled(2048), ALL_BLOCKS), stride = ALL_BLOCKS / blocks;
    rng r = {1};
    for (size_t n = 0; n < LM_COUNT(ops); n++) {
#ifdef __MINGW32__
        if (ops[n] == LM_OP_SIN || ops[n] == LM_OP_COS) continue; // its own fail for large angles
#endif
        block k;
        plan_block(&k, ops[n]);
        memcpy(k.a, awkward, sizeof awkward);
        check_both_signs(&k);
        for (uint32_t start = 0; start <= (1u << 31) - POINTS * stride; start += POINTS * stride) {
            for (uint32_t i = 0; i < POINTS; i++)
                k.a[i] = lm_float_word(splat_bits(start + i * stride + rng_below(&r, stride)).f);
            check_both_signs(&k);
        }
        finish(&k);
    }
}

// Few floats lie at a crest, so a stride would miss them.
static void waves_never_pass_one(void **state) {
    for (lm_op op = LM_OP_SIN; op <= LM_OP_COS; op++) {
        block k;
        plan_block(&k, op);
        uint32_t crest = splat((float)(op == LM_OP_SIN ? M_PI_2 : M_PI)).u;
        for (uint32_t start = crest - 32 * POINTS; start < crest + 32 * POINTS; start += POINTS) {
            for (uint32_t i = 0; i < POINTS; i++) k.a[i].u = start + i;
            check_both_signs(&k);
        }
        lm_plan_free(&k.plan);
    }
}

// Half of the points are special values in every pairing, or of any size. Zero has no sign.
static void atan2_is_within_its_error(void **state) {
    block k;
    plan_block(&k, LM_OP_ATAN2);
    rng r = {1};
    for (int round = 0; round < fmin(scaled(4096), 1 << 19); round++) {
        double expected[POINTS];
        for (int i = 0; i < POINTS; i++) {
            k.a[i] = i % 2 ? random_float(&r) : splat((float)rng_between(&r, -3, 3));
            k.b[i] = i % 2 ? random_float(&r) : splat((float)rng_between(&r, -3, 3));
            expected[i] = atan2(k.a[i].f + 0.0, k.b[i].f + 0.0);
        }
        check_block(&k, expected);
    }
    finish(&k);
}

static float apply(lm_op op, double a, double b) {
    return lm_op_apply(op, splat((float)a), splat((float)b), splat(0)).f;
}

#define assert_exact(op, a, b, expected) assert_true(apply(LM_OP_##op, a, b) == (float)(expected))

static void landmarks_are_exact(void **state) {
    assert_exact(SIN, 0, 0, 0);
    assert_exact(SIN, 1e-5, 0, 1e-5);
    assert_exact(SIN, M_PI_2, 0, 1);
    assert_exact(SIN, 3 * M_PI_2, 0, -1);
    assert_exact(COS, 0, 0, 1);
    assert_exact(COS, M_PI, 0, -1);
    assert_exact(COS, 2 * M_PI, 0, 1);
    assert_exact(ASIN, 0, 0, 0);
    assert_exact(ASIN, 1, 0, M_PI_2);
    assert_exact(ACOS, 1, 0, 0);
    assert_exact(ACOS, 0, 0, M_PI_2);
    assert_exact(ACOS, -1, 0, M_PI);
    assert_exact(EXP2, -1e-20, 0, 1);
    assert_exact(EXP2, -INFINITY, 0, 0);
    for (int power = -126; power < 128; power++) {
        assert_exact(EXP2, power, 0, ldexp(1, power));
        assert_exact(LOG2, ldexp(1, power), 0, power);
    }
    static const double sides[] = {-INFINITY, -3, -0.0, 0, 3, INFINITY};
    for (size_t i = 0; i < LM_COUNT(sides); i++)
        for (size_t j = 0; j < LM_COUNT(sides); j++)
            assert_exact(ATAN2, sides[i], sides[j], atan2(sides[i] + 0.0, sides[j] + 0.0));
}

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(landmarks_are_exact),
        cmocka_unit_test(waves_never_pass_one),
        cmocka_unit_test(atan2_is_within_its_error),
        cmocka_unit_test(unary_functions_are_within_their_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
