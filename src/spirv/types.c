// The layout of SPIR-V's types as runs of scalars.
#include "spirv/module.h"

uint32_t lm_part_count(const lm_module *module, uint32_t type) {
    const uint32_t *declaration = lm_defining(module, type);
    switch (lm_opcode(declaration)) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: return declaration[3];
    case SpvOpTypeArray: return lm_defining(module, declaration[3])[3];
    case SpvOpTypeRuntimeArray: return 1;
    case SpvOpTypeStruct: return lm_word_count(declaration) - 2;
    default: return 0;
    }
}

void lm_measure_type(lm_module *module, uint32_t type) {
    const uint32_t *declaration = lm_defining(module, type);
    SpvOp op = lm_opcode(declaration);
    uint64_t count = lm_part_count(module, type), size = 0;
    int depth = 0;
    if (op == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < count; i++) {
            const lm_definition *member = &module->ids[declaration[2 + i]];
            size += member->size;
            if (member->depth > depth) depth = member->depth;
        }
    } else if (count) {
        size = count * module->ids[declaration[2]].size;
        depth = module->ids[declaration[2]].depth;
    } else if (op != SpvOpTypeVoid && op != SpvOpTypeFunction) {
        size = op == SpvOpTypePointer ? LM_POINTER_SIZE : 1;
    }
    module->ids[type].size = size > LM_MAX_CELLS ? LM_MAX_CELLS + 1 : (uint32_t)size;
    module->ids[type].depth = (uint8_t)(depth + 1);
}

lm_part lm_part_of(const lm_module *module, uint32_t type, int32_t index) {
    const uint32_t *declaration = lm_defining(module, type);
    uint32_t last = lm_part_count(module, type) - 1;
    uint32_t number = index < 0 ? 0 : (uint32_t)index > last ? last : (uint32_t)index;
    if (lm_opcode(declaration) != SpvOpTypeStruct)
        return (lm_part){declaration[2], number * module->ids[declaration[2]].size};
    lm_part part = {declaration[2 + number], 0};
    for (uint32_t i = 0; i < number; i++) part.offset += module->ids[declaration[2 + i]].size;
    return part;
}

uint32_t lm_pointee(const lm_module *module, uint32_t pointer) {
    return lm_defining(module, module->ids[pointer].type)[3];
}

uint32_t lm_value_type(const lm_module *module, uint32_t id) {
    uint32_t type = module->ids[id].type;
    return lm_opcode(lm_defining(module, type)) == SpvOpTypePointer ? lm_pointee(module, id) : type;
}

uint32_t lm_leaf_type(const lm_module *module, uint32_t type) {
    while (lm_part_count(module, type)) type = lm_defining(module, type)[2];
    return type;
}

void lm_scalar_types(const lm_module *module, uint32_t type, uint8_t *types) {
    const uint32_t *declaration = lm_defining(module, type);
    SpvOp op = lm_opcode(declaration);
    uint32_t count = lm_part_count(module, type);
    if (count == 0 && module->ids[type].size == 1)
        *types = op == SpvOpTypeFloat ? LM_FLOAT : op == SpvOpTypeBool ? LM_MASK : LM_INT;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t part = declaration[op == SpvOpTypeStruct ? 2 + i : 2];
        lm_scalar_types(module, part, types);
        types += module->ids[part].size;
    }
}

static const char *unsupported_image(const lm_module *module, const uint32_t *image) {
    enum { SAMPLED_TYPE = 2, DIMENSIONS, DEPTH, ARRAYED, MULTISAMPLED, SAMPLED };
    if (image[SAMPLED] != 1) return "an image variable";
    switch (image[DIMENSIONS]) {
    case SpvDim2D: break;
    case SpvDim1D: return "a 1D texture (sampler1D)";
    case SpvDim3D: return "a 3D texture (sampler3D)";
    case SpvDimCube: return "a cube map (samplerCube)";
    case SpvDimRect: return "a rectangle texture (sampler2DRect)";
    default: return "a buffer texture (samplerBuffer)";
    }
    if (image[DEPTH] == 1) return "a shadow map (sampler2DShadow)";
    if (image[ARRAYED]) return "an array texture (sampler2DArray)";
    if (image[MULTISAMPLED]) return "a multisample texture (sampler2DMS)";
    if (lm_opcode(lm_defining(module, image[SAMPLED_TYPE])) != SpvOpTypeFloat)
        return "an integer texture (isampler2D or usampler2D)";
    return NULL;
}

const char *lm_unsupported_type(const lm_module *module, uint32_t type) {
    const uint32_t *declaration = lm_defining(module, type);
    switch (lm_opcode(declaration)) {
    case SpvOpTypeFloat:
        if (declaration[2] == 32) return NULL;
        return declaration[2] == 64 ? "double precision" : "a 16-bit float type";
    case SpvOpTypeInt: return declaration[2] == 32 ? NULL : "an integer type that is not 32 bits";
    case SpvOpTypeImage: return unsupported_image(module, declaration);
    case SpvOpTypeSampler: return "a sampler apart from its texture";
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
    case SpvOpTypeSampledImage: return lm_unsupported_type(module, declaration[2]);
    default: return NULL;
    }
}
