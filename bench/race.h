// One shader, drawn by limn in several configurations and by each llvmpipe, all taking turns.
#pragma once

#include "animation.h"
#include "mesa.h"

enum { MAX_PEERS = 2 };

// limn's configurations. Those up to WIDEST are the ones that are compared with the peers.
typedef enum configuration {
    AVX2,
    WIDEST,
    BASELINE,
    INTERPRETED,
    ONE_THREAD,
    CONFIGURATIONS
} configuration;

// A side that did not run has NaN for its times.
typedef struct side_times {
    first_frame first;
    series frame_ms;
} side_times;

typedef struct race {
    side_times limn[CONFIGURATIONS], peers[MAX_PEERS];
    double difference;   // the greatest share of pixels in which a peer differs from limn
    const char *failure; // who could not draw the shader, or NULL
} race;

// Runs limn's configurations up to and including `last`.
race run_race(const scene *s, configuration last, const mesa *peers, int peer_count);

// How many times as fast as a peer limn is, round by round.
series lead_over(const race *r, configuration ours, int peer);
// The median lead in the hardest comparison, which is as a rule AVX2 against the faster peer.
double least_lead(const race *r);
