// With 32-bit addresses, a size that would wrap around is an error.
#include "render/texture.h"
#include "support/test.h"

static void the_largest_texture_of_floats_is_out_of_memory(void **state) {
    if (sizeof(size_t) > 4) skip();
    limn_error error;
    assert_null(lm_texture_allocate(LIMN_MAX_TEXTURE_SIDE, LIMN_MAX_TEXTURE_SIDE, true,
                                    LIMN_FILTER_LINEAR, LIMN_WRAP_CLAMP, &error));
    assert_int_equal(error.status, LIMN_ERROR_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_texture_of_floats_is_out_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
