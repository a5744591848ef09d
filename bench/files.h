// Naming, reading and writing files. Any failure ends the program.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// These two return text from malloc.
char *join_path(const char *folder, const char *name, const char *extension);
char *read_text(const char *path);

bool has_extension(const char *name, const char *extension);

FILE *create_file(const char *path);
void finish_file(FILE *file, const char *path);
void write_text(const char *path, const char *text);
