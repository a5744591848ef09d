// Probing a program that did not come from a shader.
#pragma once

#include <limn/probe.h>

// The probe's pixel and `has_field` are set.
bool lm_probe_scene(limn_probe *probe, const limn_program *program, limn_frame frame,
                    limn_error *error);
