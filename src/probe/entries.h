// Building a probe's tree of entries from the events of a walk, folding it as it grows.
#pragma once

#include "probe/names.h"
#include "probe/walk.h"

// A call, loop or step that has not ended.
typedef struct lm_open_entry {
    lm_probe_entry entry;
    uint64_t shown_before; // the builder's `shown` when it began
    uint32_t kept_steps;   // of a loop: those with something in them, folded or not
    bool is_built_in;
} lm_open_entry;

// Fill in the members down to `nan_moment`, and leave the rest zero.
typedef struct lm_probe_builder {
    lm_probe *probe;
    const limn_probing *probing;
    uint64_t nan_moment; // if the probe has a NaN

    LM_ARRAY(lm_open_entry) open;
    LM_ARRAY(lm_word) words; // of the event at hand
    size_t count;            // of the entries that exist
    uint64_t shown;          // entries so far, counting those that a name or a fold left out
    uint32_t zeros_due;      // scalars of `out` parameters that limn's own code is yet to clear
    lm_turns turns;
} lm_probe_builder;

// Takes an lm_probe_builder.
lm_event_visitor lm_probe_builder_visit;
// Call it once the walk has ended, or was stopped by the limit on steps.
bool lm_probe_builder_finish(lm_probe_builder *builder, const lm_walk *walk, limn_error *error);
void lm_probe_builder_free(lm_probe_builder *builder);

// Frees what an entry holds, and returns how many entries that was, itself included.
size_t lm_probe_entry_free(lm_probe_entry *entry);
