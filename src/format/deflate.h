// Compression and checksums for PNG: ISA-L's, or limn's own in a build without it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

uint32_t lm_crc32(const uint8_t *bytes, size_t count);
uint32_t lm_adler32(const uint8_t *bytes, size_t count);

// The bytes of scratch memory that lm_deflate needs, aligned as by malloc.
size_t lm_deflate_scratch_size(void);
// The most that `count` bytes can become.
size_t lm_deflate_limit(size_t count);

// Compresses one part of a stream with no regard to the others, and ends it on a whole byte.
// Returns how many bytes it wrote, or 0 if it failed.
uint32_t lm_deflate(void *scratch, const uint8_t *bytes, uint32_t count, bool is_last, uint8_t *to,
                    uint32_t limit);
