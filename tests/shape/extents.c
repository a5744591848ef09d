// The boxes that operations give their results. catalogue.c tries those of the shapes.
#include "shape/extent_check.h"
#include "shape/random_scene.h"
#include "support/words.h"

static void random_shapes_keep_to_their_boxes(void **state) {
    int count = scaled(600), bounded = 0;
    for (int seed = 0; seed < count; seed++) {
        limn_scene *scene = limn_scene_create();
        if (seed % 4 == 0) limn_scene_use_pixels(scene);
        rng r = {(uint64_t)seed};
        limn_shape shape = random_shape(scene, &r, 1 + seed % 2);
        limn_vec2 p;
        if (!keeps_to_its_box(shape, &r, &p))
            fail_msg("seed %d, %s at (%g, %g)", seed, scene->terms.items[shape.id].maker, p.x, p.y);
        bounded += lm_extent_of(shape).kind == LM_BOUNDED_SHAPE;
        limn_scene_destroy(scene);
    }
    assert_true(bounded > count / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_shapes_keep_to_their_boxes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
