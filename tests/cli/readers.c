// Programs that are not ours open the examples in examples/cutting, at the sizes that those state.
#include "cli/process.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct layer {
    const char *name;
    int color;             // AutoCAD's index
    int loops;             // -1 for any number, and 0 for open strokes alone
    double x0, y0, x1, y1; // in millimetres with y up, or zeros if they depend on a font or a fill
} layer;

typedef struct example {
    const char *name, *options;
    int width, height; // of the page
    layer layers[4];   // ends with zeros
} example;

static const example examples[] = {
    {"box",
     "--layer panels,color=red,offset=0.1mm --corners sharp",
     170,
     160,
     {{"panels", 1, 5, 3.9, 3.9, 158.1, 152.1}}},
    // The wheel has no tooth straight up: the nearest tip's corner is 4.8 degrees from there.
    {"gears", "--layer parts,color=blue", 120, 100, {{"parts", 5, 7, 4, 4, 112, 91.89}}},
    {"tag",
     "--layer name,mode=fill,color=black --layer plate,color=red,offset=0.1mm",
     78,
     38,
     {{"name", 7, 6}, {"plate", 1, 2, 3.9, 3.9, 74.1, 34.1}}},
    {"plot",
     "--layer sun,mode=rings,spacing=3mm,color=red --layer hills,mode=hatch,color=#00ff00 "
     "--layer lake,mode=hatch,angle=0,color=blue",
     148,
     105,
     {{"sun", 1, -1}, {"hills", 3, 0}, {"lake", 5, 0}}},
};

#define EACH_EXAMPLE(e) \
    for (const example *e = examples; e < examples + sizeof examples / sizeof *examples; e++)

static void trace(const example *e, const char *output, const char *more) {
    static const char script[] =
        "\"$0\" trace \"$1/examples/cutting/$2.glsl\" --unit mm --page $3 $4 $5 -o $6";
    char page[32];
    snprintf(page, sizeof page, "%dx%dmm", e->width, e->height);
    succeed(WORDS("sh", "-c", script, LIMN_PROGRAM, LIMN_SOURCE, e->name, page, e->options, more,
                  output));
}

static void skip_without(const char *program) {
    if (run(WORDS("sh", "-c", "command -v $0", program))->status != 0) skip();
}

// Reads the numbers after `key`, which are parted by one character each.
static void read_numbers(const char *text, const char *key, double *numbers, int count) {
    assert_contains(text, key);
    char *at = strstr(text, key) + strlen(key);
    for (int i = 0; i < count; i++) numbers[i] = strtod(at + (i > 0), &at);
}

static void assert_bounds(const layer *l, const double bounds[4], double tolerance) {
    const double stated[] = {l->x0, l->y0, l->x1, l->y1};
    for (int i = 0; i < 4 && l->x1; i++) assert_float_equal(bounds[i], stated[i], tolerance);
}

static void ezdxf_finds_no_fault_and_each_layer_in_its_place(void **state) {
    static const char reader[] =
        "import ezdxf, ezdxf.bbox\n"
        "doc = ezdxf.readfile('a.dxf')\n"
        "audit = doc.audit()\n"
        "assert not audit.errors and not audit.fixes and doc.units == ezdxf.units.MM\n"
        "for name, lines in doc.modelspace().groupby('layer').items():\n"
        "    assert all(line.dxftype() == 'LWPOLYLINE' for line in lines)\n"
        "    box, closed = ezdxf.bbox.extents(lines), sum(line.closed for line in lines)\n"
        "    print(name, doc.layers.get(name).color, closed, len(lines) - closed,\n"
        "          *box.extmin.vec2, *box.extmax.vec2)\n";
    EACH_EXAMPLE(e) {
        trace(e, "a.dxf", "");
        bytes found = output_of(WORDS("/usr/bin/python3", "-c", reader));
        const char *line = found.data;
        for (const layer *l = e->layers; l->name; l++, line = strchr(line, '\n') + 1) {
            double numbers[7];
            assert_int_equal(strncmp(line, l->name, strlen(l->name)), 0);
            read_numbers(line, l->name, numbers, 7);
            assert_int_equal(numbers[0], l->color);
            assert_true(l->loops < 0 ? numbers[1] > 0 : numbers[1] == l->loops);
            assert_int_equal(numbers[2] > 0, l->loops == 0);
            assert_bounds(l, numbers + 3, 0.02);
        }
        assert_string_equal(line, "");
        free(found.data);
    }
}

