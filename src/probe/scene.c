// A scene has no variables, so a probe of one has only its colour and its field.
#include "probe/scene.h"

#include "render/program.h"
#include "render/viewport.h"

bool lm_probe_scene(limn_probe *probe, const limn_program *program, limn_frame frame,
                    limn_error *error) {
    frame.region = (limn_region){probe->x, probe->y, 1, 1};
    frame.samples = 1;
    frame.shutter = 0;
    if (!limn_render(program, &frame, probe->bytes, sizeof probe->bytes, error)) return false;
    for (int i = 0; i < 4; i++) probe->color[i] = (float)probe->bytes[i] / 255;
    if (!probe->has_field) return true;
    lm_viewport v = lm_viewport_of(frame.view, frame.width, frame.height);
    int row = program->is_in_pixels ? frame.height - 1 - probe->y : probe->y;
    limn_vec2 point = {(float)lm_viewport_x(v, probe->x), (float)lm_viewport_y(v, row)};
    limn_query *query = limn_query_create(program, &frame, error);
    bool ok = query && limn_query_distances(query, &point, 1, &probe->field, error);
    limn_query_destroy(query);
    return ok;
}
