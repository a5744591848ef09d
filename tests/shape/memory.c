// Running out of memory at each allocation in turn gives an error, and leaks nothing, as does a
// cancel.
#include "outline/outline.h"
#include "shape/library.h"
#include "support/failing_allocator.h"
#include "support/folder.h"

#include <limn/glsl.h>
#include <limn/path.h>
#include <limn/probe.h>

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- Wrapped functions --------------------------------------------------------------------------

lm_module *__real_lm_library_parse(limn_error *error);
void __real_lm_module_destroy(lm_module *module);

// Parsing the shape library takes most of the time, and is always the same. After the first test,
// all use one copy.
static lm_module *kept_library;

lm_module *__wrap_lm_library_parse(limn_error *error) {
    return kept_library ? kept_library : __real_lm_library_parse(error);
}

void __wrap_lm_module_destroy(lm_module *module) {
    if (module != kept_library) __real_lm_module_destroy(module);
}

// A second passes between two looks at this clock, so that no report is skipped as too soon.
int64_t __wrap_lm_nanoseconds(void) {
    static int64_t now;
    return now += 1000000000;
}

// ---- The work -----------------------------------------------------------------------------------

enum { SIDE = 80, POINTS = 300 };

typedef struct result {
    uint8_t pixels[SIDE * SIDE * 4];
    float distances[POINTS];
    limn_vec2 gradients[POINTS];
    limn_bounds bounds;
} result;

typedef bool work(limn_scene *scene, result *out, limn_error *error);

static limn_shape build(limn_scene *scene) {
    static const limn_vec2 corners[] = {{-0.5f, -0.5f}, {0.5f, -0.4f}, {0, 0.3f}};
    limn_shape disc = limn_with(limn_circle(scene, 0), "radius", limn_parameter(scene, "r", 0.1f));
    limn_shape parts[40] = {limn_polygon(scene, corners, 3)};
    for (int i = 1; i < 40; i++) parts[i] = limn_rotate(limn_translate(disc, 0.7f, 0), (float)i);
    return limn_subtract(limn_union_all(scene, parts, 40), limn_box(scene, 0.1f, 0.2f));
}

static bool draw(limn_scene *scene, result *out, limn_error *error) {
    limn_shape shape = build(scene);
    limn_paint(scene, limn_cover_light(limn_circle(scene, 0.1f), 0.9f, 0.9f, 0.1f), LIMN_GRAY);
    limn_fill(scene, shape, limn_linear_gradient(scene, -1, 0, 1, 0, LIMN_RED, LIMN_BLUE));
    limn_engine_options options = limn_default_engine_options();
    options.threads = 2;
    limn_program *program = limn_compile(scene, error);
    limn_values *values = program ? limn_values_create(program, error) : NULL;
    limn_engine *engine = values ? limn_engine_create(&options, error) : NULL;
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    frame.values = values;
    bool done = engine && limn_values_set(values, "r", &(double){0.05}, 1, error) &&
                limn_engine_render(engine, program, &frame, out->pixels, SIDE * 4, error);
    limn_engine_destroy(engine);
    limn_values_destroy(values);
    limn_program_destroy(program);
    return done;
}

static bool draw_layers(limn_scene *scene, result *out, limn_error *error) {
    limn_set_id(scene, 5);
    limn_fill(scene, build(scene), LIMN_RED);
    limn_push_group(scene);
    limn_push_clip(scene, limn_box(scene, 0.5f, 0.5f));
    limn_stroke(scene, limn_circle(scene, 0.5f), 0.1f, LIMN_BLUE);
    limn_pop_group(scene, 0.5f);
    limn_engine_options options = limn_default_engine_options();
    options.threads = 1;
    limn_program *program = limn_compile(scene, error);
    limn_engine *engine = program ? limn_engine_create(&options, error) : NULL;
    limn_frame frame = limn_default_frame(SIDE * SIDE / 20, 20);
    frame.view = (limn_bounds){-1, 0, 1, 0.01f};
    uint64_t id = 0;
    bool done = engine &&
                limn_engine_render(engine, program, &frame, out->pixels, frame.width * 4, error) &&
                limn_engine_pick(engine, program, &frame, 90, 10, 30, &id, error);
    out->distances[0] = (float)id;
    limn_engine_destroy(engine);
    limn_program_destroy(program);
    return done;
}

