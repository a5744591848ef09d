// SVG files and bitmaps as the input of each command. view.c has the viewer.
#include "cli/process.h"

#include <stdio.h>
#include <stdlib.h>

#define LIMN(...) WORDS(LIMN_PROGRAM, __VA_ARGS__)

// On a page of 192 x 96 pixels, which is 2 x 1 inches. The plate is 1 x 0.25 inches.
static const char drawing[] = "<svg xmlns='http://www.w3.org/2000/svg' width='192' height='96'>"
                              "<rect id='plate' x='24' y='48' width='96' height='24'/>"
                              "<rect id='tab' x='144' y='12' width='24' height='12'/></svg>";

static int set_up(void **state) {
    if (folder_enter(state)) return -1;
    write_text("logo.svg", drawing);
    succeed(WORDS("rsvg-convert", "logo.svg", "-o", "logo.png"));
    return 0;
}

#define test_with_logo(test) cmocka_unit_test_setup_teardown(test, set_up, folder_leave)

static void assert_bounds(const char *json, double x0, double y0, double x1, double y1) {
    double b[4];
    assert_contains(json, "\"bounds\"");
    char *at = strchr(strstr(json, "\"bounds\""), '[');
    for (int i = 0; i < 4; i++) b[i] = strtod(at + 1, &at);
    for (int i = 0; i < 4; i++)
        assert_float_equal(b[i], ((double[]){x0, y0, x1, y1})[i], 2e-4 * (x1 - x0));
}

static void expect_trace(const char *const *words, const char *unit, double x0, double y0,
                         double x1, double y1) {
    bytes json = output_of(words);
    assert_bounds(json.data, x0, y0, x1, y1);
    assert_contains(json.data, unit);
    free(json.data);
}

static void a_trace_keeps_the_real_size(void **state) {
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "logo.png" : "logo.svg";
        expect_trace(LIMN("trace", name, "--json"), "\"mm\"", 6.35, 6.35, 44.45, 22.225);
        expect_trace(LIMN("trace", name, "--json", "--offset=3mm"), "\"mm\"", 3.35, 3.35, 47.45,
                     25.225);
        expect_trace(LIMN("trace", name, "--json", "--unit=in", "--offset=2.54mm"), "\"in\"", 0.15,
                     0.15, 1.85, 0.975);
        expect_trace(LIMN("trace", name, "--json", "--width=60"), "\"mm\"", 10, 10, 70, 35);
        expect_trace(LIMN("trace", name, "--json", "--width=6in"), "\"in\"", 1, 1, 7, 3.5);
        expect_trace(LIMN("trace", name, "--json", "--dpi=48"), "\"mm\"", 12.7, 12.7, 88.9, 44.45);
    }
    expect_trace(LIMN("trace", "logo.svg#plate", "--json"), "\"mm\"", 6.35, 6.35, 31.75, 12.7);
}

static void the_picture_is_the_page(void **state) {
    bytes expected = read_png("logo.png", 192, 96);
    for (size_t i = 0; i < expected.count; i += 4) {
        memset(expected.data + i, expected.data[i + 3], 3);
        expected.data[i + 3] = (char)255;
    }
    const char *const *ways[] = {
        RENDER("logo.svg", "--size=192x96", "--style=mask", "-o", "-"),
        RENDER("logo.png", "--size=192x96", "--style=mask", "-o", "-"),
        RENDER("logo.svg", "--size=192x96", "--style=mask", "-o", "-", "--exact")};
    for (int i = 0; i < 3; i++) {
        bytes drawn = output_of(ways[i]);
        assert_int_equal(drawn.count, expected.count);
        assert_memory_equal(drawn.data, expected.data, expected.count);
        free(drawn.data);
    }
    free(expected.data);
    assert_same(output_of(RENDER("logo.svg", "-o", "-")),
                output_of(RENDER("logo.svg", "--size=800x400", "--view=page", "-o", "-")));
    expect_error(2, "--size 800x400", RENDER("logo.svg", "--region=0,0,10,500", "-o", "-"));
}

static void a_bake_can_keep_the_page(void **state) {
    succeed(LIMN("bake", "logo.svg", "--view=page", "--size=192x96", "-o", "out.png"));
    bytes baked = read_png("out.png", 192, 96);
    // 1.5 pixels inside the plate's left side, with 8 pixels from black to white
    assert_in_range((uint8_t)baked.data[60 * 192 + 25], 174, 176);
    free(baked.data);
}

static void a_probe_gives_the_distance(void **state) {
    bytes text = output_of(LIMN("probe", "logo.svg", "--point=1.35,10"));
    assert_contains(text.data, "pixel 400,200\nfield ");
    assert_float_equal(strtod(strstr(text.data, "field ") + 6, NULL), 5, 1e-4);
    free(text.data);
    text = output_of(LIMN("probe", "logo.svg", "--point=20,4.35"));
    assert_float_equal(strtod(strstr(text.data, "field ") + 6, NULL), 2, 1e-4);
    free(text.data);
    text = output_of(LIMN("probe", "logo.png", "--at=300,250", "--json"));
    assert_contains(text.data, "255");
    assert_contains(text.data, "-3.14");
    free(text.data);
    text = output_of(LIMN("probe", "logo.png", "--nan"));
    assert_string_equal(text.data, "no pixel is NaN\n");
    free(text.data);
}

