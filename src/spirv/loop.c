// Running a loop: unrolled if it is short or all points leave it together, and otherwise as a
// region of the graph. For GLSL, a loop also stays a region if uniforms set its length, or if that
// makes the text shorter.
#include "spirv/machine.h"

// A loop is unrolled no further than this. Each loop that overruns leaves the later ones a quarter
// as much, which also limits the effort that endless loops waste.
enum {
    MAX_UNROLLED_STEPS = 1 << 16,
    MAX_UNROLLED_WORK = LM_MAX_WORK / 4,
    MAX_UNROLLED_NODES = 3 << 20,
    MAX_OVERRUNS = 6,
};

// A loop that points leave at different steps is unrolled if it surely ends within so many steps
// and nodes. Every point then takes every step, but each step is pruned, and its counter is a
// constant.
enum { SHORT_LOOP_STEPS = 16, SHORT_LOOP_NODES = 4000, SMALL_GRAPH_NODES = 200000 };

enum { DEEP_LOOP = 4 }; // counting the loop itself and those around it

// For GLSL: a loop that unrolls into fewer nodes than the first is left so. One that unrolls into
// more than the second would take a driver seconds to compile.
enum { SHORT_UNROLLED_LOOP = 256, LONG_UNROLLED_LOOP = 20000 };

// How many nodes are in use, and how many of them only choose a part of an array.
typedef struct cost {
    size_t nodes, indexing;
} cost;

static cost cost_so_far(const lm_machine *machine) {
    return (cost){machine->graph->nodes.count - machine->abandoned_nodes, machine->indexing_nodes};
}

static void reset_cost(lm_machine *machine, cost to) {
    machine->abandoned_nodes = machine->graph->nodes.count - to.nodes;
    machine->indexing_nodes = to.indexing;
}

// What one pass over a loop's body comes to. At least one of the states is there.
typedef struct step {
    lm_state again;
    lm_state out; // after a break, or with LM_CELL_RETURNED after a return
    lm_id leaves; // the mask of the points that take `out`
} step;

static void note_at_header(lm_machine *machine, lm_event_kind kind, uint32_t header,
                           uint32_t path) {
    machine->instruction = machine->module->words + machine->module->blocks.items[header].last;
    lm_note(machine, kind, path, NULL, 0);
}

// The variables that a loop's body declares start each step at zero, as they do in WebGL.
static void zero_variables(lm_machine *machine, uint32_t header, lm_state state) {
    const lm_module *module = machine->module;
    for (uint32_t id = module->blocks.items[header].zeroed; id; id = module->ids[id].next_zeroed) {
        uint32_t cell = module->ids[id].cell, size = module->ids[lm_pointee(module, id)].size;
        lm_spend(machine, 1 + size / 8);
        lm_state_write(machine, state, machine->frame.first_cell + cell,
                       machine->blank_cells + machine->frame.function->first_cell + cell, size);
    }
}

// Takes over `state`. `outer_path` is 0 in a region.
static step run_step(lm_machine *machine, uint32_t header, lm_state state, uint32_t outer_path) {
    uint32_t merge = machine->module->blocks.items[header].merge;
    uint32_t exit = machine->frame.function->exit, earlier_returns = machine->last_waiting[exit];
    size_t path_count = machine->flow_paths.count, index_count = machine->indices.count;
    machine->last_waiting[exit] = 0;

    lm_id yes = lm_mask(machine->graph, true);
    uint32_t path = lm_add_flow_path(machine, outer_path, yes);
    zero_variables(machine, header, state);
    machine->here = (lm_flow_edge){state, path};
    note_at_header(machine, LM_EVENT_STEP, header, path);
    lm_run_block(machine, header);
    lm_run_blocks(machine, header + 1, merge);

    lm_flow_edge returned = lm_gather(machine, exit);
    if (returned.state) lm_state_set(machine, returned.state, LM_CELL_RETURNED, yes);
    lm_flow_edge out = lm_merge(machine, lm_gather(machine, merge), returned, machine->cell_count);
    step result = {lm_gather(machine, header).state, out.state,
                   out.state ? lm_flow_condition(machine, out.path, path)
                             : lm_mask(machine->graph, false)};

    machine->last_waiting[exit] = earlier_returns;
    machine->flow_paths.count = path_count;
    machine->indices.count = index_count;
    return result;
}

