// Every public function, given NULL and bad sizes. calls.awk writes the calls from the headers, so
// a new function is covered as soon as it is declared; a new type needs a member of `good`.
#include "support/folder.h"

#include <limn/artwork.h>
#include <limn/glsl.h>
#include <limn/path.h>
#include <limn/picture.h>
#include <limn/probe.h>
#include <limn/text.h>

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 4 };

static struct {
    limn_scene *limn_scene_pointer;
    limn_shape limn_shape, limn_number;
    limn_color limn_color;
    limn_program *limn_program_pointer;
    limn_values *limn_values_pointer;
    limn_texture *limn_texture_pointer;
    limn_engine *limn_engine_pointer;
    limn_query *limn_query_pointer;
    limn_outline *limn_outline_pointer;
    limn_path *limn_path_pointer;
    const limn_path *paths[SIDE];
    limn_pen *limn_pen_pointer;
    limn_matrix limn_matrix_pointer[1];
    limn_stroking limn_stroking_pointer[1];
    limn_artwork *limn_artwork_pointer;
    limn_importing limn_importing_pointer[1];
    limn_font *limn_font_pointer;
    limn_typesetting limn_typesetting_pointer[1];
    limn_shader limn_shader_pointer[1];
    limn_frame limn_frame_pointer[1];
    limn_tracing limn_tracing_pointer[1];
    limn_baking limn_baking_pointer[1];
    limn_exact_options limn_exact_options_pointer[1];
    limn_engine_options limn_engine_options_pointer[1];
    limn_pipeline *limn_pipeline_pointer;
    limn_sheet *limn_sheet_pointer;
    limn_atlas *limn_atlas_pointer;
    limn_atlas_options limn_atlas_options_pointer[1];
    uint32_t uint32_t_pointer[SIDE];
    limn_bounds limn_bounds;
    limn_probing limn_probing_pointer[1];
    limn_probe *limn_probe_pointer;
    const limn_probe_entry *limn_probe_entry_pointer;
    limn_probe_value limn_probe_value;
    limn_layer limn_layer_pointer[1];
    limn_target limn_target_pointer[1];
    limn_texture_options limn_texture_options_pointer[1];
    limn_saving limn_saving_pointer[1];
    limn_row_sink *limn_row_sink_pointer;
    limn_error *limn_error_pointer;
    const char *path, *name, *argument, *data, *text, *pass, *sampler, *source, *before, *value,
        *picture;
    ptrdiff_t ptrdiff_t;
    limn_shape limn_shape_pointer[SIDE];
    limn_vec2 limn_vec2_pointer[SIDE];
    limn_bounds limn_bounds_pointer[1];
    uint8_t uint8_t_pointer[SIDE * SIDE * 8];
    float float_pointer[SIDE * SIDE];
    double double_pointer[SIDE];
    bool bool_pointer[SIDE];
    size_t size_t_pointer[1];
    uint64_t uint64_t_pointer[1];
    void *void_pointer;
} good;

// The arguments that may be NULL, of functions that take an error.
static const char optional[] =
    " limn_trace.frame limn_trace.tracing limn_outline_bake.baking limn_outline_save_bake.baking"
    " limn_engine_create.options limn_engine_create_gl.options limn_engine_stream.user"
    " limn_program_glsl.frame limn_query_create.frame limn_query_set_frame.frame"
    " limn_query_gradients.distances limn_query_gradients.gradients"
    " limn_path_fill.matrix limn_path_stroke.matrix limn_path_transform.matrix"
    " limn_text_shape.typesetting"
    " limn_atlas_create.options limn_outline_bake_pixels.baking"
    " limn_font_open.name limn_text_path.typesetting limn_text_advance.typesetting"
    " limn_texture_create_from.options limn_engine_stream_as.user limn_pipeline_add.before"
    " limn_pipeline_connect.source limn_pipeline_connect.options limn_pipeline_seek.pass"
    " limn_pipeline_buffer.pass limn_texture_load.options limn_engine_save.saving"
    " limn_pipeline_set_sampler.pass limn_pipeline_set_sampler.like"
    " limn_sheet_add.frame limn_sheet_add.tracing limn_trace_exact.options"
    " limn_compile_exact.options limn_find_nan.options"
    " limn_artwork_load.importing limn_values_set_texture.texture ";

