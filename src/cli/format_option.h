// An output's format and depth, from --format, --depth and the output's name.
#pragma once

#include <limn/limn.h>

// The formats of one command. A format's name is also its extension.
typedef struct lm_formats {
    const char *names;      // as --help lists them, such as "svg|dxf"
    const char *for_file;   // the default when limn picks the name
    const char *for_dash;   // for "-o -"
    const char *for_stream; // for a pipe or a device
    bool is_binary;         // so a terminal is refused
} lm_formats;

// One of a command's formats, in lower case.
typedef struct lm_format {
    char name[8];
} lm_format;

bool lm_format_is(lm_format format, const char *name);

// `given` and `output` are the values of --format and -o, and either may be NULL.
bool lm_choose_format(const lm_formats *formats, const char *given, const char *output,
                      lm_format *format, limn_error *error);

// `most` is 16 or 32 bits.
bool lm_parse_depth(const char *text, int most, int *depth, limn_error *error);
