// Instructions that only move scalars about: variables, pointers, and the parts of composites.
// An index out of range is taken as the nearest one in range.
#include "spirv/machine.h"

#include <string.h>

// From these lengths on, reading a table is better than choosing by selects. An index that is the
// same at every point keeps its selects for longer, since their result is still known to be so.
enum { TABLE_LENGTH = 8, TABLE_LENGTH_FOR_UNIFORM_INDEX = 256 };

static void copy(lm_id *to, const lm_id *from, uint32_t count) {
    memcpy(to, from, count * sizeof *to);
}

// Halves the range at each select, so that an interval on the index prunes most of the tree.
static lm_id select_tree(lm_graph *graph, lm_id index, const lm_id *entries, uint32_t first,
                         uint32_t end) {
    if (end - first == 1) return entries[first];
    uint32_t middle = (first + end) / 2;
    lm_id low = select_tree(graph, index, entries, first, middle);
    lm_id high = select_tree(graph, index, entries, middle, end);
    if (low == high) return low;
    return lm_select(graph, lm_op2(graph, LM_OP_ILT, index, lm_int(graph, (int32_t)middle)), low,
                     high);
}

static lm_id choose(lm_machine *machine, lm_id index, const lm_id *entries, uint32_t count) {
    lm_graph *graph = machine->graph;
    bool is_table =
        count >= (lm_is_uniform(graph, index) ? TABLE_LENGTH_FOR_UNIFORM_INDEX : TABLE_LENGTH);
    for (uint32_t i = 0; is_table && i < count; i++) is_table = lm_is_uniform(graph, entries[i]);
    machine->indexing_nodes += is_table || lm_is_const(graph, index) ? 0 : count;
    if (!is_table) return select_tree(graph, index, entries, 0, count);
    return lm_read(graph, lm_node_at(graph, entries[0])->type, lm_table_of(graph, entries, count),
                   index);
}

// The mask of the points at which an index, once in range, is `number`.
static lm_id picks(lm_graph *graph, lm_id index, uint32_t number, uint32_t count) {
    if (count == 1) return lm_mask(graph, true);
    if (number == 0) return lm_op2(graph, LM_OP_ILT, index, lm_int(graph, 1));
    if (number == count - 1)
        return lm_op2(graph, LM_OP_ILT, lm_int(graph, (int32_t)number - 1), index);
    return lm_op2(graph, LM_OP_IEQ, index, lm_int(graph, (int32_t)number));
}

static lm_id load_scalar(lm_machine *machine, uint32_t cell, uint32_t chain) {
    if (!chain) return lm_state_get(machine, machine->here.state, cell);
    lm_dynamic_index index = machine->indices.items[chain];
    lm_spend(machine, 1 + index.count / 2);
    size_t first = machine->stack.count;
    for (uint32_t i = 0; i < index.count; i++) {
        lm_id entry = load_scalar(machine, cell + i * index.stride, index.earlier);
        LM_MACHINE_PUSH(machine, stack, entry);
    }
    machine->stack.count = first;
    return choose(machine, index.value, machine->stack.items + first, index.count);
}

static void load(lm_machine *machine, uint32_t cell, uint32_t chain, uint32_t result_id) {
    lm_id *result = lm_value(machine, result_id);
    uint32_t count = lm_scalar_count(machine, result_id);
    machine->work += count / 8;
    for (uint32_t i = 0; i < count; i++) result[i] = load_scalar(machine, cell + i, chain);
}

static void store_where(lm_machine *machine, lm_id mask, uint32_t cell, uint32_t chain,
                        const lm_id *values, uint32_t count) {
    lm_graph *graph = machine->graph;
    lm_state state = machine->here.state;
    if (!chain) {
        lm_spend(machine, 2 + count);
        machine->indexing_nodes += 1 + count;
        for (uint32_t i = 0; i < count; i++)
            lm_state_set(machine, state, cell + i,
                         lm_select(graph, mask, values[i], lm_state_get(machine, state, cell + i)));
        return;
    }
    lm_dynamic_index index = machine->indices.items[chain];
    for (uint32_t i = 0; i < index.count; i++)
        store_where(machine,
                    lm_op2(graph, LM_OP_AND, mask, picks(graph, index.value, i, index.count)),
                    cell + i * index.stride, index.earlier, values, count);
}

void lm_write_through(lm_machine *machine, uint32_t pointer_id, const lm_id *values,
                      uint32_t count) {
    const lm_id *pointer = lm_value(machine, pointer_id);
    if (pointer[LM_POINTER_INDEX])
        store_where(machine, lm_mask(machine->graph, true), pointer[LM_POINTER_CELL],
                    pointer[LM_POINTER_INDEX], values, count);
    else
        lm_state_write(machine, machine->here.state, pointer[LM_POINTER_CELL], values, count);
}

void lm_store(lm_machine *machine, uint32_t pointer_id, const lm_id *values, uint32_t count) {
    lm_note_assignment(machine, pointer_id, values, count);
    lm_write_through(machine, pointer_id, values, count);
}

