// The bytes of a random graph's picture are those of a plain walk over the graph, whatever the
// pruning, the threads, the region and the instruction set, and with machine code or without.
#include "base/platform/denormals.h"
#include "path/edge_tree.h"
#include "render/picture.h"
#include "render/tiles.h"
#include "support/words.h"

#include <string.h>

enum { WIDTH = 150, HEIGHT = 84, POOL = 400, TEXELS = 7 };

static const lm_word uniforms[] = {{.f = 0.37f}, {.i = 3}};
static const uint32_t texels[TEXELS] = {9, 0xff00ff00u, 3, 0, 77, 0x80808080u, 1};

static const lm_edge_tree *flower;

// The nodes in scope, by type.
typedef struct scope {
    lm_graph *graph;
    rng *r;
    lm_id loop;
    bool favours_nests; // of min and max, with the operations that narrowing passes through
    bool has_paths;     // which machine code leaves to the kernels
    lm_id nodes[3][POOL];
    uint32_t counts[3];
} scope;

static void offer(scope *s, lm_id id) {
    lm_type type = lm_node_at(s->graph, id)->type;
    if (s->counts[type] < POOL) s->nodes[type][s->counts[type]++] = id;
}

static lm_id choose(scope *s, lm_type type) {
    uint32_t count = s->counts[type], roll = rng_below(s->r, 16);
    if (roll == 0) return lm_const(s->graph, type, random_word(s->r, type));
    if (roll < 3 && type == LM_FLOAT) return lm_float(s->graph, (float)rng_between(s->r, -1, 1));
    return s->nodes[type][count - 1 - rng_below(s->r, roll < 11 && count > 6 ? 6 : count)];
}

static void grow(scope *s, int steps);

static void add_loop(scope *s) {
    lm_graph *g = s->graph;
    scope inner = *s;
    inner.loop = lm_loop_begin(g, s->loop, choose(s, LM_MASK), 1);
    lm_id counter = lm_loop_carry(g, inner.loop, lm_int(g, 0)), carries[4], values[3];
    for (int i = 0; i < 4; i++)
        offer(&inner,
              carries[i] = lm_loop_carry(g, inner.loop, choose(s, i < 2 ? LM_FLOAT : i - 1)));
    offer(&inner, counter);
    grow(&inner, rng_below(s->r, 8) ? 8 : 40);
    lm_loop_next(g, counter, lm_op2(g, LM_OP_IADD, counter, lm_int(g, 1)));
    for (int i = 0; i < 4; i++)
        lm_loop_next(g, carries[i], choose(&inner, lm_node_at(g, carries[i])->type));
    for (int i = 0; i < 3; i++) values[i] = choose(&inner, i < 2 ? LM_FLOAT : LM_INT);
    lm_id again =
        lm_op2(g, LM_OP_AND, choose(&inner, LM_MASK), lm_op2(g, LM_OP_ILT, counter, lm_int(g, 3)));
    lm_id end = lm_loop_end(g, inner.loop, again);
    for (int i = 0; i < 3; i++) offer(s, lm_loop_result(g, end, values[i]));
}

static void add_operation(scope *s) {
    static const lm_op common[] = {LM_OP_MIN,        LM_OP_MAX, LM_OP_ADD, LM_OP_SUB,  LM_OP_MUL,
                                   LM_OP_LENGTH,     LM_OP_MIX, LM_OP_LT,  LM_OP_STEP, LM_OP_SELECT,
                                   LM_OP_SMOOTHSTEP, LM_OP_DDX, LM_OP_DDY};
    lm_op op = rng_below(s->r, 2) ? common[rng_below(s->r, LM_COUNT(common))]
                                  : rng_below(s->r, LM_PLAIN_OP_COUNT);
    static const lm_op nesting[] = {LM_OP_MIN, LM_OP_MAX, LM_OP_MIN, LM_OP_MAX,
                                    LM_OP_NEG, LM_OP_ABS, LM_OP_ADD, LM_OP_SUB,
                                    LM_OP_MUL, LM_OP_DIV, LM_OP_LE};
    if (s->favours_nests && rng_below(s->r, 4)) op = nesting[rng_below(s->r, LM_COUNT(nesting))];
    lm_type any = rng_below(s->r, 2) ? LM_FLOAT : rng_below(s->r, 3);
    lm_id in[3] = {0};
    for (int arg = 0; arg < lm_ops[op].arity; arg++)
        in[arg] = choose(s, operand_type(op, arg, any));
    offer(s, lm_op3(s->graph, op, in[0], in[1], in[2]));
}

