// Command-line options as tables, which drive both parsing and help.
#pragma once

#include "base/array.h"

#include <limn/limn.h>

// Ends with NULL past its count, as the lists of limn_shader do. It does not own the words.
typedef LM_ARRAY(const char *) lm_strings;

// Stores an option's value in `target`. `text` is NULL for an option that takes none.
typedef bool lm_option_parser(const char *text, void *target, limn_error *error);

// A table ends with a zeroed row.
typedef struct lm_option {
    const char *name;
    char letter;       // or 0
    const char *value; // what help calls it, or NULL if it takes none
    lm_option_parser *parse;
    size_t offset;    // of the target within the group's settings
    const char *help; // makes sense without any other row; help.c breaks it into lines
} lm_option;

// A list of groups ends with a zeroed one.
typedef struct lm_option_group {
    const lm_option *table;
    void *settings;
} lm_option_group;

// Words that are not options are added to `operands`. A value that replaces another gets a warning.
bool lm_parse_options(int argc, char **argv, const lm_option_group *groups, lm_strings *operands,
                      limn_error *error);
// Has the effect of --name=text.
bool lm_set_option(const lm_option_group *groups, const char *name, const char *text,
                   limn_error *error);
// NULL if the table has no such option.
const lm_option *lm_find_option(const lm_option *table, const char *name);

lm_option_parser lm_parse_flag; // to a bool
lm_option_parser lm_parse_word; // to a const char *
lm_option_parser lm_add_word;   // to an lm_strings
