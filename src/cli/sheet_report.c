// A sheet's measures and findings, as text.
#include "cli/sheet_report.h"

#include "cli/layer_option.h"
#include "cli/messages.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_WARNINGS = 20 }; // for one layer

static const struct {
    const char *name;
    const char *before, *after; // its width; `after` is NULL if it has none
} kinds[] = {
    [LIMN_FINDING_OUTSIDE_PAGE] = {"outside-page", "the shape reaches ", " outside the page"},
    [LIMN_FINDING_HOLE_CLOSED] = {"hole-closed", "the offset closes a hole", NULL},
    [LIMN_FINDING_HOLE_OPENED] = {"hole-opened", "the offset breaks the wall of a hole", NULL},
    [LIMN_FINDING_PART_LOST] = {"part-lost", "the offset removes a part", NULL},
    [LIMN_FINDING_PART_SPLIT] = {"part-split", "the offset splits a part", NULL},
    [LIMN_FINDING_PARTS_JOINED] = {"parts-joined", "the offset joins two parts", NULL},
    [LIMN_FINDING_THIN_BRIDGE] = {"thin-bridge", "a bridge is only ", " wide"},
    [LIMN_FINDING_THIN_GAP] = {"thin-gap", "a gap is only ", " wide"},
};

// To the decimal place of the tolerance, beyond which the digits mean nothing.
static double rounded(double value, double tolerance) {
    double step = pow(10, floor(log10(tolerance)));
    return round(value / step) * step + 0.0;
}

static void warn_of_finding(const char *layer, const limn_finding *f, double tolerance,
                            const char *unit) {
    char width[64] = "";
    if (kinds[f->kind].after)
        (void)snprintf(width, sizeof width, "%.3g%s%s", rounded(f->width, tolerance), unit,
                       kinds[f->kind].after);
    lm_warn("%s%s%s at %.6g,%.6g", layer, kinds[f->kind].before, width,
            rounded(f->x, 10 * tolerance), rounded(f->y, 10 * tolerance));
}

void lm_warn_of_findings(const limn_sheet *sheet, limn_unit unit) {
    const limn_layer_info *info;
    for (size_t n = 0; (info = limn_sheet_layer(sheet, n)); n++) {
        char layer[256] = "";
        if (info->name) (void)snprintf(layer, sizeof layer, "layer '%s': ", info->name);
        for (size_t i = 0; i < info->findings && i < MOST_WARNINGS; i++)
            warn_of_finding(layer, limn_sheet_finding(sheet, n, i),
                            limn_outline_measures(info->outline)->tolerance,
                            unit == LIMN_UNIT_NONE ? "" : lm_unit_name(unit));
        if (info->findings > MOST_WARNINGS)
            lm_warn("%s%zu more such places; --json lists them all, and a .png output marks them",
                    layer, info->findings - MOST_WARNINGS);
    }
}

static limn_measures total_of(const limn_sheet *sheet) {
    limn_measures sum = *limn_outline_measures(limn_sheet_layer(sheet, 0)->outline);
    const limn_layer_info *info;
    for (size_t n = 1; (info = limn_sheet_layer(sheet, n)); n++) {
        const limn_measures *m = limn_outline_measures(info->outline);
        sum.area += m->area;
        sum.centroid_x += (m->centroid_x - sum.centroid_x) * m->area / sum.area;
        sum.centroid_y += (m->centroid_y - sum.centroid_y) * m->area / sum.area;
        sum.length += m->length;
        sum.x0 = fmin(sum.x0, m->x0), sum.y0 = fmin(sum.y0, m->y0);
        sum.x1 = fmax(sum.x1, m->x1), sum.y1 = fmax(sum.y1, m->y1);
        sum.loops += m->loops, sum.parts += m->parts, sum.holes += m->holes;
        sum.lines += m->lines, sum.arcs += m->arcs;
        sum.tolerance = fmax(sum.tolerance, m->tolerance);
    }
    return sum;
}

// `in` starts each line.
static void put_measures(FILE *to, const char *in, const limn_measures *m) {
    fprintf(to, "%s\"area\": %.10g,%s\"length\": %.10g,", in, m->area, in, m->length);
    fprintf(to, "%s\"centroid\": [%.10g, %.10g],", in, m->centroid_x, m->centroid_y);
    fprintf(to, "%s\"bounds\": [%.10g, %.10g, %.10g, %.10g],", in, m->x0, m->y0, m->x1, m->y1);
    fprintf(to, "%s\"parts\": %zu,%s\"holes\": %zu,", in, m->parts, in, m->holes);
    fprintf(to, "%s\"loops\": %zu,%s\"lines\": %zu,%s\"arcs\": %zu,", in, m->loops, in, m->lines,
            in, m->arcs);
    fprintf(to, "%s\"scale\": %.10g,%s\"tolerance\": %.10g,", in, m->scale, in, m->tolerance);
}

static void put_work(FILE *to, const char *in, const limn_sheet *sheet, size_t layer) {
    const limn_layer_info *info = limn_sheet_layer(sheet, layer);
    fprintf(to,
            "%s\"strokes\": %zu,%s\"stroke_length\": %.10g,%s\"travel\": %.10g,%s\"findings\": [",
            in, info->polylines, in, info->length, in, info->travel, in);
    for (size_t i = 0; i < info->findings; i++) {
        const limn_finding *f = limn_sheet_finding(sheet, layer, i);
        fprintf(to, "%s%s  {\"kind\": \"%s\", \"place\": [%.10g, %.10g]", i ? "," : "", in,
                kinds[f->kind].name, f->x, f->y);
        if (kinds[f->kind].after) fprintf(to, ", \"width\": %.10g", f->width);
        fputc('}', to);
    }
    fprintf(to, "%s]", info->findings ? in : "");
}

static bool put_layers(FILE *to, const limn_sheet *sheet) {
    const char *in = "\n      ";
    const limn_layer_info *info;
    bool ok = true;
    fputs("\n  \"layers\": [", to);
    for (size_t n = 0; ok && (info = limn_sheet_layer(sheet, n)); n++) {
        fprintf(to, "%s\n    {%s\"name\": ", n ? "," : "", in);
        json_t *name = json_string(info->name);
        ok = name && json_dumpf(name, to, JSON_ENCODE_ANY) == 0;
        json_decref(name);
        fprintf(to, ",%s\"mode\": \"%s\",%s\"color\": \"#%06x\",", in,
                lm_layer_mode_name(info->mode), in, (unsigned)info->color);
        put_measures(to, in, limn_outline_measures(info->outline));
        put_work(to, in, sheet, n);
        fputs("\n    }", to);
    }
    fputs("\n  ]", to);
    return ok;
}

char *lm_sheet_as_json(const limn_sheet *sheet, limn_unit unit) {
    char *text = NULL;
    size_t length;
    FILE *to = open_memstream(&text, &length);
    if (!to) return NULL;
    limn_measures total = total_of(sheet);
    fputc('{', to);
    put_measures(to, "\n  ", &total);
    if (unit == LIMN_UNIT_NONE)
        fputs("\n  \"unit\": null,", to);
    else
        fprintf(to, "\n  \"unit\": \"%s\",", lm_unit_name(unit));
    bool ok = true;
    if (limn_sheet_layer(sheet, 0)->name)
        ok = put_layers(to, sheet);
    else
        put_work(to, "\n  ", sheet, 0);
    fputs("\n}\n", to);
    ok = !ferror(to) && ok;
    if (fclose(to) == 0 && ok) return text;
    free(text);
    return NULL;
}
