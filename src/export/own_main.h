// The statements that an exported shader's `main` gains, in place of what limn does around it.
#pragma once

#include "export/source.h"
#include "glsl_in/edits.h"
#include "glsl_out/inputs.h"

// Whether the source has a `main`, and inputs and an output that lm_edit_main can serve.
bool lm_can_edit_main(const lm_frag_source *source);

// `edits` are of the source's original tokens. The locale must be "C".
void lm_edit_main(const lm_frag_source *source, const lm_shader_inputs *inputs, lm_edits *edits);
