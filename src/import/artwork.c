// Telling a file's format, and handing it to that format's reader.
#include "import/artwork.h"

#include "base/sized.h"
#include "import/bitmap/bitmap.h"
#include "import/svg/svg.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_WARNINGS = 100, START_BYTES = 4096 };

#define AS_PNG "convert it to PNG"
#define AS_SVG "save it as SVG from a program such as Inkscape"

typedef bool reader(limn_artwork *artwork, const char *path, const limn_importing *importing,
                    limn_error *error);

typedef struct file_format {
    const char *name;
    const char *extensions; // each between dots
    const char *signature;  // in which '?' is any byte; or NULL
    reader *read;
    const char *advice; // if there is no reader
} file_format;

static const file_format formats[] = {
    {"an SVG", ".svg.svgz.", "\x1f\x8b", lm_read_svg, NULL}, // the signature is gzip's
    {"a PNG", ".png.", "\x89PNG", lm_read_png_bitmap, NULL},
    {"a JPEG", ".jpg.jpeg.", "\xff\xd8\xff", lm_read_jpeg_bitmap, NULL},
    {"a GIF", ".gif.", "GIF8?a", NULL, AS_PNG},
    {"a WebP picture", ".webp.", "RIFF????WEBP", NULL, AS_PNG},
    {"a BMP", ".bmp.", NULL, NULL, AS_PNG},
    {"a TIFF", ".tif.tiff.", "II*", NULL, AS_PNG},
    {"a HEIF picture", ".heic.heif.", "????ftyphei", NULL, AS_PNG},
    {"an AVIF picture", ".avif.", "????ftypavi", NULL, AS_PNG},
    {"a JPEG XL picture", ".jxl.", NULL, NULL, AS_PNG},
    {"a Netpbm picture", ".pbm.pgm.ppm.pnm.pam.", NULL, NULL, AS_PNG},
    {"a TGA picture", ".tga.", NULL, NULL, AS_PNG},
    {"a DDS or KTX texture", ".dds.ktx.ktx2.", NULL, NULL, AS_PNG},
    {"a Radiance picture", ".hdr.", "#?RADIANCE", NULL, AS_PNG},
    {"a video", ".mp4.mov.webm.mkv.ogv.", NULL, NULL, "save one frame of it as a PNG"},
    {"a Photoshop file", ".psd.", "8BPS", NULL, AS_PNG},
    {"a PDF", ".pdf.", "%PDF-", NULL, AS_SVG},
    {"a PostScript (EPS) file", ".eps.", "%!PS", NULL, AS_SVG},
    {"an Illustrator file", ".ai.", NULL, NULL, AS_SVG},
    {"a DXF", ".dxf.", NULL, NULL, AS_SVG},
};

static const file_format *format_of_name(const char *name, size_t length) {
    const char *dot = memrchr(name, '.', length);
    char word[8];
    size_t letters = dot ? length - (size_t)(dot - name) : 0;
    if (letters < 2 || letters + 2 > sizeof word) return NULL;
    for (size_t i = 0; i < letters; i++)
        word[i] = (char)(dot[i] >= 'A' && dot[i] <= 'Z' ? dot[i] - 'A' + 'a' : dot[i]);
    memcpy(word + letters, ".", 2);
    for (size_t i = 0; i < LM_COUNT(formats); i++)
        if (strstr(formats[i].extensions, word)) return &formats[i];
    return NULL;
}

static const file_format *format_of_start(const char *bytes, size_t count) {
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
    const file_format *kind = format_of_start(start, count);
    if (!kind) kind = format_of_name(path, strlen(path));
    return kind && (!kind->read || kind->read == lm_read_svg) ? kind->name : NULL;
}

// A pipe can be read only once, so it gives nothing.
static size_t read_start(const char *path, char start[START_BYTES]) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    size_t count = file ? fread(start, 1, START_BYTES, file) : 0;
    if (file) (void)fclose(file);
    return count;
}