static bool take_rows(void *user, const uint8_t *rows, int count, limn_error *error) {
    return true;
}

static int set_up(void **state) {
    if (folder_enter(state)) return -1;
    *good.limn_shader_pointer = limn_default_shader("a.glsl");
    good.limn_shader_pointer->text = "uniform float r; uniform vec4 v; uniform sampler2D t;\n"
                                     "float sdf(vec2 p) { return length(p) - .5; }";
    *good.limn_frame_pointer = limn_default_frame(SIDE, SIDE);
    *good.limn_tracing_pointer = limn_default_tracing();
    *good.limn_baking_pointer = limn_default_baking();
    *good.limn_exact_options_pointer = limn_default_exact_options();
    *good.limn_engine_options_pointer = limn_default_engine_options();
    good.limn_row_sink_pointer = take_rows;
    good.ptrdiff_t = 8 * SIDE;
    good.void_pointer = good.uint8_t_pointer;
    *good.limn_target_pointer =
        limn_default_target(good.void_pointer, 8 * SIDE, LIMN_FORMAT_RGBA16);
    *good.limn_texture_options_pointer = limn_default_texture_options();
    *good.limn_saving_pointer = limn_default_saving();
    good.path = "a.png";
    good.argument = "radius";
    limn_program *program = good.limn_program_pointer =
        limn_compile_shader(good.limn_shader_pointer, NULL);
    *good.limn_importing_pointer = limn_default_importing();
    if (!limn_save_png(program, good.limn_frame_pointer, good.path, NULL)) return -1;
    good.limn_artwork_pointer = limn_artwork_load(good.path, NULL, NULL);
    remove(good.path);
    good.limn_values_pointer = limn_values_create(program, NULL);
    good.limn_texture_pointer = limn_texture_create(good.uint8_t_pointer, 1, 1, 4, 0, 0, NULL);
    good.limn_engine_pointer = limn_engine_create(NULL, NULL);
    good.limn_query_pointer = limn_query_create(program, NULL, NULL);
    good.limn_outline_pointer = limn_trace(program, NULL, NULL, NULL);
    *good.limn_layer_pointer = limn_default_layer("cut");
    good.limn_sheet_pointer = limn_sheet_create(LIMN_UNIT_MM, 0, 0, NULL);
    limn_sheet_add(good.limn_sheet_pointer, program, NULL, NULL, good.limn_layer_pointer, NULL);
    *good.limn_probing_pointer = limn_default_probing(1, 1);
    good.limn_probe_pointer =
        limn_probe_pixel(program, good.limn_frame_pointer, good.limn_probing_pointer, NULL);
    good.limn_probe_entry_pointer = limn_probe_child(good.limn_probe_pointer->top, 0);
    good.limn_probe_value = good.limn_probe_entry_pointer->arguments[0];
    good.sampler = "t";
    good.pass = good.source = good.before = "image";
    good.value = "cdefgh";
    good.limn_pipeline_pointer = limn_pipeline_create(NULL);
    for (int i = 0; i <= SIDE; i++)
        limn_pipeline_add(good.limn_pipeline_pointer, i < SIDE ? &"abcdefgh"[i] : good.pass,
                          program, NULL, NULL);
    good.text = good.picture = "Ada";
    *good.limn_atlas_options_pointer = limn_default_atlas_options();
    good.limn_font_pointer = limn_font_open(NULL, NULL);
    *good.limn_typesetting_pointer = limn_default_typesetting();
    good.data = "M0 0H4V3z";
    *good.limn_matrix_pointer = (limn_matrix){2, 0, 0, 1, 0, 0};
    *good.limn_stroking_pointer = limn_default_stroking(1);
    limn_path_data(good.limn_pen_pointer = limn_pen_create(), good.data);
    good.limn_path_pointer = limn_path_fill(good.limn_pen_pointer, LIMN_FILL_NONZERO, NULL, NULL);
    for (int i = 0; i < SIDE; i++) good.paths[i] = good.limn_path_pointer;
    return !good.limn_outline_pointer;
}

