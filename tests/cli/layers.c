// limn trace's layers, pages, sizes and warnings, as Python's readers of XML, DXF and JSON see
// them.
#include "cli/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRACE(...) WORDS(LIMN_PROGRAM, "trace", __VA_ARGS__)
#define TAG(...) TRACE("tag.glsl", "--unit=mm", __VA_ARGS__)

static int enter(void **state) {
    if (folder_enter(state)) return -1;
    write_text("tag.glsl",
               "#include <limn/shapes.glsl>\n"
               "uniform float hole = 2.;\n"
               "float plate(vec2 p) { return max(sdBox(p - vec2(30, 20), vec2(20, 10)),\n"
               "                                 hole - distance(p, vec2(45, 20))); }\n"
               "float mark(vec2 p) { return sdBox(p - vec2(15, 15), vec2(2)); }\n"
               "float nothing(vec2 p) { return length(p) + 1.; }\n");
    return 0;
}

#define test_with_tag(test) cmocka_unit_test_setup_teardown(test, enter, folder_leave)

// The script has `json`, `svg` and `dxf` as functions that read a file, and fails by an assertion.
static void check(const char *script) {
    static const char helpers[] =
        "import sys, ezdxf, json as J, xml.etree.ElementTree as X\n"
        "json = lambda name: J.load(open(name))\n"
        "svg = lambda name: X.parse(name).getroot()\n"
        "def dxf(name):\n"
        "    doc = ezdxf.readfile(name); audit = doc.audit()\n"
        "    assert not audit.errors and not audit.fixes\n"
        "    return doc\n"
        "ink = '{http://www.inkscape.org/namespaces/inkscape}'\n"
        "def near(a, b): assert all(abs(x - y) < .01 for x, y in zip(a, b, strict=True)), (a, b)\n"
        "exec(sys.argv[1])\n";
    succeed(WORDS("/usr/bin/python3", "-c", helpers, script));
}

static void layers_keep_their_order_names_and_colours(void **state) {
    for (const char *const *name = WORDS("a.svg", "a.dxf", "a.json"); *name; name++)
        succeed(TAG("--page=100x60mm", "--layer=mark,mode=hatch,spacing=1,angle=0", "--layer",
                    "plate, color=#F00, offset=0.1mm", "-o", *name));
    check("page = svg('a.svg'); mark, plate = page\n"
          "assert [page.get(k) for k in ('width', 'height', 'viewBox')] == ['100mm', '60mm', '0 0 "
          "100 60']\n"
          "assert [(g.get(ink + 'label'), g.get(ink + 'groupmode')) for g in page] == [('mark', "
          "'layer'), ('plate', 'layer')]\n"
          "assert (plate[0].get('fill'), plate[0].get('stroke')) == ('none', '#ff0000')\n"
          "near(map(float, mark[0].get('d')[1:].split()[:2]), (13, 60 - 13.5))\n"
          "doc = dxf('a.dxf')\n"
          "assert [(e.dxf.layer, e.closed) for e in doc.modelspace()] == [('mark', False)] * 4 + "
          "[('plate', True)] * 2\n"
          "assert doc.layers.get('plate').color == 1\n"
          "all_ = json('a.json'); mark, plate = all_['layers']\n"
          "assert [(m['parts'], m['holes']) for m in (mark, plate, all_)] == [(1, 0), (1, 1), (2, "
          "1)]\n"
          "near(plate['bounds'], (9.9, 9.9, 50.1, 30.1)); near([mark['stroke_length'], "
          "mark['travel']], (16, 3))\n");
}

static void layers_share_one_scale_however_it_is_given(void **state) {
    const char *const *sizes[] = {
        WORDS("--width=80mm", "--level=0"), WORDS("--height=4cm", "--tolerance=.01mm"),
        WORDS("--scale=2mm", "--level=0"),  WORDS("--scale=200%", "--unit=mm"),
        WORDS("--scale=1:5", "--unit=cm"),  WORDS("--unit=2mm", "--level=0")};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        succeed(TRACE("tag.glsl", sizes[i][0], sizes[i][1], "--layer=mark", "--layer=plate",
                      "-oa.json"));
        check("m = json('a.json'); assert m['unit'] == 'mm'\n"
              "near(m['bounds'] + m['layers'][0]['bounds'], (20, 20, 100, 60, 26, 26, 34, 34))");
    }
}

static void a_uniform_takes_a_length(void **state) {
    succeed(TAG("--field=plate", "--set=hole=1/8in", "-oa.json"));
    succeed(TAG("--field=plate", "--set=hole=3mm", "--scale=2", "--tolerance=.001", "-ob.json"));
    check("near([json('a.json')['area'], json('b.json')['area']], (800 - 3.14159 * 3.175 ** 2, "
          "3200 - 3.14159 * 9))");
    assert_same(output_of(RENDER("tag.glsl", "--field=plate", "--view=fit", "--size=40x20",
                                 "--unit=cm", "--set=hole=30mm", "-o-")),
                output_of(RENDER("tag.glsl", "--field=plate", "--view=fit", "--size=40x20",
                                 "--set=hole=3", "-o-")));
    expect_error(2, "give --unit", TRACE("tag.glsl", "--field=plate", "--set=hole=3mm"));
    expect_error(2, "no --width", TAG("--field=plate", "--set=hole=3mm", "--width=8cm"));
}

