// Parsing --view, and finding the bounds that `fit` and `page` stand for.
#include "cli/view_option.h"

#include "cli/messages.h"
#include "cli/numbers.h"
#include "query/query.h"

#include <float.h>
#include <math.h>

#define FIT_MARGIN 0.05f // of the shape's longer side

bool lm_parse_view(const char *text, void *target, limn_error *error) {
    lm_view_option *view = target;
    *view = (lm_view_option){
        .is_given = true, .fits = lm_is_word(text, "fit"), .is_page = lm_is_word(text, "page")};
    if (view->fits || view->is_page) return true;
    double n[4] = {0};
    bool is_read = lm_read_numbers(text, ",", "", n, 4);
    limn_bounds b = view->bounds =
        (limn_bounds){(float)n[0], (float)n[1], (float)n[2], (float)n[3]};
    return (is_read && b.x0 < b.x1 && b.y0 < b.y1) ||
           lm_fail_usage(
               error,
               "expected fit, page, or the lower left and upper right corners, such as -2,-1,2,1");
}

bool lm_view_check(lm_view_option *view, const lm_input *input, limn_error *error) {
    const limn_program *program = input->program;
    if (view->is_page && !lm_input_has_page(input))
        return lm_fail_usage(error,
                             "--view page is for an SVG file or a bitmap; a shader has none");
    if (view->is_page) view->bounds = input->page;
    return !view->is_given || limn_program_has_view(program) ||
           lm_fail_usage(error,
                         "--view is for a field that is a function of the point; %s has the "
                         "picture's pixels as its coordinates",
                         limn_program_has_field(program) ? "a variable" : "a shader with a main");
}

// The view has no extent along the larger coordinate, and reaches one float to each side of the
// other. Half a pixel is then lost in rounding.
limn_bounds lm_view_at_point(limn_vec2 p) {
    float least = fminf(fabsf(p.x), fabsf(p.y));
    float step = fmaxf(nextafterf(least, INFINITY) - least, FLT_MIN);
    return least == fabsf(p.x) ? (limn_bounds){p.x - step, p.y, p.x + step, p.y}
                               : (limn_bounds){p.x, p.y - step, p.x, p.y + step};
}

// The clearance never takes more than half of the picture's width or height.
static float margin_around(limn_bounds b, const limn_frame *frame, double clearance) {
    float width = b.x1 - b.x0, height = b.y1 - b.y0;
    double pixels = fmin(clearance, fmin(frame->width, frame->height) / 4);
    double pixel = fmax(width / (frame->width - 2 * pixels), height / (frame->height - 2 * pixels));
    return fmaxf(FIT_MARGIN * fmaxf(width, height), (float)(pixels * pixel));
}

bool lm_view_resolve(lm_view_option *view, const lm_input *input, const limn_frame *frame,
                     uint64_t max_steps, limn_error *error) {
    if (!lm_view_check(view, input, error)) return false;
    if (!view->is_given && lm_input_has_page(input)) view->bounds = input->page;
    if (!view->fits) return true;
    limn_query *query = limn_query_create(input->program, frame, error);
    limn_query_set_max_steps(query, max_steps);
    limn_bounds b;
    bool is_found = query && lm_query_bounds(query, view->level, &b, error);
    limn_query_destroy(query);
    if (!is_found) {
        lm_suggest_view(error);
        return false;
    }
    float margin = margin_around(b, frame, view->clearance);
    view->bounds = (limn_bounds){b.x0 - margin, b.y0 - margin, b.x1 + margin, b.y1 + margin};
    return true;
}

void lm_suggest_view(limn_error *error) {
    limn_error cause = *error;
    if (cause.status == LIMN_ERROR_ENDLESS)
        lm_error_set(error, cause.status, "%s; choose a part with --view X0,Y0,X1,Y1",
                     cause.message);
}
