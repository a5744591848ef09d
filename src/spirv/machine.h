// The machine that runs a module's code on nodes of a graph in place of numbers.
//
// A branch that the machine cannot decide is followed both ways, each with its own state, and
// where the ways meet again their states are merged by selects.
//
// The machine owns all the memory of a run. So a failure simply jumps back to lm_machine_run, and
// the functions here have none to report.
#pragma once

#include "spirv/journal.h"
#include "spirv/module.h"

#include <setjmp.h>

enum {
    LM_MAX_WORK = 1 << 26, // about one for each instruction run
    LM_MAX_NESTING = 256,  // calls and loops within each other
    LM_PAGE_CELLS = 512,
};

// The cells of one way through the code: a page that lists its pages. 0 is no state.
typedef uint32_t lm_state;

// States share a page until one of them writes to it.
typedef struct lm_page {
    uint32_t users;
    uint32_t count; // of the pages that a state lists; for a free page, the next free one
    uint32_t words[LM_PAGE_CELLS];
} lm_page;

// The points that take a way through the code: those of `parent` at which `condition` holds. It has
// nothing to do with a limn_path. Number 0 is the parent of the flow paths that stand for every
// point of a picture or of a loop's step.
typedef struct lm_flow_path {
    uint32_t parent, depth;
    lm_id condition;
    uint32_t children; // that still lead to an edge
    bool is_leaky;     // some of its points have moved to a path that is not below it
    uint32_t event;    // what stands for it in the journal
} lm_flow_path;

// A way through the code. It owns its state, and without one it is empty: no point takes it.
typedef struct lm_flow_edge {
    lm_state state;
    uint32_t path;
} lm_flow_edge;

// An item in a list of the edges that wait at a block. 0 ends a list.
typedef struct lm_waiting {
    lm_flow_edge edge;
    uint32_t earlier;
} lm_waiting;

// An index of a pointer that is not constant. 0 ends a chain.
typedef struct lm_dynamic_index {
    lm_id value;
    uint32_t count, stride, earlier;
} lm_dynamic_index;

// A *region* is a loop that stays a loop in the graph, and is not unrolled.
// What a loop carried when it was last a region: a run of the machine's `carried_cells`.
typedef struct lm_carry_cache_entry {
    size_t first, count;
    uint32_t cell_count; // the machine's at the time; 0 if the loop has never been a region
    bool is_long;        // it proved too long to unroll where points leave at different steps
} lm_carry_cache_entry;

typedef struct lm_call_frame {
    const lm_function *function;
    uint32_t first_cell;
} lm_call_frame;

struct lm_machine {
    const lm_module *module;
    lm_graph *graph;
    lm_placement placement;
    const lm_watched *watched; // or NULL
    lm_id *slots;
    lm_id *blank_cells;   // a zero of the right type for each of the module's `cell_types`
    bool *is_running;     // for each function
    uint64_t *least_work; // for each function; 0 until it is worked out

    uint32_t *path_tables; // for each of the module's paths: its table's number plus 1, or 0

    lm_flow_edge here; // the way being run
    const uint32_t *instruction;
    lm_call_frame frame;
    uint32_t cell_count; // up to the end of the frame
    lm_id loop;          // the innermost region being built, or 0

    LM_ARRAY(lm_page) pages;
    uint32_t free_page;
    LM_ARRAY(lm_flow_path) flow_paths;
    uint32_t *last_waiting; // for each block
    LM_ARRAY(lm_waiting) waiting;
    uint32_t free_waiting;
    LM_ARRAY(lm_dynamic_index) indices;
    lm_carry_cache_entry *carry_cache; // for each block
    LM_ARRAY(uint32_t) carried_cells;
    LM_ARRAY(uint32_t) stack; // scratch: whoever pushes pops

    uint64_t work;
    int nesting, loop_depth;
    // Of the graph's nodes: those of passes over loops that were thrown away, and about how many of
    // the rest only choose a part of an array.
    size_t abandoned_nodes, indexing_nodes;
    int overruns; // how many loops proved too long to unroll
    limn_error *error;
    jmp_buf failure;
};

// ---- paths.c ----

// Runs a call if it is one of LM_PATH_FUNCTION.
bool lm_run_path_call(lm_machine *machine, const uint32_t *instruction);

// ---- machine.c ----

// The node for one of the module's uniform words, wherever the placement puts it.
lm_id lm_machine_uniform(lm_machine *machine, lm_type type, uint32_t slot);

// Fails at the line of the current instruction.
LM_PRINTF(3)
_Noreturn void lm_machine_fail(lm_machine *machine, limn_status status, const char *format, ...);
_Noreturn void lm_machine_fail_memory(lm_machine *machine);
// Counts work, and fails past the limit or if the graph has failed.
void lm_spend(lm_machine *machine, uint64_t work);
// Counts one more level of calls and loops, and fails past the limit.
void lm_nest(lm_machine *machine);

#define LM_MACHINE_PUSH(machine, array, ...) \
    (LM_PUSH((machine)->array, __VA_ARGS__) ? (void)0 : lm_machine_fail_memory(machine))

static inline lm_id *lm_value(const lm_machine *machine, uint32_t id) {
    return machine->slots + machine->module->ids[id].slot;
}

static inline uint32_t lm_scalar_count(const lm_machine *machine, uint32_t id) {
    return machine->module->ids[id].size;
}

