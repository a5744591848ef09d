// Looking for what would go wrong in a cut. Each function adds to a list.
#pragma once

#include "base/work.h"
#include "sheet/sheet.h"

// These two are false when memory runs out, or after a cancel.
bool lm_find_overhang(lm_findings_list *found, const limn_outline *outline, lm_box page);
// `moved` is what the tracing makes of `design`.
bool lm_find_changes(lm_findings_list *found, const limn_outline *design, const limn_outline *moved,
                     const limn_tracing *t, lm_work *work);

bool lm_find_thin_places(lm_findings_list *found, const limn_outline *outline, double width,
                         lm_phase phase, limn_error *error);
