// An exported `main` starts by filling in the view and the inputs, and by running the initialisers
// that ES would refuse. For a field, it ends with the style.
#include "export/own_main.h"

#include "glsl_in/host_table.h"
#include "shape/shader.h"
#include "shape/style.h"

#include <string.h>

typedef struct editor {
    const lm_frag_source *source;
    const lm_shader_inputs *inputs;
    lm_edits *edits;
    lm_listing start; // statements, each after a line end
    bool reads_size;
} editor;

#define LINE "\n    "

bool lm_can_edit_main(const lm_frag_source *source) {
    LM_EACH_DECLARATION(one, &source->preprocessed) {
        if (one->depth || one->storage != LM_STORAGE_IN) continue;
        if (!lm_original_of(source, one) || one->is_array || one->is_in_block ||
            !lm_token_is_numeric_type(one->type) || !strncmp(one->name->text, "gl_", 3))
            return false;
    }
    const lm_declaration *output = lm_find_output(&source->preprocessed);
    for (const lm_token *token = output ? output->start : NULL; token && token < output->type;
         token++)
        if (lm_token_is(token, "location") && !lm_token_is(token + 2, "0")) return false;
    return (!output || lm_token_is(output->type, "vec4")) &&
           lm_find_original(source, LM_DECLARES_FUNCTION, "main");
}

static bool name_has(const lm_token *name, const char *part) {
    size_t length = strlen(part);
    for (size_t i = 0; i + length <= name->length; i++)
        if (!strncasecmp(name->text + i, part, length)) return true;
    return false;
}

// The arguments of the constructor for an input's value, as in spirv/picture.c.
static const char *input_value(const lm_declaration *input, lm_quad quad) {
    if (!lm_token_in(input->type, "vec2 vec3 vec4")) return "0";
    if (lm_token_is(input->name, "surfacePosition"))
        return "vec4((gl_FragCoord.xy - 0.5 * limn_extent) / limn_extent.y, 0.0, 1.0)";
    bool is_pair = lm_token_is(input->type, "vec2");
    if (!is_pair && (name_has(input->name, "color") || name_has(input->name, "colour")))
        return "1.0";
    if (!is_pair && name_has(input->name, "normal")) return "vec4(0.0, 0.0, 1.0, 0.0)";
    if (quad == LM_QUAD_FROM_TOP)
        return "vec4(gl_FragCoord.x / limn_extent.x, 1.0 - gl_FragCoord.y / limn_extent.y, 0.0, "
               "1.0)";
    if (quad == LM_QUAD_WITH_POSITION && lm_token_is(input->type, "vec4") &&
        lm_token_is(input->name, LM_QUAD_POSITION))
        return "gl_FragCoord.xy / limn_extent * 2.0 - 1.0, 0.0, 1.0";
    return is_pair ? "gl_FragCoord.xy / limn_extent"
                   : "vec4(gl_FragCoord.xy / limn_extent, 0.0, 1.0)";
}

static void fill_inputs(editor *e) {
    lm_quad quad = lm_host_named(e->inputs->program->source.host)->quad;
    LM_EACH_DECLARATION(input, &e->source->original) {
        if (input->kind != LM_DECLARES_GLOBAL || input->storage != LM_STORAGE_IN) continue;
        if (!e->reads_size && strstr(input_value(input, quad), "limn_extent")) {
            lm_listing_print(&e->start, LINE "vec2 limn_extent = vec2(%s);", e->inputs->size);
            e->reads_size = true;
        }
        lm_edit_remove(e->edits, input->start, input->type);
        lm_listing_print(&e->start, LINE "%.*s = %.*s(%s);", LM_SPELLING(input->name),
                         LM_SPELLING(input->type), input_value(input, quad));
    }
}

static void fill_view(editor *e, const lm_program_param *view) {
    const lm_declaration *uniform =
        lm_find_original(e->source, LM_DECLARES_GLOBAL, LM_VIEW_UNIFORM);
    if (uniform) lm_edit_remove(e->edits, uniform->start, uniform->type);
    for (uint32_t i = 0; i < LM_VIEW_WORDS; i++) {
        if (i % 3 == 0) lm_listing_print(&e->start, LINE LM_VIEW_UNIFORM "[%u] = vec3(", i / 3);
        lm_write_input(&e->start, e->inputs, view->info.slot + i);
        lm_listing_print(&e->start, "%s", i % 3 == 2 ? ");" : "," LINE "                    ");
    }
    e->reads_size = true;
}

static bool is_initialised(const lm_declaration *global) {
    return global->kind == LM_DECLARES_GLOBAL && global->storage == LM_STORAGE_NONE &&
           global->initialiser;
}

static bool has_variable_initialiser(const lm_declarations *preprocessed) {
    LM_EACH_DECLARATION(global, preprocessed) {
        for (const lm_token *token = global->initialiser;
             is_initialised(global) && token < global->end; token++) {
            const lm_declaration *meaning = lm_meaning_of(preprocessed, token);
            if (meaning
                    ? meaning->storage != LM_STORAGE_CONST && meaning->kind != LM_DECLARES_STRUCT
                    : !strncmp(token->text, "gl_", 3))
                return true;
        }
    }
    return false;
}

