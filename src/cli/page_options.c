// Loading the input of export and view.
#include "cli/page_options.h"

#include "cli/messages.h"
#include "cli/view_hint.h"

bool lm_page_load(lm_page_options *page, lm_input *input, limn_frame *frame, limn_error *error) {
    *input = (lm_input){0};
    if (!lm_parse_style(page->style, &page->shared.style, NULL, error)) return false;
    if (page->view_text && !lm_parse_view(page->view_text, &page->view, error))
        return lm_blame(error, "--view %s", page->view_text);
    if (!lm_input_load(input, &page->shared, error) ||
        (page->style && !lm_input_require_field(input, "--style", error)))
        return false;
    *frame = lm_input_frame(input, &page->shared);
    if (!lm_view_resolve(&page->view, input, frame, 0, error)) return false;
    frame->view = page->view.bounds;
    // The viewer fits a sheet by itself.
    if (!page->view.is_given && !page->sheet.count)
        lm_suggest_fit(input->program, &page->shared, frame, 1);
    return true;
}
