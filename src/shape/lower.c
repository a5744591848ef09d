// Lowering a scene's term into a graph. A term is visited at a point, and a transform visits its
// shape at another point, so nesting copies nothing. Visits wait on a stack of their own, since a
// scene can be a million terms deep.
#include "shape/lower.h"

#include "path/path.h"
#include "shape/library.h"
#include "shape/shader.h"
#include "shape/style.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_VISITS = 1 << 25, MAX_SCALARS = 24, KNOWN_FUNCTIONS = 256 };

typedef struct visit {
    uint32_t term;
    lm_id point[2];
    uint32_t taken;       // how many of its arguments have been requested
    uint32_t first_value; // they go on the stack of values from here
    uint32_t measured;    // how many times it has visited its shape, whose values follow them
    lm_id outer_loop;
} visit;

// A term's latest result, which serves while it is asked for at the same point.
typedef struct memo {
    bool is_known;
    lm_id point[2], values[4];
} memo;

typedef struct known_function {
    const char *name;
    uint32_t scalar_count, id;
} known_function;

typedef struct lowerer {
    const limn_scene *scene;
    lm_scene_request request;
    lm_graph *graph;
    lm_machine *machine;
    limn_error *error;
    bool failed;
    lm_id loop;
    memo *memos;
    uint32_t *path_tables; // for each of the scene's paths: its table's number plus 1, or 0
    LM_ARRAY(visit) visits;
    LM_ARRAY(lm_id) values;
    known_function functions[KNOWN_FUNCTIONS]; // by the address of the name
} lowerer;

// The scalars of a call.
typedef struct scalars {
    lm_id ids[MAX_SCALARS];
    uint32_t count;
} scalars;

static void add(scalars *to, const lm_id *ids, uint32_t count) {
    memcpy(to->ids + to->count, ids, count * sizeof *ids);
    to->count += count;
}

static void call(lowerer *l, const char *name, scalars *arguments, lm_id *result) {
    known_function *known = &l->functions[(uintptr_t)name % KNOWN_FUNCTIONS];
    if (known->name != name || known->scalar_count != arguments->count)
        *known = (known_function){name, arguments->count,
                                  lm_find_function(l->machine, name, arguments->count)};
    lm_call_function(l->machine, known->id, arguments->ids, result);
}

#define CALL(l, name, result, ...) \
    call(l, name, &(scalars){{__VA_ARGS__}, LM_COUNT(((lm_id[]){__VA_ARGS__}))}, result)

static void push_values(lowerer *l, const lm_id *ids, uint32_t count) {
    for (uint32_t i = 0; i < count && !l->failed; i++)
        l->failed = !LM_PUSH(l->values, ids[i]) && !lm_fail_memory(l->error);
}

// Its result arrives on the stack of values.
static void request_term(lowerer *l, uint32_t term, const lm_id point[2]) {
    const memo *m = &l->memos[term];
    visit v = {
        .term = term, .point = {point[0], point[1]}, .first_value = (uint32_t)l->values.count};
    if (m->is_known && m->point[0] == point[0] && m->point[1] == point[1])
        push_values(l, m->values, l->scene->terms.items[term].width);
    else if (!LM_PUSH(l->visits, v))
        l->failed = !lm_fail_memory(l->error);
}

static void finish(lowerer *l, const lm_id result[4]) {
    const visit *v = &l->visits.items[--l->visits.count];
    memo *m = &l->memos[v->term];
    *m = (memo){true, {v->point[0], v->point[1]}, {result[0], result[1], result[2], result[3]}};
    l->values.count = v->first_value;
    push_values(l, m->values, l->scene->terms.items[v->term].width);
}

static bool moves_point(const lm_term *term) { return term->kind >= LM_TERM_WARP; }

