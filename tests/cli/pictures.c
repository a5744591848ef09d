// Deep pictures, sizes for print, a film's length and its shutter, from the command line.
#include "cli/process.h"

#include <math.h>
#include <stdlib.h>

#define LIMN(...) WORDS(LIMN_PROGRAM, __VA_ARGS__)

static void write_copier(void) {
    write_text("copy.frag",
               "#version 300 es\nprecision highp float; uniform sampler2D t; out vec4 c;\n"
               "void main() { c = texelFetch(t, ivec2(gl_FragCoord.xy), 0); }\n");
}

#define COPY(...) RENDER("copy.frag", "--size=20x18", "-o-", __VA_ARGS__)

static void a_bake_reads_back_exactly(void **state) {
    write_copier();
    succeed(LIMN("bake", "-e", "length(p - .1) - .5", "--size=20x18", "--depth=16", "-oa.png"));
    assert_same(output_of(COPY("--set=t=a.png", "--depth=16")),
                output_of(WORDS("convert", "a.png", "-depth", "16", "rgba:-")));
    succeed(LIMN("bake", "-e", "length(p - .1) - .5", "--size=20x18", "-oa.pfm"));
    bytes baked = read_file("a.pfm"), read = output_of(COPY("--set=t=a.pfm,noflip", "--depth=32"));
    for (size_t i = 0, count = 20 * 18; i < count; i++)
        assert_memory_equal(read.data + 16 * i, baked.data + baked.count - 4 * (count - i), 4);
    free(baked.data);
    free(read.data);
}

#define DATA "vec4(gl_FragCoord.xy * 1e6, -.1, floor(gl_FragCoord.x - 2.) / 7.)"

static void data_goes_through_an_exr_unchanged(void **state) {
    write_copier();
    write_text("a.frag", "void main() { gl_FragColor = " DATA "; }\n");
    write_text("data.glsl", "void mainImage(out vec4 c, vec2 p) { c = " DATA "; }\n");
    write_text("image.glsl", "#iChannel0 \"file://data.glsl\"\n"
                             "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }\n");
    succeed(RENDER("a.frag", "--size=20x18", "--straight-alpha", "-oa.exr"));
    succeed(RENDER("image.glsl", "--pass=data.glsl", "--size=20x18", "-ob.exr"));
    for (int i = 0; i < 2; i++)
        assert_same(output_of(COPY(i ? "--set=t=b.exr" : "--set=t=a.exr", "--depth=32")),
                    output_of(RENDER("a.frag", "--size=20x18", "--depth=32", "-o-")));
}

static void a_texture_can_come_from_a_pipe(void **state) {
    write_copier();
    succeed(RENDER("-e", "p.x + p.y", "--size=20x18", "-oa.jpg"));
    assert_same(
        output_of(WORDS("sh", "-c",
                        "cat a.jpg | \"$0\" render copy.frag --size=20x18 --set=t=/dev/stdin -o-",
                        LIMN_PROGRAM)),
        output_of(COPY("--set=t=a.jpg")));
}

static void frames_in_a_pipe_are_the_numbered_files(void **state) {
    write_counting_shader("a.frag");
    static const char *const formats[] = {"jpg", "exr"};
    for (int i = 0; i < 2; i++) {
        succeed(RENDER("a.frag", "--size=9x40", "--frames=3", "--format", formats[i], "-o%d"));
        assert_same(output_of(RENDER("a.frag", "--size=9x40", "--duration=50ms", "--format",
                                     formats[i], "-o-")),
                    output_of(WORDS("cat", "0", "1", "2")));
    }
}

static void assert_describes(const char *path, const char *expected) {
    bytes found =
        output_of(WORDS("identify", "-units", "PixelsPerInch", "-format", "%wx%h %x", path));
    assert_string_equal(found.data, expected);
    free(found.data);
}

static void a_size_in_lengths_is_recorded(void **state) {
    static const char *const sizes[] = {"50.8x25.4mm",  "2inx1in",     "2\" \u00d7 2.54cm",
                                        "144 by 72 pt", "1 1/1 x 1IN", "254x127"};
    for (int i = 0; i < 6; i++) {
        succeed(
            RENDER("-e", "p.x", "--size", sizes[i], "--dpi=127", "-o", i % 2 ? "a.png" : "a.jpg"));
        assert_describes(i % 2 ? "a.png" : "a.jpg", "254x127 127");
    }
    succeed(RENDER("-e", "p.x", "--size=210x297mm", "--dpi=30", "-oa.jpg"));
    assert_describes("a.jpg", "248x351 30");
}

