// The GLSL library as SPIR-V, which scripts/generate-spirv.py compiled from library.frag.
#include "shape/library.h"

static const uint32_t words[] = {
#include "shape/library.inc"
};

lm_module *lm_library_parse(limn_error *error) {
    return lm_module_parse(words, LM_COUNT(words), NULL, error);
}
