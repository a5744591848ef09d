// An atlas's metrics in the JSON layout of msdf-atlas-gen: in ems and pixels, with y up. A glyph's
// bounds pass through the centres of its outermost texels.
#include "format/atlas_files.h"
#include "format/text_file.h"

enum { DECIMALS = 9 };

#define NUMBER(value) LM_DECIMAL(value, DECIMALS)

// A name has no control characters.
static void write_name(const char *name, lm_listing *to) {
    lm_listing_print(to, "\"name\": \"");
    for (; *name; name++)
        lm_listing_print(to, *name == '"' || *name == '\\' ? "\\%c" : "%c", *name);
    lm_listing_print(to, "\", ");
}

static void write_bounds(const char *key, double left, double top, limn_region size, double unit,
                         lm_listing *to) {
    lm_listing_print(to, ", \"%s\": {\"left\": %s, \"bottom\": %s, \"right\": %s, \"top\": %s}",
                     key, NUMBER((left + 0.5) / unit), NUMBER((top - size.height + 0.5) / unit),
                     NUMBER((left + size.width - 0.5) / unit), NUMBER((top - 0.5) / unit));
}

static void write_glyph(const limn_atlas *atlas, const limn_atlas_glyph *g, lm_listing *to) {
    lm_listing_print(to, "\n    {\"unicode\": %u, ", g->character);
    if (g->name) write_name(g->name, to);
    lm_listing_print(to, "\"advance\": %s", NUMBER(g->advance));
    if (g->region.width) {
        write_bounds("planeBounds", g->left, g->top, g->region, atlas->options.em, to);
        write_bounds("atlasBounds", g->region.x, atlas->texture.height - g->region.y, g->region, 1,
                     to);
    }
    lm_listing_print(to, "}");
}

static void write_json(void *context, lm_listing *to) {
    const limn_atlas *atlas = context;
    const limn_atlas_options *o = &atlas->options;
    const lm_atlas_metrics *m = &atlas->metrics;
    lm_listing_print(
        to,
        "{\n  \"atlas\": {\"type\": \"%s\", \"distanceRange\": %s, \"distanceRangeMiddle\": 0, "
        "\"size\": %s, \"width\": %d, \"height\": %d, \"yOrigin\": \"bottom\"},\n  ",
        lm_field_type(o->format), NUMBER(o->range), NUMBER(o->em), atlas->texture.width,
        atlas->texture.height);
    if (*m->name) write_name(m->name, to);
    lm_listing_print(
        to,
        "\"metrics\": {\"emSize\": 1, \"lineHeight\": %s, \"ascender\": %s, \"descender\": %s, "
        "\"underlineY\": %s, \"underlineThickness\": %s},\n  \"glyphs\": [",
        NUMBER(m->line_height), NUMBER(m->ascender), NUMBER(m->descender), NUMBER(m->underline_y),
        NUMBER(m->underline_thickness));
    for (size_t i = 0; i < atlas->entries.count; i++) {
        if (i) lm_listing_print(to, ",");
        write_glyph(atlas, &atlas->entries.items[i].glyph, to);
    }
    lm_listing_print(to, "\n  ],\n  \"kerning\": [");
    for (size_t i = 0; i < atlas->kernings.count; i++) {
        const limn_kerning *k = &atlas->kernings.items[i];
        lm_listing_print(to, "%s\n    {\"unicode1\": %u, \"unicode2\": %u, \"advance\": %s}",
                         i ? "," : "", k->left, k->right, NUMBER(k->advance));
    }
    lm_listing_print(to, "\n  ]\n}\n");
}

bool lm_write_atlas_json(const limn_atlas *atlas, lm_output_file *file, limn_error *error) {
    return lm_atlas_check_baked(atlas, error) &&
           lm_write_text(write_json, (void *)atlas, file, error);
}

bool limn_atlas_save_json(const limn_atlas *atlas, const char *path, limn_error *error) {
    lm_output_file file;
    bool ok = lm_output_open(&file, path, error) && lm_write_atlas_json(atlas, &file, error);
    return lm_output_finish(&file, ok, error);
}
