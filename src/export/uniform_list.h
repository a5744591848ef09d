// The comment at the top of a .frag that says which uniforms its host must supply.
#pragma once

#include "export/binding.h"

// Call it once all formulas are written.
void lm_list_uniforms(const lm_host_bindings *bindings, lm_listing *comment);
