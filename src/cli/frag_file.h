// The part of limn export that makes a .frag: its options and its warnings.
#pragma once

#include "cli/input.h"
#include "export/host.h"

typedef struct lm_frag_options {
    const char *input_host, *webgl; // NULL if not given
    const lm_frag_host *host;       // set by lm_frag_options_resolve
} lm_frag_options;

// The rows of those options, in a table whose settings have an lm_frag_options named `frag`.
// clang-format off
#define LM_FRAG_OPTION_ROWS(settings)                                               \
    {"webgl", 0, "1|2", lm_parse_word, offsetof(settings, frag.webgl),              \
     "the version of WebGL that a .frag is for (default: 1 if the shader allows)"}, \
    {"input-host", 0, "NAME", lm_parse_word, offsetof(settings, frag.input_host),   \
     "the host that the input was written for: " LM_HOST_NAMES                      \
     " (default: detected from the input's text)"}
// clang-format on

// Afterward `shared->host` is the input's, as it is for every other command.
bool lm_frag_options_resolve(lm_frag_options *frag, lm_shared_options *shared, bool is_page,
                             limn_error *error);

// The text, from malloc.
char *lm_make_frag(const lm_frag_options *frag, const lm_shared_options *shared,
                   const lm_input *input, const limn_frame *frame, limn_error *error);
