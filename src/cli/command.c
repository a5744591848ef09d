// The table of commands.
#include "cli/command.h"

#include <string.h>

const lm_command *const lm_commands[] = {
    &lm_render_command, &lm_view_command, &lm_probe_command, &lm_export_command,
    &lm_trace_command,  &lm_bake_command, &lm_atlas_command, NULL};

const lm_command *lm_find_command(const char *name) {
    const lm_command *const *command = lm_commands;
    while (*command && strcmp((*command)->name, name) != 0) command++;
    return *command;
}
