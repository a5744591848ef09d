// The paths behind sdText, sdPath and sdFile.
#include "glsl_in/path_sources.h"

#include "glsl_in/imports.h"
#include "glsl_in/token.h"
#include "import/font.h"
#include "import/text_options.h"
#include "path/data.h"
#include "path/edge_tree.h"

#include <limn/artwork.h>

#include <stdlib.h>
#include <string.h>

// One request as it is carried out.
typedef struct loading {
    lm_path_loader *loader;
    const lm_path_request *request;
    limn_font *opened;
    bool lacks_memory;
} loading;

// Finds a file, and returns where it is, from malloc; or NULL. A name from -D has no folder of its
// own, so the shader's folder is tried last.
static char *locate(void *user, const char *name) {
    loading *l = user;
    lm_path_loader *loader = l->loader;
    char path[PATH_MAX];
    if (!lm_files_locate(loader->files, name, l->request->file, loader->folders, path) &&
        !lm_files_locate(loader->files, name, LM_MAIN_FILE, NULL, path))
        return NULL;
    char *copy = lm_imports_add_file(&loader->imports, path, NULL) ? strdup(path) : NULL;
    l->lacks_memory |= !copy;
    return copy;
}

// ---- Text ----

static limn_font *font_for(loading *l, limn_error *error) {
    const lm_path_loader *loader = l->loader;
    const char *name = l->request->strings[1];
    for (size_t i = 0; i < loader->fonts.count; i++)
        if (loader->fonts.items[i] && loader->requests.items[i].file == l->request->file &&
            !strcmp(loader->requests.items[i].strings[1], name))
            return loader->fonts.items[i];
    return l->opened = lm_font_open_with(*name ? name : NULL, locate, l, error);
}

static limn_path *load_text(loading *l, limn_error *error) {
    limn_typesetting typesetting = limn_default_typesetting();
    if (!lm_parse_typesetting(l->request->strings[2], &typesetting, error)) return NULL;
    limn_font *font = font_for(l, error);
    return font ? limn_text_path(font, l->request->strings[0], &typesetting, error) : NULL;
}

// ---- Path data and files, each of which has one option or none ----

// Whether the option is NAME=NUMBER, with a number above 0.
static bool read_option(const char *option, const char *name, double *value) {
    option += strspn(option, " ");
    if (strncmp(option, name, strlen(name)) != 0 || option[strlen(name)] != '=') return false;
    const char *end = lm_scan_decimal(option + strlen(name) + 1, value);
    return end && *value > 0 && !end[strspn(end, " ")];
}

static limn_path *load_data(const lm_path_request *request, limn_error *error) {
    const char *option = request->strings[1];
    limn_stroking stroking = limn_default_stroking(0);
    stroking.cap = LIMN_CAP_ROUND, stroking.join = LIMN_JOIN_ROUND;
    if (*option && !lm_word_in(option, "nonzero evenodd") &&
        !read_option(option, "stroke", &stroking.width)) {
        lm_error_set(error, LIMN_ERROR_SOURCE,
                     "a path's option is \"nonzero\", \"evenodd\" or a width as in \"stroke=0.1\", "
                     "and not \"%s\"",
                     option);
        return NULL;
    }
    limn_pen *pen = limn_pen_create();
    limn_fill_rule rule = strcmp(option, "evenodd") ? LIMN_FILL_NONZERO : LIMN_FILL_EVEN_ODD;
    limn_path *path = NULL;
    if (pen ? lm_pen_read_data(pen, request->strings[0], error) : lm_fail_memory(error))
        path = stroking.width > 0 ? limn_path_stroke(pen, &stroking, NULL, error)
                                  : limn_path_fill(pen, rule, NULL, error);
    limn_pen_destroy(pen);
    if (!path || path->edges.count) return path;
    limn_path_destroy(path);
    lm_error_set(error, LIMN_ERROR_SOURCE,
                 "this path encloses nothing; to draw it as a line, add \"stroke=0.1\" after it");
    return NULL;
}

