// The parts that animate a folder of other people's shaders beside llvmpipe.
#include "files.h"
#include "glsl_in/text.h"
#include "page.h"
#include "parts.h"
#include "passes/shadertoy_json.h"

#include <dirent.h>
#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FOLDER_WIDTH = 1280, FOLDER_HEIGHT = 720, MAX_NAMED = 5 };

#define NO_BUFFERS "not an export with buffers"

typedef struct entry {
    char name[256];
    char reason[64]; // why it was skipped, or empty
    race race;
} entry;

// Once they are sorted, the entries that were timed come first, from the least lead up.
typedef struct survey {
    const plan *plan;
    const char *folder;
    bool has_buffers; // it takes the exports that have them, and otherwise all else
    entry *entries;
    size_t count, timed;
    double *values; // scratch, one for each entry
} survey;

// ---- Timing ----

static int is_shader(const struct dirent *file) {
    return has_extension(file->d_name, ".frag") || has_extension(file->d_name, ".glsl") ||
           has_extension(file->d_name, ".json");
}

// Returns why an export does not belong in this survey, or NULL. The code of one that has a single
// pass is written to the file `code`.
static const char *sort_export(const survey *s, const char *path, const char *code) {
    lm_toy toy = {0};
    char *text = lm_text_read(path, NULL), *joined;
    const char *reason = NULL;
    if (!text || !lm_toy_read(&toy, path, text, NULL))
        reason = "not a Shadertoy export";
    else if (s->has_buffers != (toy.count > 1))
        reason = s->has_buffers ? NO_BUFFERS : "with buffers";
    if (!reason && !s->has_buffers) {
        if (asprintf(&joined, "%s\n%s", toy.common ? toy.common : "", toy.passes[0].code) < 0)
            err(1, "%s", path);
        write_text(code, joined);
        free(joined);
    }
    lm_toy_free(&toy);
    free(text);
    return reason;
}

static void time_entry(const survey *s, entry *e) {
    const plan *p = s->plan;
    char *file = join_path(s->folder, e->name, ""),
         *code = join_path(p->scratch, "export", ".frag");
    bool is_export = has_extension(e->name, ".json");
    const char *reason = is_export        ? sort_export(s, file, code)
                         : s->has_buffers ? NO_BUFFERS
                                          : NULL;
    if (reason) {
        snprintf(e->reason, sizeof e->reason, "%s", reason);
    } else {
        // Mipmaps are Shadertoy's default.
        scene shader = {.name = e->name,
                        .filter = LIMN_FILTER_MIPMAP,
                        .width = FOLDER_WIDTH,
                        .height = FOLDER_HEIGHT,
                        .path = is_export && !s->has_buffers ? code : file};
        e->race = run_race(&shader, WIDEST, p->peers, p->peer_count);
        if (e->race.failure)
            snprintf(e->reason, sizeof e->reason, "%s cannot draw it", e->race.failure);
    }
    free(file);
    free(code);
}

static void print_progress(const plan *p, const entry *e) {
    const race *r = &e->race;
    fprintf(stderr, "%s:", e->name);
    if (*e->reason) {
        fprintf(stderr, " skipped: %s\n", e->reason);
        return;
    }
    for (int peer = 0; peer < p->peer_count; peer++)
        fprintf(stderr, " %s %s,", p->peers[peer].name, SPREAD(r->peers[peer].frame_ms));
    fprintf(stderr, " AVX2 %s, %s %s ms; %.1f%% of pixels differ\n", SPREAD(r->limn[AVX2].frame_ms),
            p->widest, SPREAD(r->limn[WIDEST].frame_ms), 100 * r->difference);
}

static int by_reason_and_lead(const void *left, const void *right) {
    const entry *a = left, *b = right;
    int order = strcmp(a->reason, b->reason);
    if (order != 0) return order;
    if (*a->reason) return strcmp(a->name, b->name);
    double first = least_lead(&a->race), second = least_lead(&b->race);
    return (first > second) - (first < second);
}

static survey time_folder(const plan *p, const char *folder, bool has_buffers) {
    struct dirent **files;
    int count = scandir(folder, &files, is_shader, alphasort);
    if (count < 0) err(1, "cannot read '%s'", folder);
    if (count == 0) errx(1, "'%s' has no .frag, .glsl or .json file", folder);
    survey s = {.plan = p, .folder = folder, .has_buffers = has_buffers, .count = (size_t)count};
    s.entries = calloc(s.count, sizeof *s.entries);
    s.values = calloc(s.count, sizeof *s.values);
    if (!s.entries || !s.values) err(1, "%s", folder);
    for (int i = 0; i < count; i++) {
        entry *e = &s.entries[i];
        snprintf(e->name, sizeof e->name, "%s", files[i]->d_name);
        free(files[i]);
        time_entry(&s, e);
        print_progress(p, e);
        s.timed += !*e->reason;
    }
    free((void *)files);
    if (s.timed == 0) errx(1, "no shader in '%s' could be timed", folder);
    qsort(s.entries, s.count, sizeof *s.entries, by_reason_and_lead);
    return s;
}

// ---- Reporting ----

static void publish_figure(const survey *s, const char *name, const char *text) {
    char marker[64];
    snprintf(marker, sizeof marker, "%s%s", s->has_buffers ? "passes-" : "", name);
    publish(s->plan->root, marker, text);
}

static double geometric_mean(const survey *s) {
    double sum = 0;
    for (size_t i = 0; i < s->timed; i++) sum += log(s->values[i]);
    return exp(sum / (double)s->timed);
}

// The cells from the lower quartile to the upper one.
static void print_quartiles(const survey *s, FILE *to) {
    for (int quarter = 1; quarter <= 3; quarter++)
        fprintf(to, " %s |", FIGURE(quantile(s->values, s->timed, quarter / 4.0)));
}

