// Running functions and their blocks.
#include "spirv/machine.h"

#include <string.h>

static const char *unsupported_feature(const lm_module *module, const uint32_t *instruction) {
    SpvOp op = lm_opcode(instruction);
    if (op == SpvOpImageGather) return "textureGather";
    if (op == SpvOpImageQueryLod) return "textureQueryLod";
    if (op >= SpvOpAtomicLoad && op <= SpvOpAtomicXor) return "an atomic operation";
    if (op == SpvOpControlBarrier || op == SpvOpMemoryBarrier) return "a barrier";
    if (op == SpvOpImageTexelPointer) return "an image variable";
    if (op >= SpvOpGroupNonUniformElect && op <= SpvOpGroupNonUniformQuadSwap)
        return "a subgroup operation";
    if (op != SpvOpExtInst) return NULL;
    if (instruction[3] != module->glsl_instructions) return "this extension's function";
    switch (instruction[4]) {
    case GLSLstd450InterpolateAtCentroid: return "interpolateAtCentroid";
    case GLSLstd450InterpolateAtSample: return "interpolateAtSample";
    case GLSLstd450InterpolateAtOffset: return "interpolateAtOffset";
    default: return NULL;
    }
}

static _Noreturn void refuse(lm_machine *machine, const uint32_t *instruction) {
    const char *feature = unsupported_feature(machine->module, instruction);
    if (feature) lm_machine_fail(machine, LIMN_ERROR_UNSUPPORTED, "%s is not supported", feature);
    lm_machine_fail(machine, LIMN_ERROR_UNSUPPORTED,
                    "this line needs SPIR-V instruction %u, which is not supported",
                    (unsigned)lm_opcode(instruction));
}

// The work that a function does before its first branch, calls included. It shows at once that a
// tree of calls is too large, which running it would take seconds to find.
static uint64_t least_work(lm_machine *machine, uint32_t function_id, int depth) {
    const lm_module *module = machine->module;
    uint32_t number = module->ids[function_id].slot;
    uint64_t *work = &machine->least_work[number];
    if (*work || depth == LM_MAX_NESTING) return *work;
    const lm_block *entry = &module->blocks.items[module->functions.items[number].entry];
    *work = entry->work;
    const uint32_t *end = module->words + entry->last;
    for (const uint32_t *next = module->words + entry->first; next < end;
         next += lm_word_count(next))
        if (lm_opcode(next) == SpvOpFunctionCall && *work <= LM_MAX_WORK)
            *work += least_work(machine, next[3], depth + 1);
    return *work;
}

static void run_call(lm_machine *machine, const uint32_t *instruction) {
    uint64_t work = least_work(machine, instruction[3], 0);
    if (work > LM_MAX_WORK) lm_spend(machine, work);

    const uint32_t *parameter = lm_defining(machine->module, instruction[3]);
    for (uint32_t i = 4; i < lm_word_count(instruction); i++) {
        parameter = lm_next_parameter(parameter);
        memcpy(lm_value(machine, parameter[2]), lm_value(machine, instruction[i]),
               lm_scalar_count(machine, parameter[2]) * sizeof(lm_id));
    }
    lm_note_call(machine);
    lm_call(machine, instruction[3], lm_value(machine, instruction[2]));
    machine->instruction = instruction;
    lm_note(machine, LM_EVENT_CALL_END, machine->here.path, NULL, 0);

    // The points that the callee discarded leave this function too.
    lm_id discarded = lm_state_get(machine, machine->here.state, LM_CELL_DISCARDED);
    lm_flow_edge gone = lm_split(machine, &machine->here, discarded);
    if (!gone.state) return;
    lm_state_set(machine, gone.state, LM_CELL_DISCARDED, lm_mask(machine->graph, true));
    lm_send(machine, gone, machine->frame.function->exit);
    if (machine->here.state)
        lm_state_set(machine, machine->here.state, LM_CELL_DISCARDED,
                     lm_mask(machine->graph, false));
}

static bool run_instruction(lm_machine *machine, const uint32_t *instruction) {
    switch (lm_opcode(instruction)) {
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpUndef:
    case SpvOpSelectionMerge:
    case SpvOpLoopMerge: return true;
    case SpvOpFunctionCall:
        if (!lm_run_path_call(machine, instruction)) run_call(machine, instruction);
        return true;
    case SpvOpExtInst:
        return instruction[3] == machine->module->glsl_instructions &&
               (lm_run_glsl_arithmetic(machine, instruction) ||
                lm_run_glsl_geometry(machine, instruction) ||
                lm_run_glsl_bits(machine, instruction));
    default:
        return lm_run_access(machine, instruction) || lm_run_arithmetic(machine, instruction) ||
               lm_run_geometry(machine, instruction) || lm_run_texture(machine, instruction) ||
               lm_run_bits(machine, instruction);
    }
}

// A phi is a cell that each edge writes on its way in.
static void write_phis(lm_machine *machine, lm_state state, uint32_t from_label,
                       const lm_block *to) {
    const lm_module *module = machine->module;
    const uint32_t *end = module->words + to->last;
    for (const uint32_t *phi = module->words + to->first; phi < end; phi += lm_word_count(phi)) {
        if (lm_opcode(phi) != SpvOpPhi) continue;
        for (uint32_t i = 3; i < lm_word_count(phi); i += 2)
            if (phi[i + 1] == from_label)
                lm_state_write(machine, state, machine->frame.first_cell + module->ids[phi[2]].cell,
                               lm_value(machine, phi[i]), lm_scalar_count(machine, phi[2]));
    }
}

