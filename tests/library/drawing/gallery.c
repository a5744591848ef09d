// The gallery's examples compile, and OpenGL draws them as the CPU does.
#include "support/picture.h"
#include "support/test.h"

#include <glob.h>
#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 180 };

static int count_differences(const picture *a, const picture *b) {
    int count = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * 4; i++)
        count += abs(a->pixels[i] - b->pixels[i]) > 2;
    return count;
}

static picture draw_frame_of(limn_engine *engine, limn_pipeline *pipeline, limn_frame frame) {
    limn_error error;
    limn_pipeline_restart(pipeline);
    const limn_pass_info *last = limn_pipeline_seek(pipeline, engine, &frame, NULL, &error);
    if (last) {
        frame.values = last->values;
        return draw_frame(engine, last->program, &frame);
    }
    fail_msg("%s", error.message);
    abort(); // cmocka does not declare that a failure never returns
}

static limn_pipeline *compile_example(const char *path) {
    limn_error error;
    limn_shader shader = limn_default_shader(path);
    limn_pipeline *pipeline = limn_compile_pipeline(&shader, &error);
    if (!pipeline) fail_msg("%s", error.message);
    return pipeline;
}

static void both_engines_draw_each_example_alike(void **state) {
    glob_t found;
    assert_int_equal(glob(GALLERY "/*.frag", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        limn_pipeline *pipeline = compile_example(found.gl_pathv[i]);
        limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
        picture cpu = draw_frame_of(cpu_engine(), pipeline, frame);
        if (gl_engine()) {
            picture gl = draw_frame_of(gl_engine(), pipeline, frame);
            // A ray that grazes a shape may end differently.
            int differences = count_differences(&cpu, &gl);
            int most = limn_pipeline_pass(pipeline, 1) ? WIDTH * HEIGHT / 100 : 20;
            if (differences > most)
                fail_msg("%s: %d channels differ", found.gl_pathv[i], differences);
            picture_free(&gl);
        }
        picture_free(&cpu);
        limn_pipeline_destroy(pipeline);
    }
    globfree(&found);
}

// No ray from either lamp reaches the corner behind the shade.
static void bounced_light_reaches_a_hidden_corner(void **state) {
    limn_pipeline *pipeline = compile_example(GALLERY "/bounce.frag");
    limn_frame frame = limn_default_frame(160, 90);
    picture first = draw_frame_of(cpu_engine(), pipeline, frame);
    frame.index = 30;
    picture later = draw_frame_of(cpu_engine(), pipeline, frame);
    assert_int_equal(picture_at(&first, 7, 14), 0x000000ff);
    assert_true(picture_at(&later, 7, 14) >> 24 > 3);
    picture_free(&first);
    picture_free(&later);
    limn_pipeline_destroy(pipeline);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_engines_draw_each_example_alike),
                                       cmocka_unit_test(bounced_light_reaches_a_hidden_corner)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
