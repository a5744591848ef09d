// Writing a journal of what the machine does. Without one, these functions do nothing.
#include "spirv/machine.h"

#include <math.h>

static _Noreturn void fail_too_long(lm_machine *machine, int limit, const char *things) {
    lm_machine_fail(machine, LIMN_ERROR_LIMIT,
                    "with its calls and loops written out, the shader is past the limit of %d %s "
                    "for a probe",
                    limit, things);
}

static lm_event *last_event(const lm_machine *machine) {
    const lm_journal *journal = machine->placement.journal;
    return &journal->events.items[journal->events.count - 1];
}

static void add_node(lm_machine *machine, lm_id node) {
    lm_journal *journal = machine->placement.journal;
    if (journal->nodes.count == LM_MAX_EVENT_NODES)
        fail_too_long(machine, LM_MAX_EVENT_NODES, "numbers");
    if (!LM_PUSH(journal->nodes, node)) lm_machine_fail_memory(machine);
    last_event(machine)->count++;
}

static void add_nodes(lm_machine *machine, const lm_id *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) add_node(machine, nodes[i]);
}

void lm_note(lm_machine *machine, lm_event_kind kind, uint32_t path, const lm_id *nodes,
             uint32_t count) {
    lm_journal *journal = machine->placement.journal;
    if (!journal) return;
    if (journal->events.count == LM_MAX_EVENTS) fail_too_long(machine, LM_MAX_EVENTS, "events");
    lm_event event = {.kind = (uint8_t)kind,
                      .instruction = (uint32_t)(machine->instruction - machine->module->words),
                      .function = machine->frame.function ? machine->frame.function->id : 0,
                      .path = machine->flow_paths.items[path].event,
                      .time = (lm_id)machine->graph->nodes.count,
                      .first = (uint32_t)journal->nodes.count};
    if (!LM_PUSH(journal->events, event)) lm_machine_fail_memory(machine);
    add_nodes(machine, nodes, count);
}

uint32_t lm_note_flow_path(lm_machine *machine, uint32_t parent, lm_id condition) {
    if (lm_is_const(machine->graph, condition) && lm_node_at(machine->graph, condition)->value.u)
        return machine->flow_paths.items[parent].event;
    lm_note(machine, LM_EVENT_PATH, parent, &condition, 1);
    return lm_journal_length(machine);
}

uint32_t lm_journal_length(const lm_machine *machine) {
    return machine->placement.journal ? (uint32_t)machine->placement.journal->events.count : 0;
}

void lm_journal_rewind(lm_machine *machine, uint32_t length) {
    if (length == lm_journal_length(machine)) return;
    lm_journal *journal = machine->placement.journal;
    journal->nodes.count = journal->events.items[length].first;
    journal->events.count = length;
}

// glslang writes `v.zx = w` as an access chain, an extract and a store for each component, with
// nothing between them. Returns the extract if such a triple starts here.
static const uint32_t *swizzle_extract(const uint32_t *chain) {
    if (lm_opcode(chain) != SpvOpAccessChain) return NULL;
    const uint32_t *extract = chain + lm_word_count(chain),
                   *store = extract + lm_word_count(extract);
    return lm_opcode(extract) == SpvOpCompositeExtract && lm_opcode(store) == SpvOpStore &&
                   store[1] == chain[2] && store[2] == extract[2]
               ? extract
               : NULL;
}

static void add_swizzle(lm_machine *machine, const uint32_t *chain, uint32_t source) {
    lm_event *event = last_event(machine);
    for (const uint32_t *extract; (extract = swizzle_extract(chain)) && extract[3] == source &&
                                  event->swizzle_length < LM_COUNT(event->swizzle);) {
        lm_id component = *lm_value(machine, chain[lm_word_count(chain) - 1]);
        event->swizzle[event->swizzle_length++] =
            (uint8_t)lm_node_at(machine->graph, component)->value.u;
        const uint32_t *store = extract + lm_word_count(extract);
        chain = store + lm_word_count(store);
    }
    add_nodes(machine, lm_value(machine, source), event->swizzle_length);
}

