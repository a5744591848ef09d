// deflate.h on ISA-L.
#include "format/deflate.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

typedef struct compressor {
    struct isal_zstream stream;
    _Alignas(16) uint8_t tables[ISAL_DEF_LVL1_SMALL];
} compressor;

uint32_t lm_crc32(const uint8_t *bytes, size_t count) { return crc32_gzip_refl(0, bytes, count); }
uint32_t lm_adler32(const uint8_t *bytes, size_t count) { return isal_adler32(1, bytes, count); }

size_t lm_deflate_scratch_size(void) { return sizeof(compressor); }

// It stores what it cannot shrink, with five bytes more for each 64 KB.
size_t lm_deflate_limit(size_t count) { return count + count / 1024 + 64; }

uint32_t lm_deflate(void *scratch, const uint8_t *bytes, uint32_t count, bool is_last, uint8_t *to,
                    uint32_t limit) {
    compressor *c = scratch;
    struct isal_zstream *stream = &c->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = c->tables;
    stream->level_buf_size = sizeof c->tables;
    stream->flush = is_last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = is_last;
    stream->next_in = (uint8_t *)bytes;
    stream->avail_in = count;
    stream->next_out = to;
    stream->avail_out = limit;
    return isal_deflate_stateless(stream) == COMP_OK ? stream->total_out : 0;
}
