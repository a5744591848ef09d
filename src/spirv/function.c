// Parsing a function: its frame, the variables that it uses, and its blocks in structured order.
#include "spirv/module.h"

#include <stdlib.h>

// A block in the order of the module's words.
typedef struct parsed_block {
    lm_block block;
    const uint32_t *construct; // its OpSelectionMerge or OpLoopMerge, or NULL
    uint32_t followed;         // how many of its successors the search has taken
    uint32_t reached_from;
    bool is_reached;
} parsed_block;

typedef struct parser {
    lm_module *module;
    limn_error *error;
    lm_function function;
    LM_ARRAY(parsed_block) blocks;
    LM_ARRAY(uint32_t) loops; // the headers of those that are open, outermost first
    uint32_t line;
} parser;

// At a variable's first use, finds the loop that must zero it. glslang passes an `out` argument
// through a variable of its own, which it does not write before the call.
static void zero_in_loop(parser *p, const uint32_t *instruction, uint32_t id) {
    lm_definition *variable = &p->module->ids[id];
    bool is_out_argument = lm_opcode(instruction) == SpvOpFunctionCall &&
                           lm_defining(p->module, id)[3] == SpvStorageClassFunction;
    size_t depth = is_out_argument ? p->loops.count : variable->loops;
    if (depth == 0 || depth > p->loops.count) return;
    lm_block *header = &p->blocks.items[p->loops.items[depth - 1]].block;
    variable->next_zeroed = header->zeroed;
    header->zeroed = id;
}

// Notes that an instruction uses a variable, or the part of it that some indices lead to.
static bool use_variable(parser *p, const uint32_t *instruction, uint32_t id,
                         const uint32_t *indices, uint32_t index_count) {
    lm_module *module = p->module;
    const uint32_t *declaration = lm_defining(module, id);
    if (lm_opcode(declaration) != SpvOpVariable) return true;
    lm_definition *variable = &module->ids[id];
    if (!variable->first_use) {
        variable->first_use = (uint32_t)(instruction - module->words);
        zero_in_loop(p, instruction, id);
    }
    variable->is_argument |= lm_opcode(instruction) == SpvOpFunctionCall;
    if (variable->is_buffer)
        return lm_fail_at(p->error, LIMN_ERROR_UNSUPPORTED, lm_place_of(module, instruction),
                          "a storage buffer is not supported");
    if (variable->cell == LM_NO_CELL)
        return lm_fail_at(p->error, LIMN_ERROR_LIMIT, lm_place_of(module, instruction),
                          "'%s' takes the shader's variables past the limit of %d numbers",
                          lm_name_of(module, *lm_name_of(module, id) ? id : lm_pointee(module, id)),
                          LM_MAX_CELLS);
    if (declaration[3] != SpvStorageClassUniformConstant &&
        declaration[3] != SpvStorageClassUniform)
        return true;

    uint32_t type = lm_pointee(module, id), cell = variable->cell;
    for (uint32_t i = 0; i < index_count; i++) {
        const uint32_t *index = lm_defining(module, indices[i]);
        if (lm_opcode(index) != SpvOpConstant) break;
        lm_part part = lm_part_of(module, type, (int32_t)index[3]);
        type = part.type;
        cell += part.offset;
    }
    if (!lm_unsupported_type(module, type))
        lm_mark_uniforms_read(module, cell, module->ids[type].size);
    return true;
}

static bool check_type(const parser *p, const uint32_t *instruction, uint32_t type) {
    const char *kind = lm_unsupported_type(p->module, type);
    return !kind || lm_fail_at(p->error, LIMN_ERROR_UNSUPPORTED,
                               lm_place_of(p->module, instruction), "%s is not supported", kind);
}

static bool check_operands(parser *p, const uint32_t *instruction) {
    uint32_t length = lm_word_count(instruction);
    switch (lm_opcode(instruction)) {
    case SpvOpLoad:
        return check_type(p, instruction, instruction[1]) &&
               use_variable(p, instruction, instruction[3], NULL, 0);
    case SpvOpStore:
        return check_type(p, instruction, p->module->ids[instruction[2]].type) &&
               use_variable(p, instruction, instruction[1], NULL, 0);
    case SpvOpAccessChain:
        return use_variable(p, instruction, instruction[3], instruction + 4, length - 4);
    case SpvOpArrayLength: return use_variable(p, instruction, instruction[3], NULL, 0);
    case SpvOpExtInst:
    case SpvOpFunctionCall:
        for (uint32_t i = lm_opcode(instruction) == SpvOpExtInst ? 5 : 4; i < length; i++)
            if (!use_variable(p, instruction, instruction[i], NULL, 0)) return false;
        return check_type(p, instruction, instruction[1]);
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
    case SpvOpUConvert:
    case SpvOpSConvert:
    case SpvOpFConvert:
    case SpvOpBitcast:
    case SpvOpSelect:
    case SpvOpCompositeConstruct: return check_type(p, instruction, instruction[1]);
    default: return true;
    }
}

static bool add_cells(parser *p, uint32_t id, uint32_t type) {
    return lm_add_cells(p->module, type, p->function.first_cell, &p->module->ids[id].cell,
                        p->error);
}

