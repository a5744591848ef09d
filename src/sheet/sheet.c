// Making a sheet, layer by layer.
#include "sheet/sheet.h"

#include "base/sized.h"
#include "base/utf8.h"
#include "outline/trace.h"
#include "path/edge.h"
#include "sheet/fills.h"
#include "sheet/findings.h"
#include "sheet/order.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// The first colours of LightBurn's palette, which other programs' also hold.
static const int32_t palette[] = {0x000000, 0x0000ff, 0xff0000, 0x00e000,
                                  0xd0d000, 0xff8000, 0x00e0e0, 0xff00ff};

limn_sheet *limn_sheet_create(limn_unit unit, double page_width, double page_height,
                              limn_error *error) {
    bool has_page =
        page_width > 0 && page_width <= FLT_MAX && page_height > 0 && page_height <= FLT_MAX;
    limn_sheet *sheet = NULL;
    if ((unsigned)unit > LIMN_UNIT_INCH)
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "there is no unit %d", (int)unit);
    else if (!has_page && (page_width != 0 || page_height != 0))
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "a page of %gx%g has no area", page_width,
                     page_height);
    else if (!(sheet = malloc(sizeof *sheet)))
        lm_fail_memory(error);
    else
        *sheet = (limn_sheet){unit, {0, 0, page_width, page_height}, .bounds = LM_NO_BOX};
    return sheet;
}

static void destroy_layer(lm_sheet_layer *layer) {
    if (!layer) return;
    limn_outline_destroy(layer->own_outline);
    lm_loops_free(&layer->polylines.loops);
    free(layer->polylines.roles.items);
    free(layer->findings.items);
    free(layer);
}

void limn_sheet_destroy(limn_sheet *sheet) {
    for (size_t i = 0; sheet && i < sheet->count; i++) destroy_layer(sheet->layers[i]);
    free(sheet);
}

bool lm_sheet_check(const limn_sheet *sheet, limn_error *error) {
    return (sheet && sheet->count) ||
           lm_fail(error, LIMN_ERROR_ARGUMENT, "the sheet is NULL, or has no layer");
}

static bool is_color_used(const limn_sheet *sheet, int32_t color) {
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->layers[i]->info.color == color) return true;
    return false;
}

static int32_t next_color(const limn_sheet *sheet) {
    for (size_t i = 0; i < LM_COUNT(palette); i++)
        if (!is_color_used(sheet, palette[i])) return palette[i];
    return palette[sheet->count % LM_COUNT(palette)];
}

static bool set_name(lm_sheet_layer *layer, const char *name, limn_error *error) {
    size_t length = strlen(name);
    if (length == 0 || length > LM_MAX_NAME_BYTES)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "a layer's name must have from 1 to %d bytes",
                       LM_MAX_NAME_BYTES);
    layer->info.name = memcpy(layer->name, name, length);
    uint32_t *code = layer->codes;
    for (size_t size; *name; name += size)
        if (!(size = lm_utf8_decode(name, code++)))
            return lm_fail(error, LIMN_ERROR_ARGUMENT, "a layer's name must be UTF-8");
    return true;
}

static const char *fault_in(const limn_layer *l) {
    if ((unsigned)l->mode > LIMN_LAYER_RINGS) return "mode is not a limn_layer_mode";
    if (l->color < LIMN_NEXT_COLOR || l->color > 0xffffff) return "colour must be 0xRRGGBB";
    if (l->mode >= LIMN_LAYER_HATCH && !(l->spacing > 0 && isfinite(l->spacing)))
        return "spacing must be more than 0 for a hatch or rings";
    if (!isfinite(l->angle)) return "angle must be finite";
    return l->min_width >= 0 && isfinite(l->min_width)
               ? NULL
               : "minimum width must be finite, and not negative";
}

