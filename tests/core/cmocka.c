// Running tests without cmocka.
#include <cmocka.h>

#include <setjmp.h>

typedef enum outcome { PASSED, FAILED, SKIPPED } outcome;

static jmp_buf test_end;

void skip(void) { longjmp(test_end, SKIPPED); }

void _fail(const char *file, int line) {
    printf("%s:%d: failed\n", file, line);
    longjmp(test_end, FAILED);
}

void assert_between_at(uintmax_t value, uintmax_t low, uintmax_t high, const char *file, int line) {
    if (low <= value && value <= high) return;
    printf("%ju is not from %ju to %ju\n", value, low, high);
    _fail(file, line);
}

static outcome try_test(const struct CMUnitTest *test, void **state) {
    switch (setjmp(test_end)) {
    case FAILED: return FAILED;
    case SKIPPED: return SKIPPED;
    default: break;
    }
    if (test->set_up && test->set_up(state) != 0) return FAILED;
    test->test(state);
    return PASSED;
}

int run_tests(const struct CMUnitTest *tests, size_t count, int (*set_up)(void **state),
              int (*tear_down)(void **state)) {
    static const char *const words[] = {
        [PASSED] = "passed", [FAILED] = "FAILED", [SKIPPED] = "skipped"};
    void *shared = NULL;
    if (set_up && set_up(&shared) != 0) return 1;
    size_t counts[3] = {0};
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        void *state = shared ? shared : test->state;
        outcome result = try_test(test, &state);
        if (test->tear_down && test->tear_down(&state) != 0) result = FAILED;
        counts[result]++;
        printf("[%s] %s\n", words[result], test->name);
        fflush(stdout);
    }
    if ((tear_down && tear_down(&shared) != 0) || counts[FAILED]) return 1;
    return counts[PASSED] ? 0 : 77;
}
