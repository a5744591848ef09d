// Pipelines through the public interface, against closed forms and a plain loop over the texels.
#include "support/picture.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 150, HEIGHT = 70 };

typedef float pixels[HEIGHT][WIDTH][4];

// The body sets `o`. It can read the samplers `a` and `b`, and A and B are their texels at its
// pixel.
static void add(limn_pipeline *pipeline, const char *name, const char *body) {
    char text[1024];
    snprintf(text, sizeof text,
             "#version 330\nuniform sampler2D a, b; uniform int u_frame; uniform float u_time;\n"
             "uniform vec2 u_resolution; out vec4 o;\n"
             "#define A texelFetch(a, ivec2(f), 0)\n#define B texelFetch(b, ivec2(f), 0)\n"
             "void main() { vec2 f = gl_FragCoord.xy; %s }",
             body);
    limn_program *program = compile_text(text);
    assert_true(limn_pipeline_add(pipeline, name, program, NULL, NULL));
    limn_program_destroy(program);
}

// Up to two buffers, "a" and "b", and the picture. Each sampler reads the buffer of its name.
static limn_pipeline *create(const char *a, const char *b, const char *image, limn_filter filter,
                             limn_wrap wrap) {
    limn_pipeline *pipeline = limn_pipeline_create(NULL);
    limn_texture_options options = {sizeof options, filter, wrap, 0};
    add(pipeline, "a", a);
    add(pipeline, "b", b ? b : "o = vec4(0);");
    add(pipeline, "image", image);
    const char *bodies[] = {a, b ? b : "", image};
    for (size_t i = 0; i < 3; i++) {
        const char *name = limn_pipeline_pass(pipeline, i)->name;
        if (strchr(bodies[i], 'A') || strstr(bodies[i], "(a,"))
            assert_true(limn_pipeline_connect(pipeline, name, "a", "a", &options, NULL));
        if (strchr(bodies[i], 'B'))
            assert_true(limn_pipeline_connect(pipeline, name, "b", "b", &options, NULL));
    }
    return pipeline;
}

static limn_pipeline *create_plain(const char *a, const char *b, const char *image) {
    return create(a, b, image, LIMN_FILTER_LINEAR, LIMN_WRAP_CLAMP);
}

static limn_frame frame_at(int index) {
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.index = index;
    frame.time = index / frame.rate;
    return frame;
}

// Bottom row first, as gl_FragCoord counts.
static void draw_on(limn_engine *engine, limn_pipeline *pipeline, int index, pixels drawn) {
    limn_frame frame = frame_at(index);
    limn_target target =
        limn_default_target(drawn[HEIGHT - 1], -(ptrdiff_t)sizeof *drawn, LIMN_FORMAT_RGBA32F);
    limn_error error;
    if (!limn_pipeline_draw(pipeline, engine, &frame, &target, &error))
        fail_msg("%s", error.message);
}

static void assert_all(limn_pipeline *pipeline, int index, const float expected[4]) {
    static pixels drawn;
    draw_on(cpu_engine(), pipeline, index, drawn);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        assert_float_equal(drawn[i / 4 / WIDTH][i / 4 % WIDTH][i % 4], expected[i % 4], 1e-5);
}

static void a_pass_reads_earlier_ones_now_and_the_others_a_frame_late(void **state) {
    limn_pipeline *pipeline =
        create_plain("o = B + 1.;", "o = A + 1.;", "o = vec4(A.x, B.x, -1, .001);");
    assert_all(pipeline, 0, (float[]){1, 2, -1, 0.001f});
    assert_all(pipeline, 1, (float[]){3, 4, -1, 0.001f});
    assert_all(pipeline, 9, (float[]){19, 20, -1, 0.001f});
    assert_all(pipeline, 9, (float[]){19, 20, -1, 0.001f});
    assert_all(pipeline, 4, (float[]){9, 10, -1, 0.001f});
    limn_pipeline_destroy(pipeline);
}

static void skipped_frames_get_their_own_times_and_numbers(void **state) {
    limn_pipeline *pipeline = create_plain("o = A + vec4(u_frame, u_time, 0, 0);", NULL, "o = A;");
    assert_all(pipeline, 10, (float[]){55, 55 / 60.0f, 0, 0});
    limn_pipeline_destroy(pipeline);
}

static uint64_t samples_for(limn_pipeline *pipeline, int index, const float expected[4]) {
    uint64_t before = limn_engine_stats(cpu_engine())->samples;
    assert_all(pipeline, index, expected);
    return (limn_engine_stats(cpu_engine())->samples - before) / WIDTH / HEIGHT;
}

