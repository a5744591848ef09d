// Scheduling a graph: dead nodes go, uniform work moves to the prelude, and what a loop does not
// change moves out of it.
#include "eval/code.h"

#include "base/error.h"
#include "eval/chain.h"
#include "eval/fuse.h"

#include <stdlib.h>

enum { NARROWED_CHOICES = 2 }; // shallower nests gain too little

// Node 0 is a constant, and so is in no list: it ends them.
typedef struct list {
    lm_id first, last;
} list;

typedef struct node_state {
    lm_id next;      // in its list
    lm_id members;   // the first of a LOOP's carries, or of a REPEAT's results
    uint32_t index;  // in the prelude or the tape
    uint8_t choices; // how deeply `min` and `max` nest below it, counted up to NARROWED_CHOICES
} node_state;

typedef struct compiler {
    const lm_graph *graph;
    lm_code *code;
    node_state *states;
    bool *is_live, *is_deferred;
    uint8_t least_axes; // of a value that depends on the point
    bool failed;
} compiler;

#define PUSH(c, ...) ((c)->failed |= !LM_PUSH(__VA_ARGS__))

static lm_instr blank(lm_op op, uint8_t type) { return (lm_instr){(uint8_t)op, type, 0, 0, {0}}; }

// The prelude's values have no axes, but any will do to node_state an operand as an index.
static void refer(lm_instr *instr, int arg, uint32_t index, uint8_t axes) {
    instr->flags |= (uint8_t)(axes << 2 * arg);
    instr->axes |= axes;
    instr->args[arg] = index;
}

static void emit_uniform(compiler *c, lm_id id) {
    const lm_node *node = lm_node_at(c->graph, id);
    lm_instr instr = blank(node->op, node->type);
    if (node->op == LM_OP_UNIFORM) instr.args[0] = node->args[0];
    for (int i = 0; i < lm_ops[node->op].arity; i++) {
        const lm_node *operand = lm_node_at(c->graph, node->args[i]);
        if (operand->op == LM_OP_CONST)
            instr.args[i] = operand->value.u;
        else
            refer(&instr, i, c->states[node->args[i]].index, LM_ON_POINT);
    }
    c->states[id].index = (uint32_t)c->code->prelude.count;
    PUSH(c, c->code->prelude, instr);
}

// Sets an operand of the instruction that goes on the tape next.
static void use(compiler *c, lm_instr *instr, int arg, lm_id id) {
    const lm_node *node = lm_node_at(c->graph, id);
    uint32_t hole = 3 * (uint32_t)c->code->tape.count + (uint32_t)arg;
    if (node->op == LM_OP_CONST) {
        instr->args[arg] = node->value.u;
    } else if (lm_is_uniform(c->graph, id)) {
        PUSH(c, c->code->tape_fixups, (lm_fixup){hole, c->states[id].index});
    } else if (c->states[id].index < c->code->tape.count) { // unless memory ran out
        refer(instr, arg, c->states[id].index, c->code->tape.items[c->states[id].index].axes);
    }
}

static uint32_t emit(compiler *c, lm_instr instr) {
    PUSH(c, c->code->tape, instr);
    return (uint32_t)c->code->tape.count - 1;
}

