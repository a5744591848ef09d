// Walking a graph for one quad. As in the kernels, every corner computes every node, and a loop
// goes on until the last corner has left it.
#include "probe/walk.h"

#include "eval/kernels.h"
#include "render/instance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct open_loop {
    size_t position, event; // where its body starts, in `live` and in the journal
    unsigned outer_corners;
    bool has_repeated;
} open_loop;

typedef struct carried {
    lm_word values[LM_CORNERS];
    lm_origin origins[LM_CORNERS];
} carried;

typedef struct walker {
    lm_walk *walk;
    const lm_node *nodes;
    LM_ARRAY(lm_id) live;
    size_t position, event; // what comes next
    bool *is_taken;         // for each lm_event.path
    unsigned corners;       // a bit for each one that is still in the innermost loop
    open_loop loops[LM_MAX_LOOP_DEPTH];
    size_t depth;
    uint64_t steps;
    LM_ARRAY(carried) next_carries;
    limn_error *error;
} walker;

static void copy(const lm_walk *walk, lm_id to, lm_id from, int corner) {
    walk->values[to][corner] = walk->values[from][corner];
    if (walk->origins) walk->origins[to][corner] = walk->origins[from][corner];
}

static void set(const lm_walk *walk, lm_id id, int corner, lm_word value) {
    walk->values[id][corner] = value;
    if (walk->origins) walk->origins[id][corner] = (lm_origin){0};
}

// A result that is NaN takes the origin of the first operand that has one.
static void inherit(const walker *w, lm_id id, int corner, lm_id operand, int operand_corner) {
    lm_origin(*origins)[LM_CORNERS] = w->walk->origins;
    if (origins && !origins[id][corner].event && w->nodes[id].type == LM_FLOAT &&
        isnan(w->walk->values[id][corner].f))
        origins[id][corner] = origins[operand][operand_corner];
}

static void read_table(const walker *w, lm_id id, int corner) {
    const lm_walk *walk = w->walk;
    const lm_node *node = &w->nodes[id];
    lm_table table = walk->graph->tables.items[w->nodes[node->args[1]].value.u];
    lm_table_data texels = {0};
    if (!table.count)
        texels = lm_texture_data(walk->inputs->textures.items[table.first], table.plane);
    uint32_t last = (table.count ? table.count : texels.count) - 1;
    lm_word wanted = walk->values[node->args[0]][corner];
    uint32_t index = wanted.i < 0 ? 0 : wanted.u > last ? last : wanted.u;
    if (table.count)
        copy(walk, id, walk->graph->table_entries.items[table.first + index], corner);
    else
        set(walk, id, corner, (lm_word){.u = texels.words[index]});
}

static void measure_path(const walker *w, lm_id id, int corner) {
    const lm_id *args = w->nodes[id].args;
    uint32_t call = w->nodes[args[2]].value.u;
    float value = lm_kernels_at(0)->measure_path(
        w->walk->graph->tables.items[lm_called_table(call)].path, lm_called_part(call),
        w->walk->values[args[0]][corner].f, w->walk->values[args[1]][corner].f);
    set(w->walk, id, corner, lm_float_word(value));
    for (int i = 0; i < 2; i++) inherit(w, id, corner, args[i], corner);
}

static void differentiate(const walker *w, lm_id id, int corner, int axis_bit) {
    lm_id operand = w->nodes[id].args[0];
    const lm_word *in = w->walk->values[operand];
    set(w->walk, id, corner, lm_float_word(in[corner | axis_bit].f - in[corner & ~axis_bit].f));
    inherit(w, id, corner, operand, corner);
    inherit(w, id, corner, operand, corner ^ axis_bit);
}

static void apply(const walker *w, lm_id id, int corner) {
    const lm_node *node = &w->nodes[id];
    lm_word in[3];
    for (int i = 0; i < 3; i++) in[i] = w->walk->values[node->args[i]][corner];
    if (node->op == LM_OP_SELECT) {
        copy(w->walk, id, node->args[in[0].u ? 1 : 2], corner);
    } else if (node->op == LM_OP_MIX && (in[2].f == 0 || in[2].f == 1)) {
        copy(w->walk, id, node->args[in[2].f == 1], corner);
    } else {
        set(w->walk, id, corner, lm_op_apply(node->op, in[0], in[1], in[2]));
        for (int i = 0; w->walk->origins && i < 3; i++)
            inherit(w, id, corner, node->args[i], corner);
    }
}