static bool keep_warnings(loading *l, const limn_artwork *artwork, limn_error *error) {
    const char *warning;
    for (size_t i = 0; (warning = limn_artwork_warning(artwork, i)); i++)
        if (!lm_imports_add_warning(&l->loader->imports, warning, error)) return false;
    return true;
}

static limn_path *load_file(loading *l, limn_error *error) {
    char *name = l->request->strings[0], *mark = NULL, *file = locate(l, name);
    const char *option = l->request->strings[1];
    if (!file && (mark = strrchr(name, '#'))) {
        *mark = '\0';
        file = locate(l, name);
        *mark = '#';
    }
    limn_importing importing = limn_default_importing();
    importing.id = mark ? mark + 1 : NULL;
    limn_artwork *artwork = NULL;
    if (!file)
        lm_error_set(error, LIMN_ERROR_FILE,
                     "cannot find '%s' beside this file or in an include folder (-I)", name);
    else if (*option && !read_option(option, "dpi", &importing.dpi))
        lm_error_set(error, LIMN_ERROR_SOURCE,
                     "a file's option gives its pixels to the inch, as in \"dpi=72\", and is not "
                     "\"%s\"",
                     option);
    else
        artwork = limn_artwork_load(file, &importing, error);
    limn_path *path = artwork && keep_warnings(l, artwork, error)
                          ? lm_path_retain(limn_artwork_path(artwork))
                          : NULL;
    limn_artwork_destroy(artwork);
    free(file);
    return path;
}

// ---- Requests ----

static bool are_equal(const lm_path_request *a, const lm_path_request *b) {
    bool equal = a->source == b->source && a->file == b->file;
    for (int i = 0; i < LM_MAX_PATH_STRINGS; i++)
        equal = equal && !strcmp(a->strings[i], b->strings[i]);
    return equal;
}

static limn_path *load(loading *l, limn_error *error) {
    lm_path_loader *loader = l->loader;
    size_t count = loader->requests.count + 1;
    if (count > LM_MAX_SHADER_PATHS) {
        lm_error_set(error, LIMN_ERROR_LIMIT, "a shader can have at most %d texts, paths and files",
                     LM_MAX_SHADER_PATHS);
        return NULL;
    }
    limn_path *path = l->request->source == LM_FROM_TEXT   ? load_text(l, error)
                      : l->request->source == LM_FROM_DATA ? load_data(l->request, error)
                                                           : load_file(l, error);
    if (!path && !l->lacks_memory) return NULL;
    if (!l->lacks_memory && (!path->edges.count || lm_edge_tree_of(path)) &&
        LM_RESERVE(loader->requests, count) && LM_RESERVE(loader->fonts, count) &&
        LM_RESERVE(loader->imports.paths, count))
        return path;
    limn_path_destroy(path);
    lm_fail_memory(error);
    return NULL;
}

bool lm_load_path(lm_path_loader *loader, lm_path_request request, size_t *number,
                  limn_error *error) {
    for (*number = 0; *number < loader->requests.count; ++*number) {
        if (!are_equal(&loader->requests.items[*number], &request)) continue;
        lm_path_request_free(&request);
        return true;
    }
    loading l = {.loader = loader, .request = &request};
    limn_path *path = load(&l, error);
    if (!path) {
        limn_font_destroy(l.opened);
        lm_path_request_free(&request);
        return false;
    }
    loader->requests.items[loader->requests.count++] = request;
    loader->fonts.items[loader->fonts.count++] = l.opened;
    loader->imports.paths.items[loader->imports.paths.count++] = path;
    return true;
}

void lm_path_request_free(lm_path_request *request) {
    for (int i = 0; i < LM_MAX_PATH_STRINGS; i++) free(request->strings[i]);
}

void lm_path_loader_free(lm_path_loader *loader) {
    for (size_t i = 0; i < loader->requests.count; i++) {
        lm_path_request_free(&loader->requests.items[i]);
        limn_font_destroy(loader->fonts.items[i]);
    }
    free(loader->requests.items);
    free((void *)loader->fonts.items);
    lm_imports_free(&loader->imports);
}
