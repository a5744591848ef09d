// Converts a file to UTF-8 with iconv.
#include "import/svg/encoding.h"

#include <errno.h>
#include <iconv.h>

enum { BLOCK_SIZE = 4096 };

bool lm_svg_to_utf8(lm_svg *svg, const char *encoding, const char *data, size_t size,
                    lm_listing *utf8) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1)
        return lm_svg_fail(svg, LIMN_ERROR_FILE, NULL,
                           "declares the unknown encoding \"%.*s\"; save it as UTF-8",
                           lm_svg_quoted_length(encoding), encoding);
    char *in = (char *)data;
    bool is_valid = true, is_done = false;
    while (is_valid && !is_done && !utf8->failed && utf8->text.count <= LM_SVG_MAX_BYTES) {
        char block[BLOCK_SIZE], *out = block;
        size_t room = sizeof block;
        is_done = size == 0; // the last call flushes what the converter has held back
        is_valid = iconv(converter, is_done ? NULL : &in, &size, &out, &room) != (size_t)-1 ||
                   errno == E2BIG;
        lm_listing_write(utf8, block, sizeof block - room);
    }
    iconv_close(converter);
    if (utf8->failed) return lm_svg_fail_memory(svg);
    if (!is_valid)
        return lm_svg_fail(svg, LIMN_ERROR_FILE, NULL,
                           "declares the encoding \"%.*s\", but line %u is not in it",
                           lm_svg_quoted_length(encoding), encoding, utf8->lines + 1);
    return is_done || lm_svg_fail(svg, LIMN_ERROR_LIMIT, NULL,
                                  "is past the limit of %d MiB as UTF-8", LM_SVG_MAX_BYTES >> 20);
}
