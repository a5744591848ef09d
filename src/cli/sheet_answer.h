// What the viewer's page is told of a sheet.
#pragma once

#include "format/output_file.h"

#include <limn/sheet.h>

// Writes the JSON whose type is in web/sheet.js, a zero byte, and the SVG. `measures` is from
// lm_sheet_as_json.
bool lm_write_sheet_answer(const limn_sheet *sheet, const char *measures, lm_output_file *file,
                           limn_error *error);
