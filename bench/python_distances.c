// The C side of python_distances.py, which compiles it.
#include <limn/limn.h>

// A washer, with this many holes in it.
limn_query *washer_query(int holes) {
    limn_scene *scene = limn_scene_create();
    limn_shape shape = limn_subtract(limn_circle(scene, 10), limn_circle(scene, 5));
    for (int i = 0; i < holes; i++) {
        limn_shape hole = limn_translate(limn_circle(scene, 0.5f), 7.5f, 0);
        shape = limn_subtract(shape, limn_rotate(hole, (float)i));
    }
    limn_program *program = limn_compile_shape(shape, LIMN_STYLE_FILL, NULL);
    limn_query *query = limn_query_create(program, NULL, NULL);
    limn_program_destroy(program);
    limn_scene_destroy(scene);
    return query;
}

// What a C program does with coordinates that are not pairs of floats yet.
#define DEFINE_PAIRING(type)                                                                       \
    void pair_##type(const type *x, const type *y, size_t step, size_t count, limn_vec2 *points) { \
        for (size_t i = 0; i < count; i++)                                                         \
            points[i] = (limn_vec2){(float)x[i * step], (float)y[i * step]};                       \
    }
DEFINE_PAIRING(float)
DEFINE_PAIRING(double)
