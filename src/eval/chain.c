// Finding the nodes that can be deferred to their one user.
#include "eval/chain.h"

#include "eval/fuse.h"

#include <stdlib.h>

#define STAYS UINT32_MAX

// Loops and their parts have an order of their own.
static bool is_movable(const lm_node *node) {
    return (lm_is_point_op(node->op) || node->op == LM_OP_READ) &&
           (node->depends & LM_ON_POINT) == LM_ON_POINT;
}

bool *lm_chain(const lm_graph *graph, const lm_id *outputs, size_t output_count,
               const bool *is_live) {
    bool *is_deferred = calloc(graph->nodes.count, sizeof(bool));
    // Where each node's one user ends up, counted from the end. It is 0 until a user is found.
    uint32_t *places = calloc(graph->nodes.count, sizeof(uint32_t));
    if (!is_deferred || !places) {
        free(is_deferred);
        free(places);
        return NULL;
    }
    for (size_t i = 0; i < output_count; i++) places[outputs[i]] = STAYS;
    for (lm_id id = 0; id < graph->nodes.count; id++) // the one use that comes before its value
        if (is_live[id] && lm_node_at(graph, id)->op == LM_OP_CARRY)
            places[lm_node_at(graph, id)->args[2]] = STAYS;

    uint32_t here = 0;
    for (lm_id id = (lm_id)graph->nodes.count; id-- > 0;) {
        if (!is_live[id] || lm_is_uniform(graph, id)) continue;
        const lm_node node = lm_fused_node(graph, is_live, id);
        here++;
        is_deferred[id] =
            is_movable(&node) && places[id] < here && here - places[id] <= LM_CHAIN_REACH;
        for (int i = 0; i < lm_ops[node.op].arity; i++) {
            lm_id arg = node.args[i];
            bool can_take =
                !places[arg] && is_movable(&node) && lm_node_at(graph, arg)->depth == node.depth;
            places[arg] = !can_take ? STAYS : is_deferred[id] ? places[id] : here;
        }
    }
    free(places);
    return is_deferred;
}
