// The library's text: WebGL accepts each file, and each shape in it has a row in the table.
#include "library/shapes/table.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ES_100 "#version 100\nprecision highp float;\n"
#define DERIVATIVES \
    "#version 100\n#extension GL_OES_standard_derivatives : enable\nprecision highp float;\n"

// Copies a file with its includes in place. Their own guards deal with repeats.
static void expand(FILE *out, const char *name) {
    char path[1024], included[256], *line = NULL;
    snprintf(path, sizeof path, "%s/%s", GLSL_FOLDER, name);
    FILE *in = fopen(path, "r");
    assert_non_null(in);
    for (size_t capacity = 0; getline(&line, &capacity, in) > 0;) {
        if (sscanf(line, "#include <%255[^>]>", included) == 1)
            expand(out, included);
        else
            fputs(line, out);
    }
    free(line);
    fclose(in);
}

static char *source_of(const char *head, const char *name) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    assert_non_null(out);
    fputs(head, out);
    expand(out, name);
    assert_int_equal(fclose(out), 0);
    return text;
}

// With none of the relaxed rules, and nothing that Appendix A of ES 1.00 leaves optional.
static bool compiles_strictly(const char *text, bool is_quiet) {
    glslang_resource_t resource = *glslang_default_resource();
    if (strncmp(text, "#version 100", 12) == 0) resource.limits = (glslang_limits_t){0};
    glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                             .stage = GLSLANG_STAGE_FRAGMENT,
                             .code = text,
                             .default_version = 100,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .resource = &resource};
    glslang_shader_t *shader = glslang_shader_create(&input);
    bool compiled =
        glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    if (!compiled && !is_quiet) print_error("%s", glslang_shader_get_info_log(shader));
    glslang_shader_delete(shader);
    return compiled;
}

// What WebGL forbids beyond the language itself.
static bool is_fit_for_webgl(const char *text) {
    for (const char *c = text; *c; c++)
        if ((unsigned char)*c > '~' || *c == '\\') return false;
    return !strstr(text, "webgl_") && !strstr(text, "__");
}

static void assert_portable(const char *head, const char *name) {
    char *text = source_of(head, name);
    bool is_portable = is_fit_for_webgl(text) && compiles_strictly(text, false);
    free(text);
    if (!is_portable) fail_msg("%s does not compile after %s", name, head);
}

static void strict_rules_refuse_what_webgl_1_does(void **state) {
    assert_true(compiles_strictly(ES_100 "void f() { for (int i = 0; i < 3; i++) {} }", false));
    assert_false(
        compiles_strictly(ES_100 "void f(int n) { for (int i = 0; i < n; i++) {} }", true));
    assert_false(compiles_strictly(ES_100 "void f(bool b) { while (b) {} }", true));
    assert_false(compiles_strictly(ES_100 "float f(float a[2], int i) { return a[i]; }", true));
    assert_false(compiles_strictly(ES_100 "uniform float u; float g = u;", true));
}

static void each_file_compiles_alone_in_each_version(void **state) {
    glob_t files;
    assert_int_equal(glob(GLSL_FOLDER "/limn/*.glsl", 0, NULL, &files), 0);
    assert_int_equal(glob(GLSL_FOLDER "/limn/*/*.glsl", GLOB_APPEND, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *name = files.gl_pathv[i] + sizeof GLSL_FOLDER;
        if (strcmp(name, "limn/style.glsl") == 0)
            continue; // limn adds it, and no shader includes it
        assert_portable(DERIVATIVES, name);
        assert_portable("#version 300 es\nprecision highp float;\n", name);
        assert_portable("#version 330\n", name);
    }
    globfree(&files);
}

static void shapes_need_no_extension(void **state) { assert_portable(ES_100, "limn/shapes.glsl"); }

// `parameters` is the text after "(vec2 p", such as ", vec2 half_size, float radius)".
static bool has_types(const char *parameters, const char *types) {
    for (; *parameters == ','; types += strspn(types, " ")) {
        parameters += strspn(parameters, ", \n");
        size_t length = strcspn(parameters, " ");
        if (strncmp(parameters, types, length) != 0) return false;
        types += length;
        parameters += strcspn(parameters, ",)");
    }
    return !*types;
}

static bool has_row(const char *name, const char *parameters) {
    const shape_row *row;
    for (size_t i = 0; (row = shape_table(i)); i++)
        if (strcmp(row->name, name) == 0 && has_types(parameters, row->types)) return true;
    return false;
}

static void every_shape_has_a_row(void **state) {
    char *parts = source_of("", "limn/parts.glsl");
    char *text = source_of(parts, "limn/shapes.glsl"), name[64];
    free(parts);
    int found = 0, missing = 0;
    for (const char *at = text; (at = strstr(at + 1, "\nfloat sd")); found++) {
        assert_int_equal(sscanf(at, " float %63[^(]", name), 1);
        if (has_row(name, at + strcspn(at, ",)"))) continue;
        print_error("%s has no row\n", name);
        missing++;
    }
    free(text);
    assert_int_not_equal(found, 0);
    assert_int_equal(missing, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strict_rules_refuse_what_webgl_1_does),
        cmocka_unit_test(each_file_compiles_alone_in_each_version),
        cmocka_unit_test(shapes_need_no_extension),
        cmocka_unit_test(every_shape_has_a_row),
    };
    glslang_initialize_process();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    glslang_finalize_process();
    return failures;
}
