// The nodes are placed from the last to the first. Each goes in the innermost block that holds all
// of its uses, and then out of the loops that do not change it. A block's statements keep the order
// of their nodes. This is Cliff Click's global code motion, with the blocks found on the way.
#include "glsl_out/schedule.h"

#include <stdlib.h>

enum {
    LARGEST_EXPRESSION = 6, // operations; about a line of text
    CHEAPEST_BRANCH = 12,   // an `if` must be able to skip this many operations
    DEEPEST_BRANCH = 24,    // blocks; Direct3D allows 64
};

typedef struct scheduler {
    lm_schedule *s;
    lm_id *first_reads;  // for each table
    lm_id *last_selects; // for each block that is the true side of an `if`
    bool failed;
} scheduler;

bool lm_table_is_constant(const lm_graph *graph, uint32_t table) {
    lm_table entries = graph->tables.items[table];
    for (uint32_t i = entries.first; i < entries.first + entries.count; i++)
        if (!lm_is_const(graph, graph->table_entries.items[i])) return false;
    return true;
}

bool lm_is_branch(const lm_schedule *s, const lm_scheduled *select) {
    const lm_code_block *sides = s->blocks.items + select->inner;
    return select->inner && sides[0].cost + sides[1].cost >= CHEAPEST_BRANCH;
}

static bool takes_derivative(const lm_graph *graph, const lm_node *node) {
    return node->op == LM_OP_DDX || node->op == LM_OP_DDY ||
           (node->op == LM_OP_SAMPLE &&
            lm_node_at(graph, node->args[2])->value.u == LM_SAMPLE_BIAS);
}

// The node whose operands a statement takes: a SAMPLE is written with those of its LOOKUP.
static const lm_node *operands_of(const lm_graph *graph, const lm_node *node) {
    return node->op == LM_OP_SAMPLE ? lm_node_at(graph, node->args[0]) : node;
}

// Lists each loop's live carries and results, and finds the first READ of each table.
static void scan_nodes(scheduler *p, const bool *is_live) {
    const lm_graph *graph = p->s->graph;
    lm_scheduled *nodes = p->s->nodes;
    lm_id loops[LM_MAX_LOOP_DEPTH + 1] = {0};
    for (lm_id id = 0; id < graph->nodes.count; id++) {
        const lm_node *node = lm_node_at(graph, id);
        if (!is_live[id]) continue;
        if (node->op == LM_OP_LOOP) loops[node->depth] = id;
        for (int depth = takes_derivative(graph, node) ? node->depth : 0; depth > 0; depth--)
            nodes[loops[depth]].takes_derivatives = true;
        if (node->op == LM_OP_READ && !p->first_reads[lm_table_read_by(graph, node)])
            p->first_reads[lm_table_read_by(graph, node)] = id;
        if (node->op != LM_OP_CARRY && node->op != LM_OP_RESULT) continue;
        nodes[id].next = nodes[node->args[1]].members;
        nodes[node->args[1]].members = id;
    }
}

static void use(lm_schedule *s, lm_id id, lm_id user, uint32_t block) {
    const lm_code_block *blocks = s->blocks.items;
    lm_scheduled *used = &s->nodes[id];
    used->first_user = user;
    used->user_loops = blocks[block].loops;
    if (!used->uses++) used->block = block;
    while (used->block != block) {
        if (blocks[used->block].depth > blocks[block].depth)
            used->block = blocks[used->block].parent;
        else
            block = blocks[block].parent;
    }
}

static uint32_t add_block(scheduler *p, uint32_t parent, bool is_conditional, lm_id condition) {
    lm_code_block outer = p->s->blocks.items[parent];
    p->failed |= !LM_PUSH(p->s->blocks, (lm_code_block){parent, (uint8_t)(outer.depth + 1),
                                                        (uint8_t)(outer.loops + !is_conditional),
                                                        is_conditional, condition, 0, 0});
    return (uint32_t)p->s->blocks.count - 1;
}

static void prepend(lm_schedule *s, lm_id id, uint32_t cost) {
    lm_code_block *block = &s->blocks.items[s->nodes[id].block];
    s->nodes[id].next = block->first;
    block->first = id;
    block->cost += cost;
    s->operations++;
}

// What was computed before a condition stays outside its `if`, as in the source. A derivative stays
// outside every `if`, where GLSL leaves it undefined.
static uint32_t hoist(const lm_schedule *s, lm_id id, int loops, bool takes_derivatives) {
    const lm_code_block *blocks = s->blocks.items;
    uint32_t block = s->nodes[id].block;
    while (blocks[block].loops > loops ||
           (blocks[block].is_conditional && (takes_derivatives || blocks[block].condition > id)))
        block = blocks[block].parent;
    return block;
}

// A select joins the `if` of the next statement, unless that needs its value.
static void place_select(scheduler *p, lm_id id) {
    lm_schedule *s = p->s;
    const lm_id *args = lm_node_at(s->graph, id)->args;
    lm_scheduled *select = &s->nodes[id];
    lm_code_block block = s->blocks.items[select->block];
    uint32_t shared = s->nodes[block.first].inner;
    if (shared && s->blocks.items[shared].condition == args[0] &&
        select->first_user > p->last_selects[shared]) {
        select->inner = shared;
    } else {
        select->inner = add_block(p, select->block, true, args[0]);
        add_block(p, select->block, true, args[0]);
        if (p->failed) return;
        p->last_selects[select->inner] = id;
    }
    use(s, args[0], id, select->block);
    use(s, args[1], id, select->inner);
    use(s, args[2], id, select->inner + 1);
}

