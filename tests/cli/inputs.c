// What the options give the shader: its source, macros, includes and uniforms.
#include "cli/process.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PIXEL(...) RENDER("--size=1x1", "-o", "-", __VA_ARGS__)

static void expect_pixel(uint32_t rgba, const char *const *words) {
    bytes pixel = output_of(words);
    assert_int_equal(pixel.count, 4);
    uint32_t got = 0;
    for (int i = 0; i < 4; i++) got = got << 8 | (uint8_t)pixel.data[i];
    assert_int_equal(got, rgba);
    free(pixel.data);
}

static void macros_includes_and_common_files_reach_the_shader(void **state) {
    assert_int_equal(mkdir("my library", 0777), 0);
    write_text("my library/green.glsl", "const float green = 0.4;\n");
    write_text("common.glsl", "const float blue = 0.6;\n");
    write_text("-a.frag", "#include <green.glsl>\n#ifdef SHOWN\n"
                          "void main() { gl_FragColor = vec4(RED, green, blue, 1); }\n#endif\n");
    expect_pixel(0x336699ff, PIXEL("-D", "RED=0.2", "-DSHOWN", "-I", "my library", "--common",
                                   "common.glsl", "--", "-a.frag"));
}

static void a_shader_can_come_from_standard_input(void **state) {
    write_counting_shader("count.glsl");
    write_text("piped", "#include \"count.glsl\"\n");
    int input = open("piped", O_RDONLY);
    const outcome *got = finish(start(PIXEL("-", "--frame=6"), (streams){.input = input}));
    close(input);
    assert_int_equal(got->output.count, 4);
    assert_memory_equal(got->output.data, "\0\0\6\1", 4);
    expect_error(1, "<stdin>", PIXEL("-"));
    expect_error(2, "-o", RENDER("-"));
}

static void uniforms_take_numbers_truths_and_colours(void **state) {
    write_text("a.frag", "struct Light { vec3 tint; };\n"
                         "uniform vec4 ink; uniform bool lit; uniform int count;\n"
                         "uniform float weights[3]; uniform mat2 turn; uniform Light lights[2];\n"
                         "void main() { gl_FragColor = vec4(C); }\n");
    expect_pixel(0x336699ff, PIXEL("a.frag", "-DC=ink", "--set", "ink = .2, 0.4, 6e-1, +1"));
    expect_pixel(0x12abefff, PIXEL("a.frag", "-DC=ink", "--set=ink=#12ABef"));
    expect_pixel(0x11223344, PIXEL("a.frag", "-DC=ink", "--set=ink=#1234"));
    expect_pixel(0xff0000ff, PIXEL("a.frag", "-DC=lit,0,0,1", "--set=lit=true"));
    expect_pixel(0x000000ff, PIXEL("a.frag", "-DC=lit,0,0,1", "--set=lit=false"));
    expect_pixel(0xff0000ff, PIXEL("a.frag", "-DC=count==-7,0,0,1", "--set=count=-7"));
    expect_pixel(0x0033ff00, PIXEL("a.frag", "-DC=turn[1],turn[0]", "--set=turn=1,0,0,0.2"));
    expect_pixel(0x00330000,
                 PIXEL("a.frag", "-DC=weights[0],weights[2],0,0", "--set=weights[2]=.2"));
    expect_pixel(0x102030ff,
                 PIXEL("a.frag", "-DC=lights[1].tint,1", "--set=lights[1].tint=#102030"));
}

static void a_sampler_takes_a_png_with_a_filter_and_a_wrap(void **state) {
    // Two texels, with red at 0 and 200.
    write_text(
        "two.frag",
        "void main() { gl_FragColor = vec4(floor(gl_FragCoord.x) * 200. / 255., 0, 0, 1); }");
    succeed(RENDER("two.frag", "--size=2x1", "-o", "a, b.png"));
    write_text("a.frag", "uniform sampler2D t;\n"
                         "void main() { gl_FragColor = texture2D(t, vec2(U, 0.5)); }\n");
    expect_pixel(0x320000ff, PIXEL("a.frag", "-DU=1.375", "--set=t=a, b.png"));
    expect_pixel(0x000000ff, PIXEL("a.frag", "-DU=1.375", "--set=t=a, b.png,nearest"));
    expect_pixel(0x960000ff, PIXEL("a.frag", "-DU=1.375", "--set=t=a, b.png,mirror"));
    expect_pixel(0xc80000ff, PIXEL("a.frag", "-DU=1.375", "--set=t=a, b.png,clamp,linear"));
    expect_pixel(0x640000ff,
                 PIXEL("a.frag", "-DU=8.*gl_FragCoord.x+.25", "--set=t=a, b.png,mipmap"));
}

static void only_a_uniform_with_no_value_gets_a_warning(void **state) {
    write_text("a.frag",
               "#version 120\nuniform float u_time, given, unread, forgotten;\n"
               "uniform float preset = 1.0;\n"
               "void main() { gl_FragColor = vec4(u_time, given, preset, forgotten); }\n");
    const outcome *got = run(PIXEL("a.frag", "--set=given=1", "--frames=3"));
    assert_int_equal(got->status, 0);
    assert_contains(got->errors.data, "--set forgotten=");
    assert_ptr_equal(strchr(got->errors.data, '\n'), got->errors.data + got->errors.count - 1);
}

static void samples_are_averaged(void **state) {
    write_text("a.frag", "void main() { gl_FragColor = vec4(gl_FragCoord.x > 0.8, 0, 0, 1); }\n");
    expect_pixel(0x000000ff, PIXEL("a.frag"));
    expect_pixel(0x330000ff, PIXEL("a.frag", "--samples=5"));
}

static void stats_describe_the_engine_that_was_asked_for(void **state) {
    write_text("a.frag", "void main() { gl_FragColor = vec4(length(gl_FragCoord.xy) < 9.); }\n");
    const char *report =
        run(RENDER("a.frag", "--stats", "--instruction-set=baseline", "--threads=3", "--no-prune"))
            ->errors.data;
    assert_contains(report, "device:      baseline\nthreads:     3\n");
    assert_contains(report, "0.00 on intervals");
    assert_contains(report, " 0.0% of 640000 samples");
}

static void opengl_draws_the_same_pixels(void **state) {
    write_counting_shader("a.frag");
    // Mesa keeps some memory until the process ends.
    assert_same(output_of(WORDS("env", "LSAN_OPTIONS=detect_leaks=0", LIMN_PROGRAM, "render",
                                "a.frag", "--device=gl", "--size=9x5", "--time=2", "-o-")),
                counting_pixels(9, 5, 0, 20));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(macros_includes_and_common_files_reach_the_shader),
        test_in_folder(a_shader_can_come_from_standard_input),
        test_in_folder(uniforms_take_numbers_truths_and_colours),
        test_in_folder(a_sampler_takes_a_png_with_a_filter_and_a_wrap),
        test_in_folder(only_a_uniform_with_no_value_gets_a_warning),
        test_in_folder(samples_are_averaged),
        test_in_folder(stats_describe_the_engine_that_was_asked_for),
        test_in_folder(opengl_draws_the_same_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
