// Running this executable as a child, with limits on its time and its output.
#include "serve/child.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_SECONDS = 60, MAX_OUTPUT_BYTES = 1 << 30 };

// The server has threads, so only calls that are safe in a signal handler may come before the exec.
static _Noreturn void execute(const lm_request *request, char **argv, int output, int messages) {
    (void)dup2(output, STDOUT_FILENO);
    (void)dup2(messages, STDERR_FILENO);
    (void)fcntl(request->file, F_SETFD, 0);
    for (size_t i = 0; i < request->texture_count; i++)
        (void)fcntl(request->textures[i].file, F_SETFD, 0);
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_OUTPUT_BYTES, MAX_OUTPUT_BYTES});
    (void)alarm(MAX_SECONDS);
    (void)execv("/proc/self/exe", argv);
    _exit(127);
}

// Collects what the child prints, and kills it if the client goes first.
static bool await(pid_t child, int messages, int client, limn_error *error) {
    struct pollfd watched[] = {{messages, POLLIN, 0}, {client, POLLRDHUP, 0}};
    char text[sizeof error->message] = "";
    for (ssize_t length = 0, count = 1; count > 0;) {
        if (poll(watched, 2, -1) < 0) continue;
        if (watched[1].revents) (void)kill(child, SIGKILL);
        length += count = read(messages, text + length, sizeof text - 1 - (size_t)length);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (WIFEXITED(status)) return status == 0 || lm_fail(error, LIMN_ERROR_SOURCE, "%s", text);
    if (WTERMSIG(status) == SIGALRM)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "this takes longer than the viewer's %d seconds; run it as a command",
                       MAX_SECONDS);
    return lm_fail(error, LIMN_ERROR_SOURCE, "limn was stopped: %s", strsignal(WTERMSIG(status)));
}

int lm_run_child(const lm_request *request, int argc, char **argv, int client, limn_error *error) {
    char descriptor[16], *words[argc + 4];
    (void)snprintf(descriptor, sizeof descriptor, "%d", request->file);
    words[0] = "limn", words[1] = LM_REQUEST_FLAG, words[2] = descriptor;
    memcpy(words + 3, argv, (size_t)(argc + 1) * sizeof *argv);
    int output = memfd_create("output", MFD_CLOEXEC), messages[2] = {-1, -1};
    pid_t child = output >= 0 && pipe2(messages, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0) execute(request, words, output, messages[1]);
    if (child < 0) lm_error_set(error, LIMN_ERROR_FILE, "cannot start limn: %s", strerror(errno));
    if (messages[1] >= 0) (void)close(messages[1]);
    bool is_done = child > 0 && await(child, messages[0], client, error);
    if (messages[0] >= 0) (void)close(messages[0]);
    if (!is_done && output >= 0) (void)close(output);
    return is_done ? output : -1;
}
