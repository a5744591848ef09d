// A sheet as a DXF of AutoCAD 2000, the first version with units: an LWPOLYLINE for each polyline.
// Strict readers want the standard tables, blocks and dictionaries too, tied by handles.
#include "base/error.h"
#include "format/dxf_color.h"
#include "format/sheet_text.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { BULGE_DECIMALS = 12, NAME_SIZE = 256 };

// Handles. Tables and their other records are numbered as they come, from FIRST_FREE.
enum {
    NO_OWNER,
    ROOT,
    GROUPS,
    PLOT_STYLES,
    NORMAL_STYLE,
    MODEL_SPACE,
    PAPER_SPACE,
    FIRST_FREE,
    FIRST_LOOP = 0x100,
};

typedef struct dxf {
    const lm_sheet_text *text;
    char (*names)[NAME_SIZE]; // of the layers
    size_t first_loop;        // a handle
    unsigned next_handle;
    unsigned table; // the handle of the one being written
} dxf;

#define LENGTH(value) LM_DECIMAL(value, d->text->decimals)

// Writes groups given as "CODE=value|CODE=value". In the file, codes and values have a line each.
LM_PRINTF(2) static void put(const dxf *d, const char *format, ...) {
    char groups[8 * LM_DECIMAL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(groups, sizeof groups, format, arguments);
    va_end(arguments);
    for (const char *code = groups; *code;) {
        const char *value = strchr(code, '=') + 1, *end = value + strcspn(value, "|");
        lm_listing_print(d->text->to, "%3.*s\n%.*s\n", (int)(value - 1 - code), code,
                         (int)(end - value), value);
        code = end + (*end == '|');
    }
}

// A name cannot hold the characters that AutoCAD reserves.
static void spell_name(char name[NAME_SIZE], const char *text) {
    for (size_t i = 0; (name[i] = text[i]); i++) {
        unsigned char c = (unsigned char)text[i];
        bool is_edge = i == 0 || !text[i + 1];
        if (c < ' ' || (c == ' ' && is_edge) || strchr("<>/\\\":;?*|,=`^%\x7f", c)) name[i] = '_';
    }
}

// AutoCAD 2007 is the first version whose text is UTF-8.
static const char *version_for(const limn_sheet *sheet) {
    for (size_t i = 0; i < sheet->count; i++)
        for (const char *c = sheet->layers[i]->name; *c; c++)
            if ((unsigned char)*c > 0x7f) return "AC1021";
    return "AC1015";
}

static bool is_taken(const dxf *d, size_t layer) {
    for (size_t i = 0; i < layer; i++)
        if (strcasecmp(d->names[i], d->names[layer]) == 0) return true;
    return strcmp(d->names[layer], "0") == 0;
}

// Names that differ only in case are one to a reader, so a later one gets a number.
static void name_layers(const dxf *d) {
    for (size_t i = 0; i < d->text->sheet->count; i++) {
        const lm_sheet_layer *layer = d->text->sheet->layers[i];
        spell_name(d->names[i], layer->info.name ? layer->name : "0");
        size_t length = strlen(d->names[i]);
        for (int number = 2; layer->info.name && is_taken(d, i); number++)
            (void)snprintf(d->names[i] + length, NAME_SIZE - length, "-%d", number);
    }
}

static void write_header(const dxf *d) {
    static const int units[] = {[LIMN_UNIT_NONE] = 0, [LIMN_UNIT_MM] = 4, [LIMN_UNIT_INCH] = 1};
    const limn_sheet *sheet = d->text->sheet;
    const lm_box *m = &sheet->bounds;
    size_t polylines = 0;
    for (size_t i = 0; i < sheet->count; i++) polylines += sheet->layers[i]->info.polylines;
    put(d, "0=SECTION|2=HEADER|9=$ACADVER|1=%s|9=$DWGCODEPAGE|3=ANSI_1252", version_for(sheet));
    put(d, "9=$EXTMIN|10=%s|20=%s|30=0", LENGTH(m->x0), LENGTH(m->y0));
    put(d, "9=$EXTMAX|10=%s|20=%s|30=0", LENGTH(m->x1), LENGTH(m->y1));
    if (lm_sheet_has_page(sheet))
        put(d, "9=$LIMMIN|10=0|20=0|9=$LIMMAX|10=%s|20=%s", LENGTH(sheet->page.x1),
            LENGTH(sheet->page.y1));
    put(d, "9=$INSUNITS|70=%d", units[sheet->unit]);
    put(d, "9=$MEASUREMENT|70=%d", sheet->unit != LIMN_UNIT_INCH);
    put(d, "9=$HANDSEED|5=%zX|0=ENDSEC", d->first_loop + polylines);
    put(d, "0=SECTION|2=CLASSES|0=ENDSEC");
}

// Ends the table before it.
static void start_table(dxf *d, const char *name, int record_count) {
    if (d->table) put(d, "0=ENDTAB");
    d->table = d->next_handle++;
    put(d, "0=TABLE|2=%s|5=%X|330=0|100=AcDbSymbolTable|70=%d", name, d->table, record_count);
}

static void start_record(dxf *d, const char *table, const char *subclass, const char *name) {
    int handle_code = strcmp(table, "DIMSTYLE") == 0 ? 105 : 5;
    put(d, "0=%s|%d=%X|330=%X|100=AcDbSymbolTableRecord|100=AcDb%sTableRecord|2=%s|70=0", table,
        handle_code, d->next_handle++, d->table, subclass, name);
}

// The drawing opens with the whole sheet in sight.
static void write_viewport(dxf *d) {
    const lm_box *m = &d->text->box;
    start_table(d, "VPORT", 1);
    start_record(d, "VPORT", "Viewport", "*Active");
    put(d, "10=0|20=0|11=1|21=1|12=%s|22=%s|16=0|26=0|36=1|40=%s|41=1", LENGTH((m->x0 + m->x1) / 2),
        LENGTH((m->y0 + m->y1) / 2), LENGTH(1.1 * fmax(m->x1 - m->x0, m->y1 - m->y0)));
}

static void write_layer_record(dxf *d, const char *name, int32_t color) {
    start_record(d, "LAYER", "Layer", name);
    put(d, "62=%d|6=Continuous|370=-3|390=%X", lm_dxf_color(color), NORMAL_STYLE);
}

static void write_layer_table(dxf *d) {
    const limn_sheet *sheet = d->text->sheet;
    int count = 1;
    for (size_t i = 0; i < sheet->count; i++) count += sheet->layers[i]->info.name != NULL;
    start_table(d, "LAYER", count);
    write_layer_record(d, "0", 0);
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->layers[i]->info.name)
            write_layer_record(d, d->names[i], sheet->layers[i]->info.color);
}

