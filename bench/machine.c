// The part that says what was measured on, and with how many trials.
#include "files.h"
#include "page.h"
#include "parts.h"

#include <stdlib.h>
#include <string.h>

static void print_processor(FILE *to) {
    char *info = read_text("/proc/cpuinfo");
    const char *row = strstr(info, "model name");
    char name[128] = "An unnamed processor";
    if (row) sscanf(row, "model name : %127[^\n]", name);
    fputs(name, to);
    free(info);
}

void report_machine(const plan *p, FILE *to) {
    limn_error error;
    limn_engine *engine = limn_engine_create(NULL, &error);
    require(engine, &error);
    int cores = limn_engine_stats(engine)->threads;
    limn_engine_destroy(engine);
    fputs("- Processor: ", to);
    print_processor(to);
    fprintf(to, ", with %s and %d logical cores in use\n", p->widest, cores);
    fprintf(to, "- limn %s, built by %s\n", limn_version(), COMPILER);
    for (int i = 0; i < p->peer_count; i++) fprintf(to, "- %s\n", p->peers[i].renderer);
    fprintf(to,
            "- Rounds: %d. A side that takes over %s ms skips every second round.\n"
            "- A turn: the median of %d trials, or of as many as start within %d ms\n"
            "- Warm-up frames, the first included: %d for limn, %d for llvmpipe\n",
            ROUNDS, FIGURE(SLOW_MS), MAX_TRIALS, TURN_MS, WARM_UP, PEER_WARM_UP);

    publish_count(p->root, "cores", (size_t)cores);
    publish(p->root, "widest", p->widest);
    publish(p->root, "mesa-1", p->peers[0].name);
    publish(p->root, "mesa-2", p->peers[1].name);
}
