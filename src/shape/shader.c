// A compiled shader as a program: its picture, or one of its variables drawn as a field.
#include "shape/shader.h"

#include "shape/library.h"
#include "shape/style.h"
#include "spirv/formula.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct recipe {
    lm_module *module;
    lm_watched *field; // or NULL
    limn_style style;
    const char *entry;
    char candidates[LM_FIELD_LIST_SIZE]; // for lm_shader_candidates
} recipe;

static void free_recipe(void *block) {
    recipe *r = block;
    free(r->field);
    lm_module_destroy(r->module);
    free(r);
}

static bool lower_variable(const recipe *r, lm_graph *graph, const lm_placement *placement,
                           lm_id *value, limn_error *error) {
    lm_outputs outputs = {0};
    bool done = lm_lower_entry(r->module, r->field, graph, placement, &outputs, error);
    *value = outputs.field;
    return done;
}

// Under a view that changes nothing, gl_FragCoord is the point itself.
bool lm_lower_shader_field(const limn_program *program, lm_graph *graph, lm_placement placement,
                           lm_id *value, limn_error *error) {
    const recipe *r = program->recipe;
    const lm_program_param *view = lm_program_view(program);
    lm_id identity[LM_VIEW_WORDS] = {[LM_VIEW_PIXEL] = lm_float(graph, 1.0f)};
    if (view) placement.fixed = (lm_fixed_uniforms){view->info.slot, LM_VIEW_WORDS, identity};
    return lower_variable(r, graph, &placement, value, error);
}

static lm_placement at_each_point(lm_graph *graph) {
    return (lm_placement){.x = lm_coordinate(graph, LM_OP_X), .y = lm_coordinate(graph, LM_OP_Y)};
}

static bool lower_field(const limn_program *program, lm_graph *graph, lm_id value[4],
                        limn_error *error) {
    return lm_lower_shader_field(program, graph, at_each_point(graph), value, error);
}

// A variable near a point that is given in shares of the picture, moved by some pixels. It is
// 0 where it is not assigned.
static bool sample(const recipe *r, lm_graph *g, const float share[2], limn_vec2 shift,
                   lm_id *value, limn_error *error) {
    lm_placement at = {
        .x = lm_plus(g, lm_times(g, lm_uniform(g, LM_FLOAT, LM_SLOT_WIDTH), share[0]), shift.x),
        .y = lm_plus(g, lm_times(g, lm_uniform(g, LM_FLOAT, LM_SLOT_HEIGHT), share[1]), shift.y)};
    if (!lower_variable(r, g, &at, value, error)) return false;
    *value = lm_select(g, lm_less(g, *value, lm_float(g, LM_UNASSIGNED_FIELD)), *value, 0);
    return true;
}

// A variable's units are unknown, so its span is judged from the picture's centre and three points
// around it. Whichever way a true distance rises, it does so toward one of the three.
static bool estimate_span(const recipe *r, lm_graph *g, lm_id *span, limn_error *error) {
    static const float shares[][2] = {{0.5f, 0.5f}, {0.5f, 0.9f}, {0.15f, 0.3f}, {0.85f, 0.3f}};
    lm_id values[LM_COUNT(shares)], change = lm_float(g, 0.0f);
    for (size_t i = 0; i < LM_COUNT(shares); i++) {
        if (!sample(r, g, shares[i], (limn_vec2){0, 0}, &values[i], error)) return false;
        change = lm_max(g, change, lm_op1(g, LM_OP_ABS, lm_sub(g, values[i], values[0])));
    }
    *span = lm_times(g, change, 3.0f);
    return true;
}

// For the same reason, a pixel is taken to be as large as the variable's usual change across one:
// the median at five points, which keep off the picture's axes and diagonals, where creases run.
static bool estimate_pixel(const recipe *r, lm_graph *g, lm_id *pixel, limn_error *error) {
    static const float shares[][2] = {
        {0.57f, 0.62f}, {0.13f, 0.71f}, {0.69f, 0.92f}, {0.91f, 0.32f}, {0.28f, 0.09f}};
    static const limn_vec2 shifts[] = {{0, 0}, {1, 0}, {0, 1}};
    lm_id sorted[LM_COUNT(shares)];
    for (size_t i = 0; i < LM_COUNT(shares); i++) {
        lm_id v[LM_COUNT(shifts)];
        for (size_t k = 0; k < LM_COUNT(shifts); k++)
            if (!sample(r, g, shares[i], shifts[k], &v[k], error)) return false;
        sorted[i] = lm_op2(g, LM_OP_LENGTH, lm_sub(g, v[1], v[0]), lm_sub(g, v[2], v[0]));
        for (size_t k = i; k > 0; k--) {
            lm_id lesser = lm_min(g, sorted[k - 1], sorted[k]);
            sorted[k] = lm_max(g, sorted[k - 1], sorted[k]);
            sorted[k - 1] = lesser;
        }
    }
    *pixel = sorted[LM_COUNT(shares) / 2];
    return true;
}

typedef struct styling {
    lm_graph *graph;
    limn_style style;
    lm_styled styled;
    lm_id *color;
} styling;

