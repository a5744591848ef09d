// The peers: installations of Mesa, each with its own llvmpipe.
#pragma once

#include "scenes.h"
#include "worker.h"

typedef struct mesa {
    const char *prefix; // or NULL for the system's
    char name[32];      // as in "Mesa 22.3.6"
    char renderer[128]; // the name, and what the driver calls itself
} mesa;

// Learns the names by drawing the scene.
mesa find_mesa(const char *prefix, const scene *s);

// The driver has no shader cache. Its first frame runs from loading it to holding the pixels, and
// later frames are not read back.
worker start_llvmpipe(const mesa *peer, const scene *s);
