// Giving each node of a graph its place among a shader's statements. Selects that share a condition
// become an `if` again, so that a GPU can skip what only one side needs.
#pragma once

#include "graph/graph.h"

// A run of statements. Block 0 is the body of `main`.
typedef struct lm_code_block {
    uint32_t parent;
    uint8_t depth, loops; // how many blocks and loops enclose it
    bool is_conditional;
    lm_id condition; // of a side of an `if`
    lm_id first;     // statement, or 0
    uint32_t cost;   // of all that it holds
} lm_code_block;

// A select's own blocks are those for true and for false. A REPEAT's own blocks are these three.
enum { LM_LOOP_HEAD, LM_LOOP_EXIT, LM_LOOP_REST };

typedef struct lm_scheduled {
    uint32_t uses;     // 0 if nothing needs it
    uint32_t block;    // where it stands
    lm_id next;        // in its block, or among its loop's carries or results; 0 after the last
    lm_id members;     // the first of a LOOP's carries, or of a REPEAT's results
    uint32_t inner;    // the first of its own blocks, or 0; the selects of one `if` share them
    uint32_t variable; // its number, or 0 if it is written where it is used
    lm_id first_user;
    uint8_t user_loops, expression_size;
    bool takes_derivatives; // of a LOOP
} lm_scheduled;

typedef struct lm_schedule {
    const lm_graph *graph;
    // One for each node, and then one for each table. Only a table whose entries are not all
    // constants is a statement.
    lm_scheduled *nodes;
    LM_ARRAY(lm_code_block) blocks;
    size_t operations; // the needed nodes, and the entries of the needed tables
} lm_schedule;

// False when memory runs out. Call lm_schedule_free whatever happens.
bool lm_schedule_graph(lm_schedule *schedule, const lm_graph *graph, const lm_id *outputs,
                       size_t output_count);
void lm_schedule_free(lm_schedule *schedule);

// Whether a select is written as an `if`. If not, both of its blocks run before it.
bool lm_is_branch(const lm_schedule *schedule, const lm_scheduled *select);

// The table that a READ or a SAMPLE names.
static inline uint32_t lm_table_read_by(const lm_graph *graph, const lm_node *node) {
    return lm_node_at(graph, node->args[1])->value.u;
}

bool lm_table_is_constant(const lm_graph *graph, uint32_t table);