static lm_sheet_layer *start_layer(const limn_sheet *sheet, const limn_layer *options,
                                   limn_error *error) {
    const char *fault = fault_in(options);
    lm_sheet_layer *layer = NULL;
    if (fault)
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "a layer's %s", fault);
    else if (sheet->count == LIMN_MAX_LAYERS)
        lm_error_set(error, LIMN_ERROR_LIMIT, "a sheet can have at most %d layers",
                     LIMN_MAX_LAYERS);
    else if (!(layer = calloc(1, sizeof *layer)))
        lm_fail_memory(error);
    if (!layer) return NULL;
    layer->info.mode = options->mode;
    layer->info.color = options->color == LIMN_NEXT_COLOR ? next_color(sheet) : options->color;
    if (!options->name || set_name(layer, options->name, error)) return layer;
    destroy_layer(layer);
    return NULL;
}

// Work starts at the lower left. The loops of a layer with no name keep their first vertices.
static bool order_layer(const limn_sheet *sheet, lm_sheet_layer *layer, const lm_loops *loops,
                        lm_phase phase, limn_error *error) {
    const limn_measures *m = &layer->info.outline->measures;
    lm_ordering ordering = {layer->info.mode, sheet->count ? sheet->end : (lm_vector){m->x0, m->y0},
                            layer->info.name != NULL, phase};
    return lm_order_polylines(&layer->polylines, loops, ordering) || lm_fail_memory(error);
}

static void add_layer(limn_sheet *sheet, lm_sheet_layer *layer) {
    const lm_loops *loops = &layer->polylines.loops;
    limn_layer_info *info = &layer->info;
    for (size_t i = 0; i < loops->ends.count; i++) {
        for (size_t k = 0; k < lm_loop_size(loops, i) - (info->mode == LIMN_LAYER_HATCH); k++) {
            lm_edge e = lm_loop_edge(loops, i, k);
            if (i > 0 && k == 0) info->travel += lm_distance(sheet->end, start_of(&e));
            info->length += lm_edge_length(&e);
            sheet->end = end_of(&e);
        }
    }
    info->polylines = loops->ends.count;
    info->findings = layer->findings.count;
    const limn_measures *m = &info->outline->measures;
    sheet->bounds = lm_box_join(sheet->bounds, (lm_box){m->x0, m->y0, m->x1, m->y1});
    sheet->layers[sheet->count++] = layer;
}

static bool fill_layer(const limn_sheet *sheet, lm_sheet_layer *layer, const limn_outline *design,
                       const limn_layer *options, const limn_tracing *t, lm_phase phase,
                       limn_error *error) {
    const limn_outline *outline = layer->info.outline;
    lm_loops own = {0};
    lm_phase filling = lm_part_of_phase(phase, 0, options->mode == LIMN_LAYER_RINGS ? 0.95 : 0);
    phase.from = filling.to;
    bool ok = options->mode == LIMN_LAYER_HATCH
                  ? lm_hatch(&own, outline, options->spacing, options->angle, error)
              : options->mode == LIMN_LAYER_RINGS
                  ? lm_inset_rings(&own, design, outline, options->spacing, t, filling, error)
                  : true;
    ok = ok && order_layer(sheet, layer, options->mode >= LIMN_LAYER_HATCH ? &own : &outline->loops,
                           phase, error);
    lm_loops_free(&own);
    return ok;
}

static bool inspect(const limn_sheet *sheet, lm_sheet_layer *layer, const limn_outline *design,
                    const limn_layer *options, const limn_tracing *t, lm_phase phase,
                    limn_error *error) {
    const limn_outline *outline = layer->info.outline;
    bool ok =
        (!lm_sheet_has_page(sheet) || lm_find_overhang(&layer->findings, outline, sheet->page)) &&
        (t->offset == 0 || lm_find_changes(&layer->findings, design, outline, t, phase.work));
    return (ok || lm_fail_memory(error)) &&
           (options->min_width == 0 ||
            lm_find_thin_places(&layer->findings, design, options->min_width, phase, error));
}

// Where each step of a layer ends, as a share of the time.
typedef struct timetable {
    double design, outline, fill;
} timetable;

