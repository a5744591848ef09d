// One shape's texture, enlarged and held to the outline's own distance.
#include "atlas/patch.h"
#include "atlas/sampling.h"
#include "support/test.h"
#include "support/words.h"

#include <limn/limn.h>

enum { SIDE = 32, RANGE = 4, ZOOM = 8, BYTES = 4 * SIDE * SIDE };

static limn_frame frame_of_texels(void) {
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    frame.view = (limn_bounds){0, 0, SIDE, SIDE};
    return frame;
}

// It uses up the shape's scene.
static limn_outline *outline_of(limn_shape shape) {
    limn_error error;
    limn_program *program = limn_compile_shape(shape, LIMN_STYLE_MASK, &error);
    limn_frame frame = frame_of_texels();
    limn_outline *outline = program ? limn_trace_exact(program, &frame, NULL, &error) : NULL;
    if (!outline) fail_msg("%s", error.message);
    limn_program_destroy(program);
    limn_scene_destroy(shape.scene);
    return outline;
}

static void bake(const limn_outline *outline, limn_frame frame, limn_bake_format format,
                 uint8_t *texels) {
    limn_baking baking = limn_default_baking();
    baking.format = format, baking.range = RANGE;
    assert_true(limn_outline_bake_pixels(outline, &frame, &baking, texels, 4 * SIDE, NULL));
}

// How far the drawn edge strays from the true one, at worst, in texels.
static double worst_error(const limn_outline *outline, limn_bake_format format) {
    uint8_t texels[BYTES];
    bake(outline, frame_of_texels(), format, texels);
    double worst = 0;
    for (int row = ZOOM / 2; row < SIDE * ZOOM - ZOOM / 2; row++) {
        for (int column = ZOOM / 2; column < SIDE * ZOOM - ZOOM / 2; column++) {
            double x = (column + 0.5) / ZOOM, y = (row + 0.5) / ZOOM,
                   distance = limn_outline_nearest(outline, x, SIDE - y).distance;
            if ((sample_median(texels, SIDE, x, y) > 127.5) != (distance < 0))
                worst = fmax(worst, fabs(distance));
        }
    }
    return worst;
}

static limn_shape placed(limn_shape shape, rng *r) {
    float angle = (float)rng_between(r, 0, 7), x = (float)rng_between(r, 15, 17);
    return limn_translate(limn_rotate(shape, angle), x, (float)rng_between(r, 15, 17));
}

static limn_shape cornered_shape(int kind) {
    limn_scene *s = limn_scene_create();
    switch (kind % 5) {
    case 0: return limn_box(s, 9, 5);
    case 1: return limn_equilateral_triangle(s, 10);
    case 2: return limn_union(limn_box(s, 12, 3), limn_box(s, 3, 12)); // with no seam
    case 3: return limn_subtract(limn_circle(s, 12), limn_box(s, 4, 4));
    default:
        return limn_union(limn_circle(s, 8), limn_translate(limn_box(s, 4, 4), 4, 4)); // one corner
    }
}

static void corners_stay_sharp(void **state) {
    double blunt = 0;
    for (int seed = 0; seed < scaled(15); seed++) {
        limn_outline *outline = outline_of(placed(cornered_shape(seed), &(rng){(uint64_t)seed}));
        assert_float_equal(worst_error(outline, LIMN_BAKE_MSDF), 0, 0.1);
        blunt = fmax(blunt, worst_error(outline, LIMN_BAKE_PNG8));
        limn_outline_destroy(outline);
    }
    assert_true(blunt > 0.2);
}

// Its long sides would get one colour, if the four took turns.
static void a_bar_thinner_than_a_texel_stays_whole(void **state) {
    for (int seed = 0; seed < scaled(6); seed++) {
        limn_outline *outline =
            outline_of(placed(limn_box(limn_scene_create(), 30, 0.4f), &(rng){(uint64_t)seed}));
        assert_float_equal(worst_error(outline, LIMN_BAKE_MSDF), 0, 0.1);
        limn_outline_destroy(outline);
    }
}

static limn_outline *random_outline(int seed) {
    rng r = {(uint64_t)seed};
    limn_scene *s = limn_scene_create();
    limn_shape shape = placed(limn_star(s, 14, 5 + seed % 4, 3), &r);
    for (int i = 0; i < 4; i++) {
        limn_shape part = i % 2 ? limn_circle(s, 3) : limn_box(s, 1 + (float)i, 9);
        shape = limn_xor(shape, placed(limn_translate(part, (float)rng_between(&r, 0, 14), 0), &r));
    }
    return outline_of(shape);
}

