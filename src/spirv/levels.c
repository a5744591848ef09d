// Whether a shader chooses a texture's level for itself.
#include "spirv/module.h"

enum { OPERANDS_MASK = 5 }; // the word of a sampling instruction; its bias or level comes next

static bool is_zero(const lm_module *module, uint32_t id) {
    const uint32_t *value = lm_defining(module, id);
    return lm_opcode(value) == SpvOpConstant && value[3] == 0;
}

bool lm_module_names_levels(const lm_module *module) {
    LM_EACH_INSTRUCTION(at, module) {
        SpvOp op = lm_opcode(at);
        if (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageFetch &&
            lm_word_count(at) > OPERANDS_MASK + 1 &&
            at[OPERANDS_MASK] & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask) &&
            !is_zero(module, at[OPERANDS_MASK + 1]))
            return true;
    }
    return false;
}
