// What limn trace says about a sheet: warnings for people, and JSON for programs.
#pragma once

#include <limn/sheet.h>

void lm_warn_of_findings(const limn_sheet *sheet, limn_unit unit);

// The caller frees it. NULL when memory runs out.
char *lm_sheet_as_json(const limn_sheet *sheet, limn_unit unit);