static void write_tables(dxf *d) {
    static const char *const line_types[] = {"ByBlock", "ByLayer", "Continuous"};
    put(d, "0=SECTION|2=TABLES");
    write_viewport(d);
    start_table(d, "LTYPE", 3);
    for (int i = 0; i < 3; i++) {
        start_record(d, "LTYPE", "Linetype", line_types[i]);
        put(d, "3=|72=65|73=0|40=0");
    }
    write_layer_table(d);
    start_table(d, "STYLE", 1);
    start_record(d, "STYLE", "TextStyle", "Standard");
    put(d, "40=0|41=1|50=0|71=0|42=2.5|3=txt|4=");
    start_table(d, "VIEW", 0);
    start_table(d, "UCS", 0);
    start_table(d, "APPID", 1);
    start_record(d, "APPID", "RegApp", "ACAD");
    start_table(d, "DIMSTYLE", 1);
    put(d, "100=AcDbDimStyleTable");
    start_record(d, "DIMSTYLE", "DimStyle", "Standard");
    start_table(d, "BLOCK_RECORD", 2);
    for (unsigned space = MODEL_SPACE; space <= PAPER_SPACE; space++)
        put(d, "0=BLOCK_RECORD|5=%X|330=%X|100=AcDbSymbolTableRecord|100=AcDbBlockTableRecord|2=%s",
            space, d->table, space == MODEL_SPACE ? "*Model_Space" : "*Paper_Space");
    put(d, "0=ENDTAB|0=ENDSEC");
}

