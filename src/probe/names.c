// Turning a module's ids back into the words of GLSL.
#include "probe/names.h"

#include "shape/shader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

LM_PRINTF(1) static char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text;
    if (vasprintf(&text, pattern, arguments) < 0) text = NULL;
    va_end(arguments);
    return text;
}

static limn_probe_form form_of(const uint32_t *type) {
    switch (lm_opcode(type)) {
    case SpvOpTypeFloat: return LIMN_PROBE_FLOAT;
    case SpvOpTypeInt: return type[3] ? LIMN_PROBE_INT : LIMN_PROBE_UINT;
    case SpvOpTypeBool: return LIMN_PROBE_BOOL;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray: return LIMN_PROBE_LIST;
    case SpvOpTypeStruct: return LIMN_PROBE_STRUCT;
    default: return LIMN_PROBE_SAMPLER;
    }
}

// The types that it is made of have their names already.
static char *type_name(const lm_module_names *names, const lm_probe_type *type) {
    static const char *const scalars[] = {"float", "int", "uint", "bool", "sampler2D"};
    if (type->info.form < LIMN_PROBE_LIST) return strdup(scalars[type->info.form]);
    if (type->info.form == LIMN_PROBE_STRUCT) return strdup(lm_name_of(names->module, type->id));
    const uint32_t *declaration = lm_defining(names->module, type->id);
    const lm_probe_type *part = &names->types[declaration[2]];
    uint32_t count = (uint32_t)type->info.part_count;
    int stem = (int)strcspn(part->info.name, "[");
    switch (lm_opcode(declaration)) {
    case SpvOpTypeVector:
        return format("%.*svec%u", part->info.form != LIMN_PROBE_FLOAT, part->info.name, count);
    case SpvOpTypeMatrix:
        return count == part->info.part_count
                   ? format("mat%u", count)
                   : format("mat%ux%u", count, (uint32_t)part->info.part_count);
    default: return format("%.*s[%u]%s", stem, part->info.name, count, part->info.name + stem);
    }
}

static bool name_instruction(lm_module_names *names, const uint32_t *instruction) {
    SpvOp op = lm_opcode(instruction);
    if (op == SpvOpFunction) {
        const char *mangled = lm_name_of(names->module, instruction[2]);
        return (names->functions[instruction[2]] = strndup(mangled, strcspn(mangled, "(")));
    }
    if (op < SpvOpTypeBool || op > SpvOpTypeStruct) return true;
    lm_probe_type *type = &names->types[instruction[1]];
    *type =
        (lm_probe_type){{NULL, form_of(instruction), lm_part_count(names->module, instruction[1])},
                        instruction[1],
                        names};
    return (type->info.name = type_name(names, type));
}

lm_module_names *lm_module_names_create(const limn_program *program) {
    const lm_module *module = lm_shader_module(program);
    lm_module_names *names = malloc(sizeof *names);
    if (!names) return NULL;
    uint32_t count = module->words[LM_HEADER_ID_BOUND];
    *names = (lm_module_names){module,
                               lm_shader_entry(program),
                               calloc(module->word_count, sizeof *names->lines),
                               (char **)calloc(count, sizeof *names->functions),
                               calloc(count, sizeof *names->types),
                               count};
    bool ok = names->lines && names->functions && names->types;
    uint32_t line = 0;
    LM_EACH_INSTRUCTION(at, module) {
        if (!(ok = ok && name_instruction(names, at))) break;
        if (lm_opcode(at) == SpvOpLine) line = at[2];
        names->lines[at - module->words] = line;
    }
    if (ok) return names;
    lm_module_names_destroy(names);
    return NULL;
}

void lm_module_names_destroy(lm_module_names *names) {
    if (!names) return;
    for (uint32_t id = 0; names->functions && names->types && id < names->id_count; id++) {
        free(names->functions[id]);
        free((void *)names->types[id].info.name);
    }
    free(names->lines);
    free((void *)names->functions);
    free(names->types);
    free(names);
}

lm_place lm_instruction_place(const lm_module_names *names, uint32_t instruction) {
    return lm_source_map_find(names->module->map, names->lines[instruction]);
}

static limn_probe_place place_of(const lm_module_names *names, uint32_t instruction,
                                 uint32_t function) {
    lm_place place = lm_instruction_place(names, instruction);
    return (limn_probe_place){place.file ? place.file->name : "", names->functions[function],
                              place.line};
}

limn_probe_place lm_event_place(const lm_module_names *names, const lm_event *event) {
    return place_of(names, event->instruction, event->function);
}

limn_probe_place lm_function_place(const lm_module_names *names, uint32_t function) {
    return place_of(names, names->module->ids[function].at, function);
}

bool lm_is_in_main_file(const lm_module_names *names, lm_place place) {
    return place.file == names->module->map->files.items;
}

bool lm_is_built_in(const lm_module_names *names, uint32_t function) {
    lm_place place = lm_instruction_place(names, names->module->ids[function].at);
    return place.file && !place.file->on_disk && !lm_is_in_main_file(names, place);
}

