// deflate.h with no library. It finds only runs of one byte, which is what flat colours filter to,
// and writes them in the fixed codes of RFC 1951.
#include "format/deflate.h"

enum { MIN_RUN = 3, MAX_RUN = 258, END_OF_BLOCK = 256, FIXED_CODES = 1 };

uint32_t lm_crc32(const uint8_t *bytes, size_t count) {
    uint32_t table[256], crc = UINT32_MAX;
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1) * 0xedb88320u;
    }
    for (size_t i = 0; i < count; i++) crc = table[(crc ^ bytes[i]) & 0xff] ^ crc >> 8;
    return ~crc;
}

uint32_t lm_adler32(const uint8_t *bytes, size_t count) {
    enum { MODULUS = 65521, BATCH = 4096 }; // the sums of a batch fit in 32 bits
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < count; low %= MODULUS, high %= MODULUS)
        for (size_t end = count - i < BATCH ? count : i + BATCH; i < end; i++) {
            low += bytes[i];
            high += low;
        }
    return high << 16 | low;
}

size_t lm_deflate_scratch_size(void) { return 0; }

// A byte takes nine bits at most.
size_t lm_deflate_limit(size_t count) { return count + count / 8 + 16; }

typedef struct bit_writer {
    uint8_t *to;
    uint32_t held;
    unsigned held_count;
} bit_writer;

static void put_bits(bit_writer *w, uint32_t bits, unsigned count) {
    w->held |= bits << w->held_count;
    for (w->held_count += count; w->held_count >= 8; w->held_count -= 8, w->held >>= 8)
        *w->to++ = (uint8_t)w->held;
}

static void end_byte(bit_writer *w) { put_bits(w, 0, (8 - w->held_count) % 8); }

// Unlike a number, a code starts with its highest bit.
static void put_code(bit_writer *w, uint32_t code, unsigned count) {
    uint32_t reversed = 0;
    for (unsigned i = 0; i < count; i++) reversed = reversed << 1 | (code >> i & 1);
    put_bits(w, reversed, count);
}

static void put_symbol(bit_writer *w, uint32_t symbol) {
    if (symbol < 144)
        put_code(w, 0x30 + symbol, 8);
    else if (symbol < 256)
        put_code(w, 0x190 + symbol - 144, 9);
    else if (symbol < 280)
        put_code(w, symbol - 256, 7);
    else
        put_code(w, 0xc0 + symbol - 280, 8);
}

// Repeats the last byte. After the first eight symbols, each four take one more extra bit.
static void put_run(bit_writer *w, uint32_t length) {
    uint32_t excess = length - MIN_RUN, extra_bits = 0;
    if (length == MAX_RUN) {
        put_symbol(w, 285);
    } else {
        while (excess >> extra_bits >= 8) extra_bits++;
        put_symbol(w, 257 + 4 * extra_bits + (excess >> extra_bits));
        put_bits(w, excess & ((1u << extra_bits) - 1), extra_bits);
    }
    put_code(w, 0, 5); // a distance of 1
}

uint32_t lm_deflate(void *scratch, const uint8_t *bytes, uint32_t count, bool is_last, uint8_t *to,
                    uint32_t limit) {
    (void)scratch;
    if (limit < lm_deflate_limit(count)) return 0;
    bit_writer w = {.to = to};
    put_bits(&w, FIXED_CODES << 1 | is_last, 3);
    for (uint32_t at = 0; at < count;) {
        uint32_t run = 0;
        while (at > 0 && run < MAX_RUN && at + run < count && bytes[at + run] == bytes[at - 1])
            run++;
        if (run >= MIN_RUN) {
            put_run(&w, run);
            at += run;
        } else {
            put_symbol(&w, bytes[at++]);
        }
    }
    put_symbol(&w, END_OF_BLOCK);
    // An empty stored block ends on a whole byte: it has a length of 0, and then its complement.
    if (!is_last) put_bits(&w, 0, 3);
    end_byte(&w);
    if (!is_last) {
        put_bits(&w, 0, 16);
        put_bits(&w, 0xffff, 16);
    }
    return (uint32_t)(w.to - to);
}
