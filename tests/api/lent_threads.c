// Tracing, baking and writing on an engine's threads. The linker sends the start of each thread
// here.
#include "support/folder.h"

#include <limn/limn.h>

#include <pthread.h>
#include <stdlib.h>

enum { THREADS = 3, SIDE = 600 }; // large enough for each thread to have a share

static int started;

int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) {
    started++;
    return __real_pthread_create(thread, attributes, run, argument);
}

static limn_program *program;
static limn_outline *plate;

static int set_up(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_shape shape = limn_subtract(limn_box(scene, 0.8f, 0.6f), limn_circle(scene, 0.4f));
    program = limn_compile_shape(shape, LIMN_STYLE_BANDS, NULL);
    limn_scene_destroy(scene);
    plate = limn_trace(program, NULL, NULL, NULL);
    return !plate;
}

static int tear_down(void **state) {
    limn_outline_destroy(plate);
    limn_program_destroy(program);
    return 0;
}

// Each writes the file "out". Without an engine, it uses threads of its own.
typedef void call(limn_engine *engine, int threads);

static void save_and_destroy(limn_outline *outline) {
    assert_true(limn_outline_save_svg(outline, LIMN_UNIT_MM, "out", NULL));
    limn_outline_destroy(outline);
}

static void trace(limn_engine *engine, int threads) {
    limn_tracing tracing = {sizeof tracing, threads, .offset = 0.05, .engine = engine};
    save_and_destroy(limn_trace(program, NULL, &tracing, NULL));
}

static void trace_exact(limn_engine *engine, int threads) {
    limn_exact_options options = {sizeof options, threads, .engine = engine};
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    save_and_destroy(limn_trace_exact(program, &frame, &options, NULL));
}

static void add_rings(limn_engine *engine, int threads) {
    limn_tracing tracing = {sizeof tracing, threads, .tolerance = 0.002, .engine = engine};
    limn_layer layer = limn_default_layer("pocket");
    layer.mode = LIMN_LAYER_RINGS;
    layer.spacing = 0.05;
    limn_sheet *sheet = limn_sheet_create(LIMN_UNIT_MM, 0, 0, NULL);
    assert_true(limn_sheet_add(sheet, program, NULL, &tracing, &layer, NULL));
    assert_true(limn_sheet_save_svg(sheet, "out", NULL));
    limn_sheet_destroy(sheet);
}

static void bake(limn_engine *engine, int threads) {
    limn_baking baking = {sizeof baking, LIMN_BAKE_PNG16, .threads = threads, .engine = engine};
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    assert_true(limn_outline_save_bake(plate, &frame, &baking, "out", NULL));
}

static limn_engine *engine_with(int threads) {
    limn_engine_options options = limn_default_engine_options();
    options.threads = threads;
    return limn_engine_create(&options, NULL);
}

static void save_picture(limn_engine *engine, int threads) {
    limn_engine *own = engine ? NULL : engine_with(threads);
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    assert_true(limn_engine_save_png(own ? own : engine, program, &frame, "out", NULL));
    limn_engine_destroy(own);
}

static call *const calls[] = {trace, trace_exact, add_rings, bake, save_picture};
enum { CALLS = sizeof calls / sizeof *calls };

// The count of threads that they are given must not matter.
static void all_calls_together_start_only_the_engines_threads(void **state) {
    started = 0;
    limn_engine *engine = engine_with(THREADS);
    for (int i = 0; i < CALLS; i++) calls[i](engine, 2 * THREADS);
    limn_engine_destroy(engine);
    assert_int_equal(started, THREADS - 1);
}

static void each_call_starts_one_set_of_threads_and_gives_the_same_bytes(void **state) {
    for (int i = 0; i < CALLS; i++) {
        started = 0;
        calls[i](NULL, 1);
        assert_int_equal(started, 0);
        bytes alone = read_file("out");
        for (int is_lent = 0; is_lent < 2; is_lent++) {
            started = 0;
            limn_engine *engine = is_lent ? engine_with(THREADS) : NULL;
            calls[i](engine, is_lent ? 1 : THREADS);
            limn_engine_destroy(engine);
            assert_int_equal(started, THREADS - 1);
            bytes shared = read_file("out");
            assert_int_equal(shared.count, alone.count);
            assert_memory_equal(shared.data, alone.data, alone.count);
            free(shared.data);
        }
        free(alone.data);
    }
}

static bool cancel_midway(void *user, double done) { return done < 0.3; }

static void an_engine_works_on_after_a_cancelled_trace(void **state) {
    limn_engine *engine = engine_with(THREADS);
    limn_tracing tracing = {sizeof tracing, .engine = engine, .progress = cancel_midway};
    assert_null(limn_trace(program, NULL, &tracing, NULL));
    tracing.progress = NULL;
    limn_outline *outline = limn_trace(program, NULL, &tracing, NULL);
    assert_non_null(outline);
    assert_true(limn_outline_measures(outline)->area == limn_outline_measures(plate)->area);
    limn_outline_destroy(outline);
    limn_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(all_calls_together_start_only_the_engines_threads),
        test_in_folder(each_call_starts_one_set_of_threads_and_gives_the_same_bytes),
        cmocka_unit_test(an_engine_works_on_after_a_cancelled_trace),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
