// What export and view have in common.
#include "cli/page_options.h"

#include "cli/drawing_options.h"
#include "cli/messages.h"
#include "cli/view_hint.h"
#include "export/page.h"

#include <string.h>

bool lm_page_load(lm_page_options *page, lm_input *input, limn_frame *frame, limn_error *error) {
    *input = (lm_input){0};
    if (!lm_find_style(page->style, &page->shared.style))
        return lm_fail_usage(error, "--style '%s': expected " LM_STYLE_NAMES, page->style);
    if (page->view_text && !lm_parse_view(page->view_text, &page->view, error))
        return lm_blame(error, "--view %s", page->view_text);
    if (!lm_input_load(input, &page->shared, error) ||
        (page->style && !lm_input_require_field(input, "--style", error)))
        return false;
    *frame = lm_input_frame(input, &page->shared);
    if (!lm_view_settle(&page->view, input, frame, 0, error)) return false;
    frame->view = page->view.bounds;
    if (!page->view.is_given) lm_suggest_fit(input->program, &page->shared, frame, 1);
    return true;
}

static const char *or_empty(const char *text) { return text ? text : ""; }

// The folder is left out, since a page may be shared.
static json_t *name_of(const char *input) {
    if (!input) return json_string("expression");
    const char *slash = strrchr(input, '/');
    json_t *name = strcmp(input, "-") ? json_string(slash ? slash + 1 : input) : NULL;
    return name ? name : json_string("shader"); // also for a name that is not UTF-8
}

// A word that is not UTF-8 is left out.
static void list_words(json_t *list, const char *option, const lm_strings *words) {
    for (const char *const *word = words->items; word && *word; word++)
        (void)json_array_append_new(list, json_pack("[ss]", option, *word));
}

// What the page needs to repeat the command line. An exported page gets no paths.
static json_t *list_given(const lm_shared_options *shared, bool is_served) {
    json_t *list = json_array();
    list_words(list, "define", &shared->defines);
    if (shared->host) (void)json_array_append_new(list, json_pack("[ss]", "host", shared->host));
    if (shared->dpi > 0)
        (void)json_array_append_new(list,
                                    json_pack("[so]", "dpi", json_sprintf("%.15g", shared->dpi)));
    if (!is_served) return list;
    list_words(list, "include-dir", &shared->include_folders);
    list_words(list, "common", &shared->common_files);
    list_words(list, "set", &shared->assignments);
    return list;
}

char *lm_page_for(const lm_page_options *page, json_t *description, limn_error *error) {
    const lm_shared_options *shared = &page->shared;
    json_t *start = json_pack("{so s[ii] sf ss ss ss ss so}", "name", name_of(shared->input),
                              "size", shared->size.width, shared->size.height, "time", shared->time,
                              "field", or_empty(shared->field), "style", or_empty(page->style),
                              "view", or_empty(page->view_text), "pass", or_empty(shared->pass),
                              "given", list_given(shared, json_is_null(description)));
    return lm_page_html(json_pack("{so so}", "start", start, "description", description), error);
}
