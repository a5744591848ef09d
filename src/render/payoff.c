// Keeping the balance of what splitting saves. The unit of cost is one addition on a block. Halving
// or doubling any cost changes the frame times of public shaders by about 1%.
#include "render/payoff.h"

enum {
    COST_OF_A_SPLIT = 150,
    COST_OF_BOUNDING = 5, // for each instruction
    COST_OF_WRITING = 3,  // likewise
};
enum { FADE_SPLITS = 16, MOST_GAIN = 1000, TRIAL_PERIOD = 16 };

bool lm_split_is_due(lm_payoffs *payoffs, lm_tape tape) {
    struct lm_payoff *account = &payoffs->accounts[tape.length % LM_PAYOFF_ACCOUNTS];
    return account->balance >= -2 * COST_OF_BOUNDING || ++account->skipped % TRIAL_PERIOD == 0;
}

// The balance fades by one part in FADE_SPLITS at each split.
void lm_note_split(lm_payoffs *payoffs, lm_tape tape, const lm_pruned *pruned) {
    struct lm_payoff *account = &payoffs->accounts[tape.length % LM_PAYOFF_ACCOUNTS];
    int64_t saved =
        (int64_t)pruned->saved - COST_OF_A_SPLIT - COST_OF_WRITING * (int64_t)pruned->written;
    int64_t gain = saved / tape.length - COST_OF_BOUNDING;
    account->balance +=
        (int32_t)(gain < MOST_GAIN ? gain : MOST_GAIN) - account->balance / FADE_SPLITS;
}
