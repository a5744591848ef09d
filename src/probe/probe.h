// What a limn_probe and its entries hold. Each starts with the struct that users see.
#pragma once

#include "base/array.h"
#include "probe/turns.h"

#include <limn/probe.h>

// It owns its name, its field, its arguments and their scalars, and its value's scalars.
typedef struct lm_probe_entry {
    limn_probe_entry info;
    LM_ARRAY(struct lm_probe_entry) entries;
    lm_turn turn; // of an assignment that can be a field
} lm_probe_entry;

typedef struct lm_probe {
    limn_probe info;
    lm_probe_entry top;
    limn_nan_birth birth;
    limn_program *program; // retained, for the names of its files and variables
    struct lm_module_names *names;
} lm_probe;

// Checks the arguments of a probe, and copies the frame and the probing with their defaults filled
// in.
bool lm_probing_read(limn_probing *ours, limn_frame *our_frame, const limn_program *program,
                     const limn_frame *frame, const limn_probing *theirs, limn_error *error);