// Without the correction, specks lie over a texel from any edge.
static void crowded_corners_leave_no_specks(void **state) {
    for (int seed = 0; seed < scaled(20); seed++) {
        limn_outline *outline = random_outline(seed);
        assert_float_equal(worst_error(outline, LIMN_BAKE_MSDF), 0, 1);
        limn_outline_destroy(outline);
    }
}

static void each_format_puts_the_distance_in_its_channels(void **state) {
    limn_frame frame = frame_of_texels();
    for (int seed = 0; seed < scaled(10); seed++) {
        limn_outline *outline = random_outline(seed);
        float distances[SIDE * SIDE];
        uint8_t grey[BYTES], alpha[BYTES], msdf[BYTES], mtsdf[BYTES];
        assert_true(limn_outline_bake(outline, &frame, NULL, distances, 4 * SIDE, NULL));
        bake(outline, frame, LIMN_BAKE_PNG8, grey), bake(outline, frame, LIMN_BAKE_ALPHA, alpha);
        bake(outline, frame, LIMN_BAKE_MSDF, msdf), bake(outline, frame, LIMN_BAKE_MTSDF, mtsdf);
        for (int i = 0; i < BYTES; i += 4) {
            uint8_t level = grey[i];
            assert_float_equal(level, fmin(fmax(255 * (0.5 - distances[i / 4] / RANGE), 0), 255),
                               0.51);
            assert_memory_equal(grey + i, ((uint8_t[]){level, level, level, 255}), 4);
            assert_memory_equal(alpha + i, ((uint8_t[]){255, 255, 255, level}), 4);
            assert_memory_equal(mtsdf + i, ((uint8_t[]){msdf[i], msdf[i + 1], msdf[i + 2], level}),
                                4);
            assert_int_equal(msdf[i + 3], 255);
            // Beyond a corner the median is nearer to the middle than the true distance is.
            assert_in_range(lm_median((lm_msdf_texel){{msdf[i], msdf[i + 1], msdf[i + 2]}}),
                            level > 127 ? 128 : level - (level > 0), level > 127 ? level + 1 : 127);
        }
        limn_outline_destroy(outline);
    }
}

static void a_region_is_part_of_the_whole(void **state) {
    limn_outline *outline = random_outline(3);
    uint8_t whole[BYTES], part[BYTES];
    limn_frame frame = frame_of_texels();
    bake(outline, frame, LIMN_BAKE_MTSDF, whole);
    frame.region = (limn_region){5, 9, 20, 11};
    bake(outline, frame, LIMN_BAKE_MTSDF, part);
    for (int row = 0; row < 11; row++)
        assert_memory_equal(part + 4 * SIDE * row, whole + 4 * (SIDE * (9 + row) + 5), 4 * 20);
    limn_outline_destroy(outline);
}

static void every_instruction_set_finds_the_same_edges(void **state) {
    enum { EDGES = 40 };
    rng r = {1};
    lm_flat_edge edges[EDGES];
    lm_colored_edge list[EDGES];
    for (uint32_t i = 0; i < EDGES; i++) {
        double n[5];
        for (int k = 0; k < 5; k++) n[k] = rng_between(&r, -20, 20);
        edges[i] = lm_flatten_edge(&(lm_edge){n[0], n[1], n[2], n[3], n[4] / 50}, 0);
        list[i] = i << LM_CHANNELS | (uint32_t[]){0, 3, 5, 6}[i % 4];
    }
    lm_channel_search first;
    lm_lanes matters[2][EDGES];
    for (size_t set = 0; lm_kernels_at(set); set++) {
        lm_channel_search s = {.edges = edges,
                               .list = list,
                               .count = EDGES,
                               .matters = matters[set > 0],
                               .radius = 1,
                               .reach = 5};
        for (int lane = 0; lane < LM_LANES; lane++)
            s.x[lane] = (float)(2 * lane - 15), s.y[lane] = (float)(lane * 7 % 16);
        lm_kernels_at(set)->search_channels(&s);
        if (set == 0) first = s;
        assert_memory_equal(&s, &first, offsetof(lm_channel_search, edges));
        assert_memory_equal(matters[set > 0], matters[0], sizeof *matters);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corners_stay_sharp),
        cmocka_unit_test(a_bar_thinner_than_a_texel_stays_whole),
        cmocka_unit_test(crowded_corners_leave_no_specks),
        cmocka_unit_test(each_format_puts_the_distance_in_its_channels),
        cmocka_unit_test(a_region_is_part_of_the_whole),
        cmocka_unit_test(every_instruction_set_finds_the_same_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
