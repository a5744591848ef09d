// Loading a pipeline in a test, and looking at one pixel of it.
#pragma once

#include "pipeline/pipeline.h"
#include "support/folder.h"
#include "support/picture.h"

#include <stdio.h>
#include <stdlib.h>

#define MAIN(statements) "void mainImage(out vec4 o, vec2 f) { " statements " }"
#define READ(channel) "texelFetch(iChannel" #channel ", ivec2(f), 0)"

enum { TEST_WIDTH = 8, TEST_HEIGHT = 4 };

static inline limn_pipeline *load_shader(const limn_shader *shader) {
    limn_error error;
    limn_pipeline *pipeline = limn_compile_pipeline(shader, &error);
    if (!pipeline) fail_msg("%s", error.message);
    return pipeline;
}

static inline limn_pipeline *load_text(const char *path, const char *text) {
    write_text(path, text);
    limn_shader shader = limn_default_shader(path);
    return load_shader(&shader);
}

static inline limn_error assert_refused(const char *path, const char *text, limn_status status,
                                        const char *part) {
    write_text(path, text);
    limn_shader shader = limn_default_shader(path);
    limn_error error;
    assert_null(limn_compile_pipeline(&shader, &error));
    assert_contains(error.message, part);
    assert_int_equal(error.status, status);
    return error;
}

// The bottom left pixel of a frame, unclamped.
static inline void assert_pixel(limn_pipeline *pipeline, int index, float r, float g, float b,
                                float a) {
    float pixels[TEST_HEIGHT][TEST_WIDTH][4];
    limn_frame frame = limn_default_frame(TEST_WIDTH, TEST_HEIGHT);
    frame.index = index;
    limn_target target = limn_default_target(pixels, sizeof *pixels, LIMN_FORMAT_RGBA32F);
    limn_error error;
    if (!limn_pipeline_draw(pipeline, cpu_engine(), &frame, &target, &error))
        fail_msg("%s", error.message);
    const float *found = pixels[TEST_HEIGHT - 1][0], expected[] = {r, g, b, a};
    for (int i = 0; i < 4; i++) assert_float_equal(found[i], expected[i], 1e-3);
}

// The same, and it destroys the pipeline.
static inline void assert_draws(limn_pipeline *pipeline, int index, float r, float g, float b,
                                float a) {
    assert_pixel(pipeline, index, r, g, b, a);
    limn_pipeline_destroy(pipeline);
}

// A pass's field at the centre of the bottom left pixel.
static inline float field_of(limn_pipeline *pipeline, const char *name, int index) {
    limn_frame frame = limn_default_frame(TEST_WIDTH, TEST_HEIGHT);
    frame.index = index;
    const limn_pass_info *pass = limn_pipeline_seek(pipeline, cpu_engine(), &frame, name, NULL);
    assert_non_null(pass);
    frame.values = pass->values;
    limn_query *query = limn_query_create(pass->program, &frame, NULL);
    float distance = limn_query_distance(query, 0.5f, 0.5f);
    limn_query_destroy(query);
    return distance;
}

// The passes' names, or what `item` gives of their programs, each with a '|' after it. The text
// lasts until the next call.
static inline const char *list_of(const limn_pipeline *pipeline,
                                  const char *item(const limn_program *, size_t)) {
    static char list[4096];
    char *end = list;
    *end = '\0';
    const limn_pass_info *pass;
    for (size_t n = 0; (pass = limn_pipeline_pass(pipeline, n)); n++) {
        if (!item) end += sprintf(end, "%s|", pass->name);
        for (size_t i = 0; item && item(pass->program, i); i++)
            end += sprintf(end, "%s|", item(pass->program, i));
    }
    return list;
}

#define names_of(pipeline) list_of(pipeline, NULL)
#define files_of(pipeline) list_of(pipeline, limn_program_file)
#define warnings_of(pipeline) list_of(pipeline, limn_program_warning)

// A picture of 4x2, whose red is 0.2 in the top row and 0.8 in the bottom one.
static inline void write_rows(const char *path) {
    limn_program *program = compile_text(
        "void main() { gl_FragColor = vec4(gl_FragCoord.y < 1. ? .8 : .2, 0, 0, 1); }");
    limn_frame frame = limn_default_frame(4, 2);
    write_text(path, "");
    assert_true(limn_save_png(program, &frame, path, NULL));
    limn_program_destroy(program);
}
