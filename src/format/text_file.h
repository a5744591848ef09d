// What all text formats share: numbers, and getting the text into a file.
#pragma once

#include "base/listing.h"
#include "format/output_file.h"

// It need not check its writes. For a fraction it uses LM_DECIMAL, since %f follows the locale.
typedef void lm_text_writer(void *context, lm_listing *to);

bool lm_write_text(lm_text_writer *writer, void *context, lm_output_file *file, limn_error *error);

enum { LM_DECIMAL_SIZE = 128 };

// A number with no exponent and no trailing zeros, as text that lasts to the end of the block.
#define LM_DECIMAL(value, decimals) lm_format_decimal((char[LM_DECIMAL_SIZE]){0}, value, decimals)
const char *lm_format_decimal(char text[LM_DECIMAL_SIZE], double value, int decimals);
