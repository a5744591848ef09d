// Parsing a module's declarations: names, types, constants and global variables.
#include "spirv/module.h"

#include <stdlib.h>
#include <string.h>

const char *lm_name_of(const lm_module *module, uint32_t id) {
    return module->ids[id].name ? module->ids[id].name : "";
}

const char *lm_member_name(const lm_module *module, uint32_t type, uint32_t member) {
    if (!module->ids[type].member_names) return "";
    const uint32_t *naming = module->words + module->ids[type].member_names;
    for (; lm_opcode(naming) == SpvOpMemberName && naming[1] == type;
         naming += lm_word_count(naming))
        if (naming[2] == member) return (const char *)(naming + 3);
    return "";
}

lm_place lm_place_of(const lm_module *module, const uint32_t *instruction) {
    uint32_t line = 0;
    for (const uint32_t *at = module->words + LM_HEADER_WORDS; at < instruction;
         at += lm_word_count(at))
        if (lm_opcode(at) == SpvOpLine) line = at[2];
    return lm_source_map_find(module->map, line);
}

bool lm_is_made_up(const lm_module *module, uint32_t variable) {
    const char *name = lm_name_of(module, variable);
    if (strcmp(name, "param") == 0) return module->ids[variable].is_argument;
    return !*name || strcmp(name, "indexable") == 0 || strncmp(name, "limn_", strlen("limn_")) == 0;
}

uint32_t lm_result_of(const uint32_t *instruction) {
    return lm_has_result_type(lm_opcode(instruction)) ? instruction[2] : 0;
}

static bool fail_too_large(limn_error *error) {
    return lm_fail(error, LIMN_ERROR_LIMIT,
                   "the shader's values are past the limit of %d numbers in all", LM_MAX_SLOTS);
}

static bool set_to_zero(lm_module *module, const lm_definition *value, limn_error *error) {
    uint8_t *types = calloc(value->size + 1, 1);
    if (!types) return lm_fail_memory(error);
    lm_scalar_types(module, value->type, types);
    for (uint32_t i = 0; i < value->size; i++) module->slots.items[value->slot + i].type = types[i];
    free(types);
    return true;
}

static bool fill_constant(lm_module *module, const uint32_t *instruction, limn_error *error) {
    const lm_definition *value = &module->ids[instruction[2]];
    lm_slot *slots = module->slots.items + value->slot;
    switch (lm_opcode(instruction)) {
    case SpvOpConstantTrue: *slots = (lm_slot){LM_MASK, lm_mask_word(true)}; return true;
    case SpvOpConstant:
        slots->type =
            lm_opcode(lm_defining(module, value->type)) == SpvOpTypeFloat ? LM_FLOAT : LM_INT;
        slots->word.u = instruction[3];
        return true;
    case SpvOpConstantComposite:
        for (uint32_t i = 3; i < lm_word_count(instruction); i++) {
            const lm_definition *part = &module->ids[instruction[i]];
            memcpy(slots, module->slots.items + part->slot, part->size * sizeof *slots);
            slots += part->size;
        }
        return true;
    case SpvOpConstantFalse:
    case SpvOpConstantNull:
    case SpvOpUndef: return set_to_zero(module, value, error);
    default: return true;
    }
}

bool lm_define(lm_module *module, const uint32_t *instruction, limn_error *error) {
    if (!lm_has_result(lm_opcode(instruction))) return true;
    bool has_type = lm_has_result_type(lm_opcode(instruction));
    lm_definition *value = &module->ids[instruction[has_type ? 2 : 1]];
    value->at = (uint32_t)(instruction - module->words);
    if (!has_type) return true;

    value->type = instruction[1];
    value->size = module->ids[value->type].size;
    value->slot = (uint32_t)module->slots.count;
    if (value->size > LM_MAX_CELLS)
        return lm_fail_at(error, LIMN_ERROR_LIMIT, lm_place_of(module, instruction),
                          "an array or struct is past the limit of %d numbers", LM_MAX_CELLS);
    if (value->slot + value->size > LM_MAX_SLOTS) return fail_too_large(error);
    if (!LM_RESERVE(module->slots, value->slot + value->size + 1)) return lm_fail_memory(error);
    for (uint32_t i = 0; i < value->size; i++)
        module->slots.items[module->slots.count++] = (lm_slot){.type = LM_ANY};
    return fill_constant(module, instruction, error);
}

bool lm_add_cells(lm_module *module, uint32_t type, size_t frame, uint32_t *cell,
                  limn_error *error) {
    size_t first = module->cell_types.count, end = first + module->ids[type].size;
    *cell = LM_NO_CELL;
    if (end - frame > LM_MAX_CELLS) return true;
    if (end > LM_MAX_SLOTS) return fail_too_large(error);
    if (!LM_RESERVE(module->cell_types, end)) return lm_fail_memory(error);
    lm_scalar_types(module, type, module->cell_types.items + first);
    module->cell_types.count = end;
    *cell = (uint32_t)(first - frame);
    return true;
}

static bool add_global(lm_module *module, uint32_t id, limn_error *error) {
    lm_definition *variable = &module->ids[id];
    uint32_t type = lm_pointee(module, id), storage = lm_defining(module, id)[3];
    if (!lm_add_cells(module, type, 0, &variable->cell, error)) return false;
    module->global_cell_count = (uint32_t)module->cell_types.count;
    variable->is_buffer = storage == SpvStorageClassStorageBuffer || module->ids[type].is_buffer;
    if (variable->cell == LM_NO_CELL || variable->is_buffer) return true;

    module->slots.items[variable->slot + LM_POINTER_CELL].word.u = variable->cell;
    if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform)
        return lm_add_uniform(module, id, error);
    return LM_PUSH(module->globals, id) || lm_fail_memory(error);
}