// Adds a term's arguments as GLSL takes them, and returns the values that come after them.
static const lm_id *add_arguments(const lowerer *l, const lm_term *term, const visit *v,
                                  scalars *to) {
    lm_graph *g = l->graph;
    const lm_id *value = l->values.items + v->first_value;
    for (uint32_t i = moves_point(term); i < term->count; i++) {
        const lm_argument *a = &l->scene->arguments.items[term->first + i];
        uint32_t width = a->is_term ? l->scene->terms.items[a->term].width : 1;
        bool is_sine_first = a->kind == LM_ARGUMENT_SIN_COS;
        if (is_sine_first || a->kind == LM_ARGUMENT_COS_SIN)
            add(to,
                (lm_id[]){lm_op1(g, is_sine_first ? LM_OP_SIN : LM_OP_COS, *value),
                          lm_op1(g, is_sine_first ? LM_OP_COS : LM_OP_SIN, *value)},
                2);
        else if (a->kind == LM_ARGUMENT_COUNT)
            add(to, (lm_id[]){lm_op1(g, LM_OP_TO_INT, lm_op1(g, LM_OP_ROUND, *value))}, 1);
        else if (a->kind == LM_ARGUMENT_WHOLE)
            add(to, (lm_id[]){lm_op1(g, LM_OP_ROUND, *value)}, 1);
        else
            add(to, value, width);
        value += width;
    }
    return value;
}

static lm_id lower_vertices(lowerer *l, const lm_term *term, const visit *v) {
    const lm_id *at = l->values.items + v->first_value, *last = at + term->count - 2;
    lm_id x = v->point[0], y = v->point[1], t[4];
    if (term->kind == LM_TERM_POLYLINE) {
        CALL(l, "sdSegment", t, x, y, at[0], at[1], at[2], at[3]);
        for (at += 2; at < last; at += 2)
            CALL(l, "limnPolylineEdge", t, t[0], x, y, at[0], at[1], at[2], at[3]);
        return t[0];
    }
    CALL(l, "limnPolygonStart", t, x, y, last[0], last[1], at[0], at[1]);
    for (; at < last; at += 2)
        CALL(l, "limnPolygonEdge", t, t[0], t[1], t[2], t[3], x, y, at[0], at[1], at[2], at[3]);
    CALL(l, "limnPolygonEnd", t, t[0], t[1], t[2], t[3], x, y);
    return t[0];
}

static lm_id lower_shader(lowerer *l, const lm_term *term, const visit *v) {
    const lm_scene_shader *shader = &l->scene->shaders.items[term->number];
    const uint32_t *numbers = l->scene->renumbering.items;
    lm_placement placement = {v->point[0], v->point[1], l->loop, .slots = numbers + shader->slots,
                              .textures = numbers + shader->textures};
    lm_id value = 0;
    l->failed = !lm_lower_shader_field(shader->program, l->graph, placement, &value, l->error);
    return value;
}

static lm_id lower_path(lowerer *l, const lm_term *term, const visit *v) {
    uint32_t *table = &l->path_tables[term->number];
    if (!*table) *table = 1 + lm_table_of_path(l->graph, l->scene->paths.items[term->number]->tree);
    return lm_call_path(l->graph, *table - 1, LM_PATH_DISTANCE, v->point[0], v->point[1]);
}

// A term whose arguments are all measured at its own point.
static void lower_in_place(lowerer *l, const lm_term *term, const visit *v) {
    lm_graph *g = l->graph;
    lm_id result[4] = {0, 0, 0, term->width == 4 ? lm_float(g, 1.0f) : 0};
    scalars s = {.count = 0};
    if (term->kind == LM_TERM_SHAPE) add(&s, v->point, 2);
    if (term->kind == LM_TERM_SHAPE && term->number) s.ids[1] = lm_op1(g, LM_OP_NEG, s.ids[1]);
    if (term->kind != LM_TERM_POLYGON && term->kind != LM_TERM_POLYLINE)
        add_arguments(l, term, v, &s);
    if (term->kind == LM_TERM_COVER)
        add(&s, (lm_id[]){lm_uniform(g, LM_FLOAT, LM_SCENE_VIEW_SLOT + LM_VIEW_PIXEL)}, 1);
    switch (term->kind) {
    case LM_TERM_VALUES: memcpy(result, s.ids, s.count * sizeof(lm_id)); break;
    case LM_TERM_OPERATION:
        result[0] = s.count ? lm_op2(g, term->number, s.ids[0], s.ids[1])
                            : v->point[term->number == LM_OP_Y];
        break;
    case LM_TERM_PARAMETER: result[0] = lm_uniform(g, LM_FLOAT, term->number); break;
    case LM_TERM_SHADER: result[0] = lower_shader(l, term, v); break;
    case LM_TERM_PATH: result[0] = lower_path(l, term, v); break;
    case LM_TERM_POLYGON:
    case LM_TERM_POLYLINE: result[0] = lower_vertices(l, term, v); break;
    default: call(l, term->function, &s, result);
    }
    finish(l, result);
}

