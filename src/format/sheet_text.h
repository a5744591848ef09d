// What the text formats for sheets share: their precision, and the calls that save them.
#pragma once

#include "format/outline_files.h"
#include "format/text_file.h"
#include "sheet/sheet.h"

typedef struct lm_sheet_text {
    const limn_sheet *sheet;
    lm_box box;   // the page, or else the bounds
    int decimals; // of a length, so that rounding moves no edge by a hundredth of the tolerance
    lm_listing *to;
} lm_sheet_text;

// It need not check its writes. For a fraction it uses LM_DECIMAL, since %f follows the locale.
typedef void lm_sheet_writer(const lm_sheet_text *text);

bool lm_write_sheet_text(const limn_sheet *sheet, lm_sheet_writer *writer, lm_output_file *file,
                         limn_error *error);
bool lm_save_sheet_text(const limn_sheet *sheet, lm_sheet_writer *writer, const char *path,
                        limn_error *error);
bool lm_save_outline_text(const limn_outline *outline, limn_unit unit, lm_sheet_writer *writer,
                          const char *path, limn_error *error);
