// A line of text as runs, each in one direction, script and face.
#pragma once

#include "import/text/font.h"

typedef struct lm_text_run {
    size_t start, count; // of the line's characters
    lm_face *face;       // NULL for a tab, which is a run of its own
    hb_script_t script;
    bool is_right_to_left;
} lm_text_run;

typedef LM_ARRAY(lm_text_run) lm_text_runs;

// Adds the runs from left to right. The line is not empty.
bool lm_find_text_runs(limn_font *font, const uint32_t *line, size_t count, lm_text_runs *runs,
                       limn_error *error);
