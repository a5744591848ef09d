// A probe as lines to read.
#pragma once

#include "cli/probe_label.h"

#include <limn/probe.h>

// To standard output. Long arrays are cut short unless `shows_all`.
void lm_probe_print(const limn_probe *probe, const lm_probe_label *label, bool shows_all);