static bool pack(limn_scene *scene, result *out, limn_error *error) {
    if (!scene) return limn_compile(scene, error);
    limn_pen *pen = limn_pen_create();
    limn_path_data(pen, "M0 0h9v.1h-9zM0 1h1a1 1 0 0 1-1 1z");
    limn_path *path = limn_path_fill(pen, LIMN_FILL_NONZERO, NULL, error);
    limn_atlas_options options = limn_default_atlas_options();
    options.threads = 1;
    limn_atlas *atlas = path ? limn_atlas_create(&options, error) : NULL;
    bool done = atlas && limn_atlas_add_path(atlas, "a", path, (limn_bounds){0}, error) &&
                limn_atlas_bake(atlas, error) && limn_atlas_save_png(atlas, "a.png", error) &&
                limn_atlas_save_json(atlas, "a.json", error) &&
                limn_atlas_save_fnt(atlas, "a.png", true, "a.xml", error);
    if (done) memcpy(out->pixels, limn_atlas_pixels(atlas)->pixels, 4 * 50 * 12);
    limn_atlas_destroy(atlas);
    limn_path_destroy(path);
    limn_pen_destroy(pen);
    return done;
}

static bool ask(limn_scene *scene, result *out, limn_error *error) {
    limn_vec2 points[POINTS];
    rng r = {5};
    for (int i = 0; i < POINTS; i++) {
        points[i].x = (float)rng_between(&r, -1, 1);
        points[i].y = (float)rng_between(&r, -1, 1);
    }
    limn_program *program = limn_compile_shape(build(scene), LIMN_STYLE_BANDS, error);
    limn_query *query = program ? limn_query_create(program, NULL, error) : NULL;
    bool done = query && limn_query_distances(query, points, POINTS, out->distances, error) &&
                limn_query_gradients(query, points, POINTS, NULL, out->gradients, error) &&
                limn_query_bounds(query, &out->bounds, error);
    limn_query_destroy(query);
    limn_program_destroy(program);
    return done;
}

// Two parts, with a hole, arcs and corners.
static limn_outline *trace(limn_scene *scene, double width, double offset, limn_error *error) {
    limn_shape plate = limn_subtract(limn_box(scene, 0.5f, 0.3f), limn_circle(scene, 0.2f));
    limn_shape shape = limn_union(plate, limn_translate(limn_circle(scene, 0.1f), 0.8f, 0));
    limn_program *program = limn_compile_shape(shape, LIMN_STYLE_MASK, error);
    limn_frame frame = limn_default_frame(1, 1);
    frame.view = (limn_bounds){-1, -1, 1, 1};
    limn_tracing tracing = limn_default_tracing();
    tracing.threads = 2;
    tracing.tolerance = 0.04;
    tracing.width = width;
    tracing.offset = offset;
    limn_outline *outline = program ? limn_trace(program, &frame, &tracing, error) : NULL;
    limn_program_destroy(program);
    return outline;
}

static bool cut(limn_scene *scene, result *out, limn_error *error) {
    limn_outline *outline = trace(scene, 2, 0.05, error);
    limn_outline_destroy(outline);
    return outline != NULL;
}

// The dashes make enough islands, and enough operands, for each to need a hierarchy.
static bool weld(limn_scene *scene, result *out, limn_error *error) {
    if (!scene) return limn_compile(scene, error); // which gives the error
    limn_pen *pen = limn_pen_create();
    limn_path_data(pen, "M0 0C9 9 0 9 9 0zM0 2h9a2 2 0 0 1 0 3");
    limn_stroking style = limn_default_stroking(0.2);
    style.dashes = &(double){0.7}, style.dash_count = 1;
    limn_path *paths[4] = {limn_path_fill(pen, LIMN_FILL_NONZERO, NULL, error)};
    if (paths[0]) paths[1] = limn_path_stroke(pen, &style, &(limn_matrix){1, 0, 0, 2, 0, 0}, error);
    if (paths[1]) paths[2] = limn_path_union((const limn_path **)paths, 2, error);
    if (paths[2]) paths[3] = limn_path_intersect(paths[0], paths[2], error);
    bool done = paths[3];
    for (int i = 0; i < 4; i++) limn_path_destroy(paths[i]);
    limn_pen_destroy(pen);
    return done;
}

// These are made before any allocation fails.
static limn_outline *given_outline;
static limn_program *given_shader;

