// Shaders that call a row's function.
#include "library/shapes/shader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_call(FILE *out, const shape_row *row) {
    if (row->vertex_count) {
        fprintf(out, "vec2 v[%d];\n", row->vertex_count);
        for (int i = 0; i < row->vertex_count; i++)
            fprintf(out, "v[%d] = vec2(a[%d], a[%d]);\n", i, 2 * i, 2 * i + 1);
        fprintf(out, "return %s(p, v);\n", row->name);
        return;
    }
    fprintf(out, "return %s(p", row->name);
    int next = 0;
    for (const char *type = row->types; *type; type += strspn(type, " ")) {
        int length = (int)strcspn(type, " "), size = type[0] == 'v' ? type[3] - '0' : 1;
        fprintf(out, ", %.*s(", length, type);
        for (int i = 0; i < size; i++) fprintf(out, "%sa[%d]", i ? ", " : "", next++);
        fputs(")", out);
        type += length;
    }
    fputs(");\n", out);
}

limn_program *compile_shape(const shape_row *row, const char *head, const char *tail) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    assert_non_null(out);
    fprintf(out, "%s\nprecision highp float;\n#include <limn/shapes.glsl>\n", head);
    fputs("#include <limn/parts.glsl>\n", out);
    fprintf(out, "uniform float a[%d];\nfloat shape(vec2 p) {\n", MAX_SCALARS);
    write_call(out, row);
    fprintf(out, "}\n%s\n", tail);
    assert_int_equal(fclose(out), 0);
    limn_program *program = compile_text(text);
    free(text);
    return program;
}

limn_values *shape_values(const limn_program *program, const double *a) {
    limn_error error;
    limn_values *values = limn_values_create(program, &error);
    if (!values || !limn_values_set(values, "a", a, MAX_SCALARS, &error))
        fail_msg("%s", error.message);
    return values;
}

const char *shape_arguments_text(const double *a) {
    static char text[MAX_SCALARS * 20];
    int count = MAX_SCALARS;
    while (count > 1 && a[count - 1] == 0) count--;
    for (int i = 0, length = 0; i < count; i++)
        length +=
            snprintf(text + length, sizeof text - (size_t)length, "%s%.9g", i ? ", " : "", a[i]);
    return text;
}