// Its parts have no other user, so they are fused.
static void add_compound(scope *s) {
    lm_graph *g = s->graph;
    lm_id a = choose(s, LM_FLOAT), b = choose(s, LM_FLOAT), c = choose(s, LM_FLOAT);
    lm_id gap = lm_op1(g, LM_OP_ABS, lm_op2(g, LM_OP_SUB, a, b));
    lm_id overlap = lm_op2(g, LM_OP_MAX, lm_op2(g, LM_OP_SUB, c, gap), lm_float(g, 0));
    lm_id factor = rng_below(s->r, 2) ? overlap : rng_below(s->r, 2) ? b : c;
    lm_id product = lm_op2(g, LM_OP_MUL, factor, rng_below(s->r, 2) ? factor : c);
    offer(s, lm_op2(g, rng_below(s->r, 2) ? LM_OP_ADD : LM_OP_SUB, lm_op2(g, LM_OP_MIN, a, b),
                    product));
}

// One instruction gives a nest two windows, since it uses it twice.
static void add_double_use(scope *s) {
    lm_graph *g = s->graph;
    lm_id pair = lm_op2(g, LM_OP_MIN, choose(s, LM_FLOAT), choose(s, LM_FLOAT));
    lm_id nest = lm_op2(g, LM_OP_MIN, pair, choose(s, LM_FLOAT));
    lm_id scaled = lm_op2(g, LM_OP_MUL, nest, lm_float(g, (float)rng_between(s->r, -3, 3)));
    lm_id sum = lm_op2(g, LM_OP_ADD, nest, scaled);
    offer(s, lm_op3(g, LM_OP_SMOOTHSTEP, lm_float(g, 0), lm_float(g, 0.1f), sum));
}

static void add_xorshift(scope *s) {
    lm_id a = choose(s, LM_INT), shifted = lm_op2(s->graph, LM_OP_USHR, a, choose(s, LM_INT));
    offer(s, lm_op2(s->graph, LM_OP_IXOR, a, shifted));
}

// Machine code reads tables of different sizes in different ways.
static void add_table(scope *s) {
    lm_graph *g = s->graph;
    lm_id entries[80];
    uint32_t count = 1 + rng_below(s->r, rng_below(s->r, 2) ? 10 : LM_COUNT(entries));
    for (uint32_t i = 0; i < count; i++)
        entries[i] =
            i == 1 ? lm_uniform(g, LM_FLOAT, 0) : lm_float(g, (float)rng_between(s->r, -1, 1));
    lm_id index = choose(s, LM_INT);
    if (rng_below(s->r, 2)) index = lm_op2(g, LM_OP_IAND, index, lm_int(g, 127));
    offer(s, lm_read(g, LM_FLOAT, lm_table_of(g, entries, count), index));
}

// A hash of every bit of every value. They are all alive at once, so registers run out.
static lm_id hash_all(const scope *s) {
    lm_graph *g = s->graph;
    lm_id hash = lm_int(g, 0);
    for (lm_type type = LM_FLOAT; type <= LM_MASK; type++) {
        for (uint32_t i = 0; i < s->counts[type]; i++) {
            lm_id word = s->nodes[type][i];
            if (type == LM_FLOAT) word = lm_op1(g, LM_OP_TO_BITS, word);
            if (type == LM_MASK) word = lm_select(g, word, lm_int(g, 1), lm_int(g, 0));
            hash = lm_op2(g, LM_OP_IADD, lm_op2(g, LM_OP_IMUL, hash, lm_int(g, 31)), word);
        }
    }
    return hash;
}