static bool measure(limn_scene *scene, result *out, limn_error *error) {
    static float distances[SIDE * SIDE];
    limn_shape exact = limn_outline_shape(scene, given_outline);
    limn_path_destroy(atomic_exchange(&given_outline->path, NULL)); // so each run makes it anew
    limn_program *program = limn_compile_shape(exact, LIMN_STYLE_BANDS, error);
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    limn_query *query = program ? limn_query_create(program, NULL, error) : NULL;
    bool done = query &&
                limn_query_gradients(query, &(limn_vec2){1, 1}, 1, NULL, out->gradients, error) &&
                limn_render(program, &frame, out->pixels, SIDE * 4, error) &&
                limn_outline_bake(given_outline, &frame, NULL, distances, SIDE * 4, error);
    limn_query_destroy(query);
    limn_program_destroy(program);
    return done;
}

// These too are made before any allocation fails.
static limn_program *given_parts;
static limn_tracing given_tracing;
static limn_layer given_layer;

static bool lay_out(limn_scene *scene, result *out, limn_error *error) {
    if (!scene) return limn_compile(scene, error);
    limn_sheet *sheet = limn_sheet_create(LIMN_UNIT_MM, 1, 1, error);
    bool done =
        sheet && limn_sheet_add(sheet, given_parts, NULL, &given_tracing, &given_layer, error);
    if (done && given_layer.mode == LIMN_LAYER_HATCH) {
        limn_frame frame = limn_default_frame(SIDE, SIDE);
        limn_program *preview = limn_sheet_preview(sheet, &frame, error);
        done = preview != NULL;
        limn_program_destroy(preview);
    }
    limn_sheet_destroy(sheet);
    return done;
}

static bool make_exact(limn_scene *scene, result *out, limn_error *error) {
    if (!scene) return limn_compile(scene, error);
    limn_exact_options options = {sizeof options, 1, given_tracing.level,
                                  .progress = given_tracing.progress};
    limn_frame frame = limn_default_frame(8, 8);
    frame.view = (limn_bounds){4.5f, 0.5f, 6.5f, 1.5f};
    limn_program *exact = limn_compile_exact(given_parts, &frame, LIMN_STYLE_FILL, &options, error);
    bool done = exact != NULL;
    limn_program_destroy(exact);
    return done;
}

// A failure must leave the old file as it was, with nothing beside it.
#define SAVES(call) (write_text("out", "old"), (call) || keeps_the_old_file())

static bool keeps_the_old_file(void) {
    char text[8] = "";
    FILE *file = fopen("out", "r");
    assert_true(file && fread(text, 1, sizeof text - 1, file) && fclose(file) == 0);
    assert_string_equal(text, "old");
    assert_int_equal(count_files(), 1);
    return false;
}

static bool save(limn_scene *scene, result *out, limn_error *error) {
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    limn_baking baking = limn_default_baking();
    bool done = SAVES(limn_outline_save_svg(given_outline, LIMN_UNIT_MM, "out", error)) &&
                SAVES(limn_outline_save_dxf(given_outline, LIMN_UNIT_MM, "out", error));
    for (; done && baking.format <= LIMN_BAKE_PFM; baking.format++)
        done = SAVES(limn_outline_save_bake(given_outline, &frame, &baking, "out", error));
    limn_program *program = done ? limn_compile(scene, error) : NULL;
    done = program && SAVES(limn_save_png(program, &frame, "out", error));
    limn_program_destroy(program);
    return done;
}

// Another count of steps has the shader lowered again, from its SPIR-V.
static const char shader_text[] =
    "#version 300 es\n"
    "uniform int steps; uniform sampler2D map; out vec4 color;\n"
    "float halve(inout float x) { if (x < 1.) return 0.; x *= .5; return 1.; }\n"
    "void main() { float x = gl_FragCoord.x, list[4];\n"
    "    for (int i = 0; i < steps; i++) list[i] = texture(map, vec2(x + float(i))).r;\n"
    "    while (x > 2.) list[int(x) & 3] += halve(x);\n"
    "    switch (int(x)) { case 0: discard; default: color = vec4(list[int(x)]); } }\n";

static bool shade(limn_scene *scene, result *out, limn_error *error) {
    if (!scene) return limn_compile(scene, error); // which gives the error
    limn_texture *map = limn_texture_load_png("map", LIMN_FILTER_MIPMAP, LIMN_WRAP_CLAMP, error);
    limn_values *values = map ? limn_values_create(given_shader, error) : NULL;
    limn_frame frame = limn_default_frame(16, 16);
    frame.values = values;
    bool done = values && limn_values_set_texture(values, "map", map, error) &&
                limn_values_set_float(values, "steps", 3, error) &&
                limn_render(given_shader, &frame, out->pixels, SIDE * 4, error);
    limn_values_destroy(values);
    limn_texture_destroy(map);
    return done;
}