static void a_drawings_dpi_is_its_own_unless_the_size_is_a_length(void **state) {
    write_text("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='10'>"
                        "<circle cx='5' cy='5' r='4'/></svg>");
    assert_same(output_of(RENDER("a.svg", "--size=20x10", "--style=mask", "--dpi=48",
                                 "--format=png", "-o-")),
                output_of(RENDER("a.svg", "--size=20x10", "--style=mask", "--format=png", "-o-")));
    succeed(RENDER("a.svg", "--size=2x1in", "--dpi=48", "-oa.jpg"));
    assert_describes("a.jpg", "96x48 48");
}

// An edge crosses 16 pixels in each frame, so an open shutter leaves a straight ramp.
static void a_shutter_smears_a_moving_edge(void **state) {
    write_text("a.frag",
               "uniform float u_time;\n"
               "void main() { gl_FragColor = vec4(vec3(gl_FragCoord.x < 160. * u_time), 1); }\n");
    static const char *const shutters[] = {"0.5", "50%", "180deg", "1"};
    for (int i = 0; i < 4; i++) {
        bytes row =
            output_of(RENDER("a.frag", "--size=40x1", "--fps=10", "--first-frame=1", "--depth=32",
                             "--shutter", shutters[i], "--shutter-samples=64", "-o-"));
        for (int x = 0; x < 40; x++)
            assert_float_equal(((float *)row.data)[4 * x],
                               fmin(1, fmax(0, 1 - (x + 0.5 - 16) / (i < 3 ? 8 : 16))), 1e-6);
        free(row.data);
    }
}

static void options_that_do_not_suit_are_refused(void **state) {
    static const char *const cases[][3] = {
        {"--depth=16", "-oa.jpg", "is for .png, .exr or .rgba"},
        {"--depth=16", "-oa.mp4", "not for .mp4"},
        {"--depth=32", "-oa.png", "is for .exr or .rgba"},
        {"--depth=8", "-oa.exr", "16 or 32"},
        {"--depth=10", "-oa.png", "8, 16 or 32"},
        {"--quality=80", "-oa.png", "is for .jpg"},
        {"--straight-alpha", "-oa.png", "is for .exr"},
        {"--frames=2", "-oa.exr", "a-%04d.exr"},
        {"--frames=2", "--duration=1", "keep one"},
        {"--duration=0", "-o-", "more than 0"},
        {"--duration=1e300", "-o-", "past frame"},
        {"--shutter=180", "-o-", "180deg"},
        {"--shutter=.5", "--exact", "one moment"},
        {"--shutter-samples=4", "-o-", "needs a --shutter"},
        {"--size=210x297mm", "-o-", "add --dpi"},
        {"--size=210mmx297", "--dpi=300", "210x297mm"},
        {"--size=100x1m", "--dpi=300", "1181102x11811 pixels"},
        {"--dpi=300", "-oa.mp4", "--dpi is for"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_error(2, cases[i][2], RENDER("-e", "p.x", cases[i][0], cases[i][1]));
    expect_error(1, "65500", RENDER("-e", "p.x", "--size=65501x1", "-oa.jpg"));
}

static void a_disk_that_fills_keeps_the_old_picture(void **state) {
    write_counting_shader("a.frag");
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "a.jpg" : "a.exr";
        write_text(name, "old");
        expect_error(1, "File too large",
                     WORDS("prlimit", "--fsize=1000", LIMN_PROGRAM, "render", "a.frag",
                           "--size=256x256", "-o", name));
        assert_file_holds(name, "old");
    }
}

static void memory_does_not_grow_with_the_height(void **state) {
#ifdef LM_SANITIZED
    skip(); // it keeps freed memory
#endif
    static const char *const formats[][2] = {{"exr", "32"}, {"png", "16"}, {"jpg", "8"}};
    for (int i = 0; i < 3; i++) {
        long peaks[2];
        bool is_jpeg = i == 2; // whose bands are taller
        const char *sizes[] = {is_jpeg ? "1000x9000" : "1000x1100",
                               is_jpeg ? "1000x27000" : "1000x4400"};
        for (int j = 0; j < 2; j++) {
            const outcome *got =
                run(RENDER("-e", "p.x", "--size", sizes[j], "--format", formats[i][0], "--depth",
                           formats[i][1], "-o/dev/null"));
            assert_int_equal(got->status, 0);
            peaks[j] = got->peak_kilobytes;
        }
        assert_in_range(peaks[1], 0, peaks[0] + 12000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_bake_reads_back_exactly),
        test_in_folder(data_goes_through_an_exr_unchanged),
        test_in_folder(a_texture_can_come_from_a_pipe),
        test_in_folder(frames_in_a_pipe_are_the_numbered_files),
        test_in_folder(a_size_in_lengths_is_recorded),
        test_in_folder(a_drawings_dpi_is_its_own_unless_the_size_is_a_length),
        test_in_folder(a_shutter_smears_a_moving_edge),
        test_in_folder(options_that_do_not_suit_are_refused),
        test_in_folder(a_disk_that_fills_keeps_the_old_picture),
        test_in_folder(memory_does_not_grow_with_the_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
