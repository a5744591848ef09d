// A program draws through the shared library, which on Windows is a DLL.
#include "support/test.h"

#include <limn/limn.h>

static void a_disc_is_drawn(void **state) {
    enum { SIDE = 512 };
    static uint8_t pixels[SIDE][SIDE][4];
    limn_scene *scene = limn_scene_create();
    limn_fill(scene, limn_circle(scene, 0.5f), limn_rgb(1, 0, 0));
    limn_program *program = limn_compile(scene, NULL);
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    assert_true(limn_render(program, &frame, pixels[0][0], sizeof *pixels, NULL));
    double area = 0;
    for (int i = 0; i < SIDE * SIDE; i++) area += pixels[i / SIDE][i % SIDE][3] / 255.0;
    assert_float_equal(area, 3.14159265 * 128 * 128, 5);
    limn_program_destroy(program);
    limn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_disc_is_drawn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