static void start_entity(const dxf *d, const char *type, size_t handle, unsigned space,
                         const char *layer) {
    put(d, "0=%s|5=%zX|330=%X|100=AcDbEntity|%s8=%s", type, handle, space,
        space == PAPER_SPACE ? "67=1|" : "", layer);
}

static void write_block(dxf *d, unsigned space, const char *name) {
    start_entity(d, "BLOCK", d->next_handle++, space, "0");
    put(d, "100=AcDbBlockBegin|2=%s|70=0|10=0|20=0|30=0|3=%s|1=", name, name);
    start_entity(d, "ENDBLK", d->next_handle++, space, "0");
    put(d, "100=AcDbBlockEnd");
}

// Some cutters' software looks only at an entity's own colour, so each repeats its layer's.
static void write_polylines(const dxf *d, size_t layer, size_t *handle) {
    const limn_layer_info *info = limn_sheet_layer(d->text->sheet, layer);
    int color = lm_dxf_color(info->color);
    const limn_vertex *loop;
    bool is_closed;
    for (size_t i = 0, count;
         (loop = limn_sheet_polyline(d->text->sheet, layer, i, &count, &is_closed)); i++) {
        start_entity(d, "LWPOLYLINE", (*handle)++, MODEL_SPACE, d->names[layer]);
        if (info->name || info->color) put(d, "62=%d", color);
        put(d, "100=AcDbPolyline|90=%zu|70=%d", count, is_closed);
        for (const limn_vertex *v = loop; v < loop + count; v++) {
            put(d, "10=%s|20=%s", LENGTH(v->x), LENGTH(v->y));
            if (v->bulge != 0) put(d, "42=%s", LM_DECIMAL(v->bulge, BULGE_DECIMALS));
        }
    }
}

static void start_dictionary(const dxf *d, const char *type, unsigned handle, unsigned owner) {
    put(d, "0=%s|5=%X|330=%X|100=AcDbDictionary|281=1", type, handle, owner);
}

static void write_objects(const dxf *d) {
    put(d, "0=SECTION|2=OBJECTS");
    start_dictionary(d, "DICTIONARY", ROOT, NO_OWNER);
    put(d, "3=ACAD_GROUP|350=%X|3=ACAD_PLOTSTYLENAME|350=%X", GROUPS, PLOT_STYLES);
    start_dictionary(d, "DICTIONARY", GROUPS, ROOT);
    start_dictionary(d, "ACDBDICTIONARYWDFLT", PLOT_STYLES, ROOT);
    put(d, "3=Normal|350=%X|100=AcDbDictionaryWithDefault|340=%X", NORMAL_STYLE, NORMAL_STYLE);
    put(d, "0=ACDBPLACEHOLDER|5=%X|330=%X|0=ENDSEC", NORMAL_STYLE, PLOT_STYLES);
}

static void write_dxf(const lm_sheet_text *text) {
    char names[LIMN_MAX_LAYERS][NAME_SIZE];
    size_t handle = FIRST_LOOP + text->sheet->count - 1;
    dxf d = {text, names, handle, FIRST_FREE, 0};
    name_layers(&d);
    write_header(&d);
    write_tables(&d);
    put(&d, "0=SECTION|2=BLOCKS");
    write_block(&d, MODEL_SPACE, "*Model_Space");
    write_block(&d, PAPER_SPACE, "*Paper_Space");
    put(&d, "0=ENDSEC|0=SECTION|2=ENTITIES");
    for (size_t i = 0; i < text->sheet->count; i++) write_polylines(&d, i, &handle);
    put(&d, "0=ENDSEC");
    write_objects(&d);
    put(&d, "0=EOF");
}

bool lm_write_dxf(const limn_sheet *sheet, lm_output_file *file, limn_error *error) {
    return lm_write_sheet_text(sheet, write_dxf, file, error);
}

bool limn_sheet_save_dxf(const limn_sheet *sheet, const char *path, limn_error *error) {
    return lm_save_sheet_text(sheet, write_dxf, path, error);
}

bool limn_outline_save_dxf(const limn_outline *outline, limn_unit unit, const char *path,
                           limn_error *error) {
    return lm_save_outline_text(outline, unit, write_dxf, path, error);
}
