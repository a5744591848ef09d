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

// It stores most of what it cannot shrink. The rest takes at most nine bits for a byte, and a table
// for each block.
size_t lm_deflate_limit(size_t count) { return count + count / 8 + 1024; }

// At the first byte of a stream, ISA-L's main loop for x86-64 hashes the stream's address by
// mistake (in 2.30, at least), so the same input can give other output. Its loop for the last few
// bytes before a flush has no such fault, so a flush after this many gives it the first byte.
enum { OPENING_BYTES = 8 };

static bool feed(struct isal_zstream *stream, uint32_t count, uint16_t flush) {
    stream->avail_in = count;
    stream->flush = flush;
    return isal_deflate(stream) == COMP_OK && stream->avail_in == 0 && stream->avail_out > 0;
}

uint32_t lm_deflate(void *scratch, const uint8_t *bytes, uint32_t count, bool is_last, uint8_t *to,
                    uint32_t limit) {
    compressor *c = scratch;
    struct isal_zstream *stream = &c->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = c->tables;
    stream->level_buf_size = sizeof c->tables;
    stream->next_in = (uint8_t *)bytes;
    stream->next_out = to;
    stream->avail_out = limit;
    uint32_t opening = count > OPENING_BYTES ? OPENING_BYTES : 0;
    if (opening && !feed(stream, opening, SYNC_FLUSH)) return 0;
    stream->end_of_stream = is_last;
    return feed(stream, count - opening, is_last ? NO_FLUSH : FULL_FLUSH) ? stream->total_out : 0;
}