static void grow(scope *s, int steps) {
    lm_graph *g = s->graph;
    for (int i = 0; i < steps; i++) {
        uint32_t roll = rng_below(s->r, 40);
        if (roll < 2 && lm_node_at(g, s->loop)->depth < 2)
            add_loop(s);
        else if (roll == 2)
            add_table(s);
        else if (roll == 3)
            offer(s, lm_read(g, LM_INT, lm_table_of_texture(g, 0, 0), choose(s, LM_INT)));
        else if (roll == 4 && s->has_paths)
            offer(s, lm_call_path(g, lm_table_of_path(g, flower), LM_PATH_DISTANCE,
                                  choose(s, LM_FLOAT), choose(s, LM_FLOAT)));
        else if (roll < 10)
            add_compound(s);
        else if (roll == 10)
            add_xorshift(s);
        else if (roll == 11)
            add_double_use(s);
        else
            add_operation(s);
    }
}

static lm_id random_pixel(lm_graph *g, rng *r) {
    scope s = {
        .graph = g, .r = r, .favours_nests = rng_below(r, 2), .has_paths = rng_below(r, 3) == 0};
    offer(&s, lm_uniform(g, LM_FLOAT, 0));
    offer(&s, lm_uniform(g, LM_INT, 1));
    for (lm_op axis = LM_OP_X; axis <= LM_OP_Y; axis++) {
        lm_id scaled = lm_op2(g, LM_OP_MUL, lm_coordinate(g, axis), lm_float(g, 0.025f));
        lm_id centred = lm_op2(g, LM_OP_SUB, scaled, lm_float(g, (float)rng_between(r, 0, 2)));
        offer(&s, centred);
        offer(&s, lm_op1(g, LM_OP_TO_INT, scaled));
        offer(&s, lm_op2(g, LM_OP_LT, centred, lm_float(g, 0.5f)));
    }
    grow(&s, 5 + (int)rng_below(r, 40));
    if (rng_below(r, 4) == 0) {
        grow(&s, (int)rng_below(r, 80));
        return hash_all(&s);
    }
    lm_id color[4];
    for (int i = 0; i < 4; i++)
        color[i] = i < 3 || rng_below(r, 4) == 0 ? choose(&s, LM_FLOAT) : lm_float(g, 1);
    return lm_pack_pixel(g, color);
}

// The oracle walks the graph's nodes in order for one quad. Corner n is at (n & 1, n >> 1).
typedef struct walker {
    const lm_graph *graph;
    lm_word (*values)[4];
    int x, y;
} walker;

static lm_word read_table(const lm_graph *g, int32_t number, int32_t index) {
    lm_table table = g->tables.items[number];
    int32_t last = (int32_t)(table.count ? table.count : TEXELS) - 1;
    index = index < 0 ? 0 : index > last ? last : index;
    return table.count ? lm_node_at(g, g->table_entries.items[table.first + index])->value
                       : (lm_word){.u = texels[index]};
}

static lm_word value_at(const walker *w, lm_id id, int n) {
    const lm_node *node = lm_node_at(w->graph, id);
    if (lm_is_uniform(w->graph, id)) return node->value;
    const lm_word *a = w->values[node->args[0]], *b = w->values[node->args[1]],
                  *c = w->values[node->args[2]];
    switch (node->op) {
    case LM_OP_X: return (lm_word){.f = (float)(w->x + (n & 1)) + 0.5f};
    case LM_OP_Y: return (lm_word){.f = (float)(w->y + (n >> 1)) + 0.5f};
    case LM_OP_DDX: return (lm_word){.f = a[n | 1].f - a[n & 2].f};
    case LM_OP_DDY: return (lm_word){.f = a[n | 2].f - a[n & 1].f};
    case LM_OP_READ: return read_table(w->graph, b[n].i, a[n].i);
    case LM_OP_CALL:
        return (lm_word){
            .f = lm_kernels_at(0)->measure_path(flower, LM_PATH_DISTANCE, a[n].f, b[n].f)};
    case LM_OP_CARRY:
    case LM_OP_RESULT: return w->values[id][n]; // walk_loop's to set
    default: return lm_op_apply(node->op, a[n], b[n], c[n]);
    }
}