static bool parse_instruction(parser *p, uint32_t at) {
    lm_module *module = p->module;
    const uint32_t *instruction = module->words + at;
    SpvOp op = lm_opcode(instruction);
    if (op == SpvOpLine) p->line = instruction[2];
    if (op == SpvOpLine || op == SpvOpNoLine) return true;
    if (!check_operands(p, instruction) || !lm_define(module, instruction, p->error)) return false;
    if (op == SpvOpLabel) {
        size_t open = p->loops.count;
        if (open && p->blocks.items[p->loops.items[open - 1]].construct[1] == instruction[1])
            p->loops.count--;
        module->ids[instruction[1]].slot = (uint32_t)p->blocks.count;
        lm_block block = {.label = instruction[1], .first = at + lm_word_count(instruction)};
        return LM_PUSH(p->blocks, (parsed_block){.block = block}) || lm_fail_memory(p->error);
    }
    if (p->blocks.count == 0) return true;

    parsed_block *current = &p->blocks.items[p->blocks.count - 1];
    current->block.last = at;
    current->block.work++;
    if (op == SpvOpLoopMerge) {
        current->block.line = p->line;
        if (!LM_PUSH(p->loops, (uint32_t)p->blocks.count - 1)) return lm_fail_memory(p->error);
    }
    if (op == SpvOpLoopMerge || op == SpvOpSelectionMerge) current->construct = instruction;
    if (op == SpvOpVariable)
        return add_cells(p, instruction[2], lm_pointee(module, instruction[2]));
    if (op != SpvOpPhi) return true;
    current->block.has_phi = true;
    return add_cells(p, instruction[2], instruction[1]) &&
           (module->ids[instruction[2]].cell != LM_NO_CELL ||
            lm_fail_at(p->error, LIMN_ERROR_LIMIT, lm_place_of(module, instruction),
                       "the shader's variables are past the limit of %d numbers", LM_MAX_CELLS));
}

// The label of a block's successor, or 0 past the last. They come in the reverse of the order in
// which they should run: the merge block, the continue block, then the branch's targets.
static uint32_t successor(const lm_module *module, const parsed_block *from, uint32_t number) {
    if (from->construct) {
        uint32_t count = lm_opcode(from->construct) == SpvOpLoopMerge ? 2 : 1;
        if (number < count) return from->construct[1 + number];
        number -= count;
    }
    const uint32_t *branch = module->words + from->block.last;
    switch (lm_opcode(branch)) {
    case SpvOpBranch: return number == 0 ? branch[1] : 0;
    case SpvOpBranchConditional: return number < 2 ? branch[3 - number] : 0;
    case SpvOpSwitch:
        if (number == 0) return branch[2];
        return 2 * number + 3 <= lm_word_count(branch)
                   ? branch[lm_word_count(branch) + 1 - 2 * number]
                   : 0;
    default: return 0;
    }
}

// Writes the blocks that the entry reaches, each after all its successors, and counts them.
static uint32_t post_order(parser *p, uint32_t *order) {
    parsed_block *blocks = p->blocks.items;
    uint32_t count = 0;
    blocks[0].is_reached = true;
    for (uint32_t at = 0;;) {
        uint32_t label = successor(p->module, &blocks[at], blocks[at].followed++);
        if (!label) {
            order[count++] = at;
            if (at == 0) return count;
            at = blocks[at].reached_from;
            continue;
        }
        uint32_t next = p->module->ids[label].slot;
        if (blocks[next].is_reached) continue;
        blocks[next].is_reached = true;
        blocks[next].reached_from = at;
        at = next;
    }
}

static bool add_blocks(parser *p) {
    lm_module *module = p->module;
    if (p->blocks.count == 0)
        return lm_fail(p->error, LIMN_ERROR_SOURCE, "the function '%s' has no body",
                       lm_name_of(module, p->function.id));
    if (!LM_RESERVE(module->blocks, module->blocks.count + p->blocks.count + 1))
        return lm_fail_memory(p->error);
    uint32_t *order = calloc(p->blocks.count, sizeof *order);
    if (!order) return lm_fail_memory(p->error);

    uint32_t count = post_order(p, order);
    p->function.entry = (uint32_t)module->blocks.count;
    p->function.exit = p->function.entry + count;
    for (uint32_t i = 0; i < count; i++) {
        parsed_block *next = &p->blocks.items[order[i]];
        uint32_t number = p->function.exit - 1 - i;
        module->ids[next->block.label].slot = number;
        if (next->construct && lm_opcode(next->construct) == SpvOpLoopMerge)
            next->block.merge = module->ids[next->construct[1]].slot;
        module->blocks.items[number] = next->block;
    }
    module->blocks.items[p->function.exit] = (lm_block){0};
    module->blocks.count = p->function.exit + 1;
    free(order);
    return true;
}

static bool parse_function(parser *p, uint32_t *at) {
    lm_module *module = p->module;
    const uint32_t *head = module->words + *at;
    p->function = (lm_function){.id = head[2],
                                .first_cell = (uint32_t)module->cell_types.count,
                                .returned_count = module->ids[head[1]].size};
    if (!add_cells(p, head[2], head[1])) return false;
    while (*at < module->word_count && lm_opcode(module->words + *at) != SpvOpFunctionEnd) {
        if (!parse_instruction(p, *at)) return false;
        *at += lm_word_count(module->words + *at);
    }
    ++*at;
    p->function.cell_count = (uint32_t)module->cell_types.count - p->function.first_cell;
    module->ids[head[2]].slot = (uint32_t)module->functions.count;
    return add_blocks(p) && (LM_PUSH(module->functions, p->function) || lm_fail_memory(p->error));
}

bool lm_parse_function(lm_module *module, uint32_t *at, limn_error *error) {
    parser p = {.module = module, .error = error};
    bool parsed = parse_function(&p, at);
    free(p.blocks.items);
    free(p.loops.items);
    return parsed;
}