static void declare_variable(lm_machine *machine, const uint32_t *instruction) {
    uint32_t cell = machine->module->ids[instruction[2]].cell;
    if (cell == LM_NO_CELL) return;
    lm_value(machine, instruction[2])[LM_POINTER_CELL] = machine->frame.first_cell + cell;
    if (lm_word_count(instruction) > 4)
        lm_store(machine, instruction[2], lm_value(machine, instruction[4]),
                 lm_scalar_count(machine, instruction[4]));
}

static void access_chain(lm_machine *machine, const uint32_t *instruction) {
    const lm_module *module = machine->module;
    lm_id *pointer = lm_value(machine, instruction[2]);
    copy(pointer, lm_value(machine, instruction[3]), LM_POINTER_SIZE);
    uint32_t type = lm_pointee(module, instruction[3]);
    for (uint32_t i = 4; i < lm_word_count(instruction); i++) {
        lm_id index = *lm_value(machine, instruction[i]);
        bool is_known = lm_is_const(machine->graph, index);
        lm_part part =
            lm_part_of(module, type, is_known ? lm_node_at(machine->graph, index)->value.i : 0);
        if (!is_known) {
            lm_dynamic_index link = {index, lm_part_count(module, type),
                                     module->ids[part.type].size, pointer[LM_POINTER_INDEX]};
            pointer[LM_POINTER_INDEX] = (uint32_t)machine->indices.count;
            LM_MACHINE_PUSH(machine, indices, link);
        }
        pointer[LM_POINTER_CELL] += part.offset;
        type = part.type;
    }
}

// The offset of the part that an instruction's literal indices, from word `first` on, lead to.
static uint32_t literal_offset(const lm_module *module, const uint32_t *instruction,
                               uint32_t first) {
    uint32_t type = module->ids[instruction[first - 1]].type, offset = 0;
    for (uint32_t i = first; i < lm_word_count(instruction); i++) {
        lm_part part = lm_part_of(module, type, (int32_t)instruction[i]);
        offset += part.offset;
        type = part.type;
    }
    return offset;
}

static void shuffle(lm_machine *machine, const uint32_t *instruction, lm_id *result) {
    uint32_t first_size = lm_scalar_count(machine, instruction[3]);
    for (uint32_t i = 5; i < lm_word_count(instruction); i++) {
        uint32_t source = instruction[i] == UINT32_MAX ? 0 : instruction[i];
        *result++ = source < first_size ? lm_value(machine, instruction[3])[source]
                                        : lm_value(machine, instruction[4])[source - first_size];
    }
}

static void rearrange(lm_machine *machine, const uint32_t *instruction) {
    lm_graph *graph = machine->graph;
    lm_id *result = lm_value(machine, instruction[2]);
    const lm_id *first = lm_value(machine, instruction[3]);
    uint32_t size = lm_scalar_count(machine, instruction[2]);
    machine->work += size / 32;
    switch (lm_opcode(instruction)) {
    case SpvOpVectorShuffle: shuffle(machine, instruction, result); break;
    case SpvOpCompositeConstruct:
        for (uint32_t i = 3; i < lm_word_count(instruction); i++) {
            copy(result, lm_value(machine, instruction[i]),
                 lm_scalar_count(machine, instruction[i]));
            result += lm_scalar_count(machine, instruction[i]);
        }
        break;
    case SpvOpCompositeExtract:
        copy(result, first + literal_offset(machine->module, instruction, 4), size);
        break;
    case SpvOpCompositeInsert:
        copy(result, lm_value(machine, instruction[4]), size);
        copy(result + literal_offset(machine->module, instruction, 5), first,
             lm_scalar_count(machine, instruction[3]));
        break;
    case SpvOpVectorExtractDynamic:
        *result = choose(machine, *lm_value(machine, instruction[4]), first,
                         lm_scalar_count(machine, instruction[3]));
        break;
    case SpvOpVectorInsertDynamic:
        for (uint32_t i = 0; i < size; i++)
            result[i] = lm_select(graph, picks(graph, *lm_value(machine, instruction[5]), i, size),
                                  *lm_value(machine, instruction[4]), first[i]);
        break;
    default: copy(result, first, size);
    }
}

bool lm_run_access(lm_machine *machine, const uint32_t *instruction) {
    switch (lm_opcode(instruction)) {
    case SpvOpVariable: declare_variable(machine, instruction); return true;
    case SpvOpAccessChain: access_chain(machine, instruction); return true;
    case SpvOpLoad: {
        const lm_id *pointer = lm_value(machine, instruction[3]);
        load(machine, pointer[LM_POINTER_CELL], pointer[LM_POINTER_INDEX], instruction[2]);
        return true;
    }
    case SpvOpPhi:
        load(machine, machine->frame.first_cell + machine->module->ids[instruction[2]].cell, 0,
             instruction[2]);
        return true;
    case SpvOpStore:
        lm_store(machine, instruction[1], lm_value(machine, instruction[2]),
                 lm_scalar_count(machine, instruction[2]));
        return true;
    case SpvOpVectorShuffle:
    case SpvOpCompositeConstruct:
    case SpvOpCompositeExtract:
    case SpvOpCompositeInsert:
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
    case SpvOpCopyObject:
    case SpvOpCopyLogical:
    case SpvOpImage: rearrange(machine, instruction); return true;
    default: return false;
    }
}