static void visit_shape(lowerer *l, const lm_term *term, visit *v, const lm_id point[2]) {
    v->measured++;
    request_term(l, l->scene->arguments.items[term->first].term, point);
}

static void lower_transform(lowerer *l, const lm_term *term, visit *v) {
    scalars s = {.count = 0};
    add(&s, v->point, 2);
    const lm_id *distances = add_arguments(l, term, v, &s);
    lm_id result[4] = {s.ids[2], s.ids[3]};
    if (v->measured < term->number) {
        // Three copies are numbered by a float, and nine by a vec2.
        uint32_t column = v->measured % 3, row = v->measured / 3;
        lm_id copy[] = {lm_float(l->graph, (float)column), lm_float(l->graph, (float)row)};
        add(&s, copy, term->number == 9 ? 2 : term->number == 3);
        if (term->function) call(l, term->function, &s, result);
        visit_shape(l, term, v, result);
        return;
    }
    result[0] = distances[0];
    for (uint32_t i = 1; i < term->number; i++)
        result[0] = lm_op2(l->graph, LM_OP_MIN, result[0], distances[i]);
    if (term->kind == LM_TERM_SCALE) CALL(l, "opScaleDistance", result, result[0], s.ids[2]);
    if (term->kind == LM_TERM_ELONGATE)
        CALL(l, "opElongateDistance", result, result[0], s.ids[0], s.ids[1], s.ids[2], s.ids[3]);
    finish(l, result);
}

static void enter_loop(lowerer *l, lm_id loop) {
    l->loop = loop;
    lm_set_enclosing_loop(l->machine, loop);
}

// The loop of SOFT_SHADOW. Its carries, the ray and a count, wait on the stack after the light.
static void begin_light(lowerer *l, const lm_term *term, visit *v) {
    lm_graph *g = l->graph;
    const lm_id *light = l->values.items + v->first_value;
    lm_id ray[5] = {[4] = lm_int(g, 1)}, point[2];
    call(l, "shadowStart", &(scalars){.count = 0}, ray);
    v->outer_loop = l->loop;
    enter_loop(l, lm_loop_begin(g, l->loop, lm_mask(g, true), 0));
    for (int i = 0; i < 5; i++) ray[i] = lm_loop_carry(g, l->loop, ray[i]);
    CALL(l, "shadowPoint", point, ray[0], ray[1], ray[2], ray[3], v->point[0], v->point[1],
         light[0], light[1]);
    push_values(l, ray, 5);
    visit_shape(l, term, v, point);
}

static void end_light(lowerer *l, const visit *v) {
    lm_graph *g = l->graph;
    const lm_id *light = l->values.items + v->first_value, *ray = light + 3, count = ray[4],
                distance = ray[5];
    lm_id next[4], is_done, most, result[4] = {0};
    CALL(l, "shadowStep", next, ray[0], ray[1], ray[2], ray[3], distance, v->point[0], v->point[1],
         light[0], light[1], light[2]);
    CALL(l, "shadowDone", &is_done, next[0], next[1], next[2], next[3]);
    call(l, "limnShadowSteps", &(scalars){.count = 0}, &most);
    for (int i = 0; i < 4; i++) lm_loop_next(g, ray[i], next[i]);
    lm_loop_next(g, count, lm_op2(g, LM_OP_IADD, count, lm_int(g, 1)));
    lm_id again =
        lm_op2(g, LM_OP_AND, lm_op1(g, LM_OP_NOT, is_done), lm_op2(g, LM_OP_ILT, count, most));
    lm_id end = lm_loop_end(g, l->loop, again);
    for (int i = 0; i < 4; i++) next[i] = lm_loop_result(g, end, next[i]);
    enter_loop(l, v->outer_loop);
    CALL(l, "shadowLight", result, next[0], next[1], next[2], next[3]);
    finish(l, result);
}

