// Names of output files: extensions, frame numbers, and the name taken from the input.
#pragma once

#include <limn/limn.h>

// A path, in which `number_length` characters such as "%04d" may stand for a frame's number.
typedef struct lm_output_name {
    char *path; // the owner frees it
    int number_at, number_length, digits;
    bool is_renamed;
} lm_output_name;

// The extension with its dot, or the empty end of the path.
const char *lm_extension(const char *path);

// "shapes.png" for "art/shapes.frag" and the format "png". If that would be the input artwork
// itself, the name has "-out" added, and `is_renamed` is set.
bool lm_output_name_after(lm_output_name *name, const char *input, const char *format,
                          limn_error *error);

// Finds the "%d" or "%04d" in the path, if it has one. Any other "%" is a plain character.
bool lm_output_name_find_number(lm_output_name *name, limn_error *error);
// Turns "shapes.png" into "shapes-%04d.png".
bool lm_output_name_add_number(lm_output_name *name, limn_error *error);

// The path of one frame, which the caller frees, or NULL when memory runs out.
char *lm_output_name_of_frame(const lm_output_name *name, int index);
