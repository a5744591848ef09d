// OpenGL is loaded only when asked for, and its absence is an error like any other.
#include "glsl_in/green.h"

#include <dlfcn.h>
#include <stdlib.h>

static void the_cpu_needs_no_opengl(void **state) {
    picture drawn = draw_text(cpu_engine(), MAIN("true"), 3, 3);
    assert_picture_is(&drawn, OPAQUE_GREEN);
    picture_free(&drawn);
    assert_null(dlopen("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD));
}

static void a_missing_driver_is_named(void **state) {
    // libglvnd takes its list of drivers from here.
    assert_int_equal(setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "", 1), 0);
    limn_error error;
    assert_null(limn_engine_create_gl(NULL, &error));
    assert_int_equal(error.status, LIMN_ERROR_DEVICE);
    assert_contains(error.message, "OpenGL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_needs_no_opengl),
        cmocka_unit_test(a_missing_driver_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