// A loop may use no more than half of what is left under a limit.
static uint64_t allowance(const lm_machine *machine, uint64_t most, uint64_t used, uint64_t limit) {
    uint64_t share = most >> 2 * machine->overruns, half = used < limit ? (limit - used) / 2 : 0;
    return used + (share < half ? share : half);
}

// Goes on from a step that only some points leave, and returns what `unroll` does.
static step unroll_short_loop(lm_machine *machine, uint32_t header, step first, uint32_t path) {
    lm_graph *graph = machine->graph;
    size_t path_count = machine->flow_paths.count,
           node_limit = graph->nodes.count + SHORT_LOOP_NODES;
    bool must_stay_loop = graph->backend == LM_BACKEND_GLSL ||
                          machine->carry_cache[header].is_long || node_limit > SMALL_GRAPH_NODES;
    step steps[SHORT_LOOP_STEPS + 1] = {first}, *last = steps;
    for (; !must_stay_loop && last->again && last < steps + SHORT_LOOP_STEPS &&
           graph->nodes.count < node_limit;
         last++) {
        path = lm_add_flow_path(machine, path, lm_op1(graph, LM_OP_NOT, last->leaves));
        last[1] = run_step(machine, header, last->again, path);
    }
    machine->flow_paths.count = path_count;
    step result = *last;
    if (result.again) {
        machine->carry_cache[header].is_long = true;
        for (const step *s = steps; s <= last; s++) lm_state_release(machine, s->out);
        return (step){.again = result.again};
    }
    for (ptrdiff_t i = last - steps; i-- > 0;)
        if (steps[i].out)
            result.out = lm_merge_states(machine, steps[i].leaves, steps[i].out, result.out,
                                         machine->cell_count);
    return result;
}

// Returns the state after the loop as `out`. If the loop cannot be unrolled, returns some state in
// which it goes round as `again`.
static step unroll(lm_machine *machine, uint32_t header, lm_flow_edge entry) {
    lm_graph *graph = machine->graph;
    uint64_t work_limit = allowance(machine, MAX_UNROLLED_WORK, machine->work, LM_MAX_WORK);
    uint64_t node_limit = allowance(machine, MAX_UNROLLED_NODES, graph->nodes.count, LM_MAX_NODES);
    lm_state state = lm_state_copy(machine, entry.state);
    for (int count = 0; count <= MAX_UNROLLED_STEPS; count++) {
        step next = run_step(machine, header, state, entry.path);
        bool is_decided = !next.again || lm_can_decide(machine, next.leaves);
        if (!next.again || (is_decided && lm_graph_assume(graph, next.leaves).u)) {
            lm_state_release(machine, next.again);
            return (step){.out = next.out};
        }
        if (!is_decided) return unroll_short_loop(machine, header, next, entry.path);
        lm_state_release(machine, next.out);
        state = next.again;
        if (machine->work > work_limit || graph->nodes.count > node_limit) break;
    }
    if (machine->overruns < MAX_OVERRUNS) machine->overruns++;
    return (step){.again = state};
}

// The cells that a region carries are on the machine's stack from `first` on. In `start` each of
// them holds its carry, and every other cell is as it was on entry.
typedef struct region {
    lm_state entry, start;
    size_t first;
    lm_id loop, end;
    uint32_t journal_length; // before the first pass
    cost before;             // likewise
} region;

