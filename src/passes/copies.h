// The passes that limn adds to copy a buffer: to show it, to keep its last frame, or to flip it.
#pragma once

#include "passes/manifest.h"

// Adds a pass that copies the buffer of the pass named `source`, before another or, for NULL, last.
lm_listed_pass *lm_manifest_add_copy(lm_manifest *manifest, const char *name, const char *source,
                                     bool is_opaque, const lm_listed_pass *before);

// These two compile their pass at once, and add it to the manifest's pipeline.

// Adds the Screen pass, if the last pass is now read as a buffer.
bool lm_add_screen(const lm_manifest *manifest);
// Adds a pass before `reader` that turns the channel's buffer upside down, and makes the channel
// read that.
bool lm_add_flip(const lm_manifest *manifest, const lm_pipeline_pass *reader, lm_channel *channel);