static int tear_down(void **state) {
    limn_pipeline_destroy(good.limn_pipeline_pointer);
    limn_atlas_destroy(good.limn_atlas_pointer);
    good.limn_atlas_pointer = NULL;
    limn_probe_destroy(good.limn_probe_pointer);
    limn_sheet_destroy(good.limn_sheet_pointer);
    limn_font_destroy(good.limn_font_pointer);
    limn_pen_destroy(good.limn_pen_pointer);
    limn_path_destroy(good.limn_path_pointer);
    limn_artwork_destroy(good.limn_artwork_pointer);
    limn_outline_destroy(good.limn_outline_pointer);
    limn_query_destroy(good.limn_query_pointer);
    limn_engine_destroy(good.limn_engine_pointer);
    limn_texture_destroy(good.limn_texture_pointer);
    limn_values_destroy(good.limn_values_pointer);
    limn_program_destroy(good.limn_program_pointer);
    return folder_leave(state);
}

// ---- Each of these tells whether a result is a success, and releases it. ----

#define RELEASER(type, destroy)           \
    static bool took_##type(type *made) { \
        bool is_made = made != NULL;      \
        destroy(made);                    \
        return is_made;                   \
    }
RELEASER(limn_program, limn_program_destroy)
RELEASER(limn_values, limn_values_destroy)
RELEASER(limn_texture, limn_texture_destroy)
RELEASER(limn_engine, limn_engine_destroy)
RELEASER(limn_query, limn_query_destroy)
RELEASER(limn_outline, limn_outline_destroy)
RELEASER(limn_path, limn_path_destroy)
RELEASER(limn_artwork, limn_artwork_destroy)
RELEASER(limn_font, limn_font_destroy)
RELEASER(limn_pipeline, limn_pipeline_destroy)
RELEASER(limn_sheet, limn_sheet_destroy)
RELEASER(limn_probe, limn_probe_destroy)
RELEASER(limn_atlas, limn_atlas_destroy)
RELEASER(char, limn_free)

static bool took_bool(bool result) { return result; }
static bool took_float(float result) { return !isnan(result); }
static bool took_vec2(limn_vec2 result) { return !isnan(result.x); }
static bool took_bounds(limn_bounds result) { return result.x0 < result.x1; }
static bool took_nearest(limn_nearest result) { return !isnan(result.distance); }
static bool took_options(limn_texture_options result) { return result.flags != 0; }
static bool took_value(limn_probe_value result) { return result.type != NULL; }
static bool took_pointer(const void *result) { return result != NULL; }
static bool took_shape(limn_shape shape) {
    return took_limn_program(limn_compile_shape(shape, LIMN_STYLE_FILL, NULL));
}
static bool took_color(limn_color color) {
    limn_background(color.varying.scene, color);
    return took_limn_program(limn_compile(color.varying.scene, NULL));
}

// clang-format off
#define TOOK(result) _Generic(result,                                                     \
    limn_program *: took_limn_program, limn_values *: took_limn_values,                   \
    limn_texture *: took_limn_texture, limn_engine *: took_limn_engine,                   \
    limn_query *: took_limn_query, limn_outline *: took_limn_outline, char *: took_char,  \
    bool: took_bool, float: took_float, limn_vec2: took_vec2, limn_nearest: took_nearest, \
    limn_bounds: took_bounds, limn_path *: took_limn_path,                                \
    limn_artwork *: took_limn_artwork, limn_font *: took_limn_font,                       \
    limn_pipeline *: took_limn_pipeline, limn_texture_options: took_options,              \
    limn_sheet *: took_limn_sheet, limn_probe *: took_limn_probe,                         \
    limn_probe_value: took_value, limn_atlas *: took_limn_atlas,                          \
    limn_shape: took_shape, limn_color: took_color, default: took_pointer)(result)
// clang-format on

// ---- One call ----

static limn_error error;
static int call_count, fault_count;

