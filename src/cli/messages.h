// Errors and warnings, on standard error.
#pragma once

#include "base/error.h"

// A mistake on the command line.
#define lm_fail_usage(error, ...) lm_fail(error, LIMN_ERROR_ARGUMENT, __VA_ARGS__)

// Puts the option at fault, such as "--size 10", before the error's message. Returns false.
LM_PRINTF(2) bool lm_blame(limn_error *error, const char *format, ...);

// For a value that was refused where no list is expected: if it has a comma between two digits,
// adds how to write the number.
void lm_explain_comma(const char *value, limn_error *error);

void lm_print_error(const limn_error *error);
// Prints each text only once. Returns whether it did.
LM_PRINTF(1) bool lm_warn(const char *format, ...);
// For the viewer's child, whose standard error is shown as the cause of its failure.
void lm_withhold_warnings(void);
// Those that were not printed since, in order. NULL past the last.
const char *lm_withheld_warning(size_t index);
