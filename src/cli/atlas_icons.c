// Loading each icon as any other command loads its input.
#include "cli/atlas_icons.h"

#include "cli/messages.h"
#include "cli/output_name.h"
#include "cli/replay.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A drawing keeps its page, so that icons of one set line up.
static bool add_loaded(limn_atlas *atlas, const char *name, const lm_input *input,
                       const lm_icon_options *o, limn_error *error) {
    for (const char *const *output = o->outputs; *output; output++)
        if (!lm_input_protect(input, *output, error)) return false;
    lm_view_option view = o->view;
    view.fits |=
        !view.is_given && limn_program_has_view(input->program) && !lm_input_has_page(input);
    limn_frame frame = lm_input_frame(input, &o->shared);
    if (!lm_input_require_field(input, "an icon", error) ||
        !lm_input_replay(input, &o->shared, &frame, error) ||
        !lm_view_resolve(&view, input, &frame, o->shared.max_steps, error))
        return false;
    frame.view = view.bounds;
    return limn_atlas_add_field(atlas, name, input->program, &frame, error) ||
           lm_blame(error, "%s", o->shared.input ? o->shared.input : "-e");
}

static bool add_icon(limn_atlas *atlas, const char *name, const char *path, const char *field,
                     lm_icon_options o, limn_error *error) {
    lm_input input;
    o.shared.input = path;
    if (path) o.shared.expression = NULL;
    if (field) o.shared.field = field;
    bool ok = lm_input_load(&input, &o.shared, error) && add_loaded(atlas, name, &input, &o, error);
    lm_input_free(&input);
    return ok;
}

bool lm_add_icons(limn_atlas *atlas, const char *operand, const lm_icon_options *options,
                  limn_error *error) {
    if (!operand) return add_icon(atlas, "icon", NULL, NULL, *options, error);
    const char *base = basename(operand);
    char *path = strdup(operand), *stem = strndup(base, (size_t)(lm_extension(base) - base));
    char *fields = path && access(path, F_OK) != 0 ? strrchr(path + (base - operand), '#') : NULL;
    bool ok = (path && stem) || lm_fail_memory(error);
    if (fields) *fields++ = '\0';
    if (ok && !fields) ok = add_icon(atlas, stem, path, NULL, *options, error);
    for (const char *field; ok && (field = strsep(&fields, ","));)
        ok = *field ? add_icon(atlas, field, path, field, *options, error)
                    : lm_fail_usage(error, "'%s' lacks a name after its '#' or ','", operand);
    free(path);
    free(stem);
    return ok;
}