static uint8_t count_choices(const compiler *c, const lm_node *node) {
    int varying = 0, deepest = 0;
    for (int i = 0; i < lm_ops[node->op].arity; i++) {
        const lm_node *operand = lm_node_at(c->graph, node->args[i]);
        varying += !lm_is_uniform(c->graph, node->args[i]);
        if (operand->type == LM_FLOAT && c->states[node->args[i]].choices > deepest)
            deepest = c->states[node->args[i]].choices;
    }
    switch (node->op) {
    case LM_OP_CALL: return NARROWED_CHOICES; // among the edges of a path
    case LM_OP_MIN:
    case LM_OP_MAX: return (uint8_t)(deepest + (varying == 2 && deepest < NARROWED_CHOICES));
    case LM_OP_MUL:
    case LM_OP_DIV: return varying == 1 ? (uint8_t)deepest : 0;
    case LM_OP_NEG:
    case LM_OP_ABS:
    case LM_OP_ADD:
    case LM_OP_SUB:
    case LM_OP_ADD_PRODUCT:
    case LM_OP_SUB_PRODUCT:
    case LM_OP_ADD_SQUARE:
    case LM_OP_SUB_SQUARE:
    case LM_OP_OVERLAP:
    case LM_OP_SELECT:
    case LM_OP_SMOOTHSTEP:
    case LM_OP_STEP:
    case LM_OP_LT:
    case LM_OP_LE: return (uint8_t)deepest;
    default: return 0;
    }
}

static void emit_node(compiler *c, lm_id id);

// Emits a node's deferred operands, in the graph's order. LM_CHAIN_REACH limits the recursion.
static void emit_chains(compiler *c, const lm_node *user) {
    for (;;) {
        lm_id first = UINT32_MAX;
        for (int i = 0; i < lm_ops[user->op].arity; i++)
            if (c->is_deferred[user->args[i]] && user->args[i] < first) first = user->args[i];
        if (first == UINT32_MAX) return;
        c->is_deferred[first] = false;
        emit_node(c, first);
    }
}

static void emit_node(compiler *c, lm_id id) {
    const lm_node fused = lm_fused_node(c->graph, c->is_live, id), *node = &fused;
    emit_chains(c, node);
    lm_instr instr = blank(node->op, node->type);
    if (node->op == LM_OP_X || node->op == LM_OP_Y) instr.axes = node->depends | c->least_axes;
    uint8_t choices = count_choices(c, node);
    if (choices == NARROWED_CHOICES) instr.flags |= LM_NARROWS;
    // These two give their operands a window of their own, whatever their users see.
    c->states[id].choices = node->op == LM_OP_SMOOTHSTEP || node->op == LM_OP_STEP ? 0 : choices;
    if (node->op == LM_OP_LOOP) instr.axes = LM_ON_POINT;
    for (int i = 0; i < lm_ops[node->op].arity; i++) use(c, &instr, i, node->args[i]);
    if (!instr.axes) instr.axes = LM_ON_X; // a READ at a fixed index
    c->states[id].index = emit(c, instr);
}

// The NEXTs form a chain that ends in the REPEAT, so that they live exactly as long as it does.
static void emit_repeat(compiler *c, lm_id id) {
    const lm_node *node = lm_node_at(c->graph, id);
    lm_id loop = node->args[1];
    uint32_t chain = c->states[loop].index;
    for (lm_id carry = c->states[loop].members; carry; carry = c->states[carry].next) {
        lm_instr next = blank(LM_OP_NEXT, LM_MASK);
        use(c, &next, 0, lm_node_at(c->graph, carry)->args[2]);
        use(c, &next, 1, carry);
        refer(&next, 2, chain, LM_ON_POINT);
        chain = emit(c, next);
    }
    lm_instr repeat = blank(LM_OP_REPEAT, LM_MASK);
    use(c, &repeat, 0, node->args[0]);
    use(c, &repeat, 1, loop);
    refer(&repeat, 2, chain, LM_ON_POINT);
    c->states[id].index = emit(c, repeat);
    uint32_t length = c->states[id].index - c->states[loop].index;
    if (!c->failed)
        c->code->tape.items[c->states[loop].index].args[2] = 1 + length / LM_STEP_LENGTH;
}

static void join(compiler *c, list *to, list more) {
    if (to->first)
        c->states[to->last].next = more.first;
    else
        to->first = more.first;
    to->last = more.last;
}