static void walk(const walker *w, lm_id first, lm_id end, unsigned live);

static bool is_member(const lm_graph *g, lm_id id, lm_op op, lm_id of) {
    return id < g->nodes.count && lm_node_at(g, id)->op == op && lm_node_at(g, id)->args[1] == of;
}

// Sets each of a loop's carries to its operand `arg`, all at once.
static void set_carries(const walker *w, lm_id loop, lm_id repeat, int arg) {
    lm_word staged[8][4];
    for (int pass = 0; pass < 2; pass++) {
        for (lm_id id = loop, count = 0; id < repeat; id++) {
            const lm_node *node = lm_node_at(w->graph, id);
            if (!is_member(w->graph, id, LM_OP_CARRY, loop)) continue;
            for (int n = 0; n < 4 && pass == 0; n++)
                staged[count][n] = lm_is_const(w->graph, node->args[arg])
                                       ? lm_node_at(w->graph, node->args[arg])->value
                                       : w->values[node->args[arg]][n];
            if (pass == 1) memcpy(w->values[id], staged[count], sizeof staged[0]);
            count++;
        }
    }
}

// The body runs at least once, for the sake of the values in it that the loop does not change.
static lm_id walk_loop(const walker *w, lm_id loop, unsigned live) {
    const lm_graph *g = w->graph;
    lm_id repeat = loop;
    while (!is_member(g, repeat, LM_OP_REPEAT, loop)) repeat++;
    for (int n = 0; n < 4; n++) {
        if (!w->values[lm_node_at(g, loop)->args[0]][n].u) live &= ~(1u << n);
        for (lm_id id = repeat + 1; is_member(g, id, LM_OP_RESULT, repeat); id++)
            w->values[id][n].u = 0;
    }
    set_carries(w, loop, repeat, 0);
    do {
        walk(w, loop + 1, repeat, live);
        for (int n = 0; n < 4; n++) {
            if (!(live >> n & 1) || w->values[lm_node_at(g, repeat)->args[0]][n].u) continue;
            live ^= 1u << n;
            for (lm_id id = repeat + 1; is_member(g, id, LM_OP_RESULT, repeat); id++)
                w->values[id][n] = w->values[lm_node_at(g, id)->args[0]][n];
        }
        set_carries(w, loop, repeat, 2);
    } while (live);
    return repeat;
}

static void walk(const walker *w, lm_id first, lm_id end, unsigned live) {
    for (lm_id id = first; id < end; id++) {
        if (lm_node_at(w->graph, id)->op == LM_OP_LOOP)
            id = walk_loop(w, id, live);
        else
            for (int n = 0; n < 4; n++) w->values[id][n] = value_at(w, id, n);
    }
}

static void check_against_walk(const lm_graph *g, lm_id pixel, uint32_t picture[HEIGHT][WIDTH],
                               rng *r, int seed) {
    walker w = {g, calloc(g->nodes.count, sizeof *w.values), 0, 0};
    for (int i = 0; i < 40; i++) {
        w.x = 2 * (int)rng_below(r, WIDTH / 2);
        w.y = 2 * (int)rng_below(r, HEIGHT / 2);
        walk(&w, 0, (lm_id)g->nodes.count, 15);
        for (int n = 0; n < 4; n++)
            if (picture[HEIGHT - 1 - w.y - (n >> 1)][w.x + (n & 1)] != w.values[pixel][n].u)
                fail_msg("seed %d: the quad at %d,%d differs from a walk over the graph", seed, w.x,
                         w.y);
    }
    free(w.values);
}

