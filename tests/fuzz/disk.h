// A disk in memory, so that a path made up by a fuzzer never leads to a real file.
#pragma once

#include <stddef.h>

typedef struct disk_file {
    const char *name; // it is in every folder
    const void *bytes;
    size_t size;
} disk_file;

// Gives each file the bytes up to the next '$' of an input.
void disk_split(const void *input, size_t size, disk_file *files, size_t count);

// Until disk_unmount, stat, and fopen for reading, see only these files on this thread.
void disk_mount(const disk_file *files, size_t count);
void disk_unmount(void);
