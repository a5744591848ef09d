// The options --sdf, --alpha, --msdf and --mtsdf.
#include "cli/kind_option.h"

#include "cli/messages.h"

static bool choose(lm_kind_option *kind, const char *name, limn_bake_format format,
                   limn_error *error) {
    if (kind->name && kind->format != format)
        return lm_fail_usage(error, "--%s was given too; a texture is of one kind", kind->name);
    *kind = (lm_kind_option){name, format};
    return true;
}

#define PARSER(name, format)                                                  \
    bool lm_parse_##name(const char *text, void *target, limn_error *error) { \
        (void)text;                                                           \
        return choose(target, #name, format, error);                          \
    }

PARSER(sdf, LIMN_BAKE_PNG8)
PARSER(alpha, LIMN_BAKE_ALPHA)
PARSER(msdf, LIMN_BAKE_MSDF)
PARSER(mtsdf, LIMN_BAKE_MTSDF)
