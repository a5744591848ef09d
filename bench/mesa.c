// Running limn-bench-llvmpipe on one installation of Mesa.
#include "mesa.h"

#include "files.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct launch {
    const char *prefix;
    const scene *scene;
} launch;

// EGL then loads this one driver, and the prefix's LLVM with it.
static void choose_driver(const char *prefix) {
    char *folder = join_path(prefix, "lib", "");
    char *driver = join_path(folder, "libEGL_mesa", ".so.0");
    char *vendor = join_path(prefix, "share/glvnd/egl_vendor.d/50_mesa", ".json");
    if (access(driver, R_OK) != 0) err(1, "cannot read '%s'", driver);
    setenv("LD_LIBRARY_PATH", folder, true);
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", vendor, true);
}

static void become_llvmpipe(const void *context) {
    const launch *l = context;
    if (l->prefix) choose_driver(l->prefix);
    char width[16], height[16], filter[16];
    snprintf(width, sizeof width, "%d", l->scene->width);
    snprintf(height, sizeof height, "%d", l->scene->height);
    snprintf(filter, sizeof filter, "%d", (int)l->scene->filter);
    execl(LLVMPIPE_PROGRAM, LLVMPIPE_PROGRAM, l->scene->path, width, height, filter, (char *)NULL);
    err(1, "cannot run '%s'", LLVMPIPE_PROGRAM);
}

worker start_llvmpipe(const mesa *peer, const scene *s) {
    return start_worker(become_llvmpipe, &(launch){peer->prefix, s});
}

mesa find_mesa(const char *prefix, const scene *s) {
    mesa peer = {.prefix = prefix};
    worker w = start_llvmpipe(&peer, s);
    if (!w.picture) errx(1, "the Mesa of %s does not draw", prefix ? prefix : "this system");
    stop_worker(&w);
    const char *renderer = w.first.renderer;
    snprintf(peer.renderer, sizeof peer.renderer, "%s", renderer);
    snprintf(peer.name, sizeof peer.name, "%.*s", (int)strcspn(renderer, ","), renderer);
    return peer;
}
