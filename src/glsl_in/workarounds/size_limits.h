// Refusing preprocessed text on which glslang 12 and 16 would overflow its stack, or run for
// minutes.
#pragma once

#include "base/listing.h"
#include "glsl_in/declarations.h"

// `declarations` are those of `listing` preprocessed.
bool lm_check_sizes(const lm_declarations *declarations, const lm_listing *listing,
                    const lm_source_map *map, limn_error *error);

// Whether all statements and expressions nest less deeply. False too when memory runs out.
bool lm_nests_less_than(const lm_tokens *tokens, size_t limit);
