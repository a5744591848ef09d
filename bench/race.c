// Starting every side of a race, and giving each its turns.
#include "race.h"

#include <math.h>

enum { TOLERANCE = 2 }; // of 255

typedef struct lineup {
    worker workers[CONFIGURATIONS + MAX_PEERS];
    side_times *sides[CONFIGURATIONS + MAX_PEERS];
    const char *names[CONFIGURATIONS + MAX_PEERS];
    int count;
} lineup;

static void enter(lineup *all, race *r, worker w, side_times *s, const char *name) {
    if (!w.picture) r->failure = name;
    s->first = w.first;
    all->workers[all->count] = w;
    all->sides[all->count] = s;
    all->names[all->count++] = name;
}

static void start_all(lineup *all, race *r, const scene *s, configuration last, const mesa *peers,
                      int peer_count) {
    const animation configurations[CONFIGURATIONS] = {
        [AVX2] = {.scene = s, .instruction_set = "avx2"},
        [WIDEST] = {.scene = s},
        [BASELINE] = {.scene = s, .instruction_set = "baseline"},
        [INTERPRETED] = {.scene = s, .no_jit = true},
        [ONE_THREAD] = {.scene = s, .threads = 1}};
    for (configuration c = 0; c <= last && !r->failure; c++)
        if (has_instruction_set(configurations[c].instruction_set))
            enter(all, r, start_animation(configurations[c]), &r->limn[c], "limn");
    for (int i = 0; i < peer_count && !r->failure; i++) {
        worker w = start_llvmpipe(&peers[i], s);
        enter(all, r, w, &r->peers[i], peers[i].name);
        if (w.picture)
            r->difference = fmax(r->difference, share_differing(all->workers[0].picture, w.picture,
                                                                w.first.bytes, TOLERANCE));
    }
}

// Every other round goes backward, so that no side always follows the same one.
static void run_round(const lineup *all, race *r, int round) {
    for (int turn = 0; turn < all->count; turn++) {
        int i = round % 2 ? all->count - 1 - turn : turn;
        series *ms = &all->sides[i]->frame_ms;
        if (sits_out(ms, round)) continue;
        ms->at[round] = ask_worker(&all->workers[i], round);
        if (isnan(ms->at[round])) r->failure = all->names[i];
    }
}

// Each frame of a shader with buffers follows from the one before, so all sides draw the same
// frames, one in a turn. The later half of them count, and the others are the warm-up.
static void run_in_step(const lineup *all, race *r) {
    enum { FEWEST = 2, MOST = 2 * ROUNDS, BUDGET_MS = 600 };
    double ms[MOST][COUNT(all->workers)], deadline = now_ms() + BUDGET_MS;
    int count = 0;
    for (; count < FEWEST || (count < MOST && now_ms() < deadline); count++)
        for (int turn = 0; turn < all->count; turn++) {
            int i = count % 2 ? all->count - 1 - turn : turn;
            ms[count][i] = ask_worker(&all->workers[i], count);
            if (isnan(ms[count][i])) r->failure = all->names[i];
        }
    for (int round = 0; round < count / 2; round++)
        for (int i = 0; i < all->count; i++)
            all->sides[i]->frame_ms.at[round] = ms[count - 1 - round][i];
}

race run_race(const scene *s, configuration last, const mesa *peers, int peer_count) {
    race r = {0};
    side_times absent = {.first = {.compile_ms = NAN, .draw_ms = NAN}, .frame_ms = constant(NAN)};
    for (int i = 0; i < CONFIGURATIONS; i++) r.limn[i] = absent;
    for (int i = 0; i < MAX_PEERS; i++) r.peers[i] = absent;
    lineup all = {0};
    start_all(&all, &r, s, last, peers, peer_count);
    if (has_passes(s) && !r.failure) run_in_step(&all, &r);
    for (int round = 0; !has_passes(s) && round < ROUNDS && !r.failure; round++)
        run_round(&all, &r, round);
    for (int i = 0; i < all.count; i++) stop_worker(&all.workers[i]);
    return r;
}

series lead_over(const race *r, configuration ours, int peer) {
    return divide(r->peers[peer].frame_ms, r->limn[ours].frame_ms);
}

double least_lead(const race *r) {
    double least = NAN;
    for (configuration c = AVX2; c <= WIDEST; c++)
        for (int peer = 0; peer < MAX_PEERS; peer++)
            least = fmin(least, median(lead_over(r, c, peer)));
    return least;
}
