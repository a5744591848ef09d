// The commands. Each has a file of its own and a row in command.c.
#pragma once

#include "cli/shared_options.h"

// One command's own words for an option that all commands take.
typedef struct lm_option_help {
    const char *name, *help;
    const char *heading; // one of those in help.c, or NULL for the usual one
} lm_option_help;

typedef struct lm_command {
    const char *name;
    const char *summary;  // one line in the list of commands
    const char *heading;  // under which it stands there
    const char *common;   // the names of the options that its help shows first, between spaces
    const char *about;    // the text at the start of its help
    const char *examples; // the lines at the end of its help
    const lm_option *options;
    const lm_option_help *shared_help; // ends with a zeroed row; or NULL
    // LIMN_ERROR_ARGUMENT means bad usage.
    bool (*run)(const lm_invocation *invocation, limn_error *error);
    bool takes_many; // any number of inputs
    bool needs_file; // so it cannot read standard input
} lm_command;

extern const lm_command lm_render_command, lm_trace_command, lm_bake_command, lm_atlas_command,
    lm_probe_command, lm_export_command, lm_view_command;

extern const lm_command *const lm_commands[]; // ends with NULL

// NULL if there is no such command.
const lm_command *lm_find_command(const char *name);