static void an_export_shows_the_page(void **state) {
    succeed(LIMN("export", "logo.svg", "--style=mask", "-o", "logo.frag"));
    assert_same(output_of(RENDER("logo.frag", "--size=192x96", "-o", "-")),
                output_of(RENDER("logo.svg", "--size=192x96", "--style=mask", "-o", "-")));
    succeed(LIMN("export", "logo.png", "-o", "logo.html"));
}

static void the_input_is_never_replaced(void **state) {
    const outcome *got = run(LIMN("trace", "logo.svg#tab"));
    assert_string_equal(got->errors.data,
                        "limn: wrote logo-out.svg, so as not to replace the input\n");
    assert_contains(run(RENDER("./logo.png"))->errors.data, "wrote logo-out.png");
    free(read_png("logo-out.png", 800, 400).data);
    expect_error(2, "one of the inputs", LIMN("trace", "logo.svg#tab", "-o", "logo.svg"));
    expect_error(2, "one of the inputs", LIMN("bake", "logo.png", "-o", "logo.png"));
    assert_file_holds("logo.svg", drawing);
}

static void any_name_and_standard_input_serve(void **state) {
    static const char *const names[][2] = {{"logo.svg", "A.SVG"}, {"logo.png", "no extension"}};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(rename(names[i][0], names[i][1]), 0);
        expect_trace(LIMN("trace", names[i][1], "--json"), "\"mm\"", 6.35, 6.35, 44.45, 22.225);
        expect_trace(
            WORDS("sh", "-c", "cat \"$1\" | \"$0\" trace - --json", LIMN_PROGRAM, names[i][1]),
            "\"mm\"", 6.35, 6.35, 44.45, 22.225);
    }
}

static void what_is_left_out_gets_a_warning(void **state) {
    write_text("photo.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>"
                            "<circle r='5'/><image href='logo.png' width='9' height='9'/></svg>");
    const outcome *got = run(LIMN("trace", "photo.svg", "--json"));
    assert_int_equal(got->status, 0);
    assert_contains(got->errors.data, "limn: warning: ");
    assert_contains(got->errors.data, "image");
}

static void a_hairline_is_kept_or_gets_a_warning(void **state) {
    write_text("bed.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='100mm' height='100mm' "
                          "viewBox='0 0 100 100'><rect id='block' width='5' height='5'/>"
                          "<rect id='frame' x='20' y='20' width='80' height='80' fill='none' "
                          "stroke='red' stroke-width='.001'/></svg>");
    expect_trace(LIMN("trace", "bed.svg", "--json"), "\"lines\": 12", 0, 0, 100, 100);
    expect_trace(LIMN("trace", "bed.svg", "--json", "--width=50"), "\"loops\": 3", 0, 0, 50, 50);
    expect_trace(LIMN("trace", "bed.svg", "--json", "--offset=3"), "\"loops\": 3", -3, -3, 103,
                 103);
    succeed(LIMN("bake", "bed.svg", "-o", "bed.png"));

    const char *combined = "min(sdFile(p, \"bed.svg\"), length(p - 50.) - 5.)";
    const outcome *got =
        run(LIMN("trace", "bed.svg", "--json", "--view=-1,-1,60,101", "--tolerance=0.02"));
    assert_int_equal(got->status, 0);
    assert_contains(got->errors.data, "thinner than the tolerance of 0.02mm");
    assert_contains(got->errors.data, "--level");
    got = run(LIMN("bake", "-e", combined, "--view=-1,-1,101,101", "-o", "bed.png"));
    assert_int_equal(got->status, 0);
    assert_contains(got->errors.data, "thinner than the tolerance");
    expect_error(1, "tolerance of 0.02; a smaller --tolerance",
                 LIMN("trace", "bed.svg", "--json", "--view=30,30,60,90", "--tolerance=0.02"));
}

static void options_that_do_not_apply_are_refused(void **state) {
    expect_error(2, "--input-host is for a shader", LIMN("export", "logo.svg", "--input-host=p5"));
    expect_error(2, "-D is for a shader", RENDER("logo.svg", "-DA=1"));
    expect_error(2, "--set is for a shader", LIMN("bake", "logo.png", "--set=a=1"));
    expect_error(2, "give only one", LIMN("trace", "logo.svg#a", "--field=d"));
    expect_error(2, "--dpi is for an SVG", LIMN("bake", "-e", "p.x", "--dpi=72"));
    expect_error(2, "--view page is for", RENDER("-e", "p.x", "--view=page"));
    expect_error(2, "pixels to the inch", RENDER("logo.svg", "--dpi=0"));
    expect_error(1, "'missing.svg'", LIMN("trace", "missing.svg#a"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_logo(a_trace_keeps_the_real_size),
        test_with_logo(the_picture_is_the_page),
        test_with_logo(a_bake_can_keep_the_page),
        test_with_logo(a_probe_gives_the_distance),
        test_with_logo(an_export_shows_the_page),
        test_with_logo(the_input_is_never_replaced),
        test_with_logo(any_name_and_standard_input_serve),
        test_with_logo(what_is_left_out_gets_a_warning),
        test_with_logo(a_hairline_is_kept_or_gets_a_warning),
        test_with_logo(options_that_do_not_apply_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
