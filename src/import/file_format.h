// The formats in which users bring drawings and pictures, including those that limn cannot read.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct lm_file_format {
    const char *name;
    const char *extensions; // each between dots
    const char *signature;  // in which '?' is any byte; or NULL
    enum { LM_READER_NONE, LM_READER_SVG, LM_READER_PNG, LM_READER_JPEG } reader;
    const char *advice; // what to do if there is no reader
} lm_file_format;

// A file that matches no format is taken to be an SVG.
const lm_file_format *lm_find_file_format(const char *path);

// The length of the path in a name such as "logo.svg#id". A '#' belongs to the path if it does not
// follow a known extension, or if a file with the whole name exists.
size_t lm_artwork_file_length(const char *name);

// Whether a file is a drawing or a picture by its extension or its first bytes, even if limn cannot
// read its format.
bool lm_is_artwork(const char *name);
// The same by its first bytes alone. It is false for every shader.
bool lm_is_artwork_start(const char *bytes, size_t count);

// What a file is, such as "a GIF", if it is of a known format that cannot be a texture; or NULL.
const char *lm_foreign_format_name(const char *path, const char *start, size_t count);