// A shader may have any name. It is text with a statement or a directive.
bool lm_is_artwork(const char *name) {
    char start[START_BYTES];
    size_t count = read_start(name, start);
    if (lm_is_artwork_start(start, count)) return true;
    const file_format *named_as = format_of_name(name, lm_artwork_file_length(name));
    bool is_code =
        !memchr(start, '\0', count) && (memchr(start, ';', count) || memchr(start, '#', count));
    return named_as && !(named_as->read && is_code);
}

// A signature counts for more than an extension, except that an Illustrator file is also a PDF.
static const file_format *find_format(const char *path) {
    char start[START_BYTES];
    const file_format *signed_as = format_of_start(start, read_start(path, start));
    const file_format *named_as = format_of_name(path, strlen(path));
    if (signed_as && (signed_as->read || !named_as || named_as->read)) return signed_as;
    return named_as ? named_as : &formats[0];
}

bool lm_check_dpi(double dpi, limn_error *error) {
    return dpi == 0 || (dpi >= LM_MIN_DPI && dpi <= LM_MAX_DPI) ||
           lm_fail(error, LIMN_ERROR_ARGUMENT, "the dpi must be from %g to %.0f", LM_MIN_DPI,
                   LM_MAX_DPI);
}

static bool read_file(limn_artwork *artwork, const char *path, const limn_importing *importing,
                      limn_error *error) {
    if (!path) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the artwork's path is NULL");
    if (!lm_check_dpi(importing->dpi, error)) return false;
    struct stat status;
    if (stat(path, &status) != 0)
        return lm_fail(error, LIMN_ERROR_FILE, "cannot read '%s': %s", path, strerror(errno));
    const file_format *kind = find_format(path);
    if (kind->read) return kind->read(artwork, path, importing, error);
    return lm_fail(error, LIMN_ERROR_UNSUPPORTED,
                   "'%s' is %s, and limn reads SVG, PNG and JPEG; %s", path, kind->name,
                   kind->advice);
}

limn_artwork *limn_artwork_load(const char *path, const limn_importing *importing,
                                limn_error *error) {
    limn_importing ours;
    if (!lm_read_sized(&ours, sizeof ours, importing, "limn_default_importing", error)) return NULL;
    limn_artwork *artwork = calloc(1, sizeof *artwork);
    if (artwork ? read_file(artwork, path, &ours, error) : lm_fail_memory(error)) return artwork;
    limn_artwork_destroy(artwork);
    return NULL;
}

limn_artwork *lm_artwork_load_named(const char *name, double dpi, limn_error *error) {
    size_t length = lm_artwork_file_length(name);
    limn_importing importing = limn_default_importing();
    importing.id = name[length] && name[length + 1] ? name + length + 1 : NULL;
    importing.dpi = dpi;
    char *path = strndup(name, length);
    if (!path) lm_fail_memory(error);
    limn_artwork *artwork = path ? limn_artwork_load(path, &importing, error) : NULL;
    free(path);
    return artwork;
}

void limn_artwork_destroy(limn_artwork *artwork) {
    if (!artwork) return;
    for (size_t i = 0; i < artwork->warnings.count; i++) free(artwork->warnings.items[i]);
    free(artwork->warnings.items);
    limn_path_destroy(artwork->path);
    free(artwork);
}

const limn_path *limn_artwork_path(const limn_artwork *artwork) {
    return artwork ? artwork->path : NULL;
}

limn_bounds limn_artwork_page(const limn_artwork *artwork) {
    return artwork ? artwork->page : (limn_bounds){0};
}

const char *limn_artwork_warning(const limn_artwork *artwork, size_t index) {
    return artwork && index < artwork->warnings.count ? artwork->warnings.items[index] : NULL;
}

bool lm_artwork_warn(limn_artwork *artwork, const char *format, ...) {
    if (artwork->warnings.count == MAX_WARNINGS) return true;
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) return false;
    bool is_repeat = false;
    for (size_t i = 0; i < artwork->warnings.count; i++)
        is_repeat |= strcmp(artwork->warnings.items[i], text) == 0;
    if (!is_repeat && LM_PUSH(artwork->warnings, text)) return true;
    free(text);
    return is_repeat;
}
