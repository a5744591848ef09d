// Matching a shader's text to its preprocessed form, in which every token has kept its line.
#include "export/source.h"

#include "glsl_in/glslang.h"
#include "glsl_in/workarounds/surplus.h"

#include <stdlib.h>
#include <string.h>

// A block may have no name, but always has a type.
static const lm_token *label(const lm_global *global) {
    return global->name ? global->name : global->type;
}

// The lists are in the order of their lines, but for a block's coming after its members.
static const lm_global *find_twin(const lm_globals *globals, const lm_global *global) {
    const lm_global *list = globals->list.items;
    size_t low = 0, high = globals->list.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (list[middle].end->line < label(global)->line)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < globals->list.count && list[low].start->line <= global->end->line; low++)
        if (list[low].kind == global->kind && list[low].storage == global->storage &&
            label(&list[low])->line == label(global)->line &&
            lm_tokens_equal(label(&list[low]), label(global)))
            return &list[low];
    return NULL;
}

static bool scan(lm_globals *globals, char *text, lm_dialect dialect) {
    bool is_blanked = text && lm_blank_surplus(text, dialect);
    return lm_globals_scan(globals, text) && is_blanked;
}

bool lm_written_source_read(lm_written_source *source, const char *assembled) {
    *source = (lm_written_source){.dialect = lm_dialect_of_assembled(assembled)};
    char *log, *preprocessed = lm_glslang_preprocess(assembled, &log);
    if (log) preprocessed = strdup(""); // in which no `main` is found
    free(log);
    if (!scan(&source->seen, preprocessed, source->dialect) ||
        !scan(&source->written, strdup(assembled), source->dialect))
        return false;
    lm_global *list = source->written.list.items;
    size_t kept = 0;
    for (size_t i = 0; i < source->written.list.count; i++)
        if (find_twin(&source->seen, &list[i])) list[kept++] = list[i];
    source->written.list.count = kept;
    return true;
}

void lm_written_source_free(lm_written_source *source) {
    lm_globals_free(&source->seen);
    lm_globals_free(&source->written);
}

const lm_global *lm_as_written(const lm_written_source *source, const lm_global *seen) {
    return seen ? find_twin(&source->written, seen) : NULL;
}
