// limn atlas: glyphs and icons in one distance texture, with their metrics.
#include "cli/atlas_icons.h"
#include "cli/character_set.h"
#include "cli/command.h"
#include "cli/kind_option.h"
#include "cli/messages.h"
#include "cli/numbers.h"
#include "cli/output_name.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "format/atlas_files.h"

#include <limn/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PNG, JSON, FNT, FILE_KINDS };

typedef struct atlas_options {
    const char *output;
    lm_strings fonts, texts, text_files, ranges, inputs;
    lm_characters characters;
    lm_kind_option kind;
    double em, range;   // 0 if not given
    int max_size;       // likewise
    const char *bmfont; // the extension, or NULL
    lm_icon_options icons;
    char *paths[FILE_KINDS + 1];
} atlas_options;

static bool parse_pixels(const char *text, void *target, limn_error *error) {
    return (lm_read_number(text, LM_PIXEL_UNITS, target) && *(double *)target >= 1) ||
           lm_fail_usage(error, "expected a number of pixels, from 1 up");
}

static bool parse_side(const char *text, void *target, limn_error *error) {
    return lm_parse_whole(text, 4, LIMN_MAX_ATLAS_SIDE, target, error);
}

static bool parse_bmfont(const char *text, void *target, limn_error *error) {
    *(const char **)target = lm_is_word(text, "xml|.xml") ? ".xml" : ".fnt";
    return lm_is_word(text, "fnt|.fnt|text|xml|.xml") ||
           lm_fail_usage(error, "expected fnt or xml");
}

#define AT(member) offsetof(atlas_options, member)

static const lm_option option_table[] = {
    {"output", 'o', "FILE", lm_parse_word, AT(output),
     "write this .png, and its metrics in a .json of the same name (default: atlas.png)"},
    {"font", 0, "NAME", lm_add_word, AT(fonts),
     "a font's name or file; repeat it to add fonts for the characters that earlier ones lack "
     "(default: sans-serif)"},
    {"text", 0, "TEXT", lm_add_word, AT(texts),
     "include the characters of this text (default: printable ASCII, or none for icons with no "
     "--font)"},
    {"text-file", 0, "FILE", lm_add_word, AT(text_files),
     "include the characters of this UTF-8 file"},
    {"characters", 0, "RANGES", lm_add_word, AT(ranges),
     "include the characters of a list such as U+20-7E,U+20AC"},
    {"em", 0, "PIXELS", parse_pixels, AT(em),
     "the size of the font, and of each icon's longer side (default: 48)"},
    {"range", 0, "PIXELS", parse_pixels, AT(range),
     "the span of distances from the value 0 to the value 255 (default: 4)"},
    LM_KIND_OPTION_ROWS(AT(kind)),
    {"bmfont", 0, "fnt|xml", parse_bmfont, AT(bmfont),
     "also write the metrics in BMFont's format, as text or as XML"},
    {"max-size", 0, "PIXELS", parse_side, AT(max_size),
     "the longest side that the texture may have (default: 4096)"},
    {"view", 0, "X0,Y0,X1,Y1|fit|page", lm_parse_view, AT(icons.view),
     "the part of the field that each icon covers: a rectangle, the whole shape, or a drawing's "
     "page (default: page for a drawing, or else fit)"},
    {0},
};

static bool name_files(atlas_options *o, limn_error *error) {
    const char *name = o->output ? o->output : "atlas.png", *extension = lm_extension(name);
    if (!lm_is_word(extension, ".png"))
        return lm_fail_usage(
            error, "-o %s: an atlas is a .png file, with its metrics in files beside it", name);
    const char *const extensions[FILE_KINDS + 1] = {extension, ".json", o->bmfont};
    for (int i = 0; extensions[i]; i++) {
        size_t size = strlen(name) + sizeof ".json"; // the longest extension
        if (!(o->paths[i] = malloc(size))) return lm_fail_memory(error);
        (void)snprintf(o->paths[i], size, "%.*s%s", (int)(extension - name), name, extensions[i]);
    }
    o->icons.outputs = (const char *const *)o->paths;
    return true;
}

static bool read_text_file(atlas_options *o, const char *path, limn_error *error) {
    struct stat status;
    lm_input input = {.files = {&status, stat(path, &status) == 0, 1}};
    for (char **output = o->paths; *output; output++)
        if (!lm_input_protect(&input, *output, error)) return false;
    return lm_add_file_characters(&o->characters, path, error);
}

static bool read_characters(atlas_options *o, limn_error *error) {
    for (size_t i = 0; i < o->texts.count; i++)
        if (!lm_add_text_characters(&o->characters, o->texts.items[i], error))
            return lm_blame(error, "--text");
    for (size_t i = 0; i < o->ranges.count; i++)
        if (!lm_add_character_ranges(&o->characters, o->ranges.items[i], error))
            return lm_blame(error, "--characters %s", o->ranges.items[i]);
    for (size_t i = 0; i < o->text_files.count; i++)
        if (!read_text_file(o, o->text_files.items[i], error)) return false;
    return true;
}

