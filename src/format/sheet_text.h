// What the text formats for sheets share: numbers, and getting the text into a file.
#pragma once

#include "format/outline_files.h"
#include "sheet/sheet.h"

#include <stdio.h>

typedef struct lm_sheet_text {
    const limn_sheet *sheet;
    lm_box box;   // the page, or else the bounds
    int decimals; // of a length, so that rounding moves no edge by a hundredth of the tolerance
    FILE *to;
} lm_sheet_text;

// It runs in the "C" locale, and need not check its writes.
typedef void lm_sheet_writer(const lm_sheet_text *text);

bool lm_write_sheet_text(const limn_sheet *sheet, lm_sheet_writer *writer, lm_output_file *file, limn_error *error);
bool lm_save_sheet_text(const limn_sheet *sheet, lm_sheet_writer *writer, const char *path, limn_error *error);
bool lm_save_outline_text(const limn_outline *outline, limn_unit unit, lm_sheet_writer *writer,
                          const char *path, limn_error *error);

enum { LM_DECIMAL_SIZE = 128 };

// A number with no exponent and no trailing zeros, as text that lasts to the end of the block.
#define LM_DECIMAL(value, decimals) lm_format_decimal((char[LM_DECIMAL_SIZE]){0}, value, decimals)
const char *lm_format_decimal(char text[LM_DECIMAL_SIZE], double value, int decimals);
