// Ending at once on Ctrl-C and other fatal signals, with no temporary file or child process left
// behind.
#include "cli/signals.h"

#include "base/array.h"

#include <signal.h>
#include <unistd.h>

static const lm_output_file *_Atomic file_to_discard;
static _Atomic pid_t child_to_kill;

// Raising the signal again, rather than exiting, lets a shell stop the loop that started limn.
static void clean_up_and_die(int number) {
    const lm_output_file *file = file_to_discard;
    pid_t child = child_to_kill;
    if (child > 0) (void)kill(child, SIGKILL);
    if (file && file->has_temporary) (void)unlink(file->temporary);
    (void)sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    (void)raise(number);
}

void lm_handle_signals(void) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < LM_COUNT(fatal); i++) {
        struct sigaction inherited;
        // nohup and a shell's "&" ignore some of these on purpose.
        if (sigaction(fatal[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            (void)sigaction(fatal[i], &(struct sigaction){.sa_handler = clean_up_and_die}, NULL);
    }
    (void)signal(SIGPIPE, SIG_DFL); // a closed pipe ends limn with no message
    (void)signal(SIGCHLD, SIG_DFL); // if ignored, a child's exit status would be lost
    (void)signal(SIGXFSZ, SIG_IGN); // a limit on file size becomes an error with a message
}

void lm_discard_on_signal(const lm_output_file *file) { file_to_discard = file; }

void lm_kill_on_signal(pid_t child) { child_to_kill = child; }
