// limn-bench: measures limn beside its peers, prints the figures, and can refresh the docs' copy.
#include "page.h"
#include "parts.h"

#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name, *summary;
    part *report;
} parts[] = {
    {"machine", "the processor and the software", report_machine},
    {"frames", "animated frames beside llvmpipe", report_frames},
    {"kernels", "each instruction set, and one thread against all", report_kernels},
    {"start", "compile time, peak memory and the whole command", report_start},
    {"points", "distance queries beside a plain loop", report_points},
    {"cairo", "the scatter scene through the C API, beside Cairo", report_cairo},
    {"mixed", "1,000 mixed shapes against 1,000 circles", report_mixed},
    {"circles", "10,000 against 100,000 circles through the C API", report_circles},
    {"glyphs", "a page of 3,000 glyphs, turning and zooming, beside Cairo", report_glyphs},
    {"glyphs-gl", "a pixel's cost in OpenGL with 30, 300 and 3,000 glyphs", report_glyphs_gl},
    {"polygon", "tracing and querying 10,000 against 100,000 vertices", report_polygon},
    {"inputs", "the whole command on an SVG and a PNG, beside a shader", report_inputs},
    {"trace", "the Prospero expression's outline, beside potrace", report_trace},
    {"bake", "a polygon's distances, beside msdfgen", report_bake},
};

typedef struct request {
    const char *prospero, *msdfgen, *docs;
    char **names;
    int name_count;
} request;

static _Noreturn void exit_with_usage(FILE *to, int status) {
    fputs("Usage: limn-bench [OPTION...] [PART...] [SCENE...]\n\n"
          "  --prospero FILE  add the Prospero Challenge, from its prospero.vm\n"
          "  --msdfgen FILE   add this msdfgen as a peer for baking\n"
          "  --docs FOLDER    put the figures in its performance.md, and redraw the chart\n\n"
          "Scenes are named as in bench/scenes, without .frag. The parts are:\n",
          to);
    for (size_t i = 0; i < COUNT(parts); i++)
        fprintf(to, "  %-9s %s\n", parts[i].name, parts[i].summary);
    exit(status);
}

static request parse_request(int argc, char **argv) {
    static const struct option options[] = {{"prospero", required_argument, NULL, 'p'},
                                            {"msdfgen", required_argument, NULL, 'm'},
                                            {"docs", required_argument, NULL, 'd'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    request r = {0};
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'p': r.prospero = optarg; break;
        case 'm': r.msdfgen = optarg; break;
        case 'd': r.docs = optarg; break;
        case 'h': exit_with_usage(stdout, 0);
        default: exit_with_usage(stderr, 2);
        }
    }
    r.names = argv + optind;
    r.name_count = argc - optind;
    return r;
}

// Marks the parts that are named and keeps the scenes that are. Naming no scene keeps them all.
// Naming no part means all of them, or only `frames` if a scene is named.
static void choose(const request *r, plan *p, bool is_wanted[COUNT(parts)]) {
    plan chosen = *p;
    chosen.scene_count = 0;
    bool names_part = false;
    for (char **name = r->names; name < r->names + r->name_count; name++) {
        size_t i = 0, k = 0;
        while (i < COUNT(parts) && strcmp(*name, parts[i].name) != 0) i++;
        while (k < p->scene_count && strcmp(*name, p->scenes[k].name) != 0) k++;
        if (i < COUNT(parts))
            names_part = is_wanted[i] = true;
        else if (k == p->scene_count)
            errx(2, "'%s' is neither a part nor a scene; see --help", *name);
        else if (r->docs)
            errx(2, "the page shows every scene, so --docs cannot be used with '%s'", *name);
        else if (chosen.scene_count < MAX_SCENES)
            chosen.scenes[chosen.scene_count++] = p->scenes[k];
    }
    for (size_t i = 0; i < COUNT(parts) && !names_part; i++)
        is_wanted[i] = chosen.scene_count == 0 || parts[i].report == report_frames;
    if (chosen.scene_count > 0) *p = chosen;
}

static void run_part(size_t index, const plan *p, const char *page) {
    printf("## %s: %s\n\n", parts[index].name, parts[index].summary);
    fflush(stdout);
    char *markdown;
    size_t length;
    FILE *to = open_memstream(&markdown, &length);
    if (!to) err(1, "%s", parts[index].name);
    parts[index].report(p, to);
    if (fclose(to) != 0) err(1, "%s", parts[index].name);
    puts(markdown);
    if (page) replace_figures(page, parts[index].name, markdown);
    free(markdown);
}

int main(int argc, char **argv) {
    request r = parse_request(argc, argv);
    plan p = {.scratch = SCRATCH_FOLDER, .msdfgen = r.msdfgen};
    p.scene_count = list_scenes(p.scenes, r.prospero, p.scratch);
    if (r.prospero) p.prospero = p.scenes[p.scene_count - 1].path;
    bool is_wanted[COUNT(parts)] = {0};
    choose(&r, &p, is_wanted);

    char *page = r.docs ? join_path(r.docs, "performance", ".md") : NULL;
    if (page && access(page, W_OK) != 0) err(1, "cannot write '%s'", page);
    p.chart = r.docs ? join_path(r.docs, "images/speed", ".svg") : NULL;
    for (size_t i = 0; i < COUNT(parts); i++)
        if (is_wanted[i]) run_part(i, &p, page);
    exit(0);
}