// A mistake sticks to a scene or a pen, so each call gets new ones.
static void prepare(const char *function) {
    limn_pen_destroy(good.limn_pen_pointer);
    limn_path_data(good.limn_pen_pointer = limn_pen_create(), good.data);
    limn_scene *scene = good.limn_scene_pointer = limn_scene_create();
    good.limn_shape = good.limn_number = limn_circle(scene, 1);
    for (int i = 0; i < SIDE; i++) good.limn_shape_pointer[i] = good.limn_shape;
    good.name = strstr(function, "texture") ? "t" : strstr(function, "float") ? "r" : "v";
    if (strstr(function, "font")) good.name = "serif";
    static char new_name[32];
    static int passes;
    if (strstr(function, "pipeline_add"))
        snprintf(new_name, sizeof new_name, "%d", passes++), good.name = new_name;
    if (strstr(function, "_load"))
        assert_true(
            limn_save_png(good.limn_program_pointer, good.limn_frame_pointer, good.path, NULL));
    if (strstr(function, "atlas")) {
        limn_atlas_destroy(good.limn_atlas_pointer);
        good.limn_atlas_pointer = limn_atlas_create(NULL, NULL);
        limn_atlas_add_text(good.limn_atlas_pointer, good.limn_font_pointer, "a", NULL);
        limn_atlas_bake(good.limn_atlas_pointer, NULL);
    }
    *good.limn_frame_pointer = limn_default_frame(SIDE, SIDE); // a preview sets its view
    error = (limn_error){0};
}

// `zeroed` names the bad argument, or is empty.
static void judge(const char *function, const char *zeroed, bool takes_error, bool succeeded) {
    limn_scene_destroy(good.limn_scene_pointer);
    call_count++;
    if (error.status == LIMN_ERROR_DEVICE) return; // there is no OpenGL here
    char key[128];
    snprintf(key, sizeof key, " %s.%s ", function, zeroed);
    bool is_allowed = !*zeroed || strstr(optional, key);
    const char *fault = NULL;
    if (!takes_error) {
        // The two outputs may be NULL. Good arguments need not give an answer.
        if (succeeded && !is_allowed && strcmp(zeroed, "count") != 0 &&
            strcmp(zeroed, "place") != 0)
            fault = "succeeds";
    } else if (succeeded != is_allowed &&
               (good.limn_error_pointer || !strstr(function, "_create_gl"))) {
        fault = succeeded ? "succeeds" : "fails";
    } else if (!succeeded && good.limn_error_pointer && (!error.status || !*error.message)) {
        fault = "gives no cause";
    }
    if (fault) print_error("%s%s: %s\n", key + 1, fault, error.message);
    fault_count += fault != NULL;
}

#define CALL(function, zeroed, takes_error, call) \
    prepare(function), judge(function, zeroed, takes_error, TOOK(call))
// A zeroed shape that is painted must stop the scene from compiling.
#define CALL_VOID(function, zeroed, takes_error, call) \
    prepare(function), call, judge(function, zeroed, false, was_painted(zeroed))

static bool was_painted(const char *zeroed) {
    return (!strcmp(zeroed, "shape") || !strcmp(zeroed, "coverage")) &&
           took_limn_program(limn_compile(good.limn_scene_pointer, NULL));
}

static void call_every_function(limn_error *place) {
    good.limn_error_pointer = place;
    call_count = fault_count = 0;
#include "calls.inc"
    assert_true(call_count > 400);
    assert_int_equal(fault_count, 0);
}

static void a_zeroed_argument_is_refused_with_a_cause(void **state) { call_every_function(&error); }
static void the_error_may_be_null(void **state) { call_every_function(NULL); }

// ---- Sizes other than zero ----

#define assert_refused(call) \
    (error.status = LIMN_OK, assert_false(TOOK(call)), assert_int_not_equal(error.status, LIMN_OK))

