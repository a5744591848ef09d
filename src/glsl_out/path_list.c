// Cutting a path's tree into groups of edges, and picking a group by bisection. A software renderer
// runs both sides of every `if`, so a choice for each single edge would take quadratic time.
#include "glsl_out/path_list.h"

#include "glsl_out/spelling.h"

#include <stdlib.h>
#include <string.h>

enum { GROUP_EDGES = 16, SWEEPS = 5 }; // the sweeps are those of path_list.glsl

typedef struct group {
    const lm_flat_box *box;
    size_t first, count; // of its edges
} group;

typedef struct lister {
    const lm_edge_tree *tree;
    LM_ARRAY(group) groups;
    lm_listing *out;
} lister;

// The edges under a box are a run, from those of its first leaf to those of its last.
static group group_of(const lm_edge_tree *tree, const lm_flat_box *box) {
    const lm_flat_box *low = box, *high = box;
    while (low->count == 0) low = &tree->boxes.items[(size_t)low->first];
    while (high->count == 0) high = &tree->boxes.items[(size_t)high->first + 1];
    return (group){box, (size_t)low->first, (size_t)(high->first + high->count - low->first)};
}

// The recursion is as deep as the tree: LM_MAX_TREE_DEPTH at most.
static void add_groups(lister *l, const lm_flat_box *box) {
    group whole = group_of(l->tree, box);
    if (whole.count <= GROUP_EDGES) {
        l->out->failed |= !LM_PUSH(l->groups, whole);
        return;
    }
    for (size_t i = 0; i < 2; i++) add_groups(l, &l->tree->boxes.items[(size_t)box->first + i]);
}

typedef void group_writer(const lister *l, group one, int indent);

static void write_box(const lister *l, group one, int indent) {
    const lm_flat_box *box = one.box;
    lm_listing_print(l->out, "%*splace = ", indent, "");
    lm_write_vector(l->out, (float[]){box->x, box->y, box->along_x, box->along_y});
    lm_listing_print(l->out, "; size = ");
    lm_write_vector(l->out, (float[]){box->half_length, box->half_width, (float)one.count, 0});
    lm_listing_print(l->out, ";\n");
}

static void write_edges(const lister *l, group one, int indent) {
    for (size_t i = 0; i < one.count; i++) {
        float vectors[3][4];
        _Static_assert(sizeof vectors == sizeof(lm_flat_edge), "an edge is three vectors");
        memcpy(vectors, &l->tree->edges[one.first + i], sizeof vectors);
        lm_listing_print(l->out, "%*s", indent - 1, "");
        for (size_t j = 0; j < 3; j++) {
            lm_listing_print(l->out, " e[%zu] = ", 3 * i + j);
            lm_write_vector(l->out, vectors[j]);
            lm_listing_print(l->out, j < 2 ? ";" : ";\n");
        }
    }
}

static void write_choice(const lister *l, group_writer *write, size_t first, size_t end,
                         int indent) {
    if (end - first == 1) {
        write(l, l->groups.items[first], indent);
        return;
    }
    size_t middle = (first + end) / 2;
    lm_listing_print(l->out, "%*sif (group < %zu) {\n", indent, "", middle);
    write_choice(l, write, first, middle, indent + 1);
    lm_listing_print(l->out, "%*s} else {\n", indent, "");
    write_choice(l, write, middle, end, indent + 1);
    lm_listing_print(l->out, "%*s}\n", indent, "");
}

static void write_search(const lister *l, uint32_t number) {
    size_t count = l->groups.count;
    lm_listing_print(
        l->out, "float limn_path%u(vec2 p) {\n    limn_Search s = limn_startSearch(p, ", number);
    lm_write_literal(l->out, LM_FLOAT, lm_float_word(l->tree->slack));
    lm_listing_print(l->out,
                     ");\n"
                     "    vec4 place, size, e[%d];\n"
                     "    for (int sweep = 0; sweep < %d; sweep++) {\n"
                     "        for (int group = 0; group < %zu; group++) {\n",
                     3 * GROUP_EDGES, SWEEPS, count);
    write_choice(l, write_box, 0, count, 12);
    lm_listing_print(l->out, "            if (!limn_opens(s, place, size.xy)) continue;\n");
    write_choice(l, write_edges, 0, count, 12);
    lm_listing_print(l->out,
                     "            for (int i = 0; i < %d; i++) {\n"
                     "                if (i >= int(size.z)) break;\n"
                     "                limn_visit(s, e[3 * i], e[3 * i + 1], e[3 * i + 2]);\n"
                     "            }\n"
                     "        }\n"
                     "        if (limn_endSweep(s)) break;\n"
                     "    }\n"
                     "    return limn_found(s);\n}\n\n",
                     GROUP_EDGES);
}

void lm_write_path_list(lm_listing *out, const lm_edge_tree *tree, uint32_t number) {
    lister l = {tree, .out = out};
    add_groups(&l, tree->boxes.items);
    if (!out->failed) write_search(&l, number);
    free(l.groups.items);
}