static void cutting_options_leave_an_engraving_alone(void **state) {
    succeed(TAG("--layer=plate,mode=fill", "--layer=plate", "--offset=1", "--corners=sharp",
                "--fill-holes", "-oa.json"));
    succeed(TAG("--layer=mark,mode=rings,spacing=.8", "--offset=-1", "-ob.json"));
    check(
        "near([m['area'] / 10 for m in json('a.json')['layers']], (80 - .4 * 3.14159, 4.2 * 22))\n"
        "near([json('b.json')['layers'][0]['stroke_length']], [8 + 1.6])");
}

static void a_name_stays_text_whatever_it_holds(void **state) {
    const char *layer = "mark,name=\"/><b x='&amp;\n0\nEOF|8=\u5207\U0001f525\\U+0041%s";
    for (const char *const *name = WORDS("a.svg", "a.dxf", "a.json"); *name; name++)
        succeed(TAG("--layer", layer, "--layer", layer, "--layer=plate,name=0", "-o", *name));
    check("name = '\"/><b x=\\'&amp;\\n0\\nEOF|8=\\u5207\\U0001f525\\\\U+0041%s'\n"
          "assert [g.get(ink + 'label') for g in svg('a.svg')] == [name, name, '0']\n"
          "assert json('a.json')['layers'][0]['name'] == name\n"
          "names = [e.dxf.layer for e in dxf('a.dxf').modelspace()]\n"
          "assert len(names) == 4 and len(set(names)) == 3 and '\\u5207' in "
          "names[0], names\n");
}

static void a_drawings_layers_and_a_pipe_work_too(void **state) {
    succeed(TAG("--page=a5", "--layer=mark,mode=fill", "--layer=plate,mode=fill", "-oa.svg"));
    succeed(TRACE("a.svg", "--layer=plate", "--layer=mark", "-oa.json"));
    for (const char *const *name = WORDS("a.svg", "tag.glsl"); *name; name++) {
        succeed(WORDS("sh", "-c",
                      "cat $1 | $0 trace - --unit=mm --layer=plate --layer=mark -ob.json",
                      LIMN_PROGRAM, *name));
        check("for m in json('a.json'), json('b.json'):\n"
              "    near(m['layers'][0]['bounds'] + m['layers'][1]['bounds'], (10, 10, 50, 30, 13, "
              "13, 17, 17))");
    }
}

static void findings_are_warnings_with_a_place(void **state) {
    const outcome *done =
        run(TAG("--layer=plate,offset=2.5", "--page=60x32", "--min-width=4", "-oa.json"));
    assert_int_equal(done->status, 0);
    assert_contains(done->errors.data,
                    "warning: layer 'plate': the shape reaches 0.5mm outside the page at ");
    assert_contains(done->errors.data,
                    "warning: layer 'plate': the offset closes a hole at 45,20\n");
    assert_contains(done->errors.data,
                    "warning: layer 'plate': a bridge is only 3mm wide at 48.5,");
    check("assert [f['kind'] for f in json('a.json')['layers'][0]['findings']] == ['outside-page', "
          "'hole-closed', 'thin-bridge']");
}

static void a_bad_layer_is_named_and_the_old_file_stays(void **state) {
    static const struct {
        int status;
        const char *option, *cause;
    } faults[] = {
        {1, "--layer=nothing", "--layer nothing: the shape is empty"},
        {2, "--layer=plat", "--layer plat: "},
        {2, "--layer=plate,hatch", "write mode=hatch"},
        {2, "--layer=plate,offset=0,1", "write 1.5"},
        {2, "--layer=plate,power=5", "'power=5' is not one of"},
        {2, "--layer=plate,color=#ff00", "expected a colour"},
        {2, "--layer=plate,spacing=1", "spacing is for mode=hatch"},
        {2, "--layer=plate,mode=cut,mode=fill", "mode is given twice"},
        {2, "--layer=plate,name=", "a layer's name"},
        {2, "--field=plate", "--field would be lost"},
        {2, "--corners=dogbone", "need a bit or an offset"},
        {2, "--bit=3mm", "--bit is for --corners dogbone"},
        {2, "--page=100", "expected WIDTHxHEIGHT"},
    };
    write_text("a.svg", "old");
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        expect_error(faults[i].status, faults[i].cause,
                     TAG("--layer=mark", faults[i].option, "-oa.svg"));
    expect_error(2, "only one of --width", TAG("--field=mark", "--width=1", "--height=1"));
    expect_error(2, "--page has a unit", TRACE("tag.glsl", "--field=mark", "--page=a4"));
    assert_same(read_file("a.svg"), (bytes){strdup("old"), 3});
}

// Each washer's hole must stay in the path of its outer loop.
static void a_large_svg_is_split_between_parts(void **state) {
    succeed(TRACE("-e", "abs(length(mod(p, 1.) - .5) - .3) - .1", "--view=0,0,70,70", "--unit=mm",
                  "--tolerance=.04", "-oa.svg"));
    check("paths = [p.get('d') for p in svg('a.svg')]\n"
          "assert len(paths) > 1 and max(map(len, paths)) < 2e6\n"
          "assert sum(d.count('Z') for d in paths) == 2 * 70 * 70 and all(d.count('Z') % 2 == 0 "
          "for d in paths)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_tag(layers_keep_their_order_names_and_colours),
        test_with_tag(layers_share_one_scale_however_it_is_given),
        test_with_tag(a_uniform_takes_a_length),
        test_with_tag(cutting_options_leave_an_engraving_alone),
        test_with_tag(a_name_stays_text_whatever_it_holds),
        test_with_tag(a_drawings_layers_and_a_pipe_work_too),
        test_with_tag(findings_are_warnings_with_a_place),
        test_with_tag(a_bad_layer_is_named_and_the_old_file_stays),
        test_with_tag(a_large_svg_is_split_between_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
