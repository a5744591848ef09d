// A program as one fragment shader that any WebGL host can run.
#pragma once

#include "glsl_out/writer.h"

// If the text is the shader's own, the result has no `names`. Call lm_written_free whatever
// happens.
bool lm_export_fragment(const limn_program *program, const limn_frame *frame, lm_written *written,
                        limn_error *error);