static timetable plan_layer(const limn_layer *options, const limn_tracing *t) {
    double fill = options->min_width > 0 ? 0.75 : 0.95;
    double outline = fill * (options->mode == LIMN_LAYER_RINGS   ? 0.15
                             : options->mode == LIMN_LAYER_HATCH ? 0.7
                                                                 : 0.95);
    return (timetable){outline * lm_design_share(t), outline, fill};
}

static bool make_layer(const limn_sheet *sheet, lm_sheet_layer *layer, const limn_program *program,
                       const limn_frame *frame, const limn_layer *options, const limn_tracing *t,
                       lm_work *work, limn_error *error) {
    timetable ends = plan_layer(options, t);
    limn_outline *design =
        lm_trace_design(program, frame, t, (lm_phase){work, 0, ends.design}, error);
    if (!design) return false;
    layer->info.outline = layer->own_outline =
        lm_finish_outline(design, t, (lm_phase){work, ends.design, ends.outline}, error);
    bool ok = layer->own_outline &&
              fill_layer(sheet, layer, design, options, t,
                         (lm_phase){work, ends.outline, ends.fill}, error) &&
              inspect(sheet, layer, design, options, t, (lm_phase){work, ends.fill, 1}, error);
    if (design != layer->own_outline) limn_outline_destroy(design);
    return ok;
}

bool limn_sheet_add(limn_sheet *sheet, const limn_program *program, const limn_frame *frame,
                    const limn_tracing *tracing, const limn_layer *options, limn_error *error) {
    limn_tracing t;
    limn_layer o;
    lm_work work;
    if (!sheet || !options)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the sheet or the layer is NULL");
    if (!lm_read_sized(&o, sizeof o, options, "limn_default_layer", error) ||
        !lm_tracing_start(&t, &work, tracing, error))
        return false;
    lm_sheet_layer *layer = start_layer(sheet, &o, error);
    bool ok = layer && make_layer(sheet, layer, program, frame, &o, &t, &work, error);
    ok = lm_work_end(&work, ok, error) && ok;
    if (ok)
        add_layer(sheet, layer);
    else
        destroy_layer(layer);
    return ok;
}

limn_sheet *lm_sheet_of_outline(const limn_outline *outline, limn_unit unit, limn_error *error) {
    limn_layer options = limn_default_layer(NULL);
    options.mode = LIMN_LAYER_FILL;
    if (!outline) lm_error_set(error, LIMN_ERROR_ARGUMENT, "the outline is NULL");
    limn_sheet *sheet = outline ? limn_sheet_create(unit, 0, 0, error) : NULL;
    lm_sheet_layer *layer = sheet ? start_layer(sheet, &options, error) : NULL;
    if (layer) layer->info.outline = outline;
    if (layer && order_layer(sheet, layer, &outline->loops, (lm_phase){0}, error)) {
        add_layer(sheet, layer);
        return sheet;
    }
    destroy_layer(layer);
    limn_sheet_destroy(sheet);
    return NULL;
}

const limn_layer_info *limn_sheet_layer(const limn_sheet *sheet, size_t index) {
    return sheet && index < sheet->count ? &sheet->layers[index]->info : NULL;
}

const limn_vertex *limn_sheet_polyline(const limn_sheet *sheet, size_t layer, size_t index,
                                       size_t *count, bool *is_closed) {
    const limn_layer_info *info = limn_sheet_layer(sheet, layer);
    if (count) *count = 0;
    if (!info || index >= info->polylines) return NULL;
    const lm_loops *loops = &sheet->layers[layer]->polylines.loops;
    if (count) *count = lm_loop_size(loops, index);
    if (is_closed) *is_closed = info->mode != LIMN_LAYER_HATCH;
    return loops->vertices.items + lm_loop_start(loops, index);
}

const limn_finding *limn_sheet_finding(const limn_sheet *sheet, size_t layer, size_t index) {
    const limn_layer_info *info = limn_sheet_layer(sheet, layer);
    return info && index < info->findings ? &sheet->layers[layer]->findings.items[index] : NULL;
}