void lm_note_assignment(lm_machine *machine, uint32_t pointer, const lm_id *values,
                        uint32_t count) {
    if (!machine->placement.journal) return;
    const uint32_t *chain = lm_defining(machine->module, pointer);
    bool is_part = lm_opcode(chain) == SpvOpAccessChain;
    if (lm_is_made_up(machine->module, is_part ? chain[3] : pointer)) return;
    const uint32_t *extract = swizzle_extract(chain);
    bool is_swizzle = extract && lm_word_count(extract) == 5 && count == 1;
    if (is_swizzle && extract[4] > 0) return; // the first component's event covers all

    lm_note(machine, LM_EVENT_ASSIGNMENT, machine->here.path, NULL, 0);
    last_event(machine)->pointer = pointer;
    for (uint32_t i = 4; is_part && i < lm_word_count(chain) - is_swizzle; i++)
        add_node(machine, *lm_value(machine, chain[i]));
    if (is_swizzle)
        add_swizzle(machine, chain, extract[3]);
    else
        add_nodes(machine, values, count);
}

void lm_note_call(lm_machine *machine) {
    if (!machine->placement.journal) return;
    const lm_module *module = machine->module;
    const uint32_t *call = machine->instruction;
    lm_note(machine, LM_EVENT_CALL, machine->here.path, NULL, 0);
    for (uint32_t i = 4; i < lm_word_count(call); i++) {
        const lm_id *value = lm_value(machine, call[i]);
        uint32_t type = lm_value_type(module, call[i]);
        if (type == module->ids[call[i]].type) {
            add_nodes(machine, value, module->ids[type].size);
            continue;
        }
        for (uint32_t cell = 0; cell < module->ids[type].size; cell++)
            add_node(machine,
                     lm_state_get(machine, machine->here.state, value[LM_POINTER_CELL] + cell));
    }
}

// The graph shares equal nodes, so a node alone does not tell which line made it.
static void mark(lm_machine *machine, lm_id *values, uint32_t count, bool is_computed) {
    lm_graph *graph = machine->graph;
    for (uint32_t i = 0; i < count; i++) {
        const lm_node *node = lm_node_at(graph, values[i]);
        bool is_nan = lm_is_uniform(graph, values[i]) && isnan(node->value.f);
        if (node->type != LM_FLOAT ||
            !(is_nan || (is_computed && !lm_is_uniform(graph, values[i]))))
            continue;
        values[i] = lm_distinct(graph, values[i]);
        lm_note(machine, LM_EVENT_BIRTH, machine->here.path, &values[i], 1);
    }
}

// A NaN that glslang folded is a constant, whose slots every use of it shares.
static void mark_stored(lm_machine *machine, const uint32_t *store) {
    size_t first = machine->stack.count;
    uint32_t count = lm_scalar_count(machine, store[2]);
    for (uint32_t i = 0; i < count; i++)
        LM_MACHINE_PUSH(machine, stack, lm_value(machine, store[2])[i]);
    mark(machine, machine->stack.items + first, count, false);
    lm_write_through(machine, store[1], machine->stack.items + first, count);
    machine->stack.count = first;
}

void lm_mark_births(lm_machine *machine) {
    const lm_module *module = machine->module;
    const uint32_t *instruction = machine->instruction;
    SpvOp op = lm_opcode(instruction);
    if (op == SpvOpStore) mark_stored(machine, instruction);
    uint32_t result = lm_result_of(instruction);
    if (!result || lm_value_type(module, result) != module->ids[result].type) return;
    bool is_moved = op == SpvOpLoad || (op >= SpvOpVectorExtractDynamic && op <= SpvOpTranspose);
    mark(machine, lm_value(machine, result), lm_scalar_count(machine, result), !is_moved);
}
