// Ending at once on Ctrl-C and other fatal signals, with no temporary file or child process left
// behind.
#include "cli/signals.h"

#include "base/array.h"

#include <signal.h>
#include <unistd.h>

static const lm_output_file *_Atomic files_to_discard[LM_MAX_OPEN_OUTPUTS];
static _Atomic pid_t child_to_kill;

// Raising the signal again, rather than exiting, lets a shell stop the loop that started limn.
static void clean_up_and_die(int number) {
    pid_t child = child_to_kill;
    if (child > 0) (void)kill(child, SIGKILL);
    for (size_t i = 0; i < LM_MAX_OPEN_OUTPUTS; i++) {
        const lm_output_file *file = files_to_discard[i];
        if (file && file->replacement.has_temporary) (void)unlink(file->replacement.temporary);
    }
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

void lm_discard_on_signal(const lm_output_file *files, size_t count) {
    for (size_t i = 0; i < LM_MAX_OPEN_OUTPUTS; i++)
        files_to_discard[i] = i < count ? &files[i] : NULL;
}

void lm_kill_on_signal(pid_t child) { child_to_kill = child; }

static void report_crash(int number) {
    static const char message[] =
        "limn: error: the GLSL compiler crashed on this shader. That is a fault in glslang or in "
        "limn; another #version may avoid it\n";
    (void)number;
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    _exit(1);
}

// The handler has a stack of its own, since the crash may be an overflow of the usual one.
void lm_report_crashes(bool is_on) {
    static const int crashes[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    static struct sigaction actions[LM_COUNT(crashes)];
    static char memory[1 << 16];
    static stack_t stack;
    stack_t own = {.ss_sp = memory, .ss_size = sizeof memory};
    struct sigaction reporting = {.sa_handler = report_crash, .sa_flags = SA_ONSTACK};
    (void)sigaltstack(is_on ? &own : &stack, is_on ? &stack : NULL);
    for (size_t i = 0; i < LM_COUNT(crashes); i++)
        (void)sigaction(crashes[i], is_on ? &reporting : &actions[i], is_on ? &actions[i] : NULL);
}
