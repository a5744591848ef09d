// The trigonometry that paths use agrees with the C library's.
#include "path/angle.h"
#include "support/words.h"

static void assert_close(double found, double expected) {
    assert_float_equal(found, expected, 4 * DBL_EPSILON * fabs(expected));
}

static void angles_within_a_half_turn_keep_their_precision(void **state) {
#ifdef __MINGW32__
    skip(); // its own sin is imprecise near a half turn
#endif
    rng r = {1};
    for (int n = 0; n < scaled(100000); n++) {
        double angle = rng_between(&r, -M_PI, M_PI);
        if (n % 2) angle = ldexp(angle, -(int)rng_below(&r, 60));
        if (n < 9) angle = (n - 4) * M_PI_4;
        assert_close(lm_direction(angle).x, cos(angle));
        assert_close(lm_direction(angle).y, sin(angle));
        assert_close(lm_tan(angle), tan(angle));
        assert_close(lm_atan(tan(angle)), atan(tan(angle)));
    }
}

static void a_larger_angle_errs_by_less_than_its_own_rounding(void **state) {
    for (int power = 0; power < 1000; power++) {
        double angle = ldexp(power % 2 ? -3.3 : 5.1, power);
        lm_vector direction = lm_direction(angle);
        assert_float_equal(direction.x, cos(angle), DBL_EPSILON * fabs(angle));
        assert_float_equal(direction.y, sin(angle), DBL_EPSILON * fabs(angle));
        assert_close(hypot(direction.x, direction.y), 1);
    }
    assert_true(isnan(lm_direction(INFINITY).x) && isnan(lm_atan(NAN)));
    assert_close(lm_atan(-INFINITY), -M_PI_2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_within_a_half_turn_keep_their_precision),
        cmocka_unit_test(a_larger_angle_errs_by_less_than_its_own_rounding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
