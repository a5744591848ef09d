// What --help prints.
#pragma once

#include "cli/command.h"

#include <stdio.h>

void lm_print_overview(FILE *to);
void lm_print_help(const lm_command *command);
