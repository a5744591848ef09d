// The whole of `limn render` on one disc, given as each kind of input.
#include "page.h"
#include "parts.h"

#include <err.h>
#include <stdlib.h>

static char *write_input(const plan *p, const char *extension, const char *text) {
    char *path = join_path(p->scratch, "disc", extension);
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0) err(1, "%s", path);
    return path;
}

static double render_ms(char *input, char *output) {
    char *words[] = {LIMN_PROGRAM, "render",    input, "--style", "mask", "--size",
                     "256x256",    "--threads", "1",   "-o",      output, NULL};
    return median_ms(run_command, words);
}

void report_inputs(const plan *p, FILE *to) {
    char *shader = write_input(p, ".glsl", "float sdf(vec2 p) { return length(p) - 0.8; }\n");
    char *svg = write_input(p, ".svg",
                            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>"
                            "<circle cx='50' cy='50' r='40'/></svg>\n");
    char *png = join_path(p->scratch, "disc", ".png");
    char *output = join_path(p->scratch, "disc-again", ".png");
    double shader_ms = render_ms(shader, png); // whose picture is the bitmap
    double svg_ms = render_ms(svg, output), png_ms = render_ms(png, output);
    fputs("| Input | Whole command, ms | Against the shader |\n|---|--:|--:|\n", to);
    fprintf(to, "| A shader | %s | 1.00 |\n", FIGURE(shader_ms));
    fprintf(to, "| An SVG | %s | %.2f |\n", FIGURE(svg_ms), svg_ms / shader_ms);
    fprintf(to, "| A PNG | %s | %.2f |\n", FIGURE(png_ms), png_ms / shader_ms);
    free(shader);
    free(svg);
    free(png);
    free(output);
}
