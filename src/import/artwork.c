// A limn_artwork: loading it with the reader for its format, and its path, page and warnings.
#include "import/artwork.h"

#include "base/sized.h"
#include "format/png_reader.h"
#include "import/bitmap/bitmap.h"
#include "import/picture/readers.h"
#include "import/svg/svg.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_WARNINGS = 100 };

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
    const lm_file_format *format = lm_find_file_format(path);
    switch (format->reader) {
    case LM_READER_SVG: return lm_read_svg(artwork, path, importing, error);
    case LM_READER_PNG: return lm_read_bitmap(artwork, path, lm_read_png, importing, error);
    case LM_READER_JPEG: return lm_read_bitmap(artwork, path, lm_read_jpeg, importing, error);
    case LM_READER_NONE: break;
    }
    return lm_fail(error, LIMN_ERROR_UNSUPPORTED,
                   "'%s' is %s, and limn reads SVG, PNG and JPEG; %s", path, format->name,
                   format->advice);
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
