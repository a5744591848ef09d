// The last string of sdText(p, "text", "font", "options").
#pragma once

#include "base/platform/compiler.h"

#include <limn/text.h>

// Reads words such as "center middle spacing=0.05 line-height=1.4". All else gets its default.
LM_EXPORTED bool lm_parse_typesetting(const char *words, limn_typesetting *typesetting,
                                      limn_error *error);
