// Ending at once on Ctrl-C and other fatal signals, with no temporary file or child process left
// behind.
#pragma once

#include "format/output_file.h"

#include <sys/types.h>

void lm_handle_signals(void);

enum { LM_MAX_OPEN_OUTPUTS = 3 };

// Sets the files and the child that a fatal signal cleans up. 0 clears them.
void lm_discard_on_signal(const lm_output_file *files, size_t count);
void lm_kill_on_signal(pid_t child);

// While this is on, a crash ends the command with a message and status 1. glslang trusts its input,
// and limn can work round only the faults that are known.
void lm_report_crashes(bool is_on);
