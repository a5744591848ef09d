// The expression graph: typed scalar nodes, deduplicated, simplified and folded as they are added.
//
// Building never fails on the spot. The first failure sticks in `status`, and from then on every
// builder returns node 0, which is always valid. Denormals must be flushed while building.
#pragma once

#include "base/array.h"
#include "base/platform/compiler.h"
#include "graph/op.h"

#include <limn/limn.h>

enum { LM_MAX_NODES = 1 << 23, LM_MAX_LOOP_DEPTH = 32 };

typedef uint32_t lm_id; // a node; operands have lower ids than their users

// What a node's value can depend on. A constant depends on nothing.
enum { LM_ON_X = 1, LM_ON_Y = 2, LM_ON_POINT = LM_ON_X | LM_ON_Y, LM_ON_UNIFORMS = 4 };

typedef struct lm_node {
    uint8_t op, type;
    uint8_t depends; // LM_ON_ bits
    uint8_t depth;   // how many loops enclose it; a value that a loop does not change is outside it
    lm_id args[3];   // a CONST's bits and a UNIFORM's slot are in args[0]
    lm_word value;   // unless it depends on the point: its value under the graph's `uniforms`
    lm_id first_user; // the first node whose latest operand this is, or 0
} lm_node;

// What READ reads: a run of `table_entries`, or words that come with the frame. Or a path.
typedef struct lm_table {
    uint32_t first, count; // with a count of 0, `first` is the number of the frame's texture
    const struct lm_edge_tree *path;
    uint32_t plane; // of the texture
} lm_table;

// A texture of floats has a plane for each channel, and one of bytes has only the first.
enum { LM_PLANES = 4 };

// What a CALL asks of a path. Its third operand holds this and the table's number.
typedef enum lm_path_part { LM_PATH_DISTANCE, LM_PATH_SLOPE_X, LM_PATH_SLOPE_Y } lm_path_part;

static inline uint32_t lm_called_table(uint32_t call) { return call >> 2; }
static inline lm_path_part lm_called_part(uint32_t call) { return (lm_path_part)(call & 3); }

// The graph is right only for uniforms under which this node has its `value`.
typedef lm_id lm_guard;

// What will compute a graph's values.
typedef enum lm_backend {
    LM_BACKEND_PIXELS,
    LM_BACKEND_POINTS, // which have no neighbours, so a texture is sampled at its largest level
    LM_BACKEND_GLSL,   // for any uniforms, so the graph has no guards; the driver samples textures
} lm_backend;

typedef struct lm_graph {
    lm_backend backend; // set it before building
    LM_ARRAY(lm_node) nodes;
    LM_ARRAY(lm_table) tables;
    LM_ARRAY(lm_id) table_entries;
    LM_ARRAY(lm_guard) guards;
    const lm_word *uniforms;   // borrowed while building; NULL makes them all zero
    limn_status status;        // LIMN_OK, LIMN_ERROR_MEMORY or LIMN_ERROR_LIMIT
    struct lm_bucket *buckets; // a hash set of the nodes that are no `first_user`
    size_t bucket_count, hashed_count;
    bool is_folding; // lm_fold_linear is at work, and must not recurse
} lm_graph;

// Node 0 is the float 0. Call lm_graph_free whatever happens.
LM_EXPORTED void lm_graph_init(lm_graph *graph, const lm_word *uniforms);
LM_EXPORTED void lm_graph_free(lm_graph *graph);
// False, with the cause, if building failed.
LM_EXPORTED bool lm_graph_check(const lm_graph *graph, limn_error *error);

// Valid until the next node is added.
static inline const lm_node *lm_node_at(const lm_graph *graph, lm_id id) {
    return &graph->nodes.items[id];
}

// A CARRY also needs its next value.
static inline size_t lm_operand_count(const lm_node *node) {
    return node->op == LM_OP_CARRY ? 3 : lm_ops[node->op].arity;
}

static inline bool lm_is_const(const lm_graph *graph, lm_id id) {
    return lm_node_at(graph, id)->op == LM_OP_CONST;
}

// Whether a node is the same at every point, so that its `value` is known.
static inline bool lm_is_uniform(const lm_graph *graph, lm_id id) {
    return !(lm_node_at(graph, id)->depends & LM_ON_POINT);
}

LM_EXPORTED lm_id lm_const(lm_graph *graph, lm_type type, lm_word value);
lm_id lm_uniform(lm_graph *graph, lm_type type, uint32_t slot);
// LM_OP_X or LM_OP_Y: the point. In a picture, that is gl_FragCoord.
lm_id lm_coordinate(lm_graph *graph, lm_op axis);