static void a_stride_must_span_a_row_in_either_direction(void **state) {
    static const ptrdiff_t strides[] = {1, 4 * SIDE - 1, -1, 1 - 4 * SIDE};
    const limn_frame *frame = good.limn_frame_pointer;
    uint8_t *pixels = good.uint8_t_pointer;
    for (int i = 0; i < 4; i++) {
        assert_refused(limn_texture_create(pixels, SIDE, SIDE, strides[i], 0, 0, &error));
        assert_contains(error.message, "stride");
        assert_refused(limn_render(good.limn_program_pointer, frame, pixels, strides[i], &error));
        assert_refused(limn_outline_bake(good.limn_outline_pointer, frame, NULL, good.float_pointer,
                                         strides[i], &error));
    }
    assert_true(TOOK(
        limn_texture_create(pixels + 4 * SIDE * (SIDE - 1), SIDE, SIDE, -4 * SIDE, 0, 0, NULL)));
}

static void sizes_out_of_range_are_refused(void **state) {
    static const int sides[] = {-1, INT_MIN, INT_MAX};
    const limn_program *program = good.limn_program_pointer;
    for (int i = 0; i < 3; i++) {
        int n = sides[i];
        limn_frame frames[] = {limn_default_frame(n, SIDE), limn_default_frame(SIDE, n),
                               *good.limn_frame_pointer, *good.limn_frame_pointer,
                               *good.limn_frame_pointer};
        frames[2].region = (limn_region){n, 0, 1, 1};
        frames[3].region = (limn_region){1, 1, 1, n};
        frames[4].samples = n;
        for (const limn_frame *frame = frames; frame < (&frames)[1]; frame++) {
            assert_refused(limn_render(program, frame, good.uint8_t_pointer, 4 * SIDE, &error));
            assert_refused(limn_save_png(program, frame, "b.png", &error));
            assert_refused(limn_query_create(program, frame, &error));
            assert_refused(limn_trace(program, frame, NULL, &error));
            assert_refused(limn_trace_exact(program, frame, NULL, &error));
            assert_refused(limn_program_glsl(program, frame, &error));
            assert_refused(
                limn_outline_save_bake(good.limn_outline_pointer, frame, NULL, "b.png", &error));
        }
        limn_probing probings[] = {limn_default_probing(n, 0),
                                   limn_default_probing(0, n),
                                   {sizeof(limn_probing), .flags = (uint64_t)n}};
        for (int k = 0; k < 3; k++) {
            assert_refused(
                limn_probe_pixel(program, good.limn_frame_pointer, &probings[k], &error));
            assert_refused(limn_find_nan(program, good.limn_frame_pointer, NULL, &probings[k],
                                         good.uint64_t_pointer, &error));
        }
        assert_refused(limn_texture_create(good.uint8_t_pointer, n, 1, PTRDIFF_MAX, 0, 0, &error));
        assert_refused(limn_texture_create(good.uint8_t_pointer, 1, n, 4, 0, 0, &error));
        limn_engine_options options = limn_default_engine_options();
        limn_tracing tracing = limn_default_tracing();
        limn_baking baking = limn_default_baking();
        limn_exact_options exact = limn_default_exact_options();
        options.threads = tracing.threads = baking.threads = exact.threads = n;
        assert_refused(limn_trace_exact(program, good.limn_frame_pointer, &exact, &error));
        assert_refused(limn_engine_create(&options, &error));
        assert_refused(limn_trace(program, NULL, &tracing, &error));
        assert_refused(limn_outline_save_bake(good.limn_outline_pointer, good.limn_frame_pointer,
                                              &baking, "b.png", &error));
    }
    assert_refused(
        limn_values_set(good.limn_values_pointer, "v", good.double_pointer, SIZE_MAX, &error));
    assert_null(limn_program_parameter(program, SIZE_MAX));
    assert_null(limn_program_file(program, SIZE_MAX));
    assert_null(limn_outline_loop(good.limn_outline_pointer, SIZE_MAX, NULL));
    assert_int_equal(count_files(), 0);
}

#define test_with_handles(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_handles(a_zeroed_argument_is_refused_with_a_cause),
        test_with_handles(the_error_may_be_null),
        test_with_handles(a_stride_must_span_a_row_in_either_direction),
        test_with_handles(sizes_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
