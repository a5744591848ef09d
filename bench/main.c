// limn-bench: measures limn beside its peers, prints the figures, and can refresh the docs' copy.
#include "page.h"
#include "parts.h"

#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *summary;
    part *report;
} parts[] = {
    {"machine", "the processor and the software", report_machine},
    {"shaders", "a folder of other people's shaders, beside llvmpipe", report_shaders},
    {"passes", "a folder of Shadertoy exports with buffers, beside llvmpipe", report_passes},
    {"frames", "the scenes beside llvmpipe, and on each instruction set", report_frames},
    {"start", "compile time, peak memory and the whole command", report_start},
    {"points", "distance queries beside a plain loop", report_points},
    {"cairo", "the scatter scene through the C API, beside Cairo", report_cairo},
    {"mixed", "1,000 mixed shapes against 1,000 circles", report_mixed},
    {"crowd", "100 to a million new shapes on every frame, beside Cairo and plutovg", report_crowd},
    {"hud", "200 widgets with changing text over a frame, beside Cairo and plutovg", report_hud},
    {"glyphs", "a page of 3,000 glyphs, turning and zooming, beside Cairo", report_glyphs},
    {"glyphs-gl", "a pixel's cost in OpenGL with 30, 300 and 3,000 glyphs", report_glyphs_gl},
    {"polygon", "tracing and querying 10,000 against 100,000 vertices", report_polygon},
    {"inputs", "the whole command on an SVG and a PNG, beside a shader", report_inputs},
    {"trace", "the Prospero expression's outline, beside potrace", report_trace},
    {"bake", "a polygon's distances, beside msdfgen", report_bake},
    {"atlas", "MSDF atlases of characters and icons, beside msdfgen", report_atlas},
};

typedef struct request {
    const char *shaders, *passes, *mesa, *prospero, *msdfgen, *plutovg, *icons, *docs;
    char **names;
    int name_count;
} request;

static _Noreturn void exit_with_usage(FILE *to, int status) {
    fputs("Usage: limn-bench [OPTION...] [PART...] [SCENE...]\n\n"
          "  --shaders FOLDER time its .frag and .glsl files, and its Shadertoy exports\n"
          "  --passes FOLDER  time its Shadertoy exports that have buffers\n"
          "  --mesa PREFIX    add the llvmpipe that is installed there as a second peer\n"
          "  --prospero FILE  add the Prospero Challenge, from its prospero.vm\n"
          "  --msdfgen FILE   add this msdfgen as a peer for baking\n"
          "  --icons FOLDER   add these SVG files to the atlases\n"
          "  --plutovg FILE   add this libplutovg.so as a peer for the crowd and the HUD\n"
          "  --docs FOLDER    put the figures in the manual of the project in FOLDER\n\n"
          "Scenes are named as in bench/scenes, without .frag. The parts are:\n",
          to);
    for (size_t i = 0; i < COUNT(parts); i++)
        fprintf(to, "  %-9s %s\n", parts[i].name, parts[i].summary);
    exit(status);
}

static request parse_request(int argc, char **argv) {
    static const struct option options[] = {
        {"shaders", required_argument, NULL, 's'}, {"passes", required_argument, NULL, 'b'},
        {"mesa", required_argument, NULL, 'g'},    {"prospero", required_argument, NULL, 'p'},
        {"msdfgen", required_argument, NULL, 'm'}, {"docs", required_argument, NULL, 'd'},
        {"icons", required_argument, NULL, 'i'},   {"plutovg", required_argument, NULL, 'v'},
        {"help", no_argument, NULL, 'h'},          {0}};
    request r = {0};
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 's': r.shaders = optarg; break;
        case 'b': r.passes = optarg; break;
        case 'g': r.mesa = optarg; break;
        case 'p': r.prospero = optarg; break;
        case 'm': r.msdfgen = optarg; break;
        case 'i': r.icons = optarg; break;
        case 'v': r.plutovg = optarg; break;
        case 'd': r.docs = optarg; break;
        case 'h': exit_with_usage(stdout, 0);
        default: exit_with_usage(stderr, 2);
        }
    }
    if (r.docs &&
        !(r.shaders && r.passes && r.mesa && r.prospero && r.msdfgen && r.plutovg && r.icons))
        errx(2, "the manual shows every peer, so --docs needs --shaders, --passes, --mesa, "
                "--prospero, --msdfgen, --plutovg and --icons");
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

static void run_part(size_t index, const plan *p) {
    printf("## %s: %s\n\n", parts[index].name, parts[index].summary);
    fflush(stdout);
    block figures;
    open_block(&figures);
    parts[index].report(p, figures.to);
    close_block(&figures, p->root, parts[index].name);
}

static void find_peers(plan *p, const char *prefix) {
    p->peers[p->peer_count++] = find_mesa(NULL, &p->scenes[0]);
    if (!prefix) return;
    p->peers[p->peer_count++] = find_mesa(prefix, &p->scenes[0]);
    if (strcmp(p->peers[0].renderer, p->peers[1].renderer) == 0)
        errx(1, "'%s' gives the same driver as the system: %s", prefix, p->peers[0].renderer);
}

int main(int argc, char **argv) {
    request r = parse_request(argc, argv);
    plan p = {.widest = has_instruction_set("avx512") ? "AVX-512"
                        : has_instruction_set("avx2") ? "AVX2"
                                                      : "Baseline",
              .scratch = SCRATCH_FOLDER,
              .root = r.docs,
              .shaders = r.shaders,
              .passes = r.passes,
              .msdfgen = r.msdfgen,
              .icons = r.icons,
              .plutovg = r.plutovg};
    p.scene_count = list_scenes(p.scenes, r.prospero, p.scratch);
    if (r.prospero) p.prospero = p.scenes[p.scene_count - 1].path;
    find_peers(&p, r.mesa);
    bool is_wanted[COUNT(parts)] = {0};
    choose(&r, &p, is_wanted);
    for (size_t i = 0; i < COUNT(parts); i++)
        if (is_wanted[i]) run_part(i, &p);
    exit(0);
}