static bool add_glyphs(limn_atlas *atlas, atlas_options *o, limn_error *error) {
    if (!read_characters(o, error)) return false;
    if (!o->characters.count && !o->fonts.count && (o->inputs.count || o->icons.shared.expression))
        return true;
    bool ok = o->characters.count || lm_add_character_ranges(&o->characters, "U+20-7E", error);
    for (size_t i = 0; ok && (i == 0 || i < o->fonts.count); i++) {
        limn_font *font = limn_font_open(o->fonts.count ? o->fonts.items[i] : NULL, error);
        ok = font && limn_atlas_add_characters(atlas, font, o->characters.items,
                                               o->characters.count, error);
        limn_font_destroy(font);
    }
    return ok;
}

static bool fill(limn_atlas *atlas, atlas_options *o, limn_error *error) {
    bool ok = add_glyphs(atlas, o, error) &&
              (!o->icons.shared.expression || lm_add_icons(atlas, NULL, &o->icons, error));
    for (size_t i = 0; ok && i < o->inputs.count; i++)
        ok = lm_add_icons(atlas, o->inputs.items[i], &o->icons, error);
    if (!ok || limn_atlas_bake(atlas, error)) return ok;
    limn_error cause = *error;
    if (cause.status == LIMN_ERROR_EMPTY)
        return lm_fail(error, cause.status,
                       "the font has none of the characters; name another with --font");
    return cause.status == LIMN_ERROR_LIMIT &&
           lm_fail(error, cause.status,
                   "%s; use a smaller --em, fewer characters, or a --max-size of up to %d",
                   cause.message, LIMN_MAX_ATLAS_SIDE);
}

// No file is replaced until all are written.
static bool save(const limn_atlas *atlas, const atlas_options *o, limn_error *error) {
    lm_output_file files[FILE_KINDS] = {0};
    lm_discard_on_signal(files, FILE_KINDS);
    bool ok = true;
    for (int i = 0; ok && i < (o->bmfont ? FILE_KINDS : FNT); i++)
        ok = lm_output_open(&files[i], o->paths[i], error);

    ok = ok && lm_write_atlas_png(atlas, &files[PNG], error) &&
         lm_write_atlas_json(atlas, &files[JSON], error) &&
         (!o->bmfont || lm_write_atlas_fnt(atlas, basename(o->paths[PNG]),
                                           strcmp(o->bmfont, ".xml") == 0, &files[FNT], error));
    for (int i = 0; o->paths[i]; i++) ok = lm_output_finish(&files[i], ok, error);
    lm_discard_on_signal(NULL, 0);
    for (int i = 0; ok && !o->output && o->paths[i]; i++)
        fprintf(stderr, "limn: wrote %s\n", o->paths[i]);
    return ok;
}

static bool make_atlas(atlas_options *o, limn_engine *engine, limn_error *error) {
    lm_progress_bar bar = lm_progress_start(1);
    limn_atlas_options settings = {sizeof settings,
                                   .format = o->kind.name ? o->kind.format : LIMN_BAKE_MSDF,
                                   .em = o->em,
                                   .range = o->range,
                                   .max_side = (size_t)o->max_size,
                                   .engine = engine,
                                   .progress = lm_progress_callback(),
                                   .user = &bar};
    limn_atlas *atlas = limn_atlas_create(&settings, error);
    bool ok = atlas && fill(atlas, o, error);
    lm_progress_erase(&bar);
    if (ok) lm_warn_of_missing_characters(atlas);
    ok = ok && save(atlas, o, error);
    limn_atlas_destroy(atlas);
    return ok;
}

static bool run(const lm_invocation *invocation, limn_error *error) {
    atlas_options o = {0};
    limn_engine *engine = NULL;
    bool ok = lm_parse_operands(invocation, (lm_option_group){option_table, &o}, &o.icons.shared,
                                &o.inputs, error) &&
              name_files(&o, error) && (engine = lm_create_engine(&o.icons.shared, error)) &&
              make_atlas(&o, engine, error);
    limn_engine_destroy(engine);
    for (int i = 0; i < FILE_KINDS; i++) free(o.paths[i]);
    free((void *)o.fonts.items);
    free((void *)o.texts.items);
    free((void *)o.ranges.items);
    free((void *)o.text_files.items);
    free((void *)o.inputs.items);
    free(o.characters.items);
    lm_shared_options_free(&o.icons.shared);
    return ok;
}

static const lm_option_help shared_help[] = {
    {"size",
     "the resolution that an icon's shader sees, in pixels (default: 800x800); --em sets an icon's "
     "size in the texture",
     NULL},
    {0},
};

const lm_command lm_atlas_command = {
    .name = "atlas",
    .summary = "pack glyphs and icons into one distance texture, for a game engine",
    .heading = "Textures for games",
    .common = "output font text em range bmfont",
    .about = "Packs characters and icons into one distance texture, and writes its metrics in the "
             "layout of msdf-atlas-gen. The texture is an MSDF unless you choose another kind. "
             "Each INPUT is an icon, named after its file. In shapes.glsl#star,moon each field or "
             "SVG element after the # is an icon of that name.",
    .examples = "  limn atlas --font Roboto --bmfont fnt -o roboto.png\n"
                "  limn atlas --font 'Noto Sans CJK SC' --text-file dialogue.txt --em 32\n"
                "  limn atlas icons/*.svg 'shapes.glsl#star,moon' --em 64 -o icons.png\n",
    .options = option_table,
    .shared_help = shared_help,
    .run = run,
    .takes_many = true,
};