static void apply_style(lm_machine *machine, void *context) {
    const styling *s = context;
    lm_call_style(machine, s->graph, s->style, s->styled, s->color);
}

static bool style_field(const limn_program *program, lm_graph *graph, lm_outputs *outputs,
                        limn_error *error) {
    const recipe *r = program->recipe;
    const lm_program_param *view = lm_program_view(program);
    styling s = {graph, r->style, {.field = outputs->field}, outputs->color};
    if (view)
        s.styled = lm_styled_in_view(graph, outputs->field, view->info.slot);
    else if ((r->style == LIMN_STYLE_BANDS && !estimate_span(r, graph, &s.styled.span, error)) ||
             (r->style == LIMN_STYLE_SLOPE && !estimate_pixel(r, graph, &s.styled.pixel, error)))
        return false;
    lm_module *library = lm_library_parse(error);
    bool done = library && lm_machine_run(library, graph, NULL, apply_style, &s, error);
    lm_module_destroy(library);
    return done;
}

bool lm_lower_shader(const limn_program *program, lm_graph *graph, lm_journal *journal,
                     lm_outputs *outputs, limn_error *error) {
    const recipe *r = program->recipe;
    lm_placement placement = at_each_point(graph);
    placement.journal = journal;
    return lm_lower_entry(r->module, r->field, graph, &placement, outputs, error) &&
           (!r->field || style_field(program, graph, outputs, error));
}

static bool lower_picture(const limn_program *program, lm_graph *graph, lm_id color[4],
                          limn_error *error) {
    lm_outputs outputs = {0};
    bool done = lm_lower_shader(program, graph, NULL, &outputs, error);
    memcpy(color, outputs.color, sizeof outputs.color);
    return done;
}

static bool lower_discarding(const limn_program *program, lm_graph *graph, lm_id *values,
                             limn_error *error) {
    lm_outputs outputs = {0};
    bool done = lm_lower_shader(program, graph, NULL, &outputs, error);
    memcpy(values, outputs.color, sizeof outputs.color);
    values[LM_COUNT(outputs.color)] = outputs.is_discarded;
    return done;
}

static bool list_params(limn_program *program, const lm_interface *interface, limn_error *error) {
    size_t count = interface->uniform_count, listed = 0;
    program->params = calloc(count + 1, sizeof *program->params);
    if (!program->params) return lm_fail_memory(error);
    program->param_count = count;
    program->word_count = interface->word_count;
    program->texture_count = interface->texture_count;
    bool has_view = false;
    for (const lm_uniform_info *info = interface->uniforms; info < interface->uniforms + count;
         info++) {
        bool is_view = !has_view && strcmp(info->param.name, LM_VIEW_UNIFORM) == 0 &&
                       info->word_count == LM_VIEW_WORDS;
        program->params[is_view ? count - 1 : listed++] =
            (lm_program_param){*info, {-1, -1, -1, -1}, .is_view = is_view};
        has_view |= is_view;
    }
    return true;
}

static bool fill_in(limn_program *program, const lm_compiled_shader *shader, limn_error *error) {
    recipe *r = program->recipe = calloc(1, sizeof *r);
    program->free_recipe = free_recipe;
    if (!r) return lm_fail_memory(error);
    r->style = shader->style;
    r->entry = shader->field.entry;
    r->module = lm_module_parse(shader->words, shader->word_count, &program->source.map, error);
    if (!r->module || !list_params(program, lm_module_interface(r->module), error)) return false;
    lm_module_set_paths(r->module, program->source.imports.paths.items,
                        program->source.imports.paths.count);
    lm_module_set_quad(r->module, shader->quad);
    shader->assign_roles(program);
    program->lower_picture = lower_picture;
    if (!shader->field.variable) {
        if (lm_module_discards(r->module)) program->lower_discarding = lower_discarding;
        lm_list_fields(r->module, shader->field.function, shader->other_fields, r->candidates);
        return true;
    }

    (void)snprintf(r->candidates, sizeof r->candidates, "%s", shader->other_fields);
    program->lower_field = lower_field;
    return (r->field = lm_watch_variable(r->module, shader->field, shader->other_fields, error));
}

limn_program *lm_program_from_shader(const lm_compiled_shader *shader, lm_source *source,
                                     limn_error *error) {
    limn_program *program = lm_program_create(error);
    if (program)
        program->source = *source;
    else
        lm_source_free(source);
    *source = (lm_source){0};
    if (program && fill_in(program, shader, error)) return lm_program_finish(program, error);
    limn_program_destroy(program);
    return NULL;
}

bool lm_is_shader(const limn_program *program) { return program->free_recipe == free_recipe; }

const char *lm_shader_candidates(const limn_program *program) {
    return ((const recipe *)program->recipe)->candidates;
}

const lm_module *lm_shader_module(const limn_program *program) {
    return ((const recipe *)program->recipe)->module;
}

limn_style lm_shader_style(const limn_program *program) {
    return ((const recipe *)program->recipe)->style;
}

const char *lm_shader_entry(const limn_program *program) {
    return ((const recipe *)program->recipe)->entry;
}