static void only_the_frames_that_matter_are_replayed(void **state) {
    limn_pipeline *pipeline = create_plain("o = B;", "o = vec4(u_frame);", "o = A;");
    assert_true(samples_for(pipeline, 1000000, (float[]){999999, 999999, 999999, 999999}) <= 4);
    limn_pipeline_destroy(pipeline);
    pipeline = create_plain("o = vec4(u_frame);", "o = B + 1.;", "o = A;");
    assert_int_equal(samples_for(pipeline, 500, (float[]){500, 500, 500, 500}), 2);
    limn_pipeline_destroy(pipeline);
}

static void a_discarded_pixel_keeps_what_its_buffer_held(void **state) {
    static pixels drawn;
    limn_pipeline *pipeline = create_plain(
        "if (u_frame > 1 && f.x + f.y > 90.) discard; o = vec4(u_frame + 1);", NULL, "o = A;");
    for (int index = 6; index <= 7; index++) {
        draw_on(cpu_engine(), pipeline, index, drawn);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                assert_true(drawn[y][x][2] == (float)(x + y >= 90 ? index % 2 + 1 : index + 1));
    }
    limn_pipeline_destroy(pipeline);
}

// Such sizes are no powers of two, so the coordinates are rounded.
static void a_filtered_read_at_a_texels_centre_is_exact(void **state) {
    static pixels drawn;
    for (limn_filter filter = LIMN_FILTER_LINEAR; filter <= LIMN_FILTER_MIPMAP; filter++) {
        limn_pipeline *pipeline = create("o = u_frame == 0 ? vec4(floor(f), 1e30 * mod(floor(f.x), "
                                         "2.), 0) : texture(a, (f + vec2(1, -2)) / u_resolution);",
                                         NULL, "o = A;", filter, LIMN_WRAP_REPEAT);
        draw_on(cpu_engine(), pipeline, 40, drawn);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                float expected[] = {(float)((x + 40) % WIDTH),
                                    (float)((y + 2 * HEIGHT - 80) % HEIGHT), x % 2 ? 1e30f : 0, 0};
                assert_memory_equal(drawn[y][x], expected, sizeof expected);
            }
        limn_pipeline_destroy(pipeline);
    }
}

static void a_buffer_is_filtered_between_texels_and_levels(void **state) {
    static pixels drawn;
    limn_pipeline *pipeline = create("o = vec4(f, mod(floor(f.x), 2.) * 8., 0);", NULL,
                                     "o = vec4(textureLod(a, f / u_resolution * .37 + .2, 0.).xy, "
                                     "textureLod(a, f / u_resolution, 1.).z, 0);",
                                     LIMN_FILTER_MIPMAP, LIMN_WRAP_CLAMP);
    for (int index = 0; index < 60; index++) draw_on(cpu_engine(), pipeline, index, drawn);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            assert_float_equal(drawn[y][x][0], (x + 0.5) * 0.37 + 0.2 * WIDTH, 1e-4);
            assert_float_equal(drawn[y][x][1], (y + 0.5) * 0.37 + 0.2 * HEIGHT, 1e-4);
            assert_float_equal(drawn[y][x][2], 4, 1e-5);
        }
    limn_pipeline_destroy(pipeline);
}

// A spot wanders, spreads and is wiped, so that blocks turn from flat to varied and back.
static void no_way_of_computing_changes_a_buffer(void **state) {
    static pixels plain, other;
    const char *spread =
        "vec2 p = u_resolution * (.5 + .45 * sin(vec2(.31, .17) * float(u_frame)));"
        "o = max(texelFetch(a, ivec2(f) + ivec2(1, -1), 0), texture(a, (f - 1.5) / u_resolution)) "
        "* .9;"
        "if (u_frame % 20 > 17 && f.y > 20.) o = vec4(0, 0, 3, 0);"
        "if (distance(f, p) < 3.) o.xy = f; if (f.x > 140. && u_frame % 3 == 0) discard;";
    for (int way = 0; way < 5; way++) {
        limn_engine_options options = limn_default_engine_options();
        options.no_prune = way == 0;
        options.flags = way < 2 ? LIMN_ENGINE_NO_JIT : 0;
        options.threads = way == 2 ? 3 : 1;
        options.instruction_set = way == 3 ? "baseline" : way == 4 ? "avx2" : NULL;
        limn_engine *engine = limn_engine_create(&options, NULL);
        limn_pipeline *pipeline = create_plain(spread, "o = B * .5 + A;", "o = B;");
        if (engine) draw_on(engine, pipeline, 102, way ? other : plain);
        if (way) assert_memory_equal(plain, other, sizeof plain);
        limn_pipeline_destroy(pipeline);
        limn_engine_destroy(engine);
    }
}

