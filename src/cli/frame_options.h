// The options by which probe, trace and bake name one frame of a film.
#pragma once

#include "cli/drawing_options.h"

// Rows for a command whose options of this type have an lm_shared_options named `shared`.
#define LM_FRAME_OPTION_ROWS(type)                                    \
    {"frame",                                                         \
     0,                                                               \
     "N",                                                             \
     lm_parse_frame_number,                                           \
     offsetof(type, shared.frame),                                    \
     "take this frame of a film (0)"},                                \
        {"first-frame",                                               \
         0,                                                           \
         "N",                                                         \
         lm_parse_frame_number,                                       \
         offsetof(type, shared.frame),                                \
         "the same, as render spells it"},                            \
    {                                                                 \
        "fps", 0, "RATE", lm_parse_rate, offsetof(type, shared.rate), \
            "the film's frames a second (60)"                         \
    }
