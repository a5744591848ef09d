// A JPEG without its metadata, which can tell where a photo was taken.
#pragma once

#include <stddef.h>
#include <stdint.h>

// It decodes to the same pixels, and keeps their orientation. From malloc, or NULL unless `path` is
// a regular file that holds a JPEG which browsers decode as limn does.
uint8_t *lm_copy_jpeg(const char *path, size_t *count);
