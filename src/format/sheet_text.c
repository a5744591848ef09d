// Choosing the decimals for a sheet, and running a format's writer on it.
#include "format/sheet_text.h"

#include <math.h>

enum { MIN_DECIMALS = 3, MAX_DECIMALS = 60 };

// An arc of more than half a turn magnifies an error in its ends by about its bulge.
static int decimals_for(const limn_sheet *sheet) {
    double step = INFINITY;
    for (size_t i = 0; i < sheet->count; i++) {
        const lm_loops *loops = &sheet->layers[i]->polylines.loops;
        double magnification = 1;
        for (size_t k = 0; k < loops->vertices.count; k++)
            magnification = fmax(magnification, fabs(loops->vertices.items[k].bulge));
        step =
            fmin(step, sheet->layers[i]->info.outline->measures.tolerance / (200 * magnification));
    }
    return (int)fmax(MIN_DECIMALS, fmin(ceil(-log10(step)), MAX_DECIMALS));
}

typedef struct request {
    lm_sheet_text text;
    lm_sheet_writer *writer;
} request;

static void write_sheet(void *context, lm_listing *to) {
    request *r = context;
    r->text.to = to;
    r->writer(&r->text);
}

bool lm_write_sheet_text(const limn_sheet *sheet, lm_sheet_writer *writer, lm_output_file *file,
                         limn_error *error) {
    return lm_sheet_check(sheet, error) &&
           lm_write_text(
               write_sheet,
               &(request){{sheet, lm_sheet_box(sheet), decimals_for(sheet), NULL}, writer}, file,
               error);
}

bool lm_save_sheet_text(const limn_sheet *sheet, lm_sheet_writer *writer, const char *path,
                        limn_error *error) {
    lm_output_file file;
    bool ok =
        lm_output_open(&file, path, error) && lm_write_sheet_text(sheet, writer, &file, error);
    return lm_output_finish(&file, ok, error);
}

bool lm_save_outline_text(const limn_outline *outline, limn_unit unit, lm_sheet_writer *writer,
                          const char *path, limn_error *error) {
    limn_sheet *sheet = lm_sheet_of_outline(outline, unit, error);
    bool ok = sheet && lm_save_sheet_text(sheet, writer, path, error);
    limn_sheet_destroy(sheet);
    return ok;
}
