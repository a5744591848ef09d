// All that the page needs to draw a pipeline, as the JSON whose type is in web/description.js.
#pragma once

#include <limn/pipeline.h>

#include <jansson.h>

// Describes the pass that the pipeline last sought, which was in `frame`, and those that it needs.
// `asked` is the pass that the user named, for which that one may stand in. The viewer's page
// also gets that pass's source files.
json_t *lm_describe(const limn_pipeline *pipeline, const char *asked, const limn_frame *frame,
                    bool is_for_viewer, limn_error *error);
