// limn trace: its units, its files, its JSON and its errors.
#include "cli/process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TRACE(...) WORDS(LIMN_PROGRAM, "trace", __VA_ARGS__)

static const char plate[] = "float sdf(vec2 p) {\n"
                            "    vec2 q = abs(p - vec2(3, 1)) - vec2(2, 1);\n"
                            "    return max(q.x, q.y);\n"
                            "}\n";

static const char picture[] = "uniform vec2 u_resolution; uniform float u_time, grow;\n"
                              "float wall(vec2 p) { return p.x; }\n"
                              "void main() {\n"
                              "    vec2 p = gl_FragCoord.xy / u_resolution.y - vec2(1, 0.25);\n"
                              "    float res = length(p) - 0.1 - u_time - grow;\n"
                              "    res = step(0.0, res);\n"
                              "    gl_FragColor = vec4(res);\n"
                              "}\n";

typedef struct measures {
    double area, length, x, y, x0, y0, x1, y1;
} measures;

// Python reads the JSON.
static measures measure(const char *const *words) {
    static const char reader[] = "import json, sys; m = json.loads(sys.argv[1]);"
                                 "print(m['area'], m['length'], *m['centroid'], *m['bounds'])";
    bytes json = output_of(words), text = output_of(WORDS("python3", "-c", reader, json.data));
    double n[8];
    char *next = text.data;
    for (int i = 0; i < 8; i++) n[i] = strtod(next, &next);
    free(json.data);
    free(text.data);
    return (measures){n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]};
}

static void assert_rectangle(measures m, double x0, double y0, double x1, double y1) {
    double slack = 1e-4 * (x1 - x0), length = 2 * (x1 - x0 + y1 - y0);
    assert_float_equal(m.area, (x1 - x0) * (y1 - y0), slack * length);
    assert_float_equal(m.length, length, 8 * slack);
    assert_float_equal(hypot(m.x - (x0 + x1) / 2, m.y - (y0 + y1) / 2), 0, slack);
    assert_float_equal(hypot(m.x0 - x0, m.y0 - y0), 0, 2 * slack);
    assert_float_equal(hypot(m.x1 - x1, m.y1 - y1), 0, 2 * slack);
}

static void assert_file_contains(const char *path, const char *part) {
    bytes file = read_file(path);
    assert_contains(file.data, part);
    free(file.data);
}

static void json_measures_the_outline_in_the_units_of_the_output(void **state) {
    write_text("in.glsl", plate);
    assert_rectangle(measure(TRACE("in.glsl", "--json")), 1, 0, 5, 2);
    assert_rectangle(measure(TRACE("in.glsl", "--json", "--level", "0.5")), 0.5, -0.5, 5.5, 2.5);
    assert_rectangle(measure(TRACE("in.glsl", "--json", "--width=80mm", "--offset=-2")), 22, 2, 98,
                     38);
    assert_rectangle(measure(TRACE("in.glsl", "--json", "--unit=in", "--offset=-12.7mm")), 1.5, 0.5,
                     4.5, 1.5);
    assert_int_equal(count_files(), 1);
}

static void an_endless_shape_is_closed_along_the_view(void **state) {
    expect_error(1, "--view X0,Y0,X1,Y1", TRACE("-e", "p.y"));
    assert_rectangle(measure(TRACE("-e", "p.y", "--json", "--view=2,-1,8,1")), 2, -1, 8, 0);
}

static void a_variable_is_traced_in_pixels(void **state) {
    write_text("in.frag", picture);
    measures m = measure(TRACE("in.frag", "--field=res@5", "--size=400x200", "--time=.03",
                               "--set=grow=.02", "--json"));
    assert_float_equal(m.area, M_PI * 30 * 30, 2);
    assert_float_equal(hypot(m.x - 200, m.y - 50), 0, 0.01);
}

static void the_name_picks_the_format(void **state) {
    write_text("plate.glsl", plate);
    succeed(TRACE("plate.glsl", "--width", "80 mm"));
    assert_file_contains("plate.svg", "width=\"80mm\" height=\"40mm\"");
    assert_same(output_of(TRACE("plate.glsl", "--width=80", "--unit=mm", "-o-")),
                read_file("plate.svg"));
    assert_rectangle(measure(TRACE("plate.glsl", "--unit=in", "-o", "PART.DXF", "--json")), 1, 0, 5,
                     2);
    assert_file_contains("PART.DXF", "$INSUNITS\n 70\n1\n");
}

static void an_input_is_never_overwritten(void **state) {
    write_text("in.glsl", plate);
    assert_int_equal(symlink("in.glsl", "link.dxf"), 0);
    assert_int_equal(symlink("in.glsl", "in.svg"), 0);
    expect_error(2, "one of the inputs", TRACE("in.glsl"));
    expect_error(2, "one of the inputs", TRACE("in.glsl", "-o", "link.dxf"));
    assert_file_holds("in.glsl", plate);
}

static void each_misuse_names_its_cause(void **state) {
    write_text("in.glsl", plate);
    write_text("in.frag", picture);
    write_text("toy.frag", "void mainImage(out vec4 c, vec2 p) { float d = p.x; c = vec4(d); }");
    write_text("flat.frag", "void main() { gl_FragColor = vec4(1); }");
    expect_error(2, "--field: wall, res", TRACE("in.frag", "--set=grow=0"));
    expect_error(2, "--field: d", TRACE("toy.frag"));
    expect_error(2, "has none", TRACE("flat.frag"));
    expect_error(2, "picture's pixels", TRACE("toy.frag", "--field=d", "--view=0,0,1,1"));
    expect_error(1, "empty", TRACE("-e", "length(p) + 1.0"));
    expect_error(1, "offset", TRACE("in.glsl", "--offset=-3"));
    expect_error(2, "80mm or 80in", TRACE("in.glsl", "--width=80"));
    expect_error(2, "2.5mm or 2.5in", TRACE("in.glsl", "--width=wide"));
    expect_error(2, "only one", TRACE("in.glsl", "--width=80mm", "--unit=in"));
    expect_error(2, "--width or --unit", TRACE("in.glsl", "--offset=1mm"));
    expect_error(2, "more than 0", TRACE("in.glsl", "--tolerance=0"));
    expect_error(2, ".dxf or .png", TRACE("in.glsl", "-o", "out.pdf"));
    expect_error(2, "is a folder", TRACE("in.glsl", "-o", "."));
    expect_error(2, "--json takes standard output", TRACE("in.glsl", "--json", "-o-"));
    expect_error(1, "missing/out.svg", TRACE("in.glsl", "--json", "-o", "missing/out.svg"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(json_measures_the_outline_in_the_units_of_the_output),
        test_in_folder(an_endless_shape_is_closed_along_the_view),
        test_in_folder(a_variable_is_traced_in_pixels),
        test_in_folder(the_name_picks_the_format),
        test_in_folder(an_input_is_never_overwritten),
        test_in_folder(each_misuse_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
