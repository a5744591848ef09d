// What the text formats for sheets share: numbers, and getting the text into a file.
#include "format/sheet_text.h"

#include "base/error.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_DECIMALS = 3, MAX_DECIMALS = 60 };

const char *lm_format_decimal(char text[LM_DECIMAL_SIZE], double value, int decimals) {
    int length = snprintf(text, LM_DECIMAL_SIZE, "%.*f", decimals, value);
    if (length >= LM_DECIMAL_SIZE) {
        (void)snprintf(text, LM_DECIMAL_SIZE, "%.17g", value);
        return text;
    }
    while (decimals > 0 && text[length - 1] == '0') length--;
    text[length - (text[length - 1] == '.')] = '\0';
    return strcmp(text, "-0") == 0 ? "0" : text;
}

// An arc of more than half a turn magnifies an error in its ends by about its bulge.
static int decimals_for(const limn_sheet *sheet) {
    double step = INFINITY;
    for (size_t i = 0; i < sheet->count; i++) {
        const lm_loops *loops = &sheet->layers[i]->polylines.loops;
        double magnification = 1;
        for (size_t k = 0; k < loops->vertices.count; k++)
            magnification = fmax(magnification, fabs(loops->vertices.items[k].bulge));
        step = fmin(step, sheet->layers[i]->info.outline->measures.tolerance / (200 * magnification));
    }
    return (int)fmax(MIN_DECIMALS, fmin(ceil(-log10(step)), MAX_DECIMALS));
}

// The caller frees `*bytes`, whatever the result.
static bool compose(lm_sheet_text *text, lm_sheet_writer *writer, char **bytes, size_t *count) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return false;
    bool ok = (text->to = open_memstream(bytes, count));
    if (ok) {
        locale_t callers = uselocale(plain);
        writer(text);
        uselocale(callers);
        ok = !ferror(text->to);
        ok = fclose(text->to) == 0 && ok && *bytes;
    }
    freelocale(plain);
    return ok;
}

bool lm_write_sheet_text(const limn_sheet *sheet, lm_sheet_writer *writer, lm_output_file *file, limn_error *error) {
    if (!lm_sheet_check(sheet, error)) return false;
    lm_sheet_text text = {sheet, lm_sheet_box(sheet), decimals_for(sheet), NULL};
    char *bytes = NULL;
    size_t count = 0;
    bool ok = (compose(&text, writer, &bytes, &count) || lm_fail_memory(error)) &&
              lm_output_write(file, bytes, count, error);
    free(bytes);
    return ok;
}

bool lm_save_sheet_text(const limn_sheet *sheet, lm_sheet_writer *writer, const char *path, limn_error *error) {
    lm_output_file file;
    bool ok = lm_output_open(&file, path, error) && lm_write_sheet_text(sheet, writer, &file, error);
    return lm_output_finish(&file, ok, error);
}

bool lm_save_outline_text(const limn_outline *outline, limn_unit unit, lm_sheet_writer *writer,
                          const char *path, limn_error *error) {
    limn_sheet *sheet = lm_sheet_of_outline(outline, unit, error);
    bool ok = sheet && lm_save_sheet_text(sheet, writer, path, error);
    limn_sheet_destroy(sheet);
    return ok;
}