// One component of a value. A scalar stands for a vector of copies.
static inline lm_id lm_component(const lm_machine *machine, uint32_t id, uint32_t component) {
    return lm_value(machine, id)[lm_scalar_count(machine, id) == 1 ? 0 : component];
}

// Whether the shape of the graph may follow a node's value, which lm_graph_assume then gives.
static inline bool lm_can_decide(const lm_machine *machine, lm_id id) {
    const lm_graph *graph = machine->graph;
    return graph->backend == LM_BACKEND_GLSL ? lm_is_const(graph, id) : lm_is_uniform(graph, id);
}

// ---- state.c ----

lm_state lm_state_create(lm_machine *machine);
lm_state lm_state_copy(lm_machine *machine, lm_state state);
// Accepts 0.
void lm_state_release(lm_machine *machine, lm_state state);
void lm_state_write(lm_machine *machine, lm_state state, uint32_t cell, const lm_id *values,
                    uint32_t count);
// The first cell from `cell` on at which two states differ, or `end`.
uint32_t lm_state_difference(lm_machine *machine, lm_state a, lm_state b, uint32_t cell,
                             uint32_t end);

static inline lm_id lm_state_get(const lm_machine *machine, lm_state state, uint32_t cell) {
    const lm_page *pages = machine->pages.items;
    return pages[pages[state].words[cell / LM_PAGE_CELLS]].words[cell % LM_PAGE_CELLS];
}

static inline void lm_state_set(lm_machine *machine, lm_state state, uint32_t cell, lm_id value) {
    lm_state_write(machine, state, cell, &value, 1);
}

// ---- edge.c ----

uint32_t lm_add_flow_path(lm_machine *machine, uint32_t parent, lm_id condition);
// The mask of the points of `ancestor` that take `path`.
lm_id lm_flow_condition(lm_machine *machine, uint32_t path, uint32_t ancestor);
// Takes the points at which `condition` holds out of `edge`. Either may come out empty.
lm_flow_edge lm_split(lm_machine *machine, lm_flow_edge *edge, lm_id condition);
// Takes over both states, and returns one that is `a` where `is_a` holds and `b` elsewhere.
lm_state lm_merge_states(lm_machine *machine, lm_id is_a, lm_state a, lm_state b,
                         uint32_t cell_count);
// Joins two edges, either of which may be empty. Only the first `cell_count` cells matter.
lm_flow_edge lm_merge(lm_machine *machine, lm_flow_edge earlier, lm_flow_edge later,
                      uint32_t cell_count);
// Leaves an edge, which may be empty, to wait at a block of the current function.
void lm_send(lm_machine *machine, lm_flow_edge edge, uint32_t block);
// Takes all the edges that wait at a block, as one.
lm_flow_edge lm_gather(lm_machine *machine, uint32_t block);

// ---- flow.c ----

// Runs a function whose parameters' slots are filled in. `here` stays on the same path.
void lm_call(lm_machine *machine, uint32_t function_id, lm_id *result);
// Runs `here` through one block, and sends it on.
void lm_run_block(lm_machine *machine, uint32_t block);
// Runs the edges that wait at these blocks.
void lm_run_blocks(lm_machine *machine, uint32_t first, uint32_t end);

// ---- loop.c ----

// Runs `here` through the whole loop that has this header, and sends it on.
void lm_run_loop(lm_machine *machine, uint32_t header);

// ---- watch.c ----

// Copies the watched variable to its own cell, if the instruction just run is marked for that.
void lm_observe(lm_machine *machine);

// ---- journal.c ----
// The events are those of the current instruction.

void lm_note(lm_machine *machine, lm_event_kind kind, uint32_t path, const lm_id *nodes,
             uint32_t count);
// Returns the new path's `event`.
uint32_t lm_note_flow_path(lm_machine *machine, uint32_t parent, lm_id condition);
void lm_note_assignment(lm_machine *machine, uint32_t pointer, const lm_id *values, uint32_t count);
void lm_note_call(lm_machine *machine);
// For a journal that `marks_births`: notes the NaNs that the instruction just run may have made.
void lm_mark_births(lm_machine *machine);
uint32_t lm_journal_length(const lm_machine *machine);
// Forgets the events of a pass that was thrown away.
void lm_journal_rewind(lm_machine *machine, uint32_t length);

// ---- Instructions ----
// Each of these runs an instruction on `here`, or returns false if it is of another kind.

bool lm_run_access(lm_machine *machine, const uint32_t *instruction);
bool lm_run_arithmetic(lm_machine *machine, const uint32_t *instruction);
bool lm_run_bits(lm_machine *machine, const uint32_t *instruction);
bool lm_run_geometry(lm_machine *machine, const uint32_t *instruction);
bool lm_run_texture(lm_machine *machine, const uint32_t *instruction);
// These take only instructions of the set GLSL.std.450.
bool lm_run_glsl_arithmetic(lm_machine *machine, const uint32_t *instruction);
bool lm_run_glsl_bits(lm_machine *machine, const uint32_t *instruction);
bool lm_run_glsl_geometry(lm_machine *machine, const uint32_t *instruction);

// Every write that the shader's own code makes to a variable comes through here.
void lm_store(lm_machine *machine, uint32_t pointer_id, const lm_id *values, uint32_t count);
// The same with no note in the journal.
void lm_write_through(lm_machine *machine, uint32_t pointer_id, const lm_id *values,
                      uint32_t count);