// A point operation, DDX or DDY. Operands that it does not take are 0.
LM_EXPORTED lm_id lm_op3(lm_graph *graph, lm_op op, lm_id a, lm_id b, lm_id c);

static inline lm_id lm_op1(lm_graph *graph, lm_op op, lm_id a) {
    return lm_op3(graph, op, a, 0, 0);
}
static inline lm_id lm_op2(lm_graph *graph, lm_op op, lm_id a, lm_id b) {
    return lm_op3(graph, op, a, b, 0);
}
static inline lm_id lm_select(lm_graph *graph, lm_id mask, lm_id if_true, lm_id if_false) {
    return lm_op3(graph, LM_OP_SELECT, mask, if_true, if_false);
}
static inline lm_id lm_float(lm_graph *graph, float value) {
    return lm_const(graph, LM_FLOAT, (lm_word){.f = value});
}
static inline lm_id lm_int(lm_graph *graph, int32_t value) {
    return lm_const(graph, LM_INT, (lm_word){.i = value});
}
static inline lm_id lm_mask(lm_graph *graph, bool value) {
    return lm_const(graph, LM_MASK, lm_mask_word(value));
}

// A new node with the value of a float one. It is equal to no other, and is never folded.
lm_id lm_distinct(lm_graph *graph, lm_id id);

// Returns the value of a node for which lm_is_uniform holds, and records that the graph's shape
// now depends on it.
lm_word lm_graph_assume(lm_graph *graph, lm_id id);

// Which nodes the roots, the guards and the tables need. From malloc, or NULL when memory runs out.
LM_EXPORTED bool *lm_graph_reach(const lm_graph *graph, const lm_id *roots, size_t count);

// ---- Tables ----
// The functions that make one return its number, and equal tables share a number.

// Each of the entries, of which there is at least one, must be lm_is_uniform.
uint32_t lm_table_of(lm_graph *graph, const lm_id *entries, uint32_t count);
// Ask for the planes of a texture in their order, and with no other table between them.
uint32_t lm_table_of_texture(lm_graph *graph, uint32_t texture, uint32_t plane);
// The int `index` is clamped into the table.
lm_id lm_read(lm_graph *graph, lm_type type, uint32_t table, lm_id index);

// What the `detail` of a sample is.
typedef enum lm_sampling {
    LM_SAMPLE_BIAS,  // added to the level that derivatives choose
    LM_SAMPLE_LEVEL, // the level
    LM_SAMPLE_TEXEL, // the level, and the point counts texels
} lm_sampling;

// The four channels that a driver finds in a texture's table. Only for LM_BACKEND_GLSL.
void lm_sample_texture(lm_graph *graph, uint32_t table, lm_sampling sampling, const lm_id point[2],
                       lm_id detail, lm_id channels[4]);

// A new table at each call. The tree must outlive all code made from the graph.
uint32_t lm_table_of_path(lm_graph *graph, const struct lm_edge_tree *path);
// At a point that is not finite it is NaN.
lm_id lm_call_path(lm_graph *graph, uint32_t table, lm_path_part part, lm_id x, lm_id y);

// ---- Loops ----
// A loop runs its body at least once at the points that `enter`, and again while `again` holds.
// Build one in this order: begin, all its carries, the body, each carry's next value, end, all its
// results. Only results may leave it. A loop that is never ended is harmless if nothing uses it.

// `outer` is the loop being built around this one, or 0. Messages name `line`.
lm_id lm_loop_begin(lm_graph *graph, lm_id outer, lm_id enter, uint32_t line);
// Records that the loop surely ends, whatever the point and the uniforms.
void lm_loop_mark_finite(lm_graph *graph, lm_id loop);
static inline bool lm_loop_is_finite(const lm_node *loop) { return loop->value.u; }
// A value that starts as `first`, and in each later step is what lm_loop_next gave it.
lm_id lm_loop_carry(lm_graph *graph, lm_id loop, lm_id first);
void lm_loop_next(lm_graph *graph, lm_id carry, lm_id next);
// Returns the `end` that lm_loop_result takes.
lm_id lm_loop_end(lm_graph *graph, lm_id loop, lm_id again);
// What `value` was in a point's last step. Points that did not enter get 0, unless the loop does
// not change `value`, which is then its own result.
lm_id lm_loop_result(lm_graph *graph, lm_id end, lm_id value);
