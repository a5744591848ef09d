// Adding nodes to a graph, each at most once.
#include "graph/graph.h"

#include "base/error.h"
#include "graph/simplify.h"

#include <stdlib.h>
#include <string.h>

// Stands in as node 0 of a graph that got no memory at all.
static const lm_node zero_node = {.op = LM_OP_CONST, .type = LM_FLOAT};

static lm_id fail(lm_graph *graph, limn_status status) {
    if (!graph->status) graph->status = status;
    return 0;
}

static lm_id append(lm_graph *graph, lm_node node) {
    if (graph->status) return 0;
    if (graph->nodes.count == LM_MAX_NODES) return fail(graph, LIMN_ERROR_LIMIT);
    if (!LM_PUSH(graph->nodes, node)) return fail(graph, LIMN_ERROR_MEMORY);
    return (lm_id)graph->nodes.count - 1;
}

static bool is_same(const lm_node *a, const lm_node *b) {
    return a->op == b->op && a->type == b->type && memcmp(a->args, b->args, sizeof a->args) == 0;
}

typedef struct lm_bucket {
    uint32_t hash; // 0 only in an empty bucket
    lm_id id;
} bucket;

static uint32_t hash_of(const lm_node *node) {
    uint64_t hash = (uint64_t)node->op << 8 | node->type;
    for (int i = 0; i < 3; i++)
        hash = (hash << 29 ^ hash >> 35 ^ node->args[i]) * 0x9e3779b97f4a7c15u;
    return (uint32_t)(hash >> 32) | 1u << 31;
}

// The bucket that holds this node, or the empty one where it belongs. `node` is NULL for a new one.
static bucket *find_bucket(const lm_graph *graph, uint32_t hash, const lm_node *node) {
    for (size_t at = hash;; at++) {
        bucket *b = &graph->buckets[at & (graph->bucket_count - 1)];
        if (!b->hash || (b->hash == hash && node && is_same(lm_node_at(graph, b->id), node)))
            return b;
    }
}

static bool grow_buckets(lm_graph *graph) {
    size_t old_count = graph->bucket_count, count = old_count ? 2 * old_count : 512;
    bucket *old = graph->buckets, *buckets = calloc(count, sizeof *buckets);
    if (!buckets) return false;
    graph->buckets = buckets;
    graph->bucket_count = count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].hash) *find_bucket(graph, old[i].hash, NULL) = old[i];
    free(old);
    return true;
}

// Most nodes are the first to use their latest operand, and are found through it. That is memory
// just touched, where a hash set of millions would miss the cache every time.
static lm_id intern(lm_graph *graph, lm_node node) {
    if (graph->status) return 0;
    lm_id latest = 0;
    for (int i = 0; i < lm_ops[node.op].arity; i++)
        latest = node.args[i] > latest ? node.args[i] : latest;
    if (latest) {
        lm_id user = lm_node_at(graph, latest)->first_user;
        if (user && is_same(lm_node_at(graph, user), &node)) return user;
        if (!user) {
            user = append(graph, node);
            return graph->nodes.items[latest].first_user = user;
        }
    }
    if (2 * graph->hashed_count >= graph->bucket_count && !grow_buckets(graph))
        return fail(graph, LIMN_ERROR_MEMORY);
    uint32_t hash = hash_of(&node);
    bucket *b = find_bucket(graph, hash, &node);
    if (!b->hash) {
        *b = (bucket){hash, append(graph, node)};
        graph->hashed_count++;
    }
    return b->id;
}

void lm_graph_init(lm_graph *graph, const lm_word *uniforms) {
    *graph = (lm_graph){.uniforms = uniforms};
    intern(graph, zero_node);
    if (graph->nodes.count == 0) graph->nodes.items = (lm_node *)&zero_node;
}

void lm_graph_free(lm_graph *graph) {
    if (graph->nodes.capacity) free(graph->nodes.items);
    free(graph->tables.items);
    free(graph->table_entries.items);
    free(graph->guards.items);
    free(graph->buckets);
    *graph = (lm_graph){0};
}

