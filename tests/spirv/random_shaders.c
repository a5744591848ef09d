// Random shaders: pruned against unpruned, against a driver that reads their own text, through the
// OpenGL engine, and probed.
#include "base/array.h"
#include "spirv/claims.h"
#include "support/driver.h"
#include "support/random_shader.h"
#include "support/words.h"

#include <limn/probe.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// With no other engine, the driver gets the text.
static void compare_with(limn_engine *other, uint64_t seeds, unsigned traits) {
    uint64_t varied = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        char *text = random_shader(seed, traits);
        limn_program *program = compile_text(text);
        limn_values *values = values_of(program);
        limn_frame frame = limn_default_frame(48, 32);
        frame.values = values;
        for (int level = other ? 1 : (int)seed % 8; level < 8; level += other ? 5 : 8) {
            set_number(values, "level", level);
            picture ours = draw_frame(cpu_engine(), program, &frame);
            picture theirs =
                other ? draw_frame(other, program, &frame) : draw_unchanged(text, 48, 32, level);
            if (memcmp(ours.pixels, theirs.pixels, (size_t)ours.width * (size_t)ours.height * 4) !=
                0)
                fprintf(stderr, "// seed %llu, level %d\n%s", (unsigned long long)seed, level,
                        text);
            assert_pictures_match(&ours, &theirs, 0);
            varied += picture_at(&ours, 5, 7) != picture_at(&ours, 40, 20);
            picture_free(&ours);
            picture_free(&theirs);
        }
        limn_values_destroy(values);
        limn_program_destroy(program);
        free(text);
    }
    assert_true(varied > (other ? seeds : seeds / 2)); // flat pictures would show little
}

static void pruning_changes_no_byte(void **state) {
    compare_with(unpruned_engine(), scaled(100), SHADER_UNSET);
}

static void a_driver_draws_the_same_from_the_unchanged_text(void **state) {
    if (!gl_engine()) skip();
    compare_with(NULL, scaled(100), SHADER_PAST_WEBGL);
}

static void opengl_draws_the_same_from_the_written_shader(void **state) {
    if (!gl_engine()) skip();
    compare_with(gl_engine(), scaled(200), SHADER_PAST_WEBGL | SHADER_UNSET);
}

// What a probe's assignments leave in the globals that make up the blue channel.
static void replay(const limn_probe_entry *entry, uint32_t pair[3]) {
    static const char *const names[] = {"pair.n", "pair.v.x", "pair.v.y", "pair"};
    for (size_t i = 0; entry->name && i < LM_COUNT(names); i++)
        if (strcmp(entry->name, names[i]) == 0)
            memcpy(pair + i % 3, entry->value.scalars, (i < 3 ? 1 : 3) * sizeof *pair);
    for (size_t i = 0; limn_probe_child(entry, i); i++) replay(limn_probe_child(entry, i), pair);
}

static void a_probe_tells_what_the_engine_did(void **state) {
    for (uint64_t seed = 1; seed <= scaled(40); seed++) {
        char *text = random_shader(seed, SHADER_DERIVATIVES);
        limn_program *program = compile_text(text);
        limn_frame frame = limn_default_frame(47, 31);
        picture drawn = draw_frame(cpu_engine(), program, &frame);
        rng random = {seed};
        for (int i = 0; i < 4; i++) {
            limn_probing probing = {sizeof probing, (int)rng_below(&random, 47),
                                    (int)rng_below(&random, 31), .flags = LIMN_PROBE_ALL};
            limn_probe *probe = limn_probe_pixel(program, &frame, &probing, NULL);
            assert_non_null(probe);
            uint32_t pair[3] = {1, 2, 3};
            replay(probe->top, pair);
            const uint8_t *pixel = drawn.pixels + 4 * (probing.y * drawn.width + probing.x);
            if (memcmp(probe->bytes, pixel, 4) != 0 ||
                (pixel[3] && pixel[2] != (uint8_t)(pair[0] + pair[1] - pair[2])))
                fail_msg("seed %d at %d,%d:\n%s", (int)seed, probing.x, probing.y, text);
            limn_probe_destroy(probe);
        }
        picture_free(&drawn);
        limn_program_destroy(program);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pruning_changes_no_byte),
        cmocka_unit_test(a_driver_draws_the_same_from_the_unchanged_text),
        cmocka_unit_test(opengl_draws_the_same_from_the_written_shader),
        cmocka_unit_test(a_probe_tells_what_the_engine_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