static void evaluate(const walker *w, lm_id id, int corner) {
    const lm_walk *walk = w->walk;
    const lm_node *node = &w->nodes[id];
    int x = (walk->x & ~1) + (corner & 1), y = (walk->y & ~1) + (corner >> 1);
    switch (node->op) {
    case LM_OP_CONST:
    case LM_OP_UNIFORM: set(walk, id, corner, node->value); break;
    case LM_OP_X: set(walk, id, corner, (lm_word){.f = (float)x + 0.5f}); break;
    case LM_OP_Y: set(walk, id, corner, (lm_word){.f = (float)y + 0.5f}); break;
    case LM_OP_DDX: differentiate(w, id, corner, 1); break;
    case LM_OP_DDY: differentiate(w, id, corner, 2); break;
    case LM_OP_READ: read_table(w, id, corner); break;
    case LM_OP_CALL: measure_path(w, id, corner); break;
    case LM_OP_CARRY:
    case LM_OP_RESULT: break; // their loop sets them
    default: apply(w, id, corner);
    }
}

// The node at this position, if it belongs to a loop as a CARRY or a RESULT; otherwise 0. Those
// come straight after their LOOP or REPEAT.
static lm_id member_at(const walker *w, size_t position, lm_op op) {
    return position < w->live.count && w->nodes[w->live.items[position]].op == op
               ? w->live.items[position]
               : 0;
}

static void enter_loop(walker *w, lm_id loop) {
    w->loops[w->depth++] = (open_loop){w->position, w->event, w->corners, false};
    for (int corner = 0; corner < LM_CORNERS; corner++) {
        if (!w->walk->values[w->nodes[loop].args[0]][corner].u) w->corners &= ~(1u << corner);
        lm_id carry;
        for (size_t position = w->position; (carry = member_at(w, position, LM_OP_CARRY));
             position++)
            copy(w->walk, carry, w->nodes[carry].args[0], corner);
    }
}

// One carry may be another's next value, so all are read before any is written.
static bool advance_carries(walker *w) {
    const lm_walk *walk = w->walk;
    size_t count = 0;
    for (lm_id carry; (carry = member_at(w, w->position + count, LM_OP_CARRY)); count++) {
        if (!LM_RESERVE(w->next_carries, count + 1)) return lm_fail_memory(w->error);
        carried *next = &w->next_carries.items[count];
        lm_id source = w->nodes[carry].args[2];
        memcpy(next->values, walk->values[source], sizeof next->values);
        if (walk->origins) memcpy(next->origins, walk->origins[source], sizeof next->origins);
    }
    for (size_t i = 0; i < count; i++) {
        const carried *next = &w->next_carries.items[i];
        lm_id carry = w->live.items[w->position + i];
        memcpy(walk->values[carry], next->values, sizeof next->values);
        if (walk->origins) memcpy(walk->origins[carry], next->origins, sizeof next->origins);
    }
    return true;
}

static bool end_step(walker *w, lm_id repeat) {
    const lm_walk *walk = w->walk;
    open_loop *loop = &w->loops[w->depth - 1];
    for (int corner = 0; corner < LM_CORNERS; corner++) {
        unsigned bit = 1u << corner;
        bool is_inside = w->corners & bit;
        if (is_inside ? walk->values[w->nodes[repeat].args[0]][corner].u : loop->has_repeated)
            continue;
        w->corners &= ~bit;
        lm_id result;
        for (size_t position = w->position; (result = member_at(w, position, LM_OP_RESULT));
             position++)
            copy(walk, result, is_inside ? w->nodes[result].args[0] : 0, corner);
    }
    if (!w->corners) {
        w->corners = w->loops[--w->depth].outer_corners;
        return true;
    }
    w->steps += 1 + (w->position - loop->position) / LM_STEP_LENGTH;
    if (w->steps > walk->max_steps) {
        w->walk->is_past_limit = true;
        lm_id line = w->nodes[w->nodes[repeat].args[1]].args[1];
        return lm_fail_steps(walk->program, w->nodes[line].value.u, walk->max_steps, w->error);
    }
    loop->has_repeated = true;
    w->position = loop->position;
    w->event = loop->event;
    return advance_carries(w);
}

