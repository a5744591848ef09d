// Translating prospero.vm into GLSL.
#include "prospero.h"

#include "files.h"
#include "measure.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

// A row is a name such as _1f, an operation, and its operands.
static bool translate_row(const char *row, char name[32], FILE *to) {
    static const char *const spellings[][2] = {
        {"var-x", "p.x"},    {"var-y", "p.y"},     {"const", "float(#)"}, {"add", "A + B"},
        {"sub", "A - B"},    {"mul", "A * B"},     {"neg", "-A"},         {"square", "A * A"},
        {"sqrt", "sqrt(A)"}, {"min", "min(A, B)"}, {"max", "max(A, B)"}};
    char operation[32], a[32] = "", b[32] = "";
    if (sscanf(row, "%31s %31s %31s %31s", name, operation, a, b) < 2) return false;
    for (size_t i = 0; i < COUNT(spellings); i++) {
        if (strcmp(operation, spellings[i][0]) != 0) continue;
        fprintf(to, "float n%s = ", name);
        for (const char *c = spellings[i][1]; *c; c++) {
            if (*c == 'A' || *c == 'B')
                fprintf(to, "n%s", *c == 'A' ? a : b);
            else if (*c == '#')
                fputs(a, to);
            else
                fputc(*c, to);
        }
        return fputs(";\n", to) >= 0;
    }
    return false;
}

void translate_prospero(const char *from, const char *path) {
    char *text = read_text(from), *rest = text, name[32] = "";
    FILE *to = create_file(path);
    fputs("#version 300 es\nprecision highp float;\nuniform vec2 u_resolution;\n"
          "uniform float u_time;\nout vec4 color;\nfloat prospero(vec2 p) {\n",
          to);
    for (const char *row; (row = strsep(&rest, "\r\n"));)
        if (*row && *row != '#' && !translate_row(row, name, to))
            errx(1, "'%s' is not prospero.vm: it has the row '%.60s'", from, row);
    fprintf(to,
            "return n%s;\n}\nvoid main() {\n"
            "vec2 p = 2.0 * gl_FragCoord.xy / u_resolution - 1.0 + 0.01 * sin(u_time);\n"
            "color = vec4(vec3(1.0 - step(0.0, prospero(p))), 1.0);\n}\n",
            name);
    finish_file(to, path);
    free(text);
}
