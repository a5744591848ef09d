// Ending at once on Ctrl-C and other fatal signals, with no temporary file or child process left
// behind.
#pragma once

#include "format/output_file.h"

#include <sys/types.h>

void lm_handle_signals(void);

// Sets the file and the child that a fatal signal cleans up. NULL and 0 clear them.
void lm_discard_on_signal(const lm_output_file *file);
void lm_kill_on_signal(pid_t child);
