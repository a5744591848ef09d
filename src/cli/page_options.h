// What export and view have in common: the options of a page, and the shader that they load.
#pragma once

#include "cli/field_options.h"
#include "cli/input.h"
#include "cli/view_option.h"
#include "serve/revision.h"

typedef struct lm_page_options {
    const char *style, *view_text; // NULL if not given
    lm_view_option view;
    lm_shared_options shared;

    // The viewer alone has these.
    char server[LM_HASH_TEXT_SIZE]; // as lm_server_identity gives it
    lm_strings sheet;               // as in lm_invocation
    lm_length given_unit;           // from --unit; `shared.unit` is that after the sheet's scale
} lm_page_options;

// The rows of those options, in a table whose settings have an lm_page_options named `page`.
// clang-format off
#define LM_PAGE_OPTION_ROWS(settings)                                                      \
    {"style", 0, LM_STYLES, lm_parse_word, offsetof(settings, page.style),                 \
     LM_STYLE_HELP " (default: fill)"},                                                    \
    {"view", 0, "X0,Y0,X1,Y1|fit|page", lm_parse_word, offsetof(settings, page.view_text), \
     LM_VIEW_HELP}
// clang-format on

// Checks the options, loads the shader and gives its frame. Whatever the result, free `input`.
bool lm_page_load(lm_page_options *page, lm_input *input, limn_frame *frame, limn_error *error);
