// A sheet's measures, warnings and drawing together, so that one trace serves the viewer.
#include "cli/sheet_answer.h"

#include "cli/messages.h"
#include "format/outline_files.h"
#include "sheet/sheet.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

bool lm_write_sheet_answer(const limn_sheet *sheet, const char *measures, lm_output_file *file,
                           limn_error *error) {
    json_t *warnings = json_array();
    const char *warning;
    for (size_t i = 0; (warning = lm_withheld_warning(i)); i++)
        (void)json_array_append_new(warnings, json_string(warning)); // unless it is not UTF-8
    json_t *answer = json_pack("{so so s[ff]}", "measures", json_loads(measures, 0, NULL),
                               "warnings", warnings, "page", sheet->page.x1, sheet->page.y1);
    char *text = json_dumps(answer, JSON_COMPACT);
    json_decref(answer);
    bool ok = (text || lm_fail_memory(error)) &&
              lm_output_write(file, text, strlen(text) + 1, error) &&
              lm_write_svg(sheet, file, error);
    free(text);
    return ok;
}
