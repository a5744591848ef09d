// Choosing one element or layer of a file, as in "logo.svg#name".
#pragma once

#include "import/svg/document.h"

enum { LM_SVG_LIST_SIZE = 1024 };

// Sets `is_chosen` on each element with this id or, failing that, this label, and `holds_chosen` on
// its ancestors. Fails if there is none.
bool lm_svg_choose(lm_svg *svg, const char *name);

// Writes some names that could be chosen, as "#a, #b", with groups and symbols first.
void lm_svg_list_names(const lm_svg *svg, char list[LM_SVG_LIST_SIZE]);
