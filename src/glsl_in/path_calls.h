// sdText, sdPath and sdFile, and their bounds. In the preprocessed text, the strings of such a call
// become a path's number, and a call for bounds becomes a constant.
//
// A call with no string is left alone, so a shader can have functions of its own by these names.
#pragma once

#include "glsl_in/body.h"
#include "glsl_in/declarations.h"
#include "glsl_in/edits.h"
#include "glsl_in/path_sources.h"

// Loads the path of each call, and changes the call if `edits` is not NULL. `all` are the
// declarations of `listing` preprocessed.
bool lm_resolve_path_calls(lm_path_loader *loader, const lm_body *body, const lm_declarations *all,
                           const lm_listing *listing, lm_edits *edits, limn_error *error);

// Writes the functions that the changed calls need, and sdBounds if the shader calls it.
void lm_declare_path_functions(const lm_body *body, const lm_declarations *all,
                               lm_listing *listing);
