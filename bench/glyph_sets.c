// Listing the sets, and baking one.
#include "glyph_sets.h"

#include "files.h"
#include "import/text/font.h"
#include "measure.h"

#include <err.h>
#include <glob.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 3500, MOST_ICONS = 300, ICON_BOX = 24 };

static glyph_set empty_set(const char *font) {
    glyph_set set = {font,
                     0,
                     calloc(MOST, sizeof(uint32_t)),
                     calloc(MOST, sizeof(char *)),
                     calloc(MOST, sizeof(char *)),
                     ICON_BOX};
    if (!set.characters || !set.names || !set.path_data) err(1, "a set of glyphs");
    return set;
}

#define PEN(name, ...)                                                                          \
    static void name(hb_draw_funcs_t *functions, void *to, hb_draw_state_t *state, __VA_ARGS__, \
                     void *user)

static void put_points(FILE *to, char letter, const float *numbers, size_t count) {
    fputc(letter, to);
    for (size_t i = 0; i < count; i++) fprintf(to, " %.9g", (double)numbers[i]);
}

#define PUT(letter, ...)                      \
    (void)functions, (void)state, (void)user, \
        put_points(to, letter, (float[]){__VA_ARGS__}, COUNT(((float[]){__VA_ARGS__})))

PEN(move_to, float x, float y) { PUT('M', x, y); }
PEN(line_to, float x, float y) { PUT('L', x, y); }
PEN(quadratic_to, float a, float b, float x, float y) { PUT('Q', a, b, x, y); }
PEN(cubic_to, float a, float b, float c, float d, float x, float y) { PUT('C', a, b, c, d, x, y); }

static int by_value(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

// The font's own curves, overlaps and all.
static void draw_glyphs(glyph_set *set) {
    limn_error error;
    limn_font *font = limn_font_open(set->font, &error);
    require(font, &error);
    set->em = font->face->em;
    hb_draw_funcs_t *functions = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(functions, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(functions, line_to, NULL, NULL);
    hb_draw_funcs_set_quadratic_to_func(functions, quadratic_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(functions, cubic_to, NULL, NULL);
    qsort(set->characters, set->count, sizeof *set->characters, by_value);
    for (size_t i = 0, size; i < set->count; i++) {
        hb_codepoint_t glyph;
        FILE *to = open_memstream(&set->path_data[i], &size);
        set->names[i] = calloc(1, FC_UTF8_MAX_LEN + 1);
        if (!to || !set->names[i] ||
            !hb_font_get_nominal_glyph(font->face->font, set->characters[i], &glyph))
            errx(1, "%s lacks U+%04X", set->font, set->characters[i]);
        FcUcs4ToUtf8(set->characters[i], (FcChar8 *)set->names[i]);
        hb_font_draw_glyph(font->face->font, glyph, functions, to);
        fclose(to);
    }
    hb_draw_funcs_destroy(functions);
    limn_font_destroy(font);
}

// GB 2312 starts its commonest characters at row 16, with 94 in a row.
glyph_set chinese_glyphs(void) {
    glyph_set set = empty_set("Noto Sans CJK SC");
    iconv_t converter = iconv_open("WCHAR_T", "GB2312");
    for (; set.count < MOST; set.count++) {
        char code[] = {(char)(0xb0 + set.count / 94), (char)(0xa1 + set.count % 94)};
        if (iconv(converter, &(char *){code}, &(size_t){2},
                  &(char *){(char *)&set.characters[set.count]}, &(size_t){4}) != 0)
            err(1, "GB 2312");
    }
    iconv_close(converter);
    draw_glyphs(&set);
    return set;
}

glyph_set latin_glyphs(void) {
    glyph_set set = empty_set("Inter");
    for (uint32_t character = '!'; character <= 0xff; character++)
        if (character <= '~' || character >= 0xc0) set.characters[set.count++] = character;
    draw_glyphs(&set);
    return set;
}

static char *path_data_in(const char *path) {
    char *text = read_text(path);
    const char *data = strstr(text, " d=\"");
    if (!data) errx(1, "'%s' has no path", path);
    char *copy = strndup(data + 4, strcspn(data + 4, "\""));
    if (!copy) err(1, "%s", path);
    free(text);
    return copy;
}

glyph_set icons_in(const char *folder) {
    glyph_set set = empty_set(NULL);
    glob_t found;
    char *pattern = join_path(folder, "*", ".svg");
    if (glob(pattern, 0, NULL, &found) != 0) errx(1, "'%s' has no SVG files", folder);
    set.count = found.gl_pathc < MOST_ICONS ? found.gl_pathc : MOST_ICONS;
    for (size_t i = 0; i < set.count; i++) {
        const char *path = found.gl_pathv[i * found.gl_pathc / set.count],
                   *name = strrchr(path, '/') + 1;
        set.names[i] = strndup(name, strlen(name) - strlen(".svg"));
        if (!set.names[i]) err(1, "%s", path);
        set.path_data[i] = path_data_in(path);
    }
    globfree(&found);
    free(pattern);
    return set;
}

static void add_icon(limn_atlas *atlas, const char *name, const char *data) {
    limn_error error;
    limn_pen *pen = limn_pen_create();
    limn_path_data(pen, data);
    limn_path *path = limn_path_fill(pen, LIMN_FILL_NONZERO, NULL, &error);
    require(path && limn_atlas_add_path(atlas, name, path, (limn_bounds){0, 0, ICON_BOX, ICON_BOX},
                                        &error),
            &error);
    limn_path_destroy(path);
    limn_pen_destroy(pen);
}

limn_atlas *bake_glyph_set(const glyph_set *set) {
    limn_error error;
    limn_atlas_options options = limn_default_atlas_options();
    options.threads = 1, options.em = ATLAS_EM, options.range = ATLAS_RANGE;
    limn_atlas *atlas = limn_atlas_create(&options, &error);
    limn_font *font = atlas && set->font ? limn_font_open(set->font, &error) : NULL;
    require(atlas && (!set->font || (font && limn_atlas_add_characters(atlas, font, set->characters,
                                                                       set->count, &error))),
            &error);
    for (size_t i = 0; !set->font && i < set->count; i++)
        add_icon(atlas, set->names[i], set->path_data[i]);
    require(limn_atlas_bake(atlas, &error), &error);
    limn_font_destroy(font);
    return atlas;
}
