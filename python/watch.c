// The progress callback of the Python package. One written in Python would need the interpreter's
// lock for every tile, and would swallow a KeyboardInterrupt.
#include "watch.h"

#include <stdbool.h>

// `user` points to a pointer, so that one engine can serve a new watch in each call.
EXPORTED bool limn_python_report(void *user, double done) {
    watch *current = *(watch **)user;
    current->done = done;
    return !current->is_cancelled;
}
