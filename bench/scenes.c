// The shaders that are timed, and the image that they sample.
#include "scenes.h"

#include "files.h"
#include "prospero.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

static const scene project_scenes[] = {
    {.name = "booleans", .stresses = "flat and one-dimensional regions"},
    {.name = "bands", .stresses = "raw kernel speed, with little to prune"},
    {.name = "gears", .stresses = "polar repetition and `fwidth`"},
    {.name = "badge", .stresses = "a branchy polygon, and its derivative"},
    {.name = "blobs", .stresses = "a smooth union of 64 discs"},
    {.name = "dials", .stresses = "150 shapes in paint layers"},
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

bool has_passes(const scene *s) { return has_extension(s->path, ".json"); }
