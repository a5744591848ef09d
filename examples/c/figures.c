// The first figures of distance fields, each written as NAME.png in the working folder: a circle's
// field, a rectangle, a translation, two shapes over a gradient, and the five booleans.
#include <limn/limn.h>

#include <stdio.h>
#include <stdlib.h>

// Saves the scene's picture, which spans -1 to 1 both ways, and destroys the scene.
static void save(limn_scene *scene, const char *path) {
    limn_error error;
    limn_program *program = limn_compile(scene, &error);
    limn_frame frame = limn_default_frame(400, 400);
    bool saved = program && limn_save_png(program, &frame, path, &error);
    limn_program_destroy(program);
    limn_scene_destroy(scene);
    if (saved) return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

// A field is a number at every point. This one is the distance from the centre, shown as grey.
static limn_scene *circle_field(void) {
    limn_scene *scene = limn_scene_create();
    limn_shape centre = limn_circle(scene, 0);
    limn_background(scene, limn_mix(LIMN_BLACK, LIMN_WHITE, limn_span(centre, 0, 2)));
    return scene;
}

// The inside of a shape is where its field is negative.
static limn_scene *rectangle(float x, float y) {
    limn_scene *scene = limn_scene_create();
    limn_background(scene, LIMN_BLACK);
    limn_fill(scene, limn_translate(limn_box(scene, 0.6f, 0.2f), x, y), LIMN_WHITE);
    return scene;
}

static limn_scene *gradient(void) {
    limn_scene *scene = limn_scene_create();
    limn_background(scene, limn_linear_gradient(scene, 0, -1, 0, 1, LIMN_RED, LIMN_BLUE));
    return scene;
}

static limn_scene *two_shapes(void) {
    limn_scene *scene = gradient();
    limn_fill(scene, limn_circle(scene, 0.2f), LIMN_BLUE);
    limn_fill(scene, limn_translate(limn_box(scene, 0.2f, 0.2f), 0.4f, 0.4f), LIMN_RED);
    return scene;
}

static limn_scene *boolean(limn_shape combine(limn_shape circle, limn_shape square)) {
    limn_scene *scene = gradient();
    limn_shape circle = limn_translate(limn_circle(scene, 0.4f), -0.2f, 0);
    limn_shape square = limn_translate(limn_box(scene, 0.4f, 0.4f), 0.2f, 0);
    limn_fill(scene, combine(circle, square), LIMN_BLUE);
    return scene;
}

static limn_shape second_minus_first(limn_shape a, limn_shape b) { return limn_subtract(b, a); }

int main(void) {
    save(circle_field(), "circle-field.png");
    save(rectangle(0, 0), "rectangle.png");
    save(rectangle(0.3f, 0.5f), "translation.png");
    save(two_shapes(), "two-shapes.png");
    save(boolean(limn_union), "union.png");
    save(boolean(limn_intersect), "intersection.png");
    save(boolean(limn_subtract), "circle-minus-square.png");
    save(boolean(second_minus_first), "square-minus-circle.png");
    save(boolean(limn_xor), "xor.png");
}