bool lm_graph_check(const lm_graph *graph, limn_error *error) {
    if (graph->status == LIMN_ERROR_MEMORY) return lm_fail_memory(error);
    if (graph->status && graph->nodes.count < LM_MAX_NODES)
        return lm_fail(error, graph->status, "loops are nested past the limit of %d",
                       LM_MAX_LOOP_DEPTH);
    if (graph->status)
        return lm_fail(error, graph->status,
                       "the shader or scene is past the limit of %d operations", LM_MAX_NODES);
    return true;
}

lm_id lm_const(lm_graph *graph, lm_type type, lm_word value) {
    if (type == LM_FLOAT) value = lm_float_word(value.f);
    return intern(graph, (lm_node){LM_OP_CONST, (uint8_t)type, .args = {value.u}, .value = value});
}

lm_id lm_uniform(lm_graph *graph, lm_type type, uint32_t slot) {
    lm_word value = graph->uniforms ? graph->uniforms[slot] : (lm_word){0};
    return intern(graph, (lm_node){LM_OP_UNIFORM, (uint8_t)type, LM_ON_UNIFORMS, .args = {slot},
                                   .value = value});
}

lm_id lm_coordinate(lm_graph *graph, lm_op axis) {
    return intern(graph, (lm_node){.op = (uint8_t)axis,
                                   .type = LM_FLOAT,
                                   .depends = axis == LM_OP_X ? LM_ON_X : LM_ON_Y});
}

lm_id lm_op3(lm_graph *graph, lm_op op, lm_id a, lm_id b, lm_id c) {
    if (graph->status) return 0;
    if (lm_commutes(op) && (lm_is_const(graph, a) || (a > b && !lm_is_const(graph, b)))) {
        lm_id first = b;
        b = a;
        a = first;
    }
    lm_node node = {.op = (uint8_t)op, .type = lm_ops[op].type, .args = {a, b, c}};
    if (op == LM_OP_SELECT) node.type = lm_node_at(graph, b)->type;
    if (op == LM_OP_LOOKUP) node.depends = LM_ON_POINT; // as a READ does
    lm_word values[3];
    for (int i = 0; i < 3; i++) {
        const lm_node *operand = lm_node_at(graph, node.args[i]);
        node.depends |= operand->depends;
        if (operand->depth > node.depth) node.depth = operand->depth;
        values[i] = operand->value;
    }
    if (!(node.depends & LM_ON_POINT))
        node.value = lm_op_apply(op, values[0], values[1], values[2]);
    if (!node.depends) return lm_const(graph, node.type, node.value);
    lm_id simpler = lm_simplify(graph, op, a, b, c);
    return simpler != LM_NO_NODE ? simpler : intern(graph, node);
}

lm_id lm_distinct(lm_graph *graph, lm_id id) {
    const lm_node *node = lm_node_at(graph, id);
    return append(graph, (lm_node){LM_OP_MIN, LM_FLOAT, node->depends | LM_ON_UNIFORMS, node->depth,
                                   .args = {id, id}, .value = node->value});
}

lm_word lm_graph_assume(lm_graph *graph, lm_id id) {
    if (!lm_is_const(graph, id) && !LM_PUSH(graph->guards, id)) fail(graph, LIMN_ERROR_MEMORY);
    return lm_node_at(graph, id)->value;
}

static uint32_t add_table(lm_graph *graph, lm_table table) {
    if (!LM_PUSH(graph->tables, table)) return fail(graph, LIMN_ERROR_MEMORY);
    return (uint32_t)graph->tables.count - 1;
}

uint32_t lm_table_of(lm_graph *graph, const lm_id *entries, uint32_t count) {
    size_t bytes = count * sizeof *entries, first = graph->table_entries.count;
    for (uint32_t i = 0; i < graph->tables.count; i++) {
        lm_table table = graph->tables.items[i];
        if (table.count == count &&
            !memcmp(graph->table_entries.items + table.first, entries, bytes))
            return i;
    }
    if (!LM_RESERVE(graph->table_entries, first + count)) return fail(graph, LIMN_ERROR_MEMORY);
    memcpy(graph->table_entries.items + first, entries, bytes);
    graph->table_entries.count += count;
    return add_table(graph, (lm_table){(uint32_t)first, count, NULL, 0});
}

