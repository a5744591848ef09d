// Texture lookups against known texels and against OpenGL.
#include "spirv/claims.h"

#include <stdio.h>

enum { WIDTH = 16, HEIGHT = 8 };

// Red and green are 16 times a texel's column and row. Blue and alpha are noise.
static limn_values *with_texture(const limn_program *program, const char *name, limn_filter filter,
                                 limn_wrap wrap) {
    uint8_t pixels[HEIGHT][WIDTH][4];
    rng random = {1};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            uint8_t *texel = pixels[HEIGHT - 1 - y][x];
            texel[0] = (uint8_t)(16 * x);
            texel[1] = (uint8_t)(16 * y);
            texel[2] = (uint8_t)rng_below(&random, 256);
            texel[3] = (uint8_t)rng_below(&random, 256);
        }
    limn_texture *texture =
        limn_texture_create(&pixels[0][0][0], WIDTH, HEIGHT, sizeof *pixels, filter, wrap, NULL);
    limn_values *values = values_of(program);
    assert_true(limn_values_set_texture(values, name, texture, NULL));
    limn_texture_destroy(texture);
    return values;
}

static void assert_sampled(limn_filter filter, limn_wrap wrap, const char *claim) {
    limn_program *program =
        compile_claim("uniform sampler2D maps[2]; in vec2 uv;\n#define map maps[1]\n"
                      "bool at(vec4 c, float u, float v) { return distance(c.rg * 255. / 16., "
                      "vec2(u, v)) < .001; }\n"
                      "vec4 through(sampler2D s, vec2 p) { return texture(s, p); }",
                      claim);
    limn_values *values = with_texture(program, "maps[1]", filter, wrap);
    assert_holds(program, values, claim);
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static void texels_are_fetched_and_counted(void **state) {
    assert_sampled(
        LIMN_FILTER_MIPMAP, LIMN_WRAP_REPEAT,
        "at(texelFetch(map, ivec2(x, y), 0), x, y) && "
        "at(texelFetchOffset(map, ivec2(x / 4, 0), 1, ivec2(1)), x / 4 * 2 + 2.5, 2.5) && "
        "textureSize(map, x % 5) == max(ivec2(16, 8) >> x % 5, 1) && "
        "texelFetch(map, ivec2(x + 16, -y), 0) == vec4(0, 0, 0, 1) && "
        "texelFetch(map, ivec2(0), x + 5) == vec4(0, 0, 0, 1)");
}

static void coordinates_wrap(void **state) {
    assert_sampled(LIMN_FILTER_NEAREST, LIMN_WRAP_REPEAT,
                   "at(through(map, uv + vec2(3, -2)), x, y)");
    assert_sampled(LIMN_FILTER_NEAREST, LIMN_WRAP_MIRROR,
                   "at(texture(map, uv + vec2(3, -2)), 15 - x, y)");
    assert_sampled(LIMN_FILTER_LINEAR, LIMN_WRAP_CLAMP,
                   "at(texture(map, uv + vec2(.25 / 16., -2)), min(x + .25, 15.), 0)");
}

static void a_coordinate_that_is_not_finite_gives_some_texel(void **state) {
    for (limn_filter filter = LIMN_FILTER_LINEAR; filter <= LIMN_FILTER_MIPMAP; filter++)
        for (limn_wrap wrap = LIMN_WRAP_REPEAT; wrap <= LIMN_WRAP_MIRROR; wrap++)
            assert_sampled(filter, wrap,
                           "!any(isnan(texture(map, vec2(sqrt(-uv.x), uv.y)) + "
                           "texture(map, 1. / floor(uv)) + textureLod(map, uv, sqrt(-uv.x))))");
}

static void each_pixel_may_choose_its_sampler(void **state) {
    assert_sampled(LIMN_FILTER_NEAREST, LIMN_WRAP_REPEAT,
                   "at(texture(maps[x & 1], uv), x * (x & 1), y * (x & 1)) && "
                   "textureSize(maps[y & 1], 0).x == 1 + 15 * (y & 1)");
}

static void an_unset_sampler_is_opaque_black(void **state) {
    assert_sampled(LIMN_FILTER_LINEAR, LIMN_WRAP_REPEAT,
                   "texture(maps[0], uv * 9.) == vec4(0, 0, 0, 1) && "
                   "texelFetch(maps[0], ivec2(x, y), 0) == vec4(0, 0, 0, 1)");
}

// Levels of detail are whole or given, since OpenGL lets a driver approximate the logarithm.
static void every_lookup_agrees_with_opengl(void **state) {
    if (!gl_engine()) skip();
    static const char *const lookups[] = {
        "texture(map, p * .25)",
        "texture(map, p * 2.)",
        "texture(map, p, 2.)",
        "textureLod(map, p, 1.5)",
        "textureGrad(map, p, vec2(.25, 0), vec2(0, .1))",
        "textureProj(map, vec4(p, 9, 2))",
        "textureProjLodOffset(map, vec3(p, 2), 1., ivec2(3, -2))",
    };
    for (size_t i = 0; i < sizeof lookups / sizeof *lookups; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "#version 330\nuniform sampler2D map; out vec4 color; void main() {\n"
                 "vec2 p = (gl_FragCoord.xy - 20.3) / vec2(16, 8); color = %s; }",
                 lookups[i]);
        limn_program *program = compile_text(text);
        for (int mode = 0; mode < 9; mode++) {
            limn_values *values = with_texture(program, "map", mode / 3, mode % 3);
            limn_frame frame = limn_default_frame(48, 40);
            frame.values = values;
            picture ours = draw_frame(cpu_engine(), program, &frame);
            picture theirs = draw_frame(gl_engine(), program, &frame);
            assert_pictures_match(&ours, &theirs, 3); // drivers filter in 8-bit fixed point
            picture_free(&ours);
            picture_free(&theirs);
            limn_values_destroy(values);
        }
        limn_program_destroy(program);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texels_are_fetched_and_counted),
        cmocka_unit_test(coordinates_wrap),
        cmocka_unit_test(a_coordinate_that_is_not_finite_gives_some_texel),
        cmocka_unit_test(each_pixel_may_choose_its_sampler),
        cmocka_unit_test(an_unset_sampler_is_opaque_black),
        cmocka_unit_test(every_lookup_agrees_with_opengl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
