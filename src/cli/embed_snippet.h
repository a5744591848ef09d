// The markup that puts an exported page into another page.
#pragma once

#include "cli/size_option.h"

// Prints an <iframe> of the file's base name, in the picture's proportions. A path that does not
// end in .html may be standard output itself, and gets none.
void lm_print_embed_snippet(const char *path, lm_size size);
