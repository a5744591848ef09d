// Refusing preprocessed text on which glslang would overflow its stack, or run for minutes.
#pragma once

#include "base/listing.h"
#include "glsl_in/globals.h"

// `globals` are those of `listing` preprocessed.
bool lm_check_sizes(const lm_globals *globals, const lm_listing *listing, const lm_source_map *map,
                    limn_error *error);
