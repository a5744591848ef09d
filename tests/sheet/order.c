// The order of work: inside before outside, with little travel.
#include "sheets.h"

// One polyline, run either way.
static limn_outline *loop_of(const limn_sheet *sheet, size_t index) {
    size_t count;
    const limn_vertex *loop = limn_sheet_polyline(sheet, 0, index, &count, NULL);
    limn_vertex *copy = calloc(count + 1, sizeof *copy);
    memcpy(copy, loop, count * sizeof *copy);
    copy[count] = (limn_vertex)END;
    limn_outline *outline = outline_of(copy, count + 1);
    free(copy);
    return outline;
}

// Returns how many pairs of loops lie one within the other.
static int check_nesting(const limn_sheet *sheet, int seed) {
    size_t count = limn_sheet_layer(sheet, 0)->polylines, size;
    int nested = 0;
    for (size_t outer = 0; outer < count; outer++) {
        limn_outline *loop = loop_of(sheet, outer);
        for (size_t inner = 0; inner < count; inner++) {
            const limn_vertex *v = limn_sheet_polyline(sheet, 0, inner, &size, NULL);
            point p = point_on_piece(v[0], v[1], 0.123);
            if (inner == outer || winding_number(loop, p) == 0) continue;
            require(inner < outer, seed, p);
            nested++;
        }
        limn_outline_destroy(loop);
    }
    return nested;
}

static void what_lies_inside_is_cut_first_and_no_loop_is_lost(void **state) {
    int nested = 0;
    // In the first, a hole's leftmost point is a tip.
    for (int seed = 296; seed < 296 + scaled(40); seed++) {
        limn_shape shape = limn_shell(limn_shell(random_shape(*state, seed), 0.06f), 0.02f);
        limn_sheet *sheet = sheet_of(shape, tracing_with(0, 0), layer_with(LIMN_LAYER_CUT, 0, 0));
        if (!sheet) continue;
        const limn_layer_info *info = limn_sheet_layer(sheet, 0);
        const limn_measures *m = limn_outline_measures(info->outline);
        assert_int_equal(info->polylines, m->loops);
        assert_int_equal(m->parts + m->holes, m->loops);
        assert_float_equal(info->length, m->length, 1e-9 * m->length);
        nested += check_nesting(sheet, seed);
        limn_sheet_destroy(sheet);
    }
    assert_true(nested > 2 * scaled(40));
}

static void rings_are_cut_from_the_middle_outward(void **state) {
    limn_shape shape = limn_union(disc_at(*state, -1, 0, 0.8f), box_at(*state, -1, -0.2f, 2, 0.2f));
    limn_sheet *sheet = sheet_of(shape, tracing_with(0, 0), layer_with(LIMN_LAYER_RINGS, 0.15, 0));
    assert_int_equal(check_nesting(sheet, 0), 6 * 5 / 2);
    limn_sheet_destroy(sheet);
}

// A tour of n random points in a square of area A is about 0.71 * sqrt(n * A) long at its shortest
// (Beardwood, Halton and Hammersley), and 0.52 * n * sqrt(A) in a random order.
static void travel_is_near_the_shortest_tour(void **state) {
    enum { COUNT = 600 };
    static limn_shape discs[COUNT];
    rng r = {3};
    for (int i = 0; i < COUNT; i++) {
        float x = between(&r, 0, 10), y = between(&r, 0, 10);
        discs[i] = disc_at(*state, x, y, 0.01f);
    }
    limn_sheet *sheet = sheet_of(limn_union_all(*state, discs, COUNT), tracing_with(0, 0),
                                 layer_with(LIMN_LAYER_CUT, 0, 0));
    const limn_layer_info *info = limn_sheet_layer(sheet, 0);
    double travel = 0;
    for (size_t i = 1; i < info->polylines; i++) {
        const limn_vertex *a = limn_sheet_polyline(sheet, 0, i - 1, NULL, NULL),
                          *b = limn_sheet_polyline(sheet, 0, i, NULL, NULL);
        travel += hypot(a->x - b->x, a->y - b->y);
    }
    assert_float_equal(info->travel, travel, 1e-9);
    assert_true(travel < 1.4 * 0.71 * sqrt(COUNT * 100.0));
    limn_sheet_destroy(sheet);
}

static void layers_keep_their_order_and_a_failure_adds_none(void **state) {
    limn_error error;
    limn_sheet *sheet = limn_sheet_create(LIMN_UNIT_MM, 0, 0, NULL);
    limn_layer red = limn_default_layer("first"), bad = limn_default_layer("\xff");
    red.color = 0x0000ff;
    limn_shape disc = limn_circle(*state, 1);
    assert_true(add_shape(sheet, disc, tracing_with(0, 0), red, &error));
    assert_false(add_shape(sheet, disc, tracing_with(0, 0), bad, &error));
    assert_contains(error.message, "UTF-8");
    assert_false(add_shape(sheet, disc, tracing_with(-2, 0), red, &error));
    assert_int_equal(error.status, LIMN_ERROR_EMPTY);
    for (int i = 0; i < 2; i++)
        assert_true(add_shape(sheet, disc, tracing_with(0, 0), limn_default_layer("next"), &error));
    assert_string_equal(limn_sheet_layer(sheet, 0)->name, "first");
    assert_int_equal(limn_sheet_layer(sheet, 1)->color, 0x000000);
    assert_int_equal(limn_sheet_layer(sheet, 2)->color, 0xff0000); // since blue is taken
    assert_null(limn_sheet_layer(sheet, 3));
    limn_sheet_destroy(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scene(what_lies_inside_is_cut_first_and_no_loop_is_lost),
        test_with_scene(rings_are_cut_from_the_middle_outward),
        test_with_scene(travel_is_near_the_shortest_tour),
        test_with_scene(layers_keep_their_order_and_a_failure_adds_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
