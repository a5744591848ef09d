// The bar chart of how many times as fast as llvmpipe limn draws each scene.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct bar {
    const char *name;
    double ratio;
    bool defeats_pruning;
} bar;

void write_chart(const char *path, const bar *bars, size_t count);
