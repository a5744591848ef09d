// Naming, reading and writing files.
#include "files.h"

#include <err.h>
#include <string.h>

char *join_path(const char *folder, const char *name, const char *extension) {
    char *path;
    if (asprintf(&path, "%s/%s%s", folder, name, extension) < 0) err(1, "%s", name);
    return path;
}

char *read_text(const char *path) {
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    if (!file) err(1, "cannot read '%s'", path);
    if (getdelim(&text, &capacity, '\0', file) < 0) errx(1, "'%s' holds no text", path);
    fclose(file);
    return text;
}

FILE *create_file(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) err(1, "cannot write '%s'", path);
    return file;
}

void finish_file(FILE *file, const char *path) {
    if (ferror(file) || fclose(file) != 0) err(1, "cannot write '%s'", path);
}

void write_text(const char *path, const char *text) {
    FILE *file = create_file(path);
    fputs(text, file);
    finish_file(file, path);
}

bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && dot != name && strcasecmp(dot, extension) == 0;
}
