// A probe as JSON, which docs/probe.md describes.
#pragma once

#include "cli/probe_label.h"

#include <limn/probe.h>

#include <jansson.h>

// The flags for Jansson's json_dump functions. Nine digits hold any float.
#define LM_PROBE_JSON_FLAGS (JSON_COMPACT | JSON_REAL_PRECISION(9))

// NULL when memory runs out.
json_t *lm_probe_json(const limn_probe *probe, const lm_probe_label *label);
