// A slider's range, from a comment beside a uniform.
#pragma once

#include "pipeline/pipeline.h"

// `comment` is the text after its "//" or "/*". The forms are listed in docs/viewer.md. With none
// of them, the range is not given.
lm_parameter_range lm_read_range_comment(const char *comment);
