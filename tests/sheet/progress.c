// The progress of traces, exact distances and layers, and cancelling them.
#include "sheet/sheets.h"
#include "support/folder.h"

#include <float.h>
#include <pthread.h>

// A clock on which a second passes between two looks, so that no report is skipped as too soon.
int64_t __wrap_lm_nanoseconds(void) {
    static int64_t now;
    return now += 1000000000;
}

typedef struct watcher {
    double cancel_at; // the share
    pthread_t caller;
    double last, largest_jump;
    int reports, faults;
    bool has_cancelled;
} watcher;

static bool watch(void *user, double done) {
    watcher *w = user;
    volatile float tiny = FLT_MIN;
    bool has_callers_mode = tiny / 2 > 0;
    w->faults += w->has_cancelled || !pthread_equal(pthread_self(), w->caller) ||
                 !has_callers_mode || !(done >= w->last && done <= 1) || w->last == 1;
    w->largest_jump = fmax(w->largest_jump, done - w->last);
    w->last = done;
    w->reports++;
    return !(w->has_cancelled = done >= w->cancel_at);
}

static watcher watcher_until(double share) { return (watcher){share, pthread_self()}; }

static limn_program *plate_with_holes(limn_scene *scene) {
    limn_shape shape = limn_box(scene, 0.9f, 0.7f);
    for (int y = -2; y <= 2; y += 2)
        for (int x = -3; x <= 3; x += 2)
            shape = limn_subtract(shape, disc_at(scene, 0.2f * (float)x, 0.2f * (float)y, 0.1f));
    limn_error error;
    return checked(limn_compile_shape(shape, LIMN_STYLE_MASK, &error), &error);
}

static limn_tracing watched(limn_tracing tracing, int threads, watcher *w) {
    tracing.threads = threads;
    tracing.progress = watch;
    tracing.user = w;
    return tracing;
}

typedef bool call(const limn_program *program, int threads, watcher *w, limn_error *error);

static bool took(limn_outline *outline) {
    bool is_made = outline != NULL;
    limn_outline_destroy(outline);
    return is_made;
}

static bool trace(const limn_program *program, int threads, watcher *w, limn_error *error) {
    limn_tracing tracing = watched(tracing_with(0, LIMN_CORNERS_ROUND), threads, w);
    return took(limn_trace(program, NULL, &tracing, error));
}

static bool trace_for_a_bit(const limn_program *program, int threads, watcher *w,
                            limn_error *error) {
    limn_tracing tracing = watched(tracing_with(-0.03, LIMN_CORNERS_DOGBONE), threads, w);
    return took(limn_trace(program, NULL, &tracing, error));
}

static bool trace_exact(const limn_program *program, int threads, watcher *w, limn_error *error) {
    limn_exact_options options = {sizeof options, threads, .progress = watch, .user = w};
    limn_frame frame = limn_default_frame(64, 64);
    return took(limn_trace_exact(program, &frame, &options, error));
}

static bool compile_exact(const limn_program *program, int threads, watcher *w, limn_error *error) {
    limn_exact_options options = {sizeof options, threads, .progress = watch, .user = w};
    limn_frame frame = limn_default_frame(64, 64);
    limn_program *exact = limn_compile_exact(program, &frame, LIMN_STYLE_FILL, &options, error);
    bool is_made = exact != NULL;
    limn_program_destroy(exact);
    return is_made;
}

static bool add_layer(const limn_program *program, int threads, watcher *w, limn_error *error) {
    limn_tracing tracing = watched(tracing_with(-0.02, LIMN_CORNERS_SHARP), threads, w);
    limn_layer layer = layer_with(LIMN_LAYER_RINGS, 0.05, 0);
    layer.min_width = 0.3;
    limn_sheet *sheet = limn_sheet_create(LIMN_UNIT_MM, 0, 0, NULL);
    bool is_added = limn_sheet_add(sheet, program, NULL, &tracing, &layer, error);
    assert_int_equal(limn_sheet_layer(sheet, 0) != NULL, is_added);
    limn_sheet_destroy(sheet);
    return is_added;
}

static call *const calls[] = {trace, trace_for_a_bit, trace_exact, compile_exact, add_layer};

static void progress_rises_to_one_on_the_calling_thread(void **state) {
    limn_program *program = plate_with_holes(*state);
    for (size_t i = 0; i < LM_COUNT(calls); i++) {
        for (int threads = 1; threads <= 3; threads += 2) {
            watcher w = watcher_until(INFINITY);
            assert_true(calls[i](program, threads, &w, NULL));
            assert_int_equal(w.faults, 0);
            assert_true(w.last == 1);
            // Other threads may do much while this one has no core.
            if (threads == 1) assert_true(w.reports > 100 && w.largest_jump < 0.35);
        }
    }
    limn_program_destroy(program);
}

static void a_cancel_at_any_share_ends_the_call(void **state) {
    limn_program *program = plate_with_holes(*state);
    for (size_t i = 0; i < LM_COUNT(calls); i++) {
        for (int tenths = 0; tenths <= 10; tenths++) {
            watcher w = watcher_until(tenths / 10.0);
            limn_error error = {0};
            assert_false(calls[i](program, tenths % 2 ? 3 : 1, &w, &error));
            assert_int_equal(error.status, LIMN_ERROR_CANCELLED);
            assert_int_equal(w.faults, 0);
        }
        watcher w = watcher_until(0);
        assert_false(calls[i](program, 1, &w, NULL));
    }
    limn_program_destroy(program);
}

static bytes svg_of(const limn_sheet *sheet) {
    assert_true(limn_sheet_save_svg(sheet, "a.svg", NULL));
    return read_file("a.svg");
}

static void cancelled_layers_leave_no_mark_on_a_sheet(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_program *program = plate_with_holes(scene);
    limn_layer first = limn_default_layer("first"), second = limn_default_layer("second");
    limn_tracing plain = tracing_with(0.02, LIMN_CORNERS_ROUND);
    bytes files[2];
    for (int has_cancels = 0; has_cancels < 2; has_cancels++) {
        limn_sheet *sheet = limn_sheet_create(LIMN_UNIT_MM, 0, 0, NULL);
        assert_true(limn_sheet_add(sheet, program, NULL, &plain, &first, NULL));
        for (int halves = 0; has_cancels && halves <= 2; halves++) {
            watcher w = watcher_until(halves / 2.0);
            limn_tracing wider = watched(tracing_with(0.5, LIMN_CORNERS_ROUND), 2, &w);
            assert_false(limn_sheet_add(sheet, program, NULL, &wider, &second, NULL));
        }
        watcher w = watcher_until(INFINITY);
        limn_tracing last = has_cancels ? watched(plain, 2, &w) : plain;
        assert_true(limn_sheet_add(sheet, program, NULL, &last, &second, NULL));
        files[has_cancels] = svg_of(sheet);
        limn_sheet_destroy(sheet);
    }
    assert_string_equal(files[0].data, files[1].data);
    free(files[0].data);
    free(files[1].data);
    limn_program_destroy(program);
    limn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scene(progress_rises_to_one_on_the_calling_thread),
        test_with_scene(a_cancel_at_any_share_ends_the_call),
        test_in_folder(cancelled_layers_leave_no_mark_on_a_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