static void librsvg_draws_the_page_at_its_size(void **state) {
    enum { PER_MM = 5 }; // 127 dots to the inch
    EACH_EXAMPLE(e) {
        trace(e, "a.svg", "");
        succeed(WORDS("rsvg-convert", "-d", "127", "-p", "127", "a.svg", "-o", "a.png"));
        int width = PER_MM * e->width, height = PER_MM * e->height;
        bytes pixels = read_png("a.png", width, height);
        double ink[] = {INFINITY, INFINITY, 0, 0};
        for (int row = 0; row < height; row++)
            for (int column = 0; column < width; column++) {
                if (!pixels.data[4 * (row * width + column) + 3]) continue;
                double at[] = {(column + 0.5) / PER_MM, (height - row - 0.5) / PER_MM};
                for (int i = 0; i < 4; i++) ink[i] = (i < 2 ? fmin : fmax)(ink[i], at[i % 2]);
            }
        assert_true(ink[2] > ink[0]);
        for (const layer *l = e->layers; l->name; l++) assert_bounds(l, ink, 1.0 / PER_MM);
        free(pixels.data);
    }
}

static void inkscape_has_each_layer_by_name_and_in_its_place(void **state) {
    const double mm = 25.4 / 96;
    skip_without("inkscape");
    EACH_EXAMPLE(e) {
        trace(e, "a.svg", "");
        const outcome *query = run(
            WORDS("inkscape", "a.svg", "--actions",
                  "query-all; select-all:layers; select-list; export-filename:b.svg; export-do"));
        assert_int_equal(query->status, 0);
        bytes saved = read_file("b.svg");
        for (const layer *l = e->layers; l->name; l++) {
            char key[64];
            double box[4];
            int number = (int)(l - e->layers) + 1;
            snprintf(key, sizeof key, "layer%d,", number);
            read_numbers(query->output.data, key, box, 4);
            double x = box[0] * mm, y = e->height - box[1] * mm;
            assert_bounds(l, (double[]){x, y - box[3] * mm, x + box[2] * mm, y}, 0.03);
            snprintf(key, sizeof key, "layer%d cloned", number); // it was selected as a layer
            assert_contains(query->output.data, key);
            snprintf(key, sizeof key, "inkscape:label=\"%s\"", l->name);
            assert_contains(saved.data, key);
        }
        free(saved.data);
    }
}

// Of a text STL, as the sum of the tetrahedra between the origin and each triangle.
static double volume_of(const char *path) {
    bytes stl = read_file(path);
    double volume = 0, v[3][3];
    int count = 0;
    for (char *rest = stl.data, *line; (line = strsep(&rest, "\n"));) {
        if (!strstr(line, "vertex")) continue;
        read_numbers(line, "vertex", v[count % 3], 3);
        if (++count % 3) continue;
        for (int i = 0; i < 3; i++)
            volume += v[0][i] * (v[1][(i + 1) % 3] * v[2][(i + 2) % 3] -
                                 v[1][(i + 2) % 3] * v[2][(i + 1) % 3]);
    }
    free(stl.data);
    return volume / 6;
}

static void assert_extrusions(const example *e, double volume) {
    for (int is_dxf = 0; is_dxf < 2; is_dxf++) {
        trace(e, is_dxf ? "a.dxf" : "a.svg", is_dxf ? "--no-arcs" : "");
        write_text("a.scad", "linear_extrude(3) import(file);\n");
        const char *file = is_dxf ? "file=\"a.dxf\"" : "file=\"a.svg\"";
        assert_int_equal(run(WORDS("openscad", "a.scad", "-D", file, "-o", "a.stl"))->status, 0);
        assert_float_equal(volume_of("a.stl") / volume, 1, 1e-3);
    }
}

// A gear of module 2 with the example's backlash, summed over thin rings of its teeth.
static double gear_area(int teeth) {
    double angle = M_PI / 9, root = teeth - 2.5, step = 4.5 / 1000, area = M_PI * root * root;
    for (int i = 0; i < 1000; i++) {
        double radius = root + (i + 0.5) * step, here = acos(fmin(teeth * cos(angle) / radius, 1));
        double tooth = (M_PI - 0.075) / teeth + 2 * (tan(angle) - angle - tan(here) + here);
        area += teeth * tooth * radius * step;
    }
    return area;
}

static void openscad_extrudes_the_volume_that_geometry_gives(void **state) {
    skip_without("openscad");
    double hole = M_PI * 2.5 * 2.5;
    assert_extrusions(&(example){"box", "--layer panels", 170, 160}, 90 * 60 * 40 - 84 * 54 * 37);
    assert_extrusions(&(example){"gears", "--layer parts", 120, 100},
                      3 * (gear_area(18) + gear_area(30) + 48 * 20 + M_PI * 100 - 4 * hole));
    assert_extrusions(&(example){"tag", "--layer plate", 78, 38},
                      3 * (70 * 30 - (4 - M_PI) * 36 - hole));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(ezdxf_finds_no_fault_and_each_layer_in_its_place),
        test_in_folder(librsvg_draws_the_page_at_its_size),
        test_in_folder(inkscape_has_each_layer_by_name_and_in_its_place),
        test_in_folder(openscad_extrudes_the_volume_that_geometry_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
