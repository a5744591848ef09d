// The part of cmocka's interface that the core's tests use, for systems that have no cmocka.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*test)(void **state);
    int (*set_up)(void **state), (*tear_down)(void **state);
    void *state;
};

#define cmocka_unit_test(test) cmocka_unit_test_setup_teardown(test, NULL, NULL)
#define cmocka_unit_test_setup_teardown(function, before, after) \
    { .name = #function, .test = function, .set_up = before, .tear_down = after }
#define cmocka_unit_test_prestate(function, given) \
    { .name = #function, .test = function, .state = given }

// Returns 0, or 1 after a failure, or 77 if every test was skipped.
#define cmocka_run_group_tests(tests, set_up, tear_down) \
    run_tests(tests, sizeof tests / sizeof *tests, set_up, tear_down)
int run_tests(const struct CMUnitTest *tests, size_t count, int (*set_up)(void **state),
              int (*tear_down)(void **state));

// These end the test that is running.
_Noreturn void skip(void);
_Noreturn void _fail(const char *file, int line);

#define print_message(...) printf(__VA_ARGS__)
#define print_error(...) printf(__VA_ARGS__)
#define fail() _fail(__FILE__, __LINE__)
#define fail_msg(...) (printf(__VA_ARGS__), printf("\n"), fail())

#define assert_true(claim) ((claim) ? (void)0 : fail_msg("false: %s", #claim))
#define assert_false(claim) assert_true(!(claim))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_ptr_not_equal(a, b) assert_true((const void *)(a) != (const void *)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_int_equal(a, b) assert_equal_at((uintmax_t)(a), (uintmax_t)(b), __FILE__, __LINE__)
#define assert_in_range(value, low, high) \
    assert_between_at((uintmax_t)(value), (uintmax_t)(low), (uintmax_t)(high), __FILE__, __LINE__)

void assert_between_at(uintmax_t value, uintmax_t low, uintmax_t high, const char *file, int line);

static inline void assert_equal_at(uintmax_t a, uintmax_t b, const char *file, int line) {
    assert_between_at(a, b, b, file, line);
}