uint32_t lm_table_of_texture(lm_graph *graph, uint32_t texture, uint32_t plane) {
    for (uint32_t i = 0; i < graph->tables.count; i++)
        if (!graph->tables.items[i].count && !graph->tables.items[i].path &&
            graph->tables.items[i].first == texture && graph->tables.items[i].plane == plane)
            return i;
    return add_table(graph, (lm_table){texture, 0, NULL, plane});
}

// A read counts as depending on the point whatever its index, since its `value` is not known.
lm_id lm_read(lm_graph *graph, lm_type type, uint32_t table, lm_id index) {
    lm_id number = lm_int(graph, (int32_t)table);
    return intern(graph, (lm_node){LM_OP_READ, (uint8_t)type, LM_ON_POINT,
                                   lm_node_at(graph, index)->depth, .args = {index, number}});
}

void lm_sample_texture(lm_graph *graph, uint32_t table, lm_sampling sampling, const lm_id point[2],
                       lm_id detail, lm_id channels[4]) {
    lm_id lookup = lm_op3(graph, LM_OP_LOOKUP, point[0], point[1], detail);
    lm_id number = lm_int(graph, (int32_t)table);
    lm_id sample = lm_op3(graph, LM_OP_SAMPLE, lookup, number, lm_int(graph, (int32_t)sampling));
    for (int i = 0; i < 4; i++)
        channels[i] = lm_op2(graph, LM_OP_CHANNEL, sample, lm_int(graph, i));
}

uint32_t lm_table_of_path(lm_graph *graph, const struct lm_edge_tree *path) {
    return add_table(graph, (lm_table){.path = path});
}

lm_id lm_call_path(lm_graph *graph, uint32_t table, lm_path_part part, lm_id x, lm_id y) {
    uint8_t x_depth = lm_node_at(graph, x)->depth, y_depth = lm_node_at(graph, y)->depth;
    return intern(graph, (lm_node){LM_OP_CALL, LM_FLOAT, LM_ON_POINT,
                                   x_depth > y_depth ? x_depth : y_depth,
                                   .args = {x, y, lm_int(graph, (int32_t)(table << 2 | part))}});
}

static lm_node in_loop(lm_op op, uint8_t type, int depth, lm_id a, lm_id b) {
    return (lm_node){(uint8_t)op, type, LM_ON_POINT, (uint8_t)depth, .args = {a, b}};
}

lm_id lm_loop_begin(lm_graph *graph, lm_id outer, lm_id enter, uint32_t line) {
    int depth = lm_node_at(graph, outer)->depth + 1;
    if (depth > LM_MAX_LOOP_DEPTH) return fail(graph, LIMN_ERROR_LIMIT);
    return append(graph, in_loop(LM_OP_LOOP, LM_MASK, depth, enter, lm_int(graph, (int32_t)line)));
}

void lm_loop_mark_finite(lm_graph *graph, lm_id loop) {
    if (!graph->status) graph->nodes.items[loop].value = lm_mask_word(true);
}

// A carry keeps its next value in args[2]: the one reference in a graph that may point forward.
lm_id lm_loop_carry(lm_graph *graph, lm_id loop, lm_id first) {
    lm_id carry = append(graph, in_loop(LM_OP_CARRY, lm_node_at(graph, first)->type,
                                        lm_node_at(graph, loop)->depth, first, loop));
    lm_loop_next(graph, carry, carry);
    return carry;
}

void lm_loop_next(lm_graph *graph, lm_id carry, lm_id next) {
    if (!graph->status) graph->nodes.items[carry].args[2] = next;
}

lm_id lm_loop_end(lm_graph *graph, lm_id loop, lm_id again) {
    return append(graph,
                  in_loop(LM_OP_REPEAT, LM_MASK, lm_node_at(graph, loop)->depth, again, loop));
}

lm_id lm_loop_result(lm_graph *graph, lm_id end, lm_id value) {
    int depth = lm_node_at(graph, end)->depth;
    const lm_node *node = lm_node_at(graph, value);
    if (node->depth < depth) return value;
    return intern(graph, in_loop(LM_OP_RESULT, node->type, depth - 1, value, end));
}