// A loop tests for its exit as early as it can, and the rest of its body comes after that.
static void place_loop(scheduler *p, lm_id id) {
    lm_schedule *s = p->s;
    const lm_node *repeat = lm_node_at(s->graph, id), *loop = lm_node_at(s->graph, repeat->args[1]);
    uint32_t block = s->nodes[id].block, head = s->nodes[id].inner = add_block(p, block, false, 0);
    add_block(p, head, true, 0);
    add_block(p, head, true, 0);
    if (p->failed) return;
    use(s, loop->args[0], id, block);
    use(s, repeat->args[0], id, head);
    for (lm_id carry = s->nodes[repeat->args[1]].members; carry; carry = s->nodes[carry].next) {
        use(s, lm_node_at(s->graph, carry)->args[0], id, block);
        use(s, lm_node_at(s->graph, carry)->args[2], id, head + LM_LOOP_REST);
    }
    for (lm_id result = s->nodes[id].members; result; result = s->nodes[result].next)
        use(s, lm_node_at(s->graph, result)->args[0], id, head + LM_LOOP_EXIT);
}

static void place_table(lm_schedule *s, uint32_t number, lm_id first_read) {
    lm_table table = s->graph->tables.items[number];
    lm_id id = (lm_id)s->graph->nodes.count + number;
    s->operations += table.count;
    s->nodes[id].uses = 1;
    if (lm_table_is_constant(s->graph, number)) return;
    prepend(s, id, 0);
    for (uint32_t i = table.first; i < table.first + table.count; i++)
        use(s, s->graph->table_entries.items[i], first_read, 0);
}

static void place(scheduler *p, lm_id id) {
    lm_schedule *s = p->s;
    const lm_node *node = lm_node_at(s->graph, id), *operands = operands_of(s->graph, node);
    lm_scheduled *own = &s->nodes[id];
    if (!own->uses || !lm_ops[node->op].arity || node->op == LM_OP_CARRY) return;
    bool is_loop = node->op == LM_OP_REPEAT;
    own->block = hoist(s, id, node->depth - is_loop,
                       is_loop ? s->nodes[node->args[1]].takes_derivatives
                               : takes_derivative(s->graph, node));
    if (node->op == LM_OP_RESULT) {
        use(s, node->args[1], id, own->block);
        return;
    }
    if (is_loop)
        place_loop(p, id);
    else if (node->op == LM_OP_SELECT && s->blocks.items[own->block].depth < DEEPEST_BRANCH)
        place_select(p, id);
    else
        for (int i = 0; i < lm_ops[operands->op].arity; i++)
            use(s, operands->args[i], id, own->block);
    prepend(s, id,
            is_loop || node->op == LM_OP_SAMPLE || node->op == LM_OP_CALL ? CHEAPEST_BRANCH : 1);
}

static void choose_variables(lm_schedule *s) {
    uint32_t variables = 0;
    for (lm_id id = 0; id < s->graph->nodes.count; id++) {
        const lm_node *node = lm_node_at(s->graph, id);
        lm_scheduled *own = &s->nodes[id];
        if (!own->uses || !lm_ops[node->op].arity || node->op == LM_OP_REPEAT) continue;
        own->expression_size = 1;
        for (int i = 0; i < lm_ops[node->op].arity; i++)
            if (!s->nodes[node->args[i]].variable)
                own->expression_size += s->nodes[node->args[i]].expression_size;
        bool is_plain =
            (lm_is_point_op(node->op) && !lm_is_branch(s, own)) || node->op == LM_OP_READ;
        bool is_inline = is_plain && own->uses == 1 && own->user_loops == node->depth &&
                         own->expression_size < LARGEST_EXPRESSION;
        if (!is_inline && node->op != LM_OP_CHANNEL) own->variable = ++variables;
    }
}

bool lm_schedule_graph(lm_schedule *s, const lm_graph *graph, const lm_id *outputs,
                       size_t output_count) {
    size_t count = graph->nodes.count;
    *s = (lm_schedule){graph, .nodes = calloc(count + graph->tables.count, sizeof *s->nodes)};
    bool *is_live = lm_graph_reach(graph, outputs, output_count);
    scheduler p = {s, calloc(graph->tables.count + 1, sizeof(lm_id)),
                   calloc(3 * count + 1, sizeof(lm_id)), false};
    p.failed = !s->nodes || !is_live || !p.first_reads || !p.last_selects ||
               !LM_PUSH(s->blocks, (lm_code_block){0});
    if (!p.failed) scan_nodes(&p, is_live);
    for (size_t i = 0; i < output_count && !p.failed; i++) use(s, outputs[i], (lm_id)count, 0);
    for (lm_id id = (lm_id)count; id-- && !p.failed;) {
        place(&p, id);
        const lm_node *node = lm_node_at(graph, id);
        if (node->op == LM_OP_READ && p.first_reads[lm_table_read_by(graph, node)] == id)
            place_table(s, lm_table_read_by(graph, node), id);
    }
    for (size_t i = s->blocks.count; i-- > 1;)
        s->blocks.items[s->blocks.items[i].parent].cost += s->blocks.items[i].cost;
    if (!p.failed) choose_variables(s);
    free(is_live);
    free(p.first_reads);
    free(p.last_selects);
    return !p.failed;
}

void lm_schedule_free(lm_schedule *schedule) {
    free(schedule->nodes);
    free(schedule->blocks.items);
}
