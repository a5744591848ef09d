// Opening and closing a font.
#include "import/text/font.h"

#include "base/error.h"
#include "import/font.h"
#include "import/text/font_match.h"
#include "import/text/font_name.h"
#include "import/text/welds.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_NAME = 4096 };

// A configuration of our own leaves the program's use of Fontconfig as it is.
bool lm_font_load_config(limn_font *font, limn_error *error) {
    if (!font->config) font->config = FcInitLoadConfigAndFonts();
    return font->config || lm_fail(error, LIMN_ERROR_FILE, "Fontconfig cannot list the fonts");
}

static FcPattern *match_file(const char *file, const FcPattern *request, const char *written,
                             lm_font_locator *locate, void *user, limn_error *error) {
    char *located = locate ? locate(user, file) : NULL;
    const char *path = located ? located : file, *fault = NULL;
    struct stat status;
    if (locate && !located)
        fault = strerror(ENOENT);
    else if (stat(path, &status) != 0)
        fault = strerror(errno);
    else if (!S_ISREG(status.st_mode))
        fault = "it is not a plain file";
    if (fault) lm_error_set(error, LIMN_ERROR_FILE, "cannot read the font '%s': %s", file, fault);
    FcPattern *match = fault ? NULL : lm_match_in_file(path, request, written, error);
    free(located);
    return match;
}

static bool open_face(limn_font *font, const char *name, lm_font_locator *locate, void *user,
                      limn_error *error) {
    size_t file_length = lm_font_file_length(name);
    if (!(font->request = lm_parse_font_pattern(name + file_length, error))) return false;
    const char *written = lm_font_properties(name + file_length);
    FcPattern *match = NULL;
    if (file_length) {
        char *file = strndup(name, file_length);
        if (!file) return lm_fail_memory(error);
        match = match_file(file, font->request, written, locate, user, error);
        free(file);
    } else if (lm_font_load_config(font, error)) {
        match = lm_match_installed(font->config, font->request, written, error);
    }
    if (!match) return false;
    font->face = lm_face_open(match, font->request, error);
    FcPatternDestroy(match);
    return font->face != NULL;
}

static bool read_features(limn_font *font, limn_error *error) {
    const char *text;
    for (int i = 0; (text = lm_pattern_string(font->request, FC_FONT_FEATURES, i)); i++) {
        hb_feature_t feature;
        if (strchr(text, ' ') || !hb_feature_from_string(text, -1, &feature))
            return lm_fail(error, LIMN_ERROR_ARGUMENT,
                           "'%s' is not a font feature, such as smcp, -liga or salt=2", text);
        if (feature.value && !lm_face_has_feature(font->face, feature.tag))
            return lm_fail(error, LIMN_ERROR_FILE, "the font '%s' has no feature '%s'",
                           font->face->file, text);
        if (!LM_PUSH(font->features, feature)) return lm_fail_memory(error);
    }
    return true;
}

static bool read_language(limn_font *font, limn_error *error) {
    FcChar8 *name = FcPatternFormat(font->request, (const FcChar8 *)"%{lang[0]}");
    if (!name) return lm_fail_memory(error);
    font->language = hb_language_from_string((const char *)name, -1);
    FcStrFree(name);
    return true;
}

limn_font *lm_font_open_with(const char *name, lm_font_locator *locate, void *user,
                             limn_error *error) {
    if (!name) name = "";
    if (strlen(name) > MAX_NAME) {
        lm_error_set(error, LIMN_ERROR_LIMIT, "a font's name has over %d bytes", MAX_NAME);
        return NULL;
    }
    limn_font *font = calloc(1, sizeof *font);
    if (font) font->buffer = hb_buffer_create();
    bool ok = (font && hb_buffer_allocation_successful(font->buffer)) || lm_fail_memory(error);
    if (ok && open_face(font, name, locate, user, error) && read_features(font, error) &&
        read_language(font, error)) {
        font->metrics = lm_face_metrics(font->face);
        return font;
    }
    limn_font_destroy(font);
    return NULL;
}

limn_font *limn_font_open(const char *name, limn_error *error) {
    return lm_font_open_with(name, NULL, NULL, error);
}

void limn_font_destroy(limn_font *font) {
    if (!font) return;
    lm_font_drop_welds(font);
    for (int i = 0; font->fallback_faces && i < font->fallbacks->nfont; i++)
        lm_face_destroy(font->fallback_faces[i]);
    free(font->fallback_faces);
    if (font->fallbacks) FcFontSetDestroy(font->fallbacks);
    if (font->fallback_request) FcPatternDestroy(font->fallback_request);
    if (font->request) FcPatternDestroy(font->request);
    if (font->config) FcConfigDestroy(font->config);
    lm_face_destroy(font->face);
    hb_buffer_destroy(font->buffer);
    free(font->features.items);
    free(font);
}

const limn_font_metrics *limn_font_measures(const limn_font *font) {
    return font ? &font->metrics : NULL;
}
