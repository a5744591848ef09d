// All that the page needs to draw a pipeline, as the JSON whose type is in web/description.js.
#pragma once

#include <limn/pipeline.h>

#include <jansson.h>

// Describes the goal of the last limn_pipeline_seek, which was to `frame`, and the passes that it
// needs. `asked` is the pass that the user named. It is not the goal if the command added a pass to
// show its buffer. The viewer's page also gets the source files of `asked`.
json_t *lm_describe(const limn_pipeline *pipeline, const char *asked, const limn_frame *frame,
                    bool is_for_viewer, limn_error *error);
