// Where a command writes: one file, a numbered file for each frame, or standard output.
#pragma once

#include "cli/format_option.h"
#include "cli/input.h"
#include "cli/output_name.h"
#include "format/output_file.h"

// The values of -o and --format. Each is NULL if not given.
typedef struct lm_output_options {
    const char *name, *format;
} lm_output_options;

// A zeroed one has no output. End with lm_destination_close.
typedef struct lm_destination {
    lm_output_name name;
    lm_format format;
    bool is_binary;
    bool is_chosen; // limn picked the name, since there was no -o
    lm_output_file file;
    char *path, *first_path; // of the last file opened, and of the first if that is another
    int file_count, replaced_count;
} lm_destination;

// Decides the format and the name, and touches no file. `input` is as in lm_shared_options.
bool lm_destination_plan(lm_destination *to, const lm_formats *formats, lm_output_options options,
                         const char *input, limn_error *error);

bool lm_destination_is_standard_output(const lm_destination *to);

// Opens `file`, unless it is one of the inputs. A name with a place for it gets the frame's number.
bool lm_destination_open(lm_destination *to, const lm_input *input, int frame, limn_error *error);

// If the output is complete, keeps the open file and reports the names that limn picked. Otherwise
// discards it. Returns whether the output is complete and kept.
bool lm_destination_close(lm_destination *to, bool is_complete, limn_error *error);
