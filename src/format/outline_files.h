// The formats that an outline or a sheet is written in. Each function writes to an open file, and
// leaves committing it to the caller.
#pragma once

#include "format/output_file.h"

bool lm_write_svg(const limn_sheet *sheet, lm_output_file *file, limn_error *error);
bool lm_write_dxf(const limn_sheet *sheet, lm_output_file *file, limn_error *error);
bool lm_write_bake(const limn_outline *outline, const limn_frame *frame, const limn_baking *baking,
                   lm_output_file *file, limn_error *error);
