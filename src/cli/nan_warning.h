// Telling the user that a field is NaN somewhere, and which probe shows why.
#pragma once

#include "cli/input.h"

// Warns if tracing the field met a NaN. If `outline` is NULL, `error` is the trace's failure.
void lm_report_nan(const limn_outline *outline, const lm_input *input,
                   const lm_shared_options *shared, const limn_error *error);
