// What all text formats share: numbers, and getting the text into a file.
#pragma once

#include "format/output_file.h"

#include <stdio.h>

// It runs in the "C" locale, and need not check its writes.
typedef void lm_text_writer(void *context, FILE *to);

bool lm_write_text(lm_text_writer *writer, void *context, lm_output_file *file, limn_error *error);

enum { LM_DECIMAL_SIZE = 128 };

// A number with no exponent and no trailing zeros, as text that lasts to the end of the block.
#define LM_DECIMAL(value, decimals) lm_format_decimal((char[LM_DECIMAL_SIZE]){0}, value, decimals)
const char *lm_format_decimal(char text[LM_DECIMAL_SIZE], double value, int decimals);
