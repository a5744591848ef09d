// The whole of `limn render` on one disc, given as each kind of input.
#include "files.h"
#include "page.h"
#include "parts.h"

#include <stdlib.h>

static char *write_input(const plan *p, const char *name, const char *text) {
    char *path = join_path(p->scratch, name, "");
    write_text(path, text);
    return path;
}

static double render_ms(char *input, char *output, int round) {
    char *words[] = {LIMN_PROGRAM, "render", input,       "--style", "fill", "--size", "256x256",
                     "--view",     "fit",    "--threads", "1",       "-o",   output,   NULL};
    return take_turn(run_command, words, round);
}

void report_inputs(const plan *p, FILE *to) {
    struct {
        const char *name;
        char *path;
    } inputs[] = {
        {"A shader that calls `sdFile` on the SVG",
         write_input(p, "file.glsl",
                     "#include <limn/shapes.glsl>\n"
                     "float sdf(vec2 p) { return sdFile(p, \"disc.svg\"); }\n")},
        {"A shader of one formula, with no include",
         write_input(p, "disc.glsl", "float sdf(vec2 p) { return length(p) - 0.8; }\n")},
        {"The SVG", write_input(p, "disc.svg",
                                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>"
                                "<circle cx='50' cy='50' r='40'/></svg>\n")},
        {"A PNG of 256x256", join_path(p->scratch, "disc", ".png")},
    };
    char *output = join_path(p->scratch, "disc-again", ".png");
    render_ms(inputs[0].path, inputs[3].path, 0); // which makes the PNG
    series ms[COUNT(inputs)];
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < COUNT(inputs); i++)
            ms[i].at[round] = render_ms(inputs[i].path, output, round);
    fputs("| Input | Whole command, ms | Times as long as the first |\n|---|--:|--:|\n", to);
    for (size_t i = 0; i < COUNT(inputs); i++) {
        fprintf(to, "| %s | %s | %s |\n", inputs[i].name, SPREAD(ms[i]),
                i ? SPREAD(divide(ms[i], ms[0])) : "");
        free(inputs[i].path);
    }
    free(output);
}
