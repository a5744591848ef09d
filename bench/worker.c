// Starting, asking and ending the processes that draw.
#include "worker.h"

#include <err.h>
#include <math.h>
#include <sys/socket.h>
#include <unistd.h>

static bool put(int socket, const void *data, size_t size) {
    return send(socket, data, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool get(int socket, void *data, size_t size) {
    return recv(socket, data, size, MSG_WAITALL) == (ssize_t)size;
}

worker start_worker(void (*work)(const void *context), const void *context) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) err(1, "socketpair");
    worker w = {.process = start_process(), .socket = ends[0]};
    if (w.process == 0) {
        close(ends[0]);
        if (dup2(ends[1], STDIN_FILENO) >= 0) work(context);
        _exit(1);
    }
    close(ends[1]);
    if (!get(w.socket, &w.first, sizeof w.first)) return w;
    w.picture = allocate_shared(w.first.bytes);
    if (!get(w.socket, w.picture, w.first.bytes)) errx(1, "a picture was cut short");
    // Its warm-up must be over before anything else is timed.
    ask_worker(&w, -1);
    return w;
}

double ask_worker(const worker *w, int round) {
    double ms;
    return put(w->socket, &round, sizeof round) && get(w->socket, &ms, sizeof ms) ? ms : NAN;
}

double stop_worker(worker *w) {
    shutdown(w->socket, SHUT_RDWR); // closing is not enough, since later workers inherit the socket
    close(w->socket);
    if (w->picture) free_shared(w->picture, w->first.bytes);
    int status;
    return wait_for_process(w->process, &status);
}

static bool send_first(first_frame first, const uint8_t *picture) {
    return put(STDIN_FILENO, &first, sizeof first) && put(STDIN_FILENO, picture, first.bytes);
}

void serve(first_frame first, const uint8_t *picture, int warm_up, trial *draw, void *context) {
    bool is_open = send_first(first, picture);
    for (int index = 1; index < warm_up; index++) draw(context, index);
    for (int round; is_open && get(STDIN_FILENO, &round, sizeof round);) {
        double ms = round < 0 ? 0 : take_turn(draw, context, round);
        is_open = put(STDIN_FILENO, &ms, sizeof ms);
    }
    _exit(0);
}

void serve_in_step(first_frame first, const uint8_t *picture, trial *draw, void *context) {
    bool is_open = send_first(first, picture);
    for (int index = 1, round; is_open && get(STDIN_FILENO, &round, sizeof round);) {
        double ms = round < 0 ? 0 : draw(context, index++);
        is_open = put(STDIN_FILENO, &ms, sizeof ms);
    }
    _exit(0);
}
