// Writing one stage's steps as machine code.
#pragma once

#include "jit/layout.h"
#include "jit/registers.h"

// The registers' values must be ready: those from other stages stored at their homes, and those
// that others read with homes to be stored at. The code jumps back to `failure` when it fails.
void lm_write_stage(lm_registers *r, lm_jit_steps *steps, size_t failure);
