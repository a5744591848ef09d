// Telling a drawing's format from the file's name and its first bytes.
#include "import/file_format.h"

#include "base/array.h"
#include "import/ascii.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { START_BYTES = 4096 };

#define AS_PNG "convert it to PNG"
#define AS_SVG "save it as SVG from a program such as Inkscape"

static const lm_file_format formats[] = {
    {"an SVG", ".svg.svgz.", "\x1f\x8b", LM_READER_SVG, NULL}, // the signature is gzip's
    {"a PNG", ".png.", "\x89PNG", LM_READER_PNG, NULL},
    {"a JPEG", ".jpg.jpeg.", "\xff\xd8\xff", LM_READER_JPEG, NULL},
    {"a GIF", ".gif.", "GIF8?a", LM_READER_NONE, AS_PNG},
    {"a WebP picture", ".webp.", "RIFF????WEBP", LM_READER_NONE, AS_PNG},
    {"a BMP", ".bmp.", NULL, LM_READER_NONE, AS_PNG},
    {"a TIFF", ".tif.tiff.", "II*", LM_READER_NONE, AS_PNG},
    {"a HEIF picture", ".heic.heif.", "????ftyphei", LM_READER_NONE, AS_PNG},
    {"an AVIF picture", ".avif.", "????ftypavi", LM_READER_NONE, AS_PNG},
    {"a JPEG XL picture", ".jxl.", NULL, LM_READER_NONE, AS_PNG},
    {"a Netpbm picture", ".pbm.pgm.ppm.pnm.pam.", NULL, LM_READER_NONE, AS_PNG},
    {"a TGA picture", ".tga.", NULL, LM_READER_NONE, AS_PNG},
    {"a DDS or KTX texture", ".dds.ktx.ktx2.", NULL, LM_READER_NONE, AS_PNG},
    {"a Radiance picture", ".hdr.", "#?RADIANCE", LM_READER_NONE, AS_PNG},
    {"a video", ".mp4.mov.webm.mkv.ogv.", NULL, LM_READER_NONE, "save one frame of it as a PNG"},
    {"a Photoshop file", ".psd.", "8BPS", LM_READER_NONE, AS_PNG},
    {"a PDF", ".pdf.", "%PDF-", LM_READER_NONE, AS_SVG},
    {"a PostScript (EPS) file", ".eps.", "%!PS", LM_READER_NONE, AS_SVG},
    {"an Illustrator file", ".ai.", NULL, LM_READER_NONE, AS_SVG},
    {"a DXF", ".dxf.", NULL, LM_READER_NONE, AS_SVG},
};

static const lm_file_format *format_of_name(const char *name, size_t length) {
    const char *dot = memrchr(name, '.', length);
    char word[8];
    size_t letters = dot ? length - (size_t)(dot - name) : 0;
    if (letters < 2 || letters + 2 > sizeof word) return NULL;
    for (size_t i = 0; i < letters; i++) word[i] = lm_ascii_lower(dot[i]);
    memcpy(word + letters, ".", 2);
    for (size_t i = 0; i < LM_COUNT(formats); i++)
        if (strstr(formats[i].extensions, word)) return &formats[i];
    return NULL;
}

static const lm_file_format *format_of_start(const char *bytes, size_t count) {
    for (size_t i = 0; i < LM_COUNT(formats); i++) {
        const char *signature = formats[i].signature;
        if (!signature) continue;
        size_t at = 0;
        while (at < count && signature[at] && (signature[at] == '?' || signature[at] == bytes[at]))
            at++;
        if (!signature[at]) return &formats[i];
    }
    return NULL;
}

size_t lm_artwork_file_length(const char *name) {
    struct stat status;
    if (stat(name, &status) != 0)
        for (const char *mark = name; (mark = strchr(mark, '#')); mark++)
            if (format_of_name(name, (size_t)(mark - name))) return (size_t)(mark - name);
    return strlen(name);
}

// The zero bytes that UTF-16 puts beside ASCII are passed over, as space is.
static size_t skip_space(const char *bytes, size_t count, size_t at) {
    while (at < count && (!bytes[at] || strchr(" \t\r\n", bytes[at]))) at++;
    return at;
}

static size_t byte_order_mark_length(const char *bytes, size_t count) {
    static const char *const marks[] = {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};
    for (size_t i = 0; i < LM_COUNT(marks); i++)
        if (count >= strlen(marks[i]) && memcmp(bytes, marks[i], strlen(marks[i])) == 0)
            return strlen(marks[i]);
    return 0;
}

bool lm_is_artwork_start(const char *bytes, size_t count) {
    size_t first = skip_space(bytes, count, byte_order_mark_length(bytes, count));
    size_t second = skip_space(bytes, count, first + 1);
    // A shader may start with the "<<<<<<<" of a failed merge.
    bool is_markup = second < count && bytes[first] == '<' && bytes[second] != '<';
    return is_markup || format_of_start(bytes, count);
}

const char *lm_foreign_format_name(const char *path, const char *start, size_t count) {
    const lm_file_format *format = format_of_start(start, count);
    if (!format) format = format_of_name(path, strlen(path));
    return format && (!format->reader || format->reader == LM_READER_SVG) ? format->name : NULL;
}

// Returns 0 for a pipe, since that can be read only once.
static size_t read_start(const char *path, char start[START_BYTES]) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    size_t count = file ? fread(start, 1, START_BYTES, file) : 0;
    if (file) (void)fclose(file);
    return count;
}

// A shader may have any extension, so text with a ';' or a '#' in it is taken to be a shader.
bool lm_is_artwork(const char *name) {
    char start[START_BYTES];
    size_t count = read_start(name, start);
    if (lm_is_artwork_start(start, count)) return true;
    const lm_file_format *by_name = format_of_name(name, lm_artwork_file_length(name));
    bool is_code =
        !memchr(start, '\0', count) && (memchr(start, ';', count) || memchr(start, '#', count));
    return by_name && !(by_name->reader && is_code);
}

// A signature overrides the extension, except that an Illustrator file is also a PDF.
const lm_file_format *lm_find_file_format(const char *path) {
    char start[START_BYTES];
    const lm_file_format *by_signature = format_of_start(start, read_start(path, start));
    const lm_file_format *by_name = format_of_name(path, strlen(path));
    if (by_signature && (by_signature->reader || !by_name || by_name->reader)) return by_signature;
    return by_name ? by_name : &formats[0];
}