static bool is_field(const lm_module_names *names, const lm_event *assignment) {
    const uint32_t *variable = lm_defining(names->module, assignment->pointer);
    return names->entry && lm_can_watch(names->module, variable);
}

static const lm_probe_type *vector_of(const lm_module_names *names, const lm_event *assignment) {
    const uint32_t *store = names->module->words + assignment->instruction;
    return &names->types[names->module->ids[lm_defining(names->module, store[2])[3]].type];
}

// Moves the target on to one of its parts.
static void narrow(const lm_module_names *names, lm_assignee *target, int32_t index) {
    const lm_module *module = names->module;
    const lm_probe_type *whole = target->type;
    uint32_t last = (uint32_t)whole->info.part_count - 1;
    uint32_t number = index < 0 ? 0 : (uint32_t)index > last ? last : (uint32_t)index;
    char *stem = target->name;
    if (whole->info.form == LIMN_PROBE_STRUCT)
        target->name = format("%s.%s", stem, lm_member_name(module, whole->id, number));
    else if (lm_opcode(lm_defining(module, whole->id)) == SpvOpTypeVector)
        target->name = format("%s.%c", stem, "xyzw"[number]);
    else
        target->name = format("%s[%u]", stem, number);
    free(stem);
    target->type = &names->types[lm_part_of(module, whole->id, index).type];
}

lm_assignee lm_assignee_of(const lm_module_names *names, const lm_event *assignment,
                           const lm_word *words) {
    const lm_module *module = names->module;
    const uint32_t *chain = lm_defining(module, assignment->pointer);
    bool is_part = lm_opcode(chain) == SpvOpAccessChain;
    uint32_t variable = is_part ? chain[3] : assignment->pointer;
    lm_assignee target = {strdup(lm_name_of(module, variable)),
                          &names->types[lm_pointee(module, variable)],
                          is_part ? lm_word_count(chain) - 4 - (assignment->swizzle_length > 0) : 0,
                          is_field(names, assignment)};
    for (uint32_t i = 0; target.name && i < target.index_count; i++)
        narrow(names, &target, words[i].i);
    if (!assignment->swizzle_length || !target.name) return target;

    char letters[LM_COUNT(assignment->swizzle) + 1] = "", *stem = target.name;
    for (int i = 0; i < assignment->swizzle_length; i++)
        letters[i] = "xyzw"[assignment->swizzle[i]];
    target.name = format("%s.%s", stem, letters);
    target.type = vector_of(names, assignment);
    free(stem);
    return target;
}

const char *lm_operation_name(const lm_module_names *names, const lm_event *event) {
    static const char *const functions[GLSLstd450Count] = {
        [GLSLstd450Fract] = "fract",
        [GLSLstd450Sin] = "sin",
        [GLSLstd450Cos] = "cos",
        [GLSLstd450Tan] = "tan",
        [GLSLstd450Asin] = "asin",
        [GLSLstd450Acos] = "acos",
        [GLSLstd450Acosh] = "acosh",
        [GLSLstd450Atanh] = "atanh",
        [GLSLstd450Pow] = "pow",
        [GLSLstd450Log] = "log",
        [GLSLstd450Log2] = "log2",
        [GLSLstd450Sqrt] = "sqrt",
        [GLSLstd450InverseSqrt] = "inversesqrt",
        [GLSLstd450MatrixInverse] = "inverse",
        [GLSLstd450FMix] = "mix",
        [GLSLstd450Normalize] = "normalize",
    };
    const uint32_t *instruction = names->module->words + event->instruction;
    switch (lm_opcode(instruction)) {
    case SpvOpExtInst: return functions[instruction[4]] ? functions[instruction[4]] : "";
    case SpvOpFAdd: return "+";
    case SpvOpFSub: return "-";
    case SpvOpFMul:
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix: return "*";
    case SpvOpFDiv: return "/";
    case SpvOpFMod: return "mod";
    case SpvOpDot: return "dot";
    default: return "";
    }
}

limn_probe_value limn_probe_part(limn_probe_value whole, size_t index) {
    const lm_probe_type *type = lm_type_of_value(whole);
    if (!type || index >= type->info.part_count) return (limn_probe_value){0};
    const lm_module *module = type->names->module;
    lm_part part = lm_part_of(module, type->id, (int32_t)index);
    bool is_member = type->info.form == LIMN_PROBE_STRUCT;
    return (limn_probe_value){&type->names->types[part.type].info,
                              whole.scalars ? whole.scalars + part.offset : NULL,
                              is_member ? lm_member_name(module, type->id, (uint32_t)index) : NULL};
}

const char *limn_probe_sampler(limn_probe_value sampler) {
    if (!sampler.type || sampler.type->form != LIMN_PROBE_SAMPLER || !sampler.scalars) return NULL;
    const lm_module *module = lm_type_of_value(sampler)->names->module;
    uint32_t number = sampler.scalars->u;
    return number < module->uniforms.count ? module->uniforms.items[number].param.name : "";
}