// Adds the cells that `again` changes and the region does not carry yet. True if there were any.
static bool carry_more(lm_machine *machine, const region *r, lm_state again) {
    size_t before = machine->stack.count;
    uint32_t end = machine->cell_count;
    for (uint32_t cell = 0; (cell = lm_state_difference(machine, r->entry, again, cell, end)) < end;
         cell++)
        if (lm_state_get(machine, r->start, cell) == lm_state_get(machine, r->entry, cell))
            LM_MACHINE_PUSH(machine, stack, cell);
    return machine->stack.count > before;
}

static void begin_region(lm_machine *machine, region *r, lm_id enter, uint32_t line) {
    lm_spend(machine, machine->stack.count - r->first);
    r->loop = lm_loop_begin(machine->graph, machine->loop, enter, line);
    for (size_t i = r->first; i < machine->stack.count; i++) {
        uint32_t cell = machine->stack.items[i];
        lm_id first = lm_state_get(machine, r->entry, cell);
        lm_state_set(machine, r->start, cell, lm_loop_carry(machine->graph, r->loop, first));
    }
}

static void raise_flag(lm_machine *machine, lm_state state, uint32_t cell, lm_id mask) {
    lm_state_set(machine, state, cell,
                 lm_op2(machine->graph, LM_OP_OR, lm_state_get(machine, state, cell), mask));
}

// Takes over the step's states, and returns the state after the loop. `is_repeat` is a spare carry.
static lm_state end_region(lm_machine *machine, region *r, step body, lm_id is_repeat) {
    lm_graph *graph = machine->graph;
    for (size_t i = r->first; body.again && i < machine->stack.count; i++) {
        uint32_t cell = machine->stack.items[i];
        lm_loop_next(graph, lm_state_get(machine, r->start, cell),
                     lm_state_get(machine, body.again, cell));
    }
    lm_loop_next(graph, is_repeat, lm_mask(graph, true));
    lm_id end = r->end = lm_loop_end(graph, r->loop, lm_op1(graph, LM_OP_NOT, body.leaves));

    lm_state_release(machine, body.again);
    lm_state out = body.out ? body.out : lm_state_copy(machine, r->entry);
    uint32_t count = machine->cell_count;
    for (uint32_t cell = 0;
         (cell = lm_state_difference(machine, r->entry, out, cell, count)) < count; cell++)
        lm_state_set(machine, out, cell,
                     lm_loop_result(graph, end, lm_state_get(machine, out, cell)));

    // If the steps do not change who leaves, a point that takes a second one never will. The
    // picture is made to depend on that, so that the loop is reported and not dropped as unused.
    if (lm_node_at(graph, body.leaves)->depth < lm_node_at(graph, r->loop)->depth) {
        lm_id is_stuck = lm_loop_result(graph, end, is_repeat);
        raise_flag(machine, out, LM_CELL_DISCARDED, is_stuck);
        raise_flag(machine, out, LM_CELL_RETURNED, is_stuck);
    }
    return out;
}

// The body is lowered again until it changes no cell that is not carried.
static lm_state build_region(lm_machine *machine, uint32_t header, uint32_t path, region *r) {
    lm_graph *graph = machine->graph;
    lm_id outer = machine->loop, enter = lm_flow_condition(machine, path, 0), is_repeat;
    step body = {0};
    do {
        lm_state_release(machine, body.again);
        lm_state_release(machine, body.out);
        lm_journal_rewind(machine, r->journal_length);
        reset_cost(machine, r->before);
        begin_region(machine, r, enter, machine->module->blocks.items[header].line);
        is_repeat = lm_loop_carry(graph, r->loop, lm_mask(graph, false));
        machine->loop = r->loop;
        body = run_step(machine, header, lm_state_copy(machine, r->start), 0);
        machine->loop = outer;
    } while (body.again && carry_more(machine, r, body.again));
    return end_region(machine, r, body, is_repeat);
}