static bool probe(limn_scene *scene, result *out, limn_error *error) {
    if (!scene) return limn_compile(scene, error);
    limn_engine_options options = limn_default_engine_options();
    options.threads = 1;
    limn_frame frame = limn_default_frame(16, 16);
    limn_probing probing = limn_default_probing(0, 0);
    uint64_t count;
    if (!limn_find_nan(given_shader, &frame, &options, &probing, &count, error)) return false;
    limn_probe *made = limn_probe_pixel(given_shader, &frame, &probing, error);
    bool done = made && made->nan;
    limn_probe_destroy(made);
    return done;
}

// Enough frames for the tapes to be compiled to machine code.
static bool feed_back(limn_scene *scene, result *out, limn_error *error) {
    if (!scene) return limn_compile(scene, error);
    limn_engine_options options = limn_default_engine_options();
    options.threads = 1;
    limn_texture_options sampling = {sizeof sampling, LIMN_FILTER_MIPMAP};
    limn_frame frame = limn_default_frame(16, 16);
    frame.index = 30;
    limn_target target = limn_default_target(out->pixels, SIDE * 4, LIMN_FORMAT_RGBA16);
    limn_engine *engine = limn_engine_create(&options, error);
    limn_pipeline *pipeline = engine ? limn_pipeline_create(error) : NULL;
    bool done = pipeline && limn_pipeline_add(pipeline, "image", given_shader, NULL, error) &&
                limn_values_set_float(limn_pipeline_pass(pipeline, 0)->values, "steps", 1, error) &&
                limn_pipeline_connect(pipeline, "image", "map", "image", &sampling, error) &&
                limn_pipeline_draw(pipeline, engine, &frame, &target, error);
    limn_pipeline_destroy(pipeline);
    limn_engine_destroy(engine);
    return done;
}

// ---- The tests ----------------------------------------------------------------------------------

static bool run(work *job, long failing, result *out, limn_error *error) {
    error->status = LIMN_OK;
    allocation_count = live_blocks = 0;
    failing_allocation = failing;
    limn_scene *scene = limn_scene_create();
    bool done = job(scene, out, error);
    limn_scene_destroy(scene);
    failing_allocation = -1;
    if (live_blocks != 0)
        fail_msg("%ld blocks leak when allocation %ld fails", (long)live_blocks, failing);
    return done;
}

// Threads share out the work differently in each run, so the last calls may not come.
static void fail_each_allocation(work *job) {
    static result out;
    limn_error error;
    assert_true(run(job, -1, &out, &error));
    long count = allocation_count;
    assert_true(count > 0);
    for (long i = 0; i < count; i++) {
        if (run(job, i, &out, &error)) {
            if (allocation_count > i) fail_msg("the failure of allocation %ld goes unreported", i);
        } else if (error.status != LIMN_ERROR_MEMORY || !strstr(error.message, "memory")) {
            fail_msg("allocation %ld gives status %d: %s", i, error.status, error.message);
        }
    }
}

static long reports, cancelling_report, calls_at_cancel;

static bool count_report(void *user, double done) {
    calls_at_cancel = allocation_count;
    return reports++ != cancelling_report;
}

// What is allocated after a cancel is work that went on.
static void cancel_all_along(work *job) {
    enum { CANCELS = 60, MOST_LATE_CALLS = 20 };
    static result out;
    limn_error error;
    given_tracing.progress = count_report;
    reports = 0, cancelling_report = -1;
    assert_true(run(job, -1, &out, &error));
    for (long i = 0, count = reports; i < count; i += 1 + count / CANCELS) {
        reports = 0, cancelling_report = i;
        assert_false(run(job, -1, &out, &error));
        assert_int_equal(error.status, LIMN_ERROR_CANCELLED);
        assert_in_range(allocation_count - calls_at_cancel, 0, MOST_LATE_CALLS);
    }
    given_tracing.progress = NULL;
}

static void drawing_survives_each_failed_allocation(void **state) {
    fail_each_allocation(draw);
    assert_non_null(kept_library = __real_lm_library_parse(NULL));
}

