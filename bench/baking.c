// limn bake beside msdfgen's sdf mode: whole commands, from a polygon to a file of floats.
#include "files.h"
#include "page.h"
#include "parts.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

// The words of the two commands repeat these.
enum { SIDE = 1024, PIXELS = SIDE * SIDE };

typedef struct files {
    char *shader, *description, *ours, *theirs;
} files;

// A star with uneven points. It runs clockwise, which is how msdfgen knows its inside.
static void write_polygon(const files *f, int count) {
    FILE *shader = create_file(f->shader), *description = create_file(f->description);
    fprintf(shader,
            "#version 300 es\n#include <limn/shapes.glsl>\nLIMN_POLYGON(polygon, %d)\n"
            "float sdf(vec2 p) { return polygon(p, vec2[](",
            count);
    fputs("{", description);
    uint64_t random = 1;
    for (int i = 0; i < count; i++) {
        double radius = (i % 2 ? 0.55 : 0.8) + 0.15 * next_random(&random);
        double x = radius * sin(2 * M_PI * i / count), y = radius * cos(2 * M_PI * i / count);
        fprintf(shader, "%svec2(%f, %f)", i ? ", " : "", x, y);
        fprintf(description, " %f, %f;", x, y);
    }
    fputs(")); }\n", shader);
    fputs(" # }\n", description);
    finish_file(shader, f->shader);
    finish_file(description, f->description);
}

// Both files end with their floats, bottom row first.
static float *read_floats(const char *path) {
    float *values = malloc(PIXELS * sizeof *values);
    FILE *file = fopen(path, "rb");
    if (!values || !file || fseek(file, -PIXELS * (long)sizeof *values, SEEK_END) != 0 ||
        fread(values, sizeof *values, PIXELS, file) != PIXELS)
        err(1, "cannot read '%s'", path);
    fclose(file);
    return values;
}

// msdfgen's value is a half on the edge, and grows inward.
static double greatest_difference_in_pixels(const files *f) {
    float *ours = read_floats(f->ours), *theirs = read_floats(f->theirs);
    double greatest = 0;
    for (size_t i = 0; i < PIXELS; i++)
        greatest = fmax(greatest, fabs(ours[i] + theirs[i] - 0.5) * SIDE / 2);
    free(ours);
    free(theirs);
    if (greatest > 0.5) errx(1, "the bakes differ by %.2f pixels", greatest);
    return greatest;
}

void report_bake(const plan *p, FILE *to) {
    if (!p->msdfgen) {
        fputs("Not measured: it needs `msdfgen`.\n", to);
        return;
    }
    files f = {join_path(p->scratch, "polygon", ".glsl"), join_path(p->scratch, "polygon", ".txt"),
               join_path(p->scratch, "polygon", ".pfm"), join_path(p->scratch, "polygon", ".bin")};
    // clang-format off
    const char *ours[] = {LIMN_PROGRAM, "bake", f.shader, "--size", "1024x1024",
                          "--view", "-1,-1,1,1", "-o", f.ours, NULL};
    const char *theirs[] = {p->msdfgen, "sdf", "-shapedesc", f.description,
                            "-dimensions", "1024", "1024", "-scale", "512", "-translate", "1", "1",
                            "-range", "1", "-format", "binfloat", "-o", f.theirs, NULL};
    // clang-format on
    fputs("| Vertices | msdfgen, ms | limn, ms | Times as fast | Greatest difference, pixels |\n"
          "|--:|--:|--:|--:|--:|\n",
          to);
    for (int count = 10; count <= 250; count *= 5) {
        write_polygon(&f, count);
        series peer = constant(NAN), limn;
        for (int round = 0; round < ROUNDS; round++) {
            if (!sits_out(&peer, round))
                peer.at[round] = take_turn(run_command, (void *)theirs, round);
            limn.at[round] = take_turn(run_command, (void *)ours, round);
        }
        fprintf(to, "| %d | %s | %s | %s | %.4f |\n", count, SPREAD(peer), SPREAD(limn),
                RATIO(peer, limn), greatest_difference_in_pixels(&f));
    }
    free(f.shader);
    free(f.description);
    free(f.ours);
    free(f.theirs);
}
