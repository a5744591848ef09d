// Taking uniform variables apart into the parameters that a caller sets.
#include "base/listing.h"
#include "spirv/module.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A part of a uniform variable.
typedef struct piece {
    const char *name;
    uint32_t type, cell;
    const lm_slot *initial; // or NULL
} piece;

static limn_parameter_type param_type(const uint32_t *leaf) {
    switch (lm_opcode(leaf)) {
    case SpvOpTypeFloat: return LIMN_PARAMETER_FLOAT;
    case SpvOpTypeBool: return LIMN_PARAMETER_BOOL;
    case SpvOpTypeInt: return leaf[3] ? LIMN_PARAMETER_INT : LIMN_PARAMETER_UINT;
    default: return LIMN_PARAMETER_TEXTURE;
    }
}

static limn_parameter_info describe(const lm_module *module, uint32_t type) {
    limn_parameter_info param = {.rows = 1, .columns = 1};
    for (; lm_part_count(module, type); type = lm_part_of(module, type, 0).type) {
        SpvOp op = lm_opcode(lm_defining(module, type));
        int count = (int)lm_part_count(module, type);
        if (op == SpvOpTypeArray) param.length = count;
        if (op == SpvOpTypeMatrix) param.columns = count;
        if (op == SpvOpTypeVector) param.rows = count;
    }
    param.type = param_type(lm_defining(module, type));
    return param;
}

static bool add_parameter(lm_module *module, piece whole) {
    lm_uniform_info info = {.param = describe(module, whole.type),
                            .slot = module->interface.word_count,
                            .word_count = module->ids[whole.type].size};
    if (info.param.type == LIMN_PARAMETER_TEXTURE) {
        info.word_count = LM_SAMPLER_WORDS;
        info.texture = module->interface.texture_count++;
    }
    module->interface.word_count += info.word_count;
    if (!LM_PUSH(module->uniform_cells, whole.cell) || !LM_PUSH(module->uniforms, info))
        return false;

    lm_uniform_info *added = &module->uniforms.items[module->uniforms.count - 1];
    added->param.name = strdup(whole.name);
    if (!added->param.name) return false;
    if (!whole.initial) return true;
    lm_word *initial = calloc(info.word_count, sizeof *initial);
    if (!initial) return false;
    for (uint32_t i = 0; i < info.word_count; i++) initial[i] = whole.initial[i].word;
    added->initial = initial;
    added->param.has_initial_value = true;
    return true;
}

static bool is_one_parameter(const lm_module *module, uint32_t type) {
    const uint32_t *declaration = lm_defining(module, type);
    if (lm_opcode(declaration) != SpvOpTypeArray) return lm_opcode(declaration) != SpvOpTypeStruct;
    SpvOp element = lm_opcode(lm_defining(module, declaration[2]));
    return element >= SpvOpTypeBool && element <= SpvOpTypeMatrix;
}

static bool add_piece(lm_module *module, piece whole) {
    if (lm_unsupported_type(module, whole.type)) return true;
    if (is_one_parameter(module, whole.type)) return add_parameter(module, whole);
    bool is_struct = lm_opcode(lm_defining(module, whole.type)) == SpvOpTypeStruct;
    for (uint32_t i = 0; i < lm_part_count(module, whole.type); i++) {
        lm_listing spelled = {0};
        if (is_struct)
            lm_listing_print(&spelled, "%s%s%s", whole.name, *whole.name ? "." : "",
                             lm_member_name(module, whole.type, i));
        else
            lm_listing_print(&spelled, "%s[%u]", whole.name, i);
        char *name = lm_listing_take(&spelled);
        if (!name) return false;
        lm_part part = lm_part_of(module, whole.type, (int32_t)i);
        bool added = add_piece(module, (piece){name, part.type, whole.cell + part.offset,
                                               whole.initial ? whole.initial + part.offset : NULL});
        free(name);
        if (!added) return false;
    }
    return true;
}

bool lm_add_uniform(lm_module *module, uint32_t variable, limn_error *error) {
    const uint32_t *declaration = lm_defining(module, variable);
    piece whole = {lm_name_of(module, variable), lm_pointee(module, variable),
                   module->ids[variable].cell, NULL};
    if (lm_word_count(declaration) > 4)
        whole.initial = module->slots.items + module->ids[declaration[4]].slot;

    // OpenGL names a block's members after the block, and only if it has an instance name.
    uint32_t element = whole.type;
    while (lm_opcode(lm_defining(module, element)) == SpvOpTypeArray)
        element = lm_part_of(module, element, 0).type;
    if (module->ids[element].is_block && *whole.name) whole.name = lm_name_of(module, element);
    return add_piece(module, whole) || lm_fail_memory(error);
}

void lm_mark_uniforms_read(lm_module *module, uint32_t first_cell, uint32_t count) {
    const uint32_t *cells = module->uniform_cells.items;
    size_t low = 0, high = module->uniforms.count;
    while (high - low > 1) { // finds the uniform that holds the first cell
        size_t middle = (low + high) / 2;
        *(cells[middle] <= first_cell ? &low : &high) = middle;
    }
    for (size_t i = low; i < module->uniforms.count && cells[i] < first_cell + count; i++)
        module->uniforms.items[i].param.is_read = true;
}

void lm_free_uniforms(lm_module *module) {
    for (size_t i = 0; i < module->uniforms.count; i++) {
        free((char *)module->uniforms.items[i].param.name);
        free((lm_word *)module->uniforms.items[i].initial);
    }
    free(module->uniforms.items);
    free(module->uniform_cells.items);
}
