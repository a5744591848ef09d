// Reading a PFM: "PF" for colour or "Pf" for grey, the width, the height, a scale, and then rows of
// floats from the bottom up. Programs disagree on what the scale means, so only its sign counts.
#include "import/picture/readers.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_BYTES = 64, MAX_GAP_BYTES = 4096, MAX_SIDE_DIGITS = 18 };

typedef struct header {
    int channels;
    int64_t width, height;
    bool is_little_endian;
} header;

static bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Returns the first byte that is neither space nor in a comment.
static int skip_gap(FILE *stream) {
    bool is_comment = false;
    for (int i = 0, c; i < MAX_GAP_BYTES && (c = getc(stream)) != EOF; i++) {
        is_comment = c == '#' || (is_comment && c != '\n');
        if (!is_comment && !is_space(c)) return c;
    }
    return EOF;
}

// Reads a word, and the one space or line ending after it.
static bool read_word(FILE *stream, char word[WORD_BYTES]) {
    int length = 0, c = skip_gap(stream);
    for (; c > ' ' && length < WORD_BYTES - 1; c = getc(stream)) word[length++] = (char)c;
    word[length] = '\0';
    if (c == '\r') {
        int next = getc(stream);
        if (next != '\n') (void)ungetc(next, stream);
    }
    return is_space(c);
}

static bool read_side(FILE *stream, int64_t *side) {
    char word[WORD_BYTES];
    if (!read_word(stream, word)) return false;
    size_t digits = strspn(word, "0123456789");
    *side = strtoll(word, NULL, 10);
    return !word[digits] && digits <= MAX_SIDE_DIGITS;
}

static bool read_header(FILE *stream, header *h) {
    char word[WORD_BYTES];
    if (!read_word(stream, word)) return false;
    h->channels = strcmp(word, "PF") == 0 ? 3 : strcmp(word, "Pf") == 0 ? 1 : 0;
    if (!h->channels || !read_side(stream, &h->width) || !read_side(stream, &h->height) ||
        !read_word(stream, word))
        return false;
    h->is_little_endian = word[0] == '-';
    return !word[strspn(word, "+-.,0123456789eE")] && strpbrk(word, "123456789");
}

// The file's floats lie at the start of the row, and spread to fill it from its end.
static void spread_row(uint8_t *row, const header *h) {
    bool swaps = h->is_little_endian != (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    for (ptrdiff_t x = (ptrdiff_t)h->width - 1; x >= 0; x--) {
        uint32_t color[3];
        for (ptrdiff_t i = 0; i < 3; i++) {
            memcpy(&color[i], row + 4 * (x * h->channels + i % h->channels), 4);
            if (swaps) color[i] = __builtin_bswap32(color[i]);
        }
        memcpy(row + 16 * x, color, sizeof color);
        memcpy(row + 16 * x + sizeof color, &(float){1}, sizeof(float));
    }
}

static bool fail(const lm_image_file *file, limn_error *error) {
    return lm_fail_reading(file,
                           ferror(file->stream) ? strerror(errno)
                           : feof(file->stream) ? "the PFM is cut short"
                                                : "the PFM's header is not PF or Pf, a width, a "
                                                  "height and a scale",
                           error);
}

bool lm_read_pfm(const lm_image_file *file, lm_image *image, limn_error *error) {
    header h;
    if (!read_header(file->stream, &h)) return fail(file, error);
    if (!lm_image_allocate(image, file, h.width, h.height, LIMN_FORMAT_RGBA32F, error))
        return false;
    size_t count = (size_t)h.width * (size_t)h.channels;
    for (ptrdiff_t y = image->height - 1; y >= 0; y--) {
        uint8_t *row = image->pixels + 16 * y * image->width;
        if (fread(row, sizeof(float), count, file->stream) < count) return fail(file, error);
        spread_row(row, &h);
    }
    return true;
}
