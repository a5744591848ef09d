// Pictures in the samplers of each host's shaders, drawn directly and from an exported .frag.
#include "cli/process.h"

#include <stdlib.h>
#include <string.h>

#define DRAW(...) output_of(RENDER("--size=16x8", "-o", "-", __VA_ARGS__))
#define P5_SAMPLE(sampler, point)                        \
    "varying vec2 vTexCoord; uniform sampler2D " sampler \
    ";\nvoid main() { gl_FragColor = texture2D(" sampler ", " point "); }"

static void write_photo(void) {
    write_text("photo.frag",
               "void main() { gl_FragColor = vec4(floor(gl_FragCoord.xy) / 17., 0, 1); }");
    succeed(RENDER("photo.frag", "--size=16x8", "-o", "photo.png"));
}

// The shader and its export both draw `expected`.
static void assert_draws(const char *text, const char *assignment, const char *expected) {
    write_text("a.frag", text);
    assert_same(DRAW("a.frag", "--set", assignment), DRAW(expected));
    assert_int_equal(run(WORDS(LIMN_PROGRAM, "export", "a.frag", "-o", "b.frag"))->status, 0);
    assert_same(DRAW("b.frag", "--set", assignment), DRAW(expected));
}

static void a_p5_shader_shows_a_picture_upright(void **state) {
    write_photo();
    const char *flipping = P5_SAMPLE("tex0", "vec2(vTexCoord.x, 1.0 - vTexCoord.y)");
    assert_draws(flipping, "tex0=photo.png", "photo.frag");
    assert_draws(flipping, "tex0=photo.frag", "photo.frag");
    assert_draws(P5_SAMPLE("tex0", "vTexCoord"), "tex0=photo.png", "photo.frag");
    assert_draws(P5_SAMPLE("tex0", "vTexCoord"), "tex0=photo.frag", "photo.frag");
    assert_draws(P5_SAMPLE("tex0", "gl_FragCoord.xy / vec2(16, 8)"), "tex0=photo.png",
                 "photo.frag");
    assert_draws(P5_SAMPLE("cam", "vTexCoord"), "cam=photo.png", "photo.frag");
}

static void an_export_keeps_glslviewers_position(void **state) {
    write_photo();
    assert_draws("varying vec4 v_position; uniform sampler2D u_tex0;\n"
                 "void main() { gl_FragColor = texture2D(u_tex0, v_position.xy * .5 + .5); }",
                 "u_tex0=photo.png", "photo.frag");
}

static void shadertoy_and_three_have_levels(void **state) {
    write_text("stripes.frag",
               "void main() { gl_FragColor.g = mod(gl_FragCoord.x, 2.) < 1. ? .8 : 0.; }");
    write_text("mean.frag", "void main() { gl_FragColor.g = .4; }");
    succeed(RENDER("stripes.frag", "--size=16x8", "-o", "stripes.png"));
    assert_draws("void mainImage(out vec4 o, vec2 at) {\n"
                 "  st_assert(at.x > 0.); o = textureLod(iChannel0, at / iResolution.xy, 2.); }",
                 "iChannel0=stripes.png", "mean.frag");
    assert_draws("varying vec2 vUv; uniform sampler2D map;\n"
                 "void main() { gl_FragColor.g = luminance(textureLod(map, vUv, 2.).ggg); }",
                 "map=stripes.png", "mean.frag");
}

static void a_level_that_is_not_there_gets_a_warning(void **state) {
    write_photo();
    write_text("a.frag",
               "uniform sampler2D soft, sharp;\n"
               "vec4 tap(sampler2D s, float level) { return textureLod(s, vec2(.5), level); }\n"
               "void main() { gl_FragColor = tap(soft, 3.) + tap(sharp, 0.); }");
    const outcome *result =
        run(RENDER("a.frag", "--size=2x2", "--set=soft=photo.png", "--set=sharp=photo.png", "-o-"));
    assert_contains(result->errors.data, "--set 'soft=FILE,mipmap'");
    assert_null(strstr(result->errors.data, "sharp"));
    result = run(
        RENDER("a.frag", "--size=2x2", "--set=soft=photo.frag", "--set=sharp=photo.png", "-o-"));
    assert_contains(result->errors.data, "a smaller level of 'soft'");
    free(DRAW("a.frag", "--set=soft=photo.png,mipmap", "--set=sharp=photo.png").data);
    free(DRAW("a.frag", "--set=soft=photo.png", "--set=sharp=photo.png", "--host=three.js").data);
    expect_error(2, "the hosts are p5, ", RENDER("a.frag", "--host=unity", "-o", "out.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_p5_shader_shows_a_picture_upright),
        test_in_folder(an_export_keeps_glslviewers_position),
        test_in_folder(shadertoy_and_three_have_levels),
        test_in_folder(a_level_that_is_not_there_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