static void state_in_a_few_pixels_costs_next_to_nothing(void **state) {
    const char *keepers[] = {
        "o = A; if (f.x < 2. && f.y < 1.) o += 1.;",
        "if (f.x > 2. || f.y > 1.) discard; o = A + 1.;",
        "o = texture(a, f / u_resolution); if (f.x < 2. && f.y < 1.) o += 1.;"};
    for (size_t i = 0; i < 3; i++) {
        limn_pipeline *pipeline = create_plain(keepers[i], NULL, "o = A;");
        limn_engine *engine = limn_engine_create(NULL, NULL);
        limn_frame frame = limn_default_frame(640, 640);
        frame.index = 9;
        assert_non_null(limn_pipeline_buffer(pipeline, engine, &frame, "a", NULL));
        const limn_stats *stats = limn_engine_stats(engine);
        assert_true(stats->filled_samples > stats->samples / 100 * 95);
        limn_engine_destroy(engine);
        limn_pipeline_destroy(pipeline);
    }
}

static void a_buffer_serves_another_program_as_a_texture(void **state) {
    limn_pipeline *pipeline = create_plain("o = A + length(f - 35.) - 20.;", NULL, "o = A;");
    limn_program *field =
        compile_text("uniform sampler2D a;\n"
                     "float sdf(vec2 p) { return texture2D(a, p / vec2(150, 70)).x / 3.; }");
    limn_frame frame = frame_at(2);
    limn_values *values = limn_values_create(field, NULL);
    assert_true(limn_values_set_texture(
        values, "a", limn_pipeline_buffer(pipeline, cpu_engine(), &frame, "a", NULL), NULL));
    limn_pipeline_destroy(pipeline);
    frame.values = values;
    limn_query *query = limn_query_create(field, &frame, NULL);
    assert_float_equal(limn_query_distance(query, 47, 51), 0, 0.01);
    limn_query_destroy(query);
    limn_values_destroy(values);
    limn_program_destroy(field);
}

static void mistakes_and_limits_are_named(void **state) {
    limn_pipeline *pipeline = create_plain("o = A;", NULL, "o = A;");
    const limn_program *program = limn_pipeline_pass(pipeline, 0)->program;
    limn_error error;
    assert_false(limn_pipeline_connect(pipeline, "a", "a", "c", NULL, &error));
    assert_non_null(strstr(error.message, "'a', 'b', 'image'"));
    assert_false(limn_pipeline_connect(pipeline, "a", "u_time", "b", NULL, &error));
    assert_non_null(strstr(error.message, "no sampler named 'u_time'"));
    assert_false(limn_pipeline_add(pipeline, "b", program, NULL, &error));

    limn_frame frame = limn_default_frame(16000, 16000);
    assert_null(limn_pipeline_seek(pipeline, cpu_engine(), &frame, NULL, &error));
    assert_non_null(strstr(error.message, "8.2 GB"));
    frame = limn_default_frame(20000, 2);
    assert_null(limn_pipeline_seek(pipeline, cpu_engine(), &frame, NULL, &error));
    assert_int_equal(error.status, LIMN_ERROR_LIMIT);

    for (int i = 3; i <= LIMN_MAX_PASSES; i++)
        assert_int_equal(
            limn_pipeline_add(pipeline, (char[]){(char)('A' + i), 0}, program, "b", &error),
            i < LIMN_MAX_PASSES);
    assert_int_equal(error.status, LIMN_ERROR_LIMIT);
    assert_string_equal(limn_pipeline_pass(pipeline, LIMN_MAX_PASSES - 2)->name, "b");
    limn_pipeline_destroy(pipeline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_reads_earlier_ones_now_and_the_others_a_frame_late),
        cmocka_unit_test(skipped_frames_get_their_own_times_and_numbers),
        cmocka_unit_test(only_the_frames_that_matter_are_replayed),
        cmocka_unit_test(a_discarded_pixel_keeps_what_its_buffer_held),
        cmocka_unit_test(a_filtered_read_at_a_texels_centre_is_exact),
        cmocka_unit_test(a_buffer_is_filtered_between_texels_and_levels),
        cmocka_unit_test(no_way_of_computing_changes_a_buffer),
        cmocka_unit_test(state_in_a_few_pixels_costs_next_to_nothing),
        cmocka_unit_test(a_buffer_serves_another_program_as_a_texture),
        cmocka_unit_test(mistakes_and_limits_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