// Emits the prelude, and returns the other live nodes in order. A loop's nodes gather in a list of
// their own until it ends, so whatever it does not change comes before it.
static lm_id order_nodes(compiler *c) {
    list by_depth[LM_MAX_LOOP_DEPTH + 1] = {0};
    for (lm_id id = 0; id < c->graph->nodes.count; id++) {
        const lm_node *node = lm_node_at(c->graph, id);
        if (!c->is_live[id] || c->is_deferred[id] || node->op == LM_OP_CONST) continue;
        if (lm_is_uniform(c->graph, id)) {
            emit_uniform(c, id);
        } else if (node->op == LM_OP_CARRY || node->op == LM_OP_RESULT) {
            c->states[id].next = c->states[node->args[1]].members;
            c->states[node->args[1]].members = id;
        } else {
            join(c, &by_depth[node->depth], (list){id, id});
        }
        if (node->op == LM_OP_REPEAT) {
            join(c, &by_depth[node->depth - 1], by_depth[node->depth]);
            by_depth[node->depth] = (list){0};
        }
    }
    return by_depth[0].first;
}

static void emit_tape(compiler *c, const lm_id *outputs, uint32_t output_count) {
    for (lm_id id = order_nodes(c); id; id = c->states[id].next) {
        if (lm_node_at(c->graph, id)->op == LM_OP_REPEAT)
            emit_repeat(c, id);
        else
            emit_node(c, id);
        for (lm_id member = c->states[id].members; member; member = c->states[member].next)
            emit_node(c, member);
    }
    for (uint32_t slot = 0; slot < output_count; slot++) {
        lm_instr output = blank(LM_OP_OUTPUT, lm_node_at(c->graph, outputs[slot])->type);
        use(c, &output, 0, outputs[slot]);
        output.args[1] = slot;
        emit(c, output);
    }
}

static void emit_tables_and_checks(compiler *c) {
    const lm_graph *graph = c->graph;
    for (size_t i = 0; i < graph->tables.count; i++)
        PUSH(c, c->code->tables, graph->tables.items[i]);
    for (uint32_t i = 0; i < graph->table_entries.count; i++) {
        lm_id id = graph->table_entries.items[i];
        PUSH(c, c->code->table_words, lm_node_at(graph, id)->value.u);
        if (!lm_is_const(graph, id))
            PUSH(c, c->code->table_fixups, (lm_fixup){i, c->states[id].index});
    }
    for (size_t i = 0; i < graph->guards.count; i++) {
        lm_id id = graph->guards.items[i];
        PUSH(c, c->code->checks,
             (lm_guard_check){c->states[id].index, lm_node_at(graph, id)->value});
    }
}

lm_code *lm_code_create(const lm_graph *graph, const lm_id *outputs, uint32_t output_count,
                        lm_layout layout, limn_error *error) {
    if (!lm_graph_check(graph, error)) return NULL;
    compiler c = {.graph = graph,
                  .code = calloc(1, sizeof(lm_code)),
                  .states = calloc(graph->nodes.count, sizeof(node_state)),
                  .is_live = lm_graph_reach(graph, outputs, output_count),
                  .least_axes = layout == LM_SCATTERED ? LM_ON_POINT : 0};
    c.failed = !c.code || !c.states || !c.is_live;
    if (!c.failed) c.failed = !lm_fuse(graph, outputs, output_count, c.is_live);
    if (!c.failed) c.is_deferred = lm_chain(graph, outputs, output_count, c.is_live);
    c.failed |= !c.is_deferred;
    if (!c.failed) emit_tape(&c, outputs, output_count);
    if (!c.failed) emit_tables_and_checks(&c);
    free(c.states);
    free(c.is_live);
    free(c.is_deferred);
    if (!c.failed) return c.code;
    lm_code_destroy(c.code);
    lm_fail_memory(error);
    return NULL;
}

void lm_code_destroy(lm_code *code) {
    if (!code) return;
    free(code->prelude.items);
    free(code->tape.items);
    free(code->tape_fixups.items);
    free(code->tables.items);
    free(code->table_words.items);
    free(code->table_fixups.items);
    free(code->checks.items);
    free(code);
}
