// The input and the options that every command takes.
#pragma once

#include "cli/length.h"
#include "cli/progress.h"
#include "cli/size_option.h"
#include "serve/request.h"

enum { LM_DEFAULT_SIZE = 800 };

#define LM_HOST_NAMES "shadertoy, glslviewer, glslcanvas, p5, p5filter, three or plain"

typedef struct lm_shared_options {
    const char *input; // a path, "-", or NULL with an expression
    const char *expression, *field, *pass, *host;
    const char *host_option; // the option that gave `host`, for messages; NULL for --host

    // Only some commands have options for these four.
    limn_style style;
    uint64_t max_steps; // 0 if not given
    int frame;          // -1 if not given
    double rate;

    bool skips_screen; // with no --pass, take the author's last pass and not limn's copy of it
    lm_strings defines, include_folders, common_files, assignments;
    lm_length unit; // the length of one of the field's units, or all zero
    lm_size_option given_size;
    lm_size size;  // in pixels
    bool has_size; // it was given
    double time;
    double dpi;       // 0 if not given
    bool records_dpi; // the command can write it into its output
    int threads;
    const lm_request *request; // the viewer's, whose uniforms follow `assignments`; or NULL
} lm_shared_options;

// What a command is run with.
typedef struct lm_invocation {
    int argc;
    char **argv;               // starts with the command's name
    const lm_request *request; // in the viewer's child; otherwise NULL
    // If not NULL, the options come from here and from the request, and not from `argv`.
    const lm_shared_options *viewer;
    const lm_strings *sheet; // with `viewer`, for trace: names of options and their values in turn
} lm_invocation;

extern const lm_option lm_shared_option_table[];

// Parses a command's own options and the shared ones. Whatever the result, free `shared` after.
bool lm_parse_command_line(const lm_invocation *invocation, lm_option_group own,
                           lm_shared_options *shared, limn_error *error);
// The same for a command that takes any number of inputs. Free `operands` too.
bool lm_parse_operands(const lm_invocation *invocation, lm_option_group own,
                       lm_shared_options *shared, lm_strings *operands, limn_error *error);
void lm_shared_options_free(lm_shared_options *shared);

// For an engine that draws: --threads, --max-steps, and the bar that shows its progress.
limn_engine_options lm_engine_options(const lm_shared_options *shared, lm_progress_bar *bar);
// An engine with the threads of --threads, to lend to all the steps of a command.
limn_engine *lm_create_engine(const lm_shared_options *shared, limn_error *error);

// The index of a later assignment that wholly replaces the one at `index`, or 0.
size_t lm_overriding_assignment(const lm_strings *assignments, size_t index);
