// Clocks, turns, fresh processes and the comparing of pictures.
#include "measure.h"

#include <err.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double take_turn(trial *run, void *context, int round) {
    double times[MAX_TRIALS], deadline = now_ms() + TURN_MS;
    int count = 0;
    do {
        times[count] = run(context, WARM_UP + round * MAX_TRIALS + count);
    } while (++count < MAX_TRIALS && now_ms() < deadline);
    return quantile(times, (size_t)count, 0.5);
}

double run_command(void *context, int index) {
    (void)index;
    char *const *words = context;
    double start = now_ms();
    pid_t child;
    int status;
    if (posix_spawnp(&child, words[0], NULL, NULL, words, environ) != 0 ||
        waitpid(child, &status, 0) < 0 || status != 0)
        errx(1, "'%s' failed", words[0]);
    return now_ms() - start;
}

double frame_time(int index) { return 1 + (double)index / FRAME_RATE; }

void *allocate_shared(size_t size) {
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) err(1, "cannot map %zu bytes", size);
    return block;
}

void free_shared(void *block, size_t size) { munmap(block, size); }

int start_process(void) {
    fflush(NULL);
    pid_t process = fork();
    if (process < 0) err(1, "cannot start a process");
    return process;
}

double wait_for_process(int process, int *status) {
    struct rusage usage;
    if (wait4(process, status, 0, &usage) < 0) err(1, "cannot wait for a process");
    return (double)usage.ru_maxrss / 1024;
}

double run_apart(void (*work)(void *context), void *context, size_t size) {
    void *shared = memcpy(allocate_shared(size), context, size);
    int status, process = start_process();
    if (process == 0) {
        work(shared);
        _exit(0);
    }
    double peak = wait_for_process(process, &status);
    if (status != 0) errx(1, "a measurement failed");
    memcpy(context, shared, size);
    free_shared(shared, size);
    return peak;
}

double share_differing(const uint8_t *ours, const uint8_t *theirs, size_t bytes, int tolerance) {
    size_t count = 0;
    for (size_t at = 0; at < bytes; at += 4) {
        bool differs = false;
        for (size_t i = at; i < at + 4; i++) differs |= abs(ours[i] - theirs[i]) > tolerance;
        count += differs;
    }
    return 4 * (double)count / (double)bytes;
}

void require_alike(const char *name, double share) {
    if (share > MAX_DIFFERENCE)
        errx(1, "%s: the pictures differ in %.2f%% of pixels", name, 100 * share);
}

void require(bool ok, const limn_error *error) {
    if (!ok) errx(1, "%s", error->message);
}

float next_random(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (float)(*state >> 40) / (1 << 24);
}
