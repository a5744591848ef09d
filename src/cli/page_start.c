// Describing the command line to the page.
#include "cli/page_start.h"

#include "export/page.h"

#include <string.h>

static const char *or_empty(const char *text) { return text ? text : ""; }

// The folder is left out, since a page may be shared.
static json_t *name_of(const char *input) {
    if (!input) return json_string("expression");
    json_t *name = strcmp(input, "-") ? json_string(basename(input)) : NULL;
    return name ? name : json_string("shader"); // also for a name that is not UTF-8
}

// A word that is not UTF-8 is left out, since jansson then gives NULL.
static void add_option(json_t *list, const char *option, json_t *value) {
    (void)json_array_append_new(list, json_pack("[so]", option, value));
}

// `word` is a path, or NAME=PATH. A value such as 1/8in is cut too, which does no harm: the page
// reads only the values of samplers.
static json_t *without_folder(const char *word, bool is_assignment) {
    const char *path = is_assignment ? strchr(word, '=') + 1 : word;
    return json_sprintf("%.*s%s", (int)(path - word), word, basename(path));
}

// Returns whether it left out a folder.
static bool list_words(json_t *list, const char *option, const lm_strings *words, bool is_whole) {
    bool is_cut = false;
    for (const char *const *word = words->items; word && *word; word++) {
        is_cut |= !is_whole && strchr(*word, '/');
        add_option(list, option,
                   is_whole ? json_string(*word) : without_folder(*word, !strcmp(option, "set")));
    }
    return is_cut;
}

// What the page needs to repeat the command line. An exported page gets no folders.
static json_t *describe_given(const lm_shared_options *shared, bool is_served) {
    json_t *list = json_array();
    list_words(list, "define", &shared->defines, true);
    if (shared->host) add_option(list, "host", json_string(shared->host));
    if (shared->dpi > 0) add_option(list, "dpi", json_sprintf("%.15g", shared->dpi));
    if (is_served) list_words(list, "include-dir", &shared->include_folders, true);
    bool lacks_folders = !is_served && shared->include_folders.count > 0;
    lacks_folders |= list_words(list, "common", &shared->common_files, is_served);
    lacks_folders |= list_words(list, "set", &shared->assignments, is_served);
    return json_pack("{so sb}", "given", list, "lacksFolders", lacks_folders);
}

static json_t *list_sheet(const lm_page_options *page) {
    json_t *list = json_array();
    lm_length unit = page->given_unit;
    if (unit.unit)
        add_option(list, "unit",
                   unit.value == 1 ? json_string(unit.unit->symbol)
                                   : json_sprintf("%.15g%s", unit.value, unit.unit->symbol));
    for (size_t i = 0; i < page->sheet.count; i += 2)
        add_option(list, page->sheet.items[i], json_string(page->sheet.items[i + 1]));
    return list;
}

// Each unit's spellings, and its size in the field's units.
static json_t *list_units(lm_length own) {
    json_t *list = json_array();
    const lm_unit *unit;
    for (size_t i = 0; own.unit && (unit = lm_unit_at(i)); i++) {
        limn_unit base = own.unit->base;
        double size = lm_length_in((lm_length){1, unit}, base) / lm_length_in(own, base);
        (void)json_array_append_new(list, json_pack("[sf]", unit->words, size));
    }
    return list;
}

char *lm_page_for(const lm_page_options *page, json_t *description, limn_error *error) {
    const lm_shared_options *shared = &page->shared;
    json_t *start =
        json_pack("{so s[ii] sb sf ss ss ss ss ss sb so so}", "name", name_of(shared->input),
                  "size", shared->size.width, shared->size.height, "isSizeFixed", shared->has_size,
                  "time", shared->time, "field", or_empty(shared->field), "style",
                  or_empty(page->style), "view", or_empty(page->view_text), "pass",
                  or_empty(shared->pass), "server", page->server, "isSheet", page->sheet.count > 0,
                  "sheet", list_sheet(page), "units", list_units(shared->unit));
    if (json_object_update_new(start, describe_given(shared, json_is_null(description))) != 0)
        json_decref(start), start = NULL;
    return lm_page_html(json_pack("{so so}", "start", start, "description", description), error);
}
