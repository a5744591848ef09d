// Each of our allocations fails in turn while a font opens and text is set. LeakSanitizer sees to
// what is left behind.
#include "import/installed_fonts.h"
#include "support/failing_allocator.h"

#include <stdio.h>

static bool set_shape(limn_font *font, limn_error *error) {
    limn_typesetting tight = limn_default_typesetting();
    tight.letter_spacing = -0.2;
    limn_scene *scene = limn_scene_create();
    limn_shape shape = limn_text_shape(scene, font, "II I", 1, 0, 0, &tight);
    if (!shape.id) assert_null(limn_compile(scene, error));
    limn_scene_destroy(scene);
    return shape.id != 0;
}

static bool set_text(const char *name, limn_error *error) {
    allocation_count = 0;
    limn_font *font = limn_font_open(name, error);
    limn_path *path = font ? limn_text_path(font, "I\tו", NULL, error) : NULL;
    bool ok = path && set_shape(font, error);
    limn_path_destroy(path);
    limn_font_destroy(font);
    return ok;
}

static void text_survives_each_failed_allocation(void **state) {
    install_only(WORDS("Roboto", "DejaVu Sans"));
    const char *name = "fonts/Roboto-Regular.ttf:regular:fontfeatures=smcp";
    limn_error error;
    assert_true(set_text(name, &error));
    for (long count = allocation_count; ++failing_allocation < count;) {
        assert_false(set_text(name, &error));
        assert_int_equal(error.status, LIMN_ERROR_MEMORY);
    }
    assert_true(failing_allocation > 20);
    failing_allocation = -1;
}

int main(void) {
    const struct CMUnitTest tests[] = {test_with_fonts(text_survives_each_failed_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
