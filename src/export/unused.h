// Leaving out what a shader does not use of the text that limn gave it, such as the shape library.
#pragma once

#include "base/source_map.h"

// A copy of `assembled` in which those lines are empty, so that `map` still holds. `root` names a
// function to keep. From malloc, or NULL when memory runs out.
char *lm_blank_unused(const char *assembled, const lm_source_map *map, const char *root);

// Makes each run of empty lines one. A line of spaces counts as empty.
void lm_close_gaps(char *text);
