// The shaders that are timed, and the Prospero Challenge's expression as one of them.
#include "scenes.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const scene project_scenes[] = {
    {.name = "booleans", .stresses = "flat and one-dimensional regions"},
    {.name = "bands", .stresses = "raw kernel speed, with little to prune"},
    {.name = "gears", .stresses = "polar repetition and `fwidth`"},
    {.name = "badge", .stresses = "a branchy polygon, and its derivative"},
    {.name = "blobs", .stresses = "a smooth union of 64 discs"},
    {.name = "dials", .stresses = "150 shapes in layers of paint"},
    {.name = "scatter", .stresses = "1,000 moving shapes"},
    {.name = "tiles", .stresses = "integers, dense edges"},
    {.name = "julia", .stresses = "a divergent loop"},
    {.name = "clouds", .stresses = "layered noise from a sine hash", .defeats_pruning = true},
    {.name = "noise", .stresses = "layered noise from an integer hash", .defeats_pruning = true},
    {.name = "bezier", .stresses = "a long, branchy distance", .defeats_pruning = true},
    {.name = "palette", .stresses = "array lookups at each pixel", .defeats_pruning = true},
    {.name = "ripple", .stresses = "linear texture sampling", .defeats_pruning = true},
    {.name = "plane",
     .stresses = "mipmapped texture sampling",
     .defeats_pruning = true,
     .filter = LIMN_FILTER_MIPMAP},
    {.name = "march", .stresses = "a raymarcher", .defeats_pruning = true},
};

char *join_path(const char *folder, const char *name, const char *extension) {
    char *path;
    if (asprintf(&path, "%s/%s%s", folder, name, extension) < 0) err(1, "%s", name);
    return path;
}

char *read_text(const char *path) {
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    if (!file) err(1, "cannot read '%s'", path);
    if (getdelim(&text, &capacity, '\0', file) < 0) errx(1, "'%s' holds no text", path);
    fclose(file);
    return text;
}

void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0) err(1, "cannot write '%s'", path);
}

// A row is a name such as _1f, an operation, and its operands.
static bool translate_row(const char *row, char name[32], FILE *to) {
    static const char *const spellings[][2] = {
        {"var-x", "p.x"},    {"var-y", "p.y"},     {"const", "float(#)"}, {"add", "A + B"},
        {"sub", "A - B"},    {"mul", "A * B"},     {"neg", "-A"},         {"square", "A * A"},
        {"sqrt", "sqrt(A)"}, {"min", "min(A, B)"}, {"max", "max(A, B)"}};
    char operation[32], a[32] = "", b[32] = "";
    if (sscanf(row, "%31s %31s %31s %31s", name, operation, a, b) < 2) return false;
    for (size_t i = 0; i < COUNT(spellings); i++) {
        if (strcmp(operation, spellings[i][0]) != 0) continue;
        fprintf(to, "float n%s = ", name);
        for (const char *c = spellings[i][1]; *c; c++) {
            if (*c == 'A' || *c == 'B')
                fprintf(to, "n%s", *c == 'A' ? a : b);
            else if (*c == '#')
                fputs(a, to);
            else
                fputc(*c, to);
        }
        return fputs(";\n", to) >= 0;
    }
    return false;
}

// The text drifts with time, so that no frame is the same as the one before.
static void translate_prospero(const char *from, const char *path) {
    char *text = read_text(from), *rest = text, name[32] = "";
    FILE *to = fopen(path, "w");
    if (!to) err(1, "cannot write '%s'", path);
    fputs("#version 300 es\nprecision highp float;\nuniform vec2 u_resolution;\n"
          "uniform float u_time;\nout vec4 color;\nfloat prospero(vec2 p) {\n",
          to);
    for (const char *row; (row = strsep(&rest, "\r\n"));)
        if (*row && *row != '#' && !translate_row(row, name, to))
            errx(1, "'%s' is not prospero.vm: it has the row '%.60s'", from, row);
    fprintf(to,
            "return n%s;\n}\nvoid main() {\n"
            "vec2 p = 2.0 * gl_FragCoord.xy / u_resolution - 1.0 + 0.01 * sin(u_time);\n"
            "color = vec4(vec3(1.0 - step(0.0, prospero(p))), 1.0);\n}\n",
            name);
    if (fclose(to) != 0) err(1, "cannot write '%s'", path);
    free(text);
}

size_t list_scenes(scene scenes[MAX_SCENES], const char *prospero, const char *scratch) {
    size_t count = 0;
    for (; count < COUNT(project_scenes); count++) {
        scenes[count] = project_scenes[count];
        scenes[count].width = WIDTH;
        scenes[count].height = HEIGHT;
        scenes[count].path = join_path(SCENE_FOLDER, scenes[count].name, ".frag");
    }
    if (!prospero) return count;
    scenes[count] = (scene){.name = "prospero",
                            .stresses = "7,866 operations, at 1024x1024",
                            .width = 1024,
                            .height = 1024,
                            .path = join_path(scratch, "prospero", ".frag")};
    translate_prospero(prospero, scenes[count].path);
    return count + 1;
}

// It is smooth, since drivers may differ in how finely they weigh texels and choose levels.
uint8_t *make_image(void) {
    uint8_t *pixels = malloc(4 * IMAGE_SIDE * IMAGE_SIDE), *to = pixels;
    if (!pixels) err(1, "image");
    double turn = 2 * M_PI / IMAGE_SIDE;
    for (int y = 0; y < IMAGE_SIDE; y++) {
        for (int x = 0; x < IMAGE_SIDE; x++) {
            for (int i = 0; i < 3; i++)
                *to++ = (uint8_t)(128 + 120 * sin(turn * (2 + i) * x) * cos(turn * (4 - i) * y));
            *to++ = 255;
        }
    }
    return pixels;
}

bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && dot != name && strcasecmp(dot, extension) == 0;
}

bool has_passes(const scene *s) { return has_extension(s->path, ".json"); }