// What each round alone would have given. A shader that sat a round out counts with its median.
static series means_of_rounds(const survey *s, configuration ours, int peer) {
    series means;
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < s->timed; i++) {
            series lead = lead_over(&s->entries[i].race, ours, peer);
            s->values[i] = isnan(lead.at[round]) ? median(lead) : lead.at[round];
        }
        means.at[round] = geometric_mean(s);
    }
    return means;
}

static void print_lead(const survey *s, configuration ours, int peer, FILE *to) {
    const plan *p = s->plan;
    series means = means_of_rounds(s, ours, peer);
    for (size_t i = 0; i < s->timed; i++)
        s->values[i] = median(lead_over(&s->entries[i].race, ours, peer));
    double mean = geometric_mean(s), worst = quantile(s->values, s->timed, 0);
    fprintf(to, "| %s | %s | **%s** | %s to %s | %s |", ours == AVX2 ? "AVX2" : p->widest,
            p->peers[peer].name, FIGURE(mean), FIGURE(lowest(means)), FIGURE(highest(means)),
            FIGURE(worst));
    print_quartiles(s, to);
    fputc('\n', to);
    char marker[32];
    snprintf(marker, sizeof marker, "%s-%d", ours == AVX2 ? "avx2" : "widest", peer + 1);
    publish_figure(s, marker, FIGURE(mean));
}

static void print_skipped(const survey *s, FILE *to) {
    const entry *end = s->entries + s->count;
    for (const entry *first = s->entries + s->timed, *next; first < end; first = next) {
        for (next = first; next < end && strcmp(next->reason, first->reason) == 0;) next++;
        fprintf(to, "  - %td, %s:", next - first, first->reason);
        for (const entry *e = first; e < next && e < first + MAX_NAMED; e++)
            fprintf(to, "%s `%s`", e == first ? "" : ",", e->name);
        fputs(next - first > MAX_NAMED ? " and others\n" : "\n", to);
    }
}

static void print_counts(const survey *s, FILE *to) {
    size_t slower = 0, differing = 0;
    for (const entry *e = s->entries; e < s->entries + s->timed; e++) {
        slower += least_lead(&e->race) < 1;
        differing += e->race.difference > MAX_DIFFERENCE;
    }
    fprintf(to, "- Timed: %zu of %zu, at %dx%d\n- Skipped: %zu\n", s->timed, s->count, FOLDER_WIDTH,
            FOLDER_HEIGHT, s->count - s->timed);
    print_skipped(s, to);
    fprintf(to, "- Timed, although over %g%% of pixels differ from a peer's: %zu\n",
            100 * MAX_DIFFERENCE, differing);
    fprintf(to, "- Slower than llvmpipe in some row: %zu\n- The lowest ratios in any row:", slower);
    for (size_t i = 0; i < s->timed && i < MAX_NAMED; i++)
        fprintf(to, "%s `%s` %s", i ? "," : "", s->entries[i].name,
                FIGURE(least_lead(&s->entries[i].race)));
    fputc('\n', to);
    publish_count(s->plan->root, s->has_buffers ? "passes-timed" : "timed", s->timed);
    publish_figure(s, "worst", FIGURE(least_lead(&s->entries[0].race)));
}

static double ready_ms(const side_times *s) { return s->first.compile_ms + s->first.draw_ms; }
static double first_ms(const side_times *s) { return s->first.draw_ms; }
static double later_ms(const side_times *s) { return median(s->frame_ms); }

static void print_times(const survey *s, const char *title, int index, bool is_peer, FILE *to) {
    double (*const columns[])(const side_times *) = {ready_ms, first_ms, later_ms};
    fprintf(to, "| %s |", title);
    for (size_t k = 0; k < COUNT(columns); k++) {
        for (size_t i = 0; i < s->timed; i++) {
            const race *r = &s->entries[i].race;
            s->values[i] = columns[k](is_peer ? &r->peers[index] : &r->limn[index]);
        }
        if (is_peer && columns[k] == first_ms) // it compiles and draws in one call
            fputs(" |", to);
        else
            fprintf(to, " %s (%s to %s) |", FIGURE(quantile(s->values, s->timed, 0.5)),
                    FIGURE(quantile(s->values, s->timed, 0.25)),
                    FIGURE(quantile(s->values, s->timed, 0.75)));
    }
    fputc('\n', to);
}

static void report_folder(const plan *p, const char *folder, bool has_buffers, FILE *to) {
    if (!folder) {
        fputs("Not measured: it needs a folder of shaders.\n", to);
        return;
    }
    survey s = time_folder(p, folder, has_buffers);
    fputs("| limn with | Times as fast as | Geometric mean | Means of single rounds | Worst | "
          "Lower quartile | Median | Upper quartile |\n|---|---|--:|--:|--:|--:|--:|--:|\n",
          to);
    for (int peer = 0; peer < p->peer_count; peer++)
        for (configuration c = AVX2; c <= WIDEST; c++) print_lead(&s, c, peer, to);
    fputc('\n', to);
    print_counts(&s, to);

    fputs(
        "\n| Median shader (quartiles) | From source to pixels, ms | Of that, the first frame, ms "
        "| A later frame, ms |\n|---|--:|--:|--:|\n",
        to);
    print_times(&s, "AVX2", AVX2, false, to);
    print_times(&s, p->widest, WIDEST, false, to);
    for (int peer = 0; peer < p->peer_count; peer++)
        print_times(&s, p->peers[peer].name, peer, true, to);
    free(s.entries);
    free(s.values);
}

void report_shaders(const plan *p, FILE *to) { report_folder(p, p->shaders, false, to); }
void report_passes(const plan *p, FILE *to) { report_folder(p, p->passes, true, to); }