// `float a = x, b;` becomes `float a; void limn_start_1() { a = x; } float b;`.
static void defer_initialisers(editor *e) {
    size_t count = 0;
    LM_EACH_DECLARATION(global, &e->source->original) {
        if (!is_initialised(global)) continue;
        lm_edit_prepend(e->edits, global->initialiser, "; void limn_start_%zu() { %.*s ", ++count,
                        LM_SPELLING(global->name));
        lm_edit_replace(e->edits, global->end, "; } ");
        if (lm_token_is(global->end, ","))
            lm_edit_append(e->edits, global->end, "%.*s ", LM_SPELLING(global->type));
        lm_listing_print(&e->start, LINE "limn_start_%zu();", count);
    }
}

static void write_output(const editor *e, lm_listing *out) {
    const lm_declarations *preprocessed = &e->source->preprocessed;
    const lm_declaration *output = lm_find_output(preprocessed);
    if (lm_relies_on(preprocessed, "gl_FragData"))
        lm_listing_print(out, "gl_FragData[0]");
    else if (!output || e->inputs->is_webgl_1 || lm_relies_on(preprocessed, "gl_FragColor"))
        lm_listing_print(out, "gl_FragColor");
    else
        lm_listing_print(out, "%.*s%s", LM_SPELLING(output->name), output->is_array ? "[0]" : "");
}

// As shape/style.c does, with the gradient from two more samples.
static void write_style(const editor *e, const lm_token *function, lm_listing *out) {
    lm_listing_print(out,
                     "    vec2 limn_side = 2.0 * mod(floor(vec2(gl_FragCoord)), 2.0) - 1.0;" LINE);
    if (e->inputs->is_webgl_1) // which has derivatives only if the host asks for them
        lm_listing_print(
            out,
            "mat2 limn_back = mat2(-limn_pixel());" LINE
            "vec2 limn_beside = vec2(%.*s(limn_point + limn_side * limn_back[0])," LINE
            "                        %.*s(limn_point + limn_side * limn_back[1]));" LINE
            "float limn_stride = length(limn_beside - limn_field);" LINE,
            LM_SPELLING(function), LM_SPELLING(function));
    else
        lm_listing_print(
            out, "float limn_stride = length(vec2(dFdx(limn_field), dFdy(limn_field)));" LINE);
    lm_listing_print(
        out,
        "if (limn_stride > 2.0 * limn_pixel()) {" LINE
        "    // The field may jump within these 2x2 pixels, so measure its slope away from "
        "them." LINE "    mat2 limn_away = mat2(limn_pixel() / 16.0);" LINE
        "    vec2 limn_near = vec2(%.*s(limn_point + limn_side * limn_away[0])," LINE
        "                          %.*s(limn_point + limn_side * limn_away[1]));" LINE
        "    float limn_slope = 16.0 * length(limn_near - limn_field);" LINE
        "    limn_stride = min(limn_stride, 2.0 * max(limn_slope, limn_pixel()));" LINE "}" LINE,
        LM_SPELLING(function), LM_SPELLING(function));
    write_output(e, out);
    lm_listing_print(out,
                     " = %s(limn_field, limn_stride, " LM_VIEW_UNIFORM "[1][2], limn_pixel());\n",
                     lm_style_function(lm_shader_style(e->inputs->program)));
}

// Takes over `text`.
static void insert(lm_edits *edits, const lm_token *token, lm_listing *text, bool is_after) {
    if (text->text.count && !text->failed)
        (is_after ? lm_edit_append : lm_edit_prepend)(edits, token, "%s", text->text.items);
    edits->failed |= text->failed;
    lm_listing_free(text);
}

void lm_edit_main(const lm_frag_source *source, const lm_shader_inputs *inputs, lm_edits *edits) {
    editor e = {source, inputs, edits, .reads_size = false};
    const lm_declaration *main = lm_find_original(source, LM_DECLARES_FUNCTION, "main");
    const lm_program_param *view = lm_program_view(inputs->program);
    bool is_field = view && limn_program_has_field(inputs->program);
    fill_inputs(&e);
    if (view) fill_view(&e, view);
    // The `main` that limn writes gives the whole colour.
    if (lm_source_map_find(&inputs->program->source.map, main->name->line).line) {
        lm_listing_print(&e.start, LINE);
        write_output(&e, &e.start);
        lm_listing_print(&e.start, " = vec4(0.0, 0.0, 0.0, 1.0);");
    }
    if (source->has_unfolded_const || has_variable_initialiser(&source->preprocessed))
        defer_initialisers(&e);
    insert(edits, lm_closing_bracket(main->name + 1) + 1, &e.start, true);

    lm_listing text = {0};
    if (e.reads_size && !inputs->has_own_size)
        lm_listing_print(&text, "uniform vec2 %s;\n", inputs->size);
    if (view) lm_declare_view(&text, inputs);
    insert(edits, main->start, &text, false);
    // That `main` ends with `function(limn_point);`.
    if (is_field) write_style(&e, main->end - 5, &text);
    insert(edits, main->end, &text, false);
}
