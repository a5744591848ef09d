// Whether to split a tile into blocks. On some tapes that drops most of the work, and on others it
// only adds to it. So a worker keeps a balance for each length of tape, of what splitting has saved
// less what it has cost. While that is negative, it splits only a few tiles, to keep it up to date.
#pragma once

#include "eval/prune.h"

enum { LM_PAYOFF_ACCOUNTS = 256 };

// A zeroed one is ready.
typedef struct lm_payoffs {
    struct lm_payoff {
        int32_t balance;  // in additions on a block, for each of the tape's instructions
        uint32_t skipped; // tiles since the last split
    } accounts[LM_PAYOFF_ACCOUNTS];
} lm_payoffs;

bool lm_split_is_due(lm_payoffs *payoffs, lm_tape tape);
// After the tape has been pruned for the blocks of a tile.
void lm_note_split(lm_payoffs *payoffs, lm_tape tape, const lm_pruned *pruned);
