// The GLSL library, as the SPIR-V that the build embeds.
#include "shape/library.h"

static const uint32_t words[] = {
#include "library.inc"
};

lm_module *lm_library_parse(limn_error *error) {
    return lm_module_parse(words, LM_COUNT(words), NULL, error);
}
