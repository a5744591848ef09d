// A head-up display whose text changes on every frame. It draws two seconds into memory, as a game
// would, and saves the last frame as hud.png in the working folder.
#include <limn/text.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 200, FRAMES = 120 };

static limn_error error;

static void require(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

// Text whose em is `size`, and which ends at (x, y) on the baseline.
static limn_shape label(limn_scene *scene, limn_font *font, const char *text, float size, float x,
                        float y) {
    limn_typesetting typesetting = limn_default_typesetting();
    typesetting.align = LIMN_ALIGN_RIGHT;
    limn_path *path = limn_text_path(font, text, &typesetting, &error);
    require(path);
    limn_shape shape = limn_path_shape(scene, path);
    limn_path_destroy(path); // the scene keeps it alive
    return limn_translate(limn_scale(shape, size), x, y);
}

static limn_program *compile_display(limn_font *font, int speed) {
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", speed);
    limn_scene *scene = limn_scene_create();
    limn_shape text = limn_union(label(scene, font, digits, 1.7f, 0.8f, -0.6f),
                                 label(scene, font, "km/h", 0.7f, 2.85f, -0.6f));
    limn_background(scene, limn_rgb(0.04f, 0.06f, 0.1f));
    limn_paint(scene, limn_cover_glow(text, 0.35f), limn_rgb(0.05f, 0.35f, 0.5f));
    limn_fill(scene, limn_grow(text, 0.04f), limn_rgb(0.02f, 0.1f, 0.16f));
    limn_fill(scene, text, limn_rgb(0.75f, 0.97f, 1));
    limn_program *program = limn_compile(scene, &error);
    limn_scene_destroy(scene);
    require(program);
    return program;
}

int main(void) {
    // The font stays open, so each glyph is read and welded only once.
    limn_font *font = limn_font_open("sans-serif:bold", &error);
    require(font);
    limn_engine *engine = limn_engine_create(NULL, &error);
    require(engine);
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    for (frame.index = 0; frame.index < FRAMES; frame.index++) {
        limn_program *program = compile_display(font, 2 * frame.index);
        require(limn_engine_render(engine, program, &frame, pixels, WIDTH * 4, &error));
        if (frame.index == FRAMES - 1) require(limn_save_png(program, &frame, "hud.png", &error));
        limn_program_destroy(program);
    }
    limn_engine_destroy(engine);
    limn_font_destroy(font);
    return EXIT_SUCCESS;
}