// The other corners follow this one into each branch, so their births count in any branch.
static void note_births(const walker *w, lm_id id) {
    const lm_walk *walk = w->walk;
    for (uint32_t corner = 0; corner < LM_CORNERS; corner++)
        if (isnan(walk->values[id][corner].f) && !walk->origins[id][corner].event)
            walk->origins[id][corner] = (lm_origin){(uint32_t)w->event, corner, walk->moment};
}

// Replays the events that came before this node was made.
static bool replay_events(walker *w, lm_id id) {
    lm_walk *walk = w->walk;
    const lm_journal *journal = walk->journal;
    while (w->event < journal->events.count && journal->events.items[w->event].time <= id) {
        const lm_event *event = &journal->events.items[w->event++];
        bool happens = (w->corners >> lm_walk_corner(walk) & 1) && w->is_taken[event->path];
        if (event->kind == LM_EVENT_PATH) {
            w->is_taken[w->event] =
                happens && lm_walk_value(walk, journal->nodes.items[event->first]).u;
        } else if (event->kind == LM_EVENT_BIRTH) {
            note_births(w, journal->nodes.items[event->first]);
        } else if (happens) {
            if (walk->visit && !walk->visit(walk->user, walk, event, w->error)) return false;
            walk->moment++;
        }
    }
    return true;
}

static bool walk_nodes(walker *w) {
    w->is_taken[0] = true;
    while (w->position < w->live.count) {
        lm_id id = w->live.items[w->position++];
        if (!replay_events(w, id)) return false;
        if (w->nodes[id].op == LM_OP_LOOP)
            enter_loop(w, id);
        else if (w->nodes[id].op != LM_OP_REPEAT)
            for (int corner = 0; corner < LM_CORNERS; corner++) evaluate(w, id, corner);
        else if (!end_step(w, id))
            return false;
    }
    return replay_events(w, UINT32_MAX);
}

static bool list_live_nodes(walker *w, const lm_outputs *outputs) {
    const lm_graph *graph = w->walk->graph;
    const lm_journal *journal = w->walk->journal;
    const lm_id *color = outputs->color;
    lm_id roots[] = {color[0], color[1], color[2], color[3], outputs->field};
    bool *is_drawn = lm_graph_reach(graph, roots, LM_COUNT(roots));
    bool *is_noted = lm_graph_reach(graph, journal->nodes.items, journal->nodes.count);
    bool ok = is_drawn && is_noted;
    for (lm_id id = 0; ok && id < graph->nodes.count; id++)
        ok = !(is_drawn[id] || is_noted[id]) || LM_PUSH(w->live, id);
    free(is_drawn);
    free(is_noted);
    return ok;
}

bool lm_walk_run(lm_walk *walk, const lm_outputs *outputs, limn_error *error) {
    const lm_journal *journal = walk->journal;
    size_t count = walk->graph->nodes.count;
    walk->values = calloc(count, sizeof *walk->values);
    if (journal->marks_births) walk->origins = calloc(count, sizeof *walk->origins);
    walker w = {.walk = walk,
                .nodes = walk->graph->nodes.items,
                .is_taken = calloc(journal->events.count + 1, sizeof(bool)),
                .corners = (1u << LM_CORNERS) - 1,
                .error = error};
    bool has_memory = walk->values && (walk->origins || !journal->marks_births) && w.is_taken &&
                      list_live_nodes(&w, outputs);
    bool done = has_memory ? walk_nodes(&w) : lm_fail_memory(error);
    free(w.live.items);
    free(w.is_taken);
    free(w.next_carries.items);
    return done;
}

void lm_walk_free(lm_walk *walk) {
    free(walk->values);
    free(walk->origins);
}