static void draw(lm_tiler *tiler, lm_pool *pool, const lm_kernels *kernels, lm_jit_mode jit_mode,
                 const lm_binding *binding, limn_region region, uint32_t picture[HEIGHT][WIDTH],
                 limn_stats *stats) {
    lm_draw_request pass = {.width = WIDTH,
                            .height = HEIGHT,
                            .region = region,
                            .pixels = (uint8_t *)&picture[region.y][region.x],
                            .stride = sizeof picture[0]};
    lm_canvas canvas = lm_canvas_for(&pass, kernels, binding->tables.items, 1000);
    canvas.jit_mode = jit_mode;
    uint32_t line;
    assert_int_equal(lm_draw_tiles(tiler, pool, &canvas, lm_binding_tape(binding), stats, &line),
                     LIMN_OK);
}

static limn_path *create_flower(void) {
    enum { PETALS = 11 };
    lm_edges edges = {0};
    for (int i = 0; i < PETALS; i++) {
        double from = 2 * M_PI * i / PETALS, to = 2 * M_PI * ((i + 1) % PETALS) / PETALS;
        assert_true(LM_PUSH(edges, (lm_edge){cos(from), sin(from), cos(to), sin(to), 0.4}));
    }
    return lm_path_create(&edges, NULL);
}

static void pictures_depend_on_the_graph_alone(void **state) {
    static uint32_t plain[HEIGHT][WIDTH], pruned[HEIGHT][WIDTH];
    lm_tiler *plain_tiler = lm_tiler_create(1, false), *pruning_tiler = lm_tiler_create(3, true);
    lm_pool *pool = lm_pool_create(3);
    limn_stats plain_work = {0}, pruned_work = {0};
    limn_path *path = create_flower();
    flower = lm_edge_tree_of(path);
    lm_binding binding = {0};
    for (int seed = 0; seed < scaled(1000); seed++) {
        rng r = {0x9e3779b97f4a7c15u * (uint64_t)seed};
        lm_graph g;
        lm_graph_init(&g, uniforms);
        lm_id pixel = random_pixel(&g, &r);
        lm_code *code = lm_code_create(&g, &pixel, 1, LM_GRID, NULL);
        assert_true(code && lm_binding_load(&binding, code, NULL));
        assert_true(lm_bind(&binding, uniforms, &(lm_table_data){texels, TEXELS}));
        draw(plain_tiler, pool, lm_kernels_at(0), LM_JIT_NEVER, &binding,
             (limn_region){0, 0, WIDTH, HEIGHT}, plain, &plain_work);
        check_against_walk(&g, pixel, plain, &r, seed);

        const lm_kernels *kernels;
        for (size_t set = 0; (kernels = lm_kernels_at(set)); set++) {
            int x = 1 + (int)rng_below(&r, WIDTH - 1), y = 1 + (int)rng_below(&r, HEIGHT - 1);
            limn_region parts[] = {
                {0, 0, x, HEIGHT}, {x, 0, WIDTH - x, y}, {x, y, WIDTH - x, HEIGHT - y}};
            memset(pruned, 0x5a, sizeof pruned);
            for (int i = 0; i < 3; i++)
                draw(pruning_tiler, pool, kernels, (seed + i) % 3 ? LM_JIT_ALWAYS : LM_JIT_NEVER,
                     &binding, parts[i], pruned, set ? &(limn_stats){0} : &pruned_work);
            if (memcmp(plain, pruned, sizeof plain) != 0)
                fail_msg("seed %d: pruning on %s changes the picture", seed, kernels->name);
        }
        lm_code_destroy(code);
        lm_graph_free(&g);
    }
    assert_true(pruned_work.point_operations < plain_work.point_operations);
    limn_path_destroy(path);
    lm_binding_free(&binding);
    lm_tiler_destroy(plain_tiler);
    lm_tiler_destroy(pruning_tiler);
    lm_pool_destroy(pool);
}

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {cmocka_unit_test(pictures_depend_on_the_graph_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
