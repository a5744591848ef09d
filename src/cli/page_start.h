// A page that knows the command line which made it: the Start of web/description.js.
#pragma once

#include "cli/page_options.h"

#include <jansson.h>

// The page's HTML, from malloc. It takes ownership of `description`, which is JSON's null for the
// viewer's page.
char *lm_page_for(const lm_page_options *page, json_t *description, limn_error *error);