static void jump(lm_machine *machine, lm_flow_edge edge, const lm_block *from, uint32_t label) {
    if (!edge.state) return;
    uint32_t target = machine->module->ids[label].slot;
    const lm_block *to = &machine->module->blocks.items[target];
    if (to->has_phi) write_phis(machine, edge.state, from->label, to);
    lm_send(machine, edge, target);
}

static void run_switch(lm_machine *machine, lm_flow_edge edge, const lm_block *block) {
    const uint32_t *branch = machine->instruction;
    lm_spend(machine, lm_word_count(branch));
    for (uint32_t i = 3; i < lm_word_count(branch) && edge.state; i += 2) {
        lm_id matches = lm_op2(machine->graph, LM_OP_IEQ, *lm_value(machine, branch[1]),
                               lm_int(machine->graph, (int32_t)branch[i]));
        jump(machine, lm_split(machine, &edge, matches), block, branch[i + 1]);
    }
    jump(machine, edge, block, branch[2]);
}

static void run_branch(lm_machine *machine, const lm_block *block) {
    const uint32_t *branch = machine->instruction = machine->module->words + block->last;
    lm_flow_edge edge = machine->here;
    switch (lm_opcode(branch)) {
    case SpvOpBranch: jump(machine, edge, block, branch[1]); return;
    case SpvOpBranchConditional:
        jump(machine, lm_split(machine, &edge, *lm_value(machine, branch[1])), block, branch[2]);
        jump(machine, edge, block, branch[3]);
        return;
    case SpvOpSwitch: run_switch(machine, edge, block); return;
    case SpvOpReturnValue:
        lm_note(machine, LM_EVENT_RETURN, edge.path, lm_value(machine, branch[1]),
                machine->frame.function->returned_count);
        lm_state_write(machine, edge.state, machine->frame.first_cell, lm_value(machine, branch[1]),
                       machine->frame.function->returned_count);
        break;
    case SpvOpKill:
    case SpvOpTerminateInvocation:
        lm_note(machine, LM_EVENT_DISCARD, edge.path, NULL, 0);
        lm_state_set(machine, edge.state, LM_CELL_DISCARDED, lm_mask(machine->graph, true));
        break;
    case SpvOpReturn: // the one that ends a function is not the author's
        if (lm_opcode(branch + 1) != SpvOpFunctionEnd)
            lm_note(machine, LM_EVENT_RETURN, edge.path, NULL, 0);
        break;
    case SpvOpUnreachable: break;
    default: refuse(machine, branch);
    }
    lm_send(machine, edge, machine->frame.function->exit);
}

void lm_run_block(lm_machine *machine, uint32_t number) {
    const lm_module *module = machine->module;
    const lm_block *block = &module->blocks.items[number];
    const lm_journal *journal = machine->placement.journal;
    lm_spend(machine, block->work);
    const uint32_t *end = module->words + block->last;
    for (const uint32_t *next = module->words + block->first; next < end;
         next += lm_word_count(next)) {
        machine->instruction = next;
        if (!run_instruction(machine, next)) refuse(machine, next);
        if (!machine->here.state) return;
        if (journal && journal->marks_births) lm_mark_births(machine);
        if (machine->watched) lm_observe(machine);
    }
    run_branch(machine, block);
}

void lm_run_blocks(lm_machine *machine, uint32_t first, uint32_t end) {
    machine->work += (end - first) / 16;
    for (uint32_t block = first; block < end; block++) {
        if (!machine->last_waiting[block]) continue;
        machine->here = lm_gather(machine, block);
        if (machine->module->blocks.items[block].merge)
            lm_run_loop(machine, block);
        else
            lm_run_block(machine, block);
    }
}

static void push_frame(lm_machine *machine, const lm_function *function) {
    if (machine->cell_count + function->cell_count > LM_MAX_CELLS)
        lm_machine_fail(machine, LIMN_ERROR_LIMIT,
                        "the shader's variables are past the limit of %d numbers", LM_MAX_CELLS);
    machine->frame = (lm_call_frame){function, machine->cell_count};
    machine->cell_count += function->cell_count;
    lm_state_write(machine, machine->here.state, machine->frame.first_cell,
                   machine->blank_cells + function->first_cell, function->cell_count);
}

void lm_call(lm_machine *machine, uint32_t function_id, lm_id *result) {
    uint32_t number = machine->module->ids[function_id].slot;
    const lm_function *function = &machine->module->functions.items[number];
    if (machine->is_running[number]) {
        const char *name = lm_name_of(machine->module, function_id);
        lm_machine_fail(machine, LIMN_ERROR_SOURCE, "'%.*s' calls itself, which GLSL forbids",
                        (int)strcspn(name, "("), name);
    }
    lm_call_frame caller = machine->frame;
    lm_nest(machine);
    push_frame(machine, function);
    machine->is_running[number] = true;

    lm_run_block(machine, function->entry);
    lm_run_blocks(machine, function->entry + 1, function->exit);
    machine->here = lm_gather(machine, function->exit);
    for (uint32_t i = 0; i < function->returned_count; i++)
        result[i] = lm_state_get(machine, machine->here.state, machine->frame.first_cell + i);

    machine->is_running[number] = false;
    machine->cell_count = machine->frame.first_cell;
    machine->frame = caller;
    machine->nesting--;
}
