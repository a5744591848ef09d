// Wrapping an expression in a shader, and reading its values back from the picture.
#include "library/drawing/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const es_100 = "#version 100\n#define OUT gl_FragColor\n";
static const char *const es_300 = "#version 300 es\nout highp vec4 OUT;\n";

static picture draw(limn_engine *engine, const char *version, const char *definitions,
                    const char *wrapper, const char *expression, int side) {
    char *text;
    int length = asprintf(
        &text,
        "%sprecision highp float; precision highp int;\n#include <limn/operations.glsl>\n"
        "#include <limn/paint.glsl>\n#include <limn/colors.glsl>\n"
        "const float pixel = 4.0 / %d.0;\n"
        "float disc(vec2 p, float x, float y, float r) { return length(p - vec2(x, y)) - r; }\n"
        "float box(vec2 p, float x, float y) { vec2 q = abs(p) - vec2(x, y);\n"
        "    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0); }\n%s\n%s\n"
        "void main() { vec2 p = gl_FragCoord.xy * pixel - 2.0; OUT = wrap(%s); }\n",
        version, side, definitions, wrapper, expression);
    assert_true(length > 0);
    picture drawn = draw_text(engine, text, side, side);
    free(text);
    return drawn;
}

point sample_point(int index) {
    int column = index % SIDE, row = index / SIDE;
    return (point){(column + 0.5) * PIXEL - 2.0, 2.0 - (row + 0.5) * PIXEL};
}

samples sample(const char *definitions, const char *expression) {
    static const char bits[] =
        "vec4 wrap(float v) {\n"
        "    return vec4(uvec4(floatBitsToUint(v)) >> uvec4(24, 16, 8, 0) & 255u) / 255.0; }";
    picture drawn = draw(cpu_engine(), es_300, definitions, bits, expression, SIDE);
    samples values;
    for (int i = 0; i < SAMPLES; i++) {
        uint32_t word = picture_at(&drawn, i % SIDE, i / SIDE);
        memcpy(&values.at[i], &word, sizeof word);
    }
    picture_free(&drawn);
    return values;
}

void assert_portable(const char *definitions, const char *expression) {
    // Red shows the value at large, and green a change of 0.002 as one level.
    static const char shades[] =
        "vec4 wrap(float v) { return vec4(0.5 + v / 8.0, abs(2.0 * fract(v) - 1.0), 0.0, 1.0); }";
    picture cpu = draw(cpu_engine(), es_100, definitions, shades, expression, SIDE);
    const char *versions[] = {es_100, es_300};
    for (int i = 0; i < 2 && gl_engine(); i++) {
        picture gl = draw(gl_engine(), versions[i], definitions, shades, expression, SIDE);
        assert_pictures_match(&cpu, &gl, 1);
        picture_free(&gl);
    }
    picture_free(&cpu);
}

void assert_field(const char *definitions, const char *expression, double (*expected)(point),
                  double tolerance) {
    samples values = sample(definitions, expression);
    int compared = 0;
    for (int i = 0; i < SAMPLES; i++) {
        point p = sample_point(i);
        double wanted = expected(p);
        if (isnan(wanted)) continue;
        compared++;
        if (!(fabs(values.at[i] - wanted) <= tolerance))
            fail_msg("%s is %g at %g,%g, not %g", expression, values.at[i], p.x, p.y, wanted);
    }
    assert_true(compared > 100);
    assert_portable(definitions, expression);
}

void assert_same(const char *expression, const char *other) {
    samples a = sample("", expression), b = sample("", other);
    for (int i = 0; i < SAMPLES; i++)
        if (a.at[i] != b.at[i])
            fail_msg("%s is %.9g where %s is %.9g", expression, a.at[i], other, b.at[i]);
}

limn_stats work_of(const char *color) {
    // With more threads, the counts depend on which thread takes which tile.
    limn_engine_options options = {.struct_size = sizeof options, .threads = 1};
    limn_engine *engine = limn_engine_create(&options, NULL);
    assert_non_null(engine);
    picture drawn = draw(engine, es_100, "", "#define wrap", color, 512);
    limn_stats work = *limn_engine_stats(engine);
    picture_free(&drawn);
    limn_engine_destroy(engine);
    return work;
}
