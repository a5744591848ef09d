// Walking a GIF's blocks, as the GIF89a specification gives them, to change its frames' disposal.
#include "cli/gif_disposal.h"

#include <stdint.h>
#include <string.h>

enum { EXTENSION = '!', IMAGE = ',', TRAILER = ';', GRAPHIC_CONTROL = 0xf9, HAS_PALETTE = 0x80 };
enum { DISPOSAL = 7 << 2, DISPOSAL_CLEAR = 2 << 2, HAS_TRANSPARENT_INDEX = 1 };

// The block that precedes a frame.
typedef struct control {
    uint8_t size, flags, delay[2], transparent_index;
} control;

typedef struct walk {
    FILE *gif;
    control first, last;
    off_t last_at; // 0 before the first frame
} walk;

static bool read_bytes(FILE *gif, void *bytes, size_t count) {
    return fread(bytes, 1, count, gif) == count;
}

static bool skip_palette(FILE *gif, uint8_t flags) {
    uint8_t colors[3 * 256];
    return !(flags & HAS_PALETTE) || read_bytes(gif, colors, (size_t)3 << ((flags & 7) + 1));
}

static bool skip_data(FILE *gif) {
    uint8_t bytes[UINT8_MAX];
    int count;
    while ((count = getc(gif)) > 0 && read_bytes(gif, bytes, (size_t)count)) continue;
    return count == 0;
}

static bool skip_image(FILE *gif) {
    uint8_t descriptor[9], code_size;
    return read_bytes(gif, descriptor, sizeof descriptor) && skip_palette(gif, descriptor[8]) &&
           read_bytes(gif, &code_size, 1) && skip_data(gif);
}

static bool clears(control c) { return (c.flags & DISPOSAL) == DISPOSAL_CLEAR; }

// Some players clear to transparency only if the frame names a transparent index. ffmpeg keeps the
// same one free in every palette.
static bool clear_before(walk *w, control next) {
    if (!w->last_at || clears(w->last) || !clears(next)) return true;
    control mended = w->last;
    mended.flags = (uint8_t)((mended.flags & ~DISPOSAL) | DISPOSAL_CLEAR | HAS_TRANSPARENT_INDEX);
    mended.transparent_index = next.transparent_index;
    off_t place = ftello(w->gif);
    return fseeko(w->gif, w->last_at, SEEK_SET) == 0 &&
           fwrite(&mended, sizeof mended, 1, w->gif) == 1 && fseeko(w->gif, place, SEEK_SET) == 0;
}

static bool take_control(walk *w) {
    off_t at = ftello(w->gif);
    control next;
    if (!read_bytes(w->gif, &next, sizeof next) || next.size != sizeof next - 1 ||
        !clear_before(w, next))
        return false;
    if (!w->last_at) w->first = next;
    w->last = next;
    w->last_at = at;
    return true;
}

static bool take_extension(walk *w) {
    return (getc(w->gif) != GRAPHIC_CONTROL || take_control(w)) && skip_data(w->gif);
}

bool lm_clear_before_transparent_frames(FILE *gif) {
    uint8_t header[13];
    if (!read_bytes(gif, header, sizeof header) || memcmp(header, "GIF8", 4) != 0 ||
        !skip_palette(gif, header[10]))
        return false;
    walk w = {.gif = gif};
    for (int kind; (kind = getc(gif)) != TRAILER;)
        if (!(kind == IMAGE ? skip_image(gif) : kind == EXTENSION && take_extension(&w)))
            return false;
    return clear_before(&w, w.first); // the film loops
}
