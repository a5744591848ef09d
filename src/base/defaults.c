// The defaults of liblimn, as symbols.
#define limn_default_atlas_options(...) inline_atlas_options(__VA_ARGS__)
#define limn_default_baking(...) inline_baking(__VA_ARGS__)
#define limn_default_engine_options(...) inline_engine_options(__VA_ARGS__)
#define limn_default_exact_options(...) inline_exact_options(__VA_ARGS__)
#define limn_default_frame(...) inline_frame(__VA_ARGS__)
#define limn_default_layer(...) inline_layer(__VA_ARGS__)
#define limn_default_stroking(...) inline_stroking(__VA_ARGS__)
#define limn_default_target(...) inline_target(__VA_ARGS__)
#define limn_default_texture_options(...) inline_texture_options(__VA_ARGS__)
#define limn_default_tracing(...) inline_tracing(__VA_ARGS__)
#define limn_exact_frame(...) inline_exact_frame(__VA_ARGS__)

#include "base/defaults.h"

#include <limn/limn.h>

LM_EXPORT_PLAIN_DEFAULT(atlas_options, user)
LM_EXPORT_PLAIN_DEFAULT(baking, engine)
LM_EXPORT_PLAIN_DEFAULT(engine_options, flags)
LM_EXPORT_PLAIN_DEFAULT(exact_options, max_steps)
LM_EXPORT_PLAIN_DEFAULT(texture_options, flags)
LM_EXPORT_PLAIN_DEFAULT(tracing, flags)
LM_EXPORT_DEFAULT(frame, shutter, (int width, int height), (width, height), (0, 0))
LM_EXPORT_DEFAULT(layer, min_width, (const char *name), (name), (NULL))
LM_EXPORT_DEFAULT(stroking, dash_offset, (double width), (width), (0))
LM_EXPORT_DEFAULT(target, flags, (void *pixels, ptrdiff_t stride, limn_format format),
                  (pixels, stride, format), (NULL, 0, LIMN_FORMAT_RGBA8))

LIMN_API fixed_frame(limn_exact_frame)(const limn_program *program, fixed_frame theirs) {
    limn_frame ours = {0};
    memcpy(&ours, &theirs, sizeof theirs);
    ours = inline_exact_frame(program, ours);
    memcpy(&theirs, &ours, sizeof theirs);
    return theirs;
}