static void layers_survive_each_failed_allocation(void **state) {
    fail_each_allocation(draw_layers);
}

static void an_atlas_survives_each_failed_allocation(void **state) { fail_each_allocation(pack); }

static void queries_survive_each_failed_allocation(void **state) { fail_each_allocation(ask); }
static void paths_survive_each_failed_allocation(void **state) { fail_each_allocation(weld); }
static void tracing_survives_each_failed_allocation(void **state) { fail_each_allocation(cut); }

static void distances_and_files_survive_each_failed_allocation(void **state) {
    limn_scene *scene = limn_scene_create();
    assert_non_null(given_outline = trace(scene, 0, 0, NULL));
    fail_each_allocation(measure);
    fail_each_allocation(save);
    limn_outline_destroy(given_outline);
    limn_scene_destroy(scene);
}

static void sheets_survive_each_failed_allocation_and_cancel(void **state) {
    limn_pen *pen = limn_pen_create();
    limn_path_data(pen, "M0 0H4L2.1 2 4 4H0L1.9 2zM5 0h1a1 1 0 0 1-1 1z");
    limn_path *path = limn_path_fill(pen, LIMN_FILL_NONZERO, NULL, NULL);
    limn_scene *scene = limn_scene_create();
    given_parts = limn_compile_shape(limn_path_shape(scene, path), LIMN_STYLE_MASK, NULL);
    for (int i = 0; i < 3; i++) {
        given_tracing = limn_default_tracing();
        given_tracing.threads = 1, given_tracing.tolerance = 0.05, given_tracing.bit = 1;
        given_tracing.corners = i == 0 ? LIMN_CORNERS_DOGBONE : LIMN_CORNERS_SHARP;
        given_tracing.offset = i == 1 ? -0.2 : 0;
        given_tracing.flags = i == 2 ? LIMN_TRACE_FILL_HOLES | LIMN_TRACE_NO_ARCS : 0;
        given_layer = limn_default_layer("a");
        given_layer.mode =
            (limn_layer_mode[]){LIMN_LAYER_CUT, LIMN_LAYER_RINGS, LIMN_LAYER_HATCH}[i];
        given_layer.spacing = 1, given_layer.min_width = i == 2 ? 0.5 : 0;
        fail_each_allocation(lay_out);
        cancel_all_along(lay_out);
    }
    fail_each_allocation(make_exact);
    given_tracing.level = 0.1; // which is traced, where a path's own edge is taken as it is
    cancel_all_along(make_exact);
    cancel_all_along(lay_out);
    limn_program_destroy(given_parts);
    limn_scene_destroy(scene);
    limn_path_destroy(path);
    limn_pen_destroy(pen);
}

static void shaders_and_textures_survive_each_failed_allocation(void **state) {
    limn_shader shader = limn_default_shader("test.frag");
    shader.text = shader_text;
    assert_non_null(given_shader = limn_compile_shader(&shader, NULL));
    limn_frame frame = limn_default_frame(5, 3);
    assert_true(limn_save_png(given_shader, &frame, "map", NULL));
    fail_each_allocation(shade);
    fail_each_allocation(feed_back);
    limn_program_destroy(given_shader);
}

// The loop is long enough to be folded, and the NaN has the entries listed twice.
static void probes_survive_each_failed_allocation(void **state) {
    limn_shader shader = limn_default_shader("test.frag");
    shader.text = "float root(float x, out vec2 v) { v.x = x; return sqrt(x); }\n"
                  "void main() { vec2 v; float x = gl_FragCoord.x;\n"
                  "    while (x < 12.) x += 1.;\n"
                  "    gl_FragColor = vec4(root(-x, v)); }\n";
    assert_non_null(given_shader = limn_compile_shader(&shader, NULL));
    fail_each_allocation(probe);
    limn_program_destroy(given_shader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_survives_each_failed_allocation),
        cmocka_unit_test(layers_survive_each_failed_allocation),
        test_in_folder(an_atlas_survives_each_failed_allocation),
        cmocka_unit_test(queries_survive_each_failed_allocation),
        cmocka_unit_test(paths_survive_each_failed_allocation),
        cmocka_unit_test(tracing_survives_each_failed_allocation),
        cmocka_unit_test(sheets_survive_each_failed_allocation_and_cancel),
        cmocka_unit_test(probes_survive_each_failed_allocation),
        test_in_folder(distances_and_files_survive_each_failed_allocation),
        test_in_folder(shaders_and_textures_survive_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