static void decorate(lm_definition *target, const uint32_t *instruction) {
    switch (instruction[2]) {
    case SpvDecorationLocation: target->location = instruction[3]; break;
    case SpvDecorationBlock: target->is_block = true; break;
    case SpvDecorationBufferBlock: target->is_buffer = true; break;
    case SpvDecorationBuiltIn:
        target->is_frag_coord = instruction[3] == SpvBuiltInFragCoord;
        target->is_front_facing = instruction[3] == SpvBuiltInFrontFacing;
        break;
    default: break;
    }
}

static void read_name(lm_definition *target, const char *name) {
    target->name = name;
    if (strncmp(name, LM_SCOPE_PREFIX, strlen(LM_SCOPE_PREFIX)) != 0) return;
    char *end;
    target->loops = (uint32_t)strtoul(name + strlen(LM_SCOPE_PREFIX), &end, 10);
    target->scope_end = (uint32_t)strtoul(end + (*end == '_'), &end, 10);
    target->name = end + (*end == '_');
}

static bool declare(lm_module *module, uint32_t at, limn_error *error) {
    const uint32_t *instruction = module->words + at;
    SpvOp op = lm_opcode(instruction);
    if (!lm_define(module, instruction, error)) return false;
    if (op >= SpvOpTypeVoid && op <= SpvOpTypeFunction) {
        lm_measure_type(module, instruction[1]);
        return module->ids[instruction[1]].depth <= LM_MAX_TYPE_DEPTH ||
               lm_fail(error, LIMN_ERROR_LIMIT,
                       "structs and arrays are nested past the limit of %d", LM_MAX_TYPE_DEPTH);
    }
    if (op >= SpvOpSpecConstantTrue && op <= SpvOpSpecConstantOp)
        return lm_fail(error, LIMN_ERROR_UNSUPPORTED, "specialisation constants are not supported");
    switch (op) {
    case SpvOpVariable: return add_global(module, instruction[2], error);
    case SpvOpEntryPoint: module->entry_point = instruction[2]; break;
    case SpvOpDecorate: decorate(&module->ids[instruction[1]], instruction); break;
    case SpvOpName: read_name(&module->ids[instruction[1]], (const char *)(instruction + 2)); break;
    case SpvOpMemberName:
        if (instruction[2] == 0) module->ids[instruction[1]].member_names = at;
        break;
    case SpvOpExtInstImport:
        if (strcmp((const char *)(instruction + 2), "GLSL.std.450") == 0)
            module->glsl_instructions = instruction[1];
        break;
    case SpvOpExecutionMode:
        module->origin_upper_left |= instruction[2] == SpvExecutionModeOriginUpperLeft;
        module->pixel_center_integer |= instruction[2] == SpvExecutionModePixelCenterInteger;
        break;
    default: break;
    }
    return true;
}

static bool is_spirv(const uint32_t *words, size_t count) {
    if (count < LM_HEADER_WORDS || count > UINT32_MAX || words[0] != SpvMagicNumber) return false;
    size_t at = LM_HEADER_WORDS;
    while (at < count && lm_word_count(words + at)) at += lm_word_count(words + at);
    return at == count;
}

static bool parse(lm_module *module, limn_error *error) {
    static const uint8_t own_cells[LM_FIRST_VARIABLE_CELL] = {LM_MASK, LM_MASK, LM_FLOAT, LM_INT};
    for (int i = 0; i < LM_FIRST_VARIABLE_CELL; i++)
        if (!LM_PUSH(module->cell_types, own_cells[i])) return lm_fail_memory(error);
    module->global_cell_count = LM_FIRST_VARIABLE_CELL;
    module->interface.word_count = LM_FIRST_UNIFORM_SLOT;
    for (uint32_t at = LM_HEADER_WORDS; at < module->word_count;) {
        if (lm_opcode(module->words + at) == SpvOpFunction) {
            if (!lm_parse_function(module, &at, error)) return false;
        } else {
            if (!declare(module, at, error)) return false;
            at += lm_word_count(module->words + at);
        }
    }
    module->interface.uniforms = module->uniforms.items;
    module->interface.uniform_count = module->uniforms.count;
    return true;
}

lm_module *lm_module_parse(const uint32_t *words, size_t count, const lm_source_map *map,
                           limn_error *error) {
    if (!is_spirv(words, count)) {
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "the shader's code is not SPIR-V");
        return NULL;
    }
    lm_module *module = calloc(1, sizeof *module);
    if (module) {
        module->map = map;
        module->word_count = (uint32_t)count;
        module->words = malloc(count * sizeof *words);
        module->ids = calloc(words[LM_HEADER_ID_BOUND], sizeof *module->ids);
    }
    if (module && module->words && module->ids) {
        memcpy(module->words, words, count * sizeof *words);
        if (parse(module, error)) return module;
    } else {
        lm_fail_memory(error);
    }
    lm_module_destroy(module);
    return NULL;
}

void lm_module_destroy(lm_module *module) {
    if (!module) return;
    lm_free_uniforms(module);
    free(module->words);
    free(module->ids);
    free(module->slots.items);
    free(module->cell_types.items);
    free(module->globals.items);
    free(module->blocks.items);
    free(module->functions.items);
    free(module);
}

const lm_interface *lm_module_interface(const lm_module *module) { return &module->interface; }