static void cache_carries(lm_machine *machine, uint32_t header, const region *r) {
    machine->carry_cache[header] = (lm_carry_cache_entry){
        machine->carried_cells.count, machine->stack.count - r->first, machine->cell_count, true};
    for (size_t i = r->first; i < machine->stack.count; i++)
        LM_MACHINE_PUSH(machine, carried_cells, machine->stack.items[i]);
}

// Finding out that a loop is a region takes several passes, each of which meets the loops within
// it again. So that the passes do not multiply without end, a deep loop that was a region before
// starts as one, with the same cells. Carrying a cell needlessly changes no value.
static bool push_cached_carries(lm_machine *machine, uint32_t header) {
    lm_carry_cache_entry cached = machine->carry_cache[header];
    if (machine->loop_depth < DEEP_LOOP || cached.cell_count != machine->cell_count) return false;
    for (size_t i = 0; i < cached.count; i++)
        LM_MACHINE_PUSH(machine, stack, machine->carried_cells.items[cached.first + i]);
    return true;
}

// An array that a loop indexes by its counter is plain variables when unrolled, and otherwise takes
// a select for each element at each step.
static bool is_region_better(cost before, cost unrolled, cost rolled) {
    size_t body = rolled.nodes - before.nodes, indexing = rolled.indexing - before.indexing;
    return rolled.nodes < unrolled.nodes &&
           (4 * indexing < body || unrolled.nodes - before.nodes > LONG_UNROLLED_LOOP);
}

// Returns the state after the loop. If that is a region, `end` gets its REPEAT.
static lm_state lower_loop(lm_machine *machine, uint32_t header, lm_flow_edge entry, lm_id *end) {
    region r = {.entry = entry.state,
                .first = machine->stack.count,
                .journal_length = lm_journal_length(machine),
                .before = cost_so_far(machine)};
    step unrolled = {0};
    if (!push_cached_carries(machine, header)) unrolled = unroll(machine, header, entry);
    cost unrolled_cost = cost_so_far(machine);
    if (unrolled.out && (machine->graph->backend != LM_BACKEND_GLSL ||
                         unrolled_cost.nodes - r.before.nodes < SHORT_UNROLLED_LOOP))
        return unrolled.out;

    r.start = lm_state_copy(machine, entry.state);
    if (unrolled.again) carry_more(machine, &r, unrolled.again);
    lm_state_release(machine, unrolled.again);
    lm_state out = build_region(machine, header, entry.path, &r);
    if (!unrolled.out && machine->loop_depth >= DEEP_LOOP) cache_carries(machine, header, &r);
    lm_state_release(machine, r.start);
    machine->stack.count = r.first;
    if (unrolled.out && !is_region_better(r.before, unrolled_cost, cost_so_far(machine))) {
        lm_state_release(machine, out);
        reset_cost(machine, unrolled_cost);
        return unrolled.out;
    }
    if (unrolled.out) lm_loop_mark_finite(machine->graph, r.loop);
    lm_state_release(machine, unrolled.out);
    *end = r.end;
    return out;
}

void lm_run_loop(lm_machine *machine, uint32_t header) {
    lm_flow_edge entry = machine->here;
    lm_nest(machine);
    machine->loop_depth++;
    note_at_header(machine, LM_EVENT_LOOP, header, entry.path);
    lm_id end = 0;
    lm_flow_edge after = {lower_loop(machine, header, entry, &end), entry.path};
    lm_note(machine, LM_EVENT_LOOP_END, entry.path, &end, 1);
    lm_state_release(machine, entry.state);
    machine->loop_depth--;
    machine->nesting--;

    lm_id no = lm_mask(machine->graph, false);
    lm_id returned = lm_state_get(machine, after.state, LM_CELL_RETURNED);
    lm_state_set(machine, after.state, LM_CELL_RETURNED, no);
    lm_send(machine, lm_split(machine, &after, returned), machine->frame.function->exit);
    if (after.state) lm_state_set(machine, after.state, LM_CELL_DISCARDED, no);
    lm_send(machine, after, machine->module->blocks.items[header].merge);
}