// Takes the latest visit one step on.
static void advance(lowerer *l) {
    visit *v = &l->visits.items[l->visits.count - 1];
    const lm_term *term = &l->scene->terms.items[v->term];
    for (v->taken += v->taken == 0 && moves_point(term); v->taken < term->count && !l->failed;) {
        const lm_argument *a = &l->scene->arguments.items[term->first + v->taken++];
        if (a->is_term) {
            request_term(l, a->term, v->point);
            return;
        }
        push_values(l, (lm_id[]){lm_float(l->graph, a->number)}, 1);
    }
    if (l->failed) return;
    if (!moves_point(term))
        lower_in_place(l, term, v);
    else if (term->kind != LM_TERM_LIGHT)
        lower_transform(l, term, v);
    else if (!v->measured)
        begin_light(l, term, v);
    else
        end_light(l, v);
}

// The library's shapes and operations are distances, so only these can make a field jump.
static bool is_continuous(const limn_scene *scene) {
    for (size_t i = 0; i < scene->terms.count; i++) {
        const lm_term *term = &scene->terms.items[i];
        bool rounds =
            term->number == LM_OP_FLOOR || term->number == LM_OP_MOD || term->number == LM_OP_ATAN2;
        if (term->kind == LM_TERM_SHADER || (term->kind == LM_TERM_OPERATION && rounds))
            return false;
    }
    return true;
}

static void run(lm_machine *machine, void *context) {
    lowerer *l = context;
    l->machine = machine;
    request_term(l, l->request.term, (lm_id[]){l->request.x, l->request.y});
    for (uint32_t steps = 0; l->visits.count > 0 && !l->failed && !l->graph->status; steps++) {
        advance(l);
        if (steps == MAX_VISITS)
            l->failed = !lm_fail(l->error, LIMN_ERROR_LIMIT,
                                 "with every use of every shape written out, the scene is past the "
                                 "limit of %d steps",
                                 MAX_VISITS);
    }
    lm_id *result = l->memos[l->request.term].values;
    if (!l->request.has_style || l->failed) return;
    lm_styled styled = lm_styled_in_view(l->graph, result[0], LM_SCENE_VIEW_SLOT);
    styled.is_continuous = is_continuous(l->scene);
    lm_call_style(machine, l->graph, l->request.style, styled, result);
}

bool lm_lower_scene(const limn_scene *scene, lm_scene_request request, lm_graph *graph,
                    lm_id outputs[4], limn_error *error) {
    lowerer l = {scene,
                 request,
                 graph,
                 .error = error,
                 .memos = calloc(scene->terms.count, sizeof(memo)),
                 .path_tables = request.path_tables
                                    ? request.path_tables
                                    : calloc(scene->paths.count + 1, sizeof(uint32_t))};
    lm_module *own_library = NULL, **library = request.library ? request.library : &own_library;
    bool done =
        (l.memos && l.path_tables && LM_RESERVE(l.values, MAX_SCALARS)) || lm_fail_memory(error);
    done = done && (*library || (*library = lm_library_parse(error))) &&
           lm_machine_run(*library, graph, NULL, run, &l, error) && !l.failed;
    if (done) memcpy(outputs, l.memos[request.term].values, 4 * sizeof *outputs);
    lm_module_destroy(own_library);
    free(l.memos);
    if (!request.path_tables) free(l.path_tables);
    free(l.visits.items);
    free(l.values.items);
    return done;
}
