// The fused multiply-add that is done in doubles rounds once.
#include "base/platform/fused.h"
#include "support/words.h"

// The exact sums lie 2^-70 to each side of the middle between two floats, where a double rounds to.
static void a_sum_beside_a_tie_rounds_to_its_own_side(void **state) {
    float a = 0x1p-24f + 0x1p-47f, b = 1 - 0x1p-23f, odd = 1 + 0x1p-23f;
    assert_true(lm_fused_in_doubles(a, b, odd) == odd);
    assert_true(lm_fused_in_doubles(-a, b, odd) == odd);
    assert_true(lm_fused_in_doubles(a, b, -odd) == -odd);
    assert_true(lm_fused_in_doubles(0x1p-24f, 1, odd) == 1 + 0x1p-22f);
}

static void it_equals_the_c_library_of_linux(void **state) {
#ifndef __linux__
    skip();
#endif
    rng r = {1};
    for (int i = 0; i < scaled(1000000); i++) {
        float a = random_float(&r).f, b = random_float(&r).f, c = random_float(&r).f;
        float found = lm_fused_in_doubles(a, b, c), expected = fmaf(a, b, c);
        if (found != expected && !(isnan(found) && isnan(expected)))
            fail_msg("%a * %a + %a is %a, not %a", a, b, c, expected, found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sum_beside_a_tie_rounds_to_its_own_side),
                                       cmocka_unit_test(it_equals_the_c_library_of_linux)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
