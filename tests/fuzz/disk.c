// The linker sends every call of stat and fopen here, libFuzzer's own included.
#include "disk.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static _Thread_local const disk_file *mounted;
static _Thread_local size_t mounted_count;

void disk_split(const void *input, size_t size, disk_file *files, size_t count) {
    const char *rest = input;
    for (disk_file *file = files; file < files + count; file++) {
        const char *end = memchr(rest, '$', size);
        file->bytes = rest;
        file->size = end ? (size_t)(end - rest) : size;
        size_t taken = file->size + (end != NULL);
        rest += taken;
        size -= taken;
    }
}

void disk_mount(const disk_file *files, size_t count) {
    mounted = files;
    mounted_count = count;
}

void disk_unmount(void) { mounted = NULL; }

static const disk_file *find(const char *path) {
    for (size_t i = 0; i < mounted_count; i++)
        if (strcmp(basename(path), mounted[i].name) == 0) return &mounted[i];
    errno = ENOENT;
    return NULL;
}

int __real_stat(const char *path, struct stat *status);
FILE *__real_fopen(const char *path, const char *mode);

int __wrap_stat(const char *path, struct stat *status) {
    if (!mounted || strcmp(path, "/dev/null") == 0) return __real_stat(path, status);
    const disk_file *file = find(path);
    if (file) *status = (struct stat){.st_mode = S_IFREG, .st_ino = 1 + (ino_t)(file - mounted)};
    return file ? 0 : -1;
}

FILE *__wrap_fopen(const char *path, const char *mode) {
    if (!mounted || *mode != 'r') return __real_fopen(path, mode);
    const disk_file *file = find(path);
    return file ? fmemopen((void *)file->bytes, file->size, "r") : NULL;
}
