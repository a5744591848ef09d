// Splitting and merging the ways through the code.
//
// Their conditions form a tree. A merge selects on a condition relative to the two flow paths'
// common ancestor, so that early returns come out as select(c1, r1, select(c2, r2, r3)).
#include "spirv/machine.h"

uint32_t lm_add_flow_path(lm_machine *machine, uint32_t parent, lm_id condition) {
    lm_flow_path path = {parent, machine->flow_paths.items[parent].depth + 1, condition,
                         .event = lm_note_flow_path(machine, parent, condition)};
    LM_MACHINE_PUSH(machine, flow_paths, path);
    return (uint32_t)machine->flow_paths.count - 1;
}

lm_id lm_flow_condition(lm_machine *machine, uint32_t path, uint32_t ancestor) {
    const lm_flow_path *paths = machine->flow_paths.items;
    if (path == ancestor) return lm_mask(machine->graph, true);
    lm_spend(machine, paths[path].depth - paths[ancestor].depth);
    lm_id condition = paths[path].condition;
    while ((path = paths[path].parent) != ancestor)
        condition = lm_op2(machine->graph, LM_OP_AND, paths[path].condition, condition);
    return condition;
}

lm_flow_edge lm_split(lm_machine *machine, lm_flow_edge *edge, lm_id condition) {
    lm_graph *graph = machine->graph;
    lm_flow_edge taken = {0};
    if (!edge->state) return taken;
    if (lm_is_const(graph, condition)) {
        if (!lm_node_at(graph, condition)->value.u) return taken;
        taken = *edge;
        *edge = (lm_flow_edge){0};
        return taken;
    }
    machine->flow_paths.items[edge->path].children = 2;
    taken.state = lm_state_copy(machine, edge->state);
    taken.path = lm_add_flow_path(machine, edge->path, condition);
    edge->path = lm_add_flow_path(machine, edge->path, lm_op1(graph, LM_OP_NOT, condition));
    return taken;
}

static uint32_t common_ancestor(const lm_flow_path *paths, uint32_t a, uint32_t b) {
    while (a != b) {
        uint32_t *deeper = paths[a].depth > paths[b].depth ? &a : &b;
        *deeper = paths[*deeper].parent;
    }
    return a;
}

// Takes a path's points away from everything between it and its ancestor.
static void detach(lm_flow_path *paths, uint32_t path, uint32_t ancestor) {
    for (bool is_empty = true; path != ancestor;) {
        path = paths[path].parent;
        if (is_empty) is_empty = --paths[path].children == 0;
        if (path != ancestor) paths[path].is_leaky = true;
    }
}

// Where two paths are all that is left of their ancestor, their union is that ancestor.
static uint32_t unite(lm_machine *machine, uint32_t a, lm_id in_a, uint32_t b, uint32_t ancestor) {
    lm_flow_path *paths = machine->flow_paths.items;
    detach(paths, a, ancestor);
    detach(paths, b, ancestor);
    if (paths[ancestor].children == 0 && !paths[ancestor].is_leaky) return ancestor;
    paths[ancestor].children++;
    lm_id in_b = lm_flow_condition(machine, b, ancestor);
    return lm_add_flow_path(machine, ancestor, lm_op2(machine->graph, LM_OP_OR, in_a, in_b));
}

static bool is_discarded(const lm_machine *machine, lm_state state) {
    const lm_node *flag =
        lm_node_at(machine->graph, lm_state_get(machine, state, LM_CELL_DISCARDED));
    return flag->op == LM_OP_CONST && flag->value.u;
}

// A discarded point takes on the variables of the other way. That needs no selects, and keeps its
// neighbours' derivatives smooth, as a GPU's helper pixels do.
lm_state lm_merge_states(lm_machine *machine, lm_id is_a, lm_state a, lm_state b,
                         uint32_t cell_count) {
    lm_state kept = is_discarded(machine, b) ? a : b, dropped = kept == a ? b : a;
    if (is_discarded(machine, dropped)) cell_count = LM_FIRST_VARIABLE_CELL;

    for (uint32_t cell = 0;
         (cell = lm_state_difference(machine, a, b, cell, cell_count)) < cell_count; cell++)
        lm_state_set(machine, kept, cell,
                     lm_select(machine->graph, is_a, lm_state_get(machine, a, cell),
                               lm_state_get(machine, b, cell)));
    lm_state_release(machine, dropped);
    return kept;
}

lm_flow_edge lm_merge(lm_machine *machine, lm_flow_edge earlier, lm_flow_edge later,
                      uint32_t cell_count) {
    if (!earlier.state || !later.state) return earlier.state ? earlier : later;
    uint32_t ancestor = common_ancestor(machine->flow_paths.items, earlier.path, later.path);
    lm_id is_earlier = lm_flow_condition(machine, earlier.path, ancestor);
    lm_state state = lm_merge_states(machine, is_earlier, earlier.state, later.state, cell_count);
    return (lm_flow_edge){state, unite(machine, earlier.path, is_earlier, later.path, ancestor)};
}

// Merges the last edge that waits at a block into `edge`.
static lm_flow_edge merge_last(lm_machine *machine, uint32_t block, lm_flow_edge edge) {
    uint32_t item = machine->last_waiting[block];
    lm_waiting last = machine->waiting.items[item];
    machine->last_waiting[block] = last.earlier;
    machine->waiting.items[item].earlier = machine->free_waiting;
    machine->free_waiting = item;

    // Once a function returns, its local variables no longer matter.
    const lm_call_frame *frame = &machine->frame;
    return lm_merge(machine, last.edge, edge,
                    block == frame->function->exit
                        ? frame->first_cell + frame->function->returned_count
                        : machine->cell_count);
}

static bool sibling_waits(const lm_machine *machine, uint32_t block, lm_flow_edge edge) {
    uint32_t item = machine->last_waiting[block];
    const lm_flow_path *paths = machine->flow_paths.items;
    return item && paths[machine->waiting.items[item].edge.path].parent == paths[edge.path].parent;
}

void lm_send(lm_machine *machine, lm_flow_edge edge, uint32_t block) {
    if (!edge.state) return;
    while (sibling_waits(machine, block, edge)) edge = merge_last(machine, block, edge);
    uint32_t item = machine->free_waiting;
    if (item) {
        machine->free_waiting = machine->waiting.items[item].earlier;
    } else {
        item = (uint32_t)machine->waiting.count;
        LM_MACHINE_PUSH(machine, waiting, (lm_waiting){0});
    }
    machine->waiting.items[item] = (lm_waiting){edge, machine->last_waiting[block]};
    machine->last_waiting[block] = item;
}

lm_flow_edge lm_gather(lm_machine *machine, uint32_t block) {
    lm_flow_edge edge = {0};
    while (machine->last_waiting[block]) edge = merge_last(machine, block, edge);
    return edge;
}
