// The defaults as a binding gets them: with a struct of another version, and with no header.
#include "support/folder.h"

#include <limn/glsl.h>

#include <dlfcn.h>
#include <string.h>

static void a_struct_of_an_older_version_is_filled_to_its_own_end(void **state) {
    limn_tracing tracing;
    memset(&tracing, 0xAA, sizeof tracing);
    size_t size = offsetof(limn_tracing, bit);
    limn_init_tracing(&tracing, size);
    assert_int_equal(tracing.struct_size, size);
    assert_true(tracing.miter_limit == 4 && tracing.offset == 0);
    for (size_t i = size; i < sizeof tracing; i++) assert_int_equal(((uint8_t *)&tracing)[i], 0xAA);
}

static void a_struct_of_a_newer_version_is_zeroed_and_then_refused(void **state) {
    struct {
        limn_engine_options options;
        uint64_t added;
    } newer = {.added = 1};
    limn_init_engine_options(&newer.options, sizeof newer);
    assert_int_equal(newer.added, 0);
    limn_error error;
    assert_null(limn_engine_create(&newer.options, &error));
    assert_contains(error.message, "newer limn");
}

// As a binding would declare it for version 0.2. It must not follow the header.
typedef struct {
    size_t struct_size;
    int width, height, region[4], samples, index;
    double time, rate;
    void *values;
    float view[4];
    int shutter_samples;
    double shutter;
} bound_frame;

static void the_exported_default_returns_the_struct_of_its_first_version(void **state) {
    void *library = dlopen(SHARED_LIBRARY, RTLD_NOW);
    assert_non_null(library);
    bound_frame (*default_frame)(int, int) = dlsym(library, "limn_default_frame");
    bound_frame (*exact_frame)(void *, bound_frame) = dlsym(library, "limn_exact_frame");
    bound_frame frame = exact_frame(NULL, default_frame(8, 6));
    assert_int_equal(frame.struct_size, sizeof frame);
    assert_true(frame.width == 8 && frame.height == 6 && frame.samples == 1 && frame.rate == 60);
    assert_true(frame.view[2] == 8 && frame.view[3] == 6);
    dlclose(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_of_an_older_version_is_filled_to_its_own_end),
        cmocka_unit_test(a_struct_of_a_newer_version_is_zeroed_and_then_refused),
        cmocka_unit_test(the_exported_default_returns_the_struct_of_its_first_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
