// Writing a scheduled graph as a shader: its functions, its tables, and then its statements.
#include "glsl_out/writer.h"

#include "base/platform/denormals.h"
#include "glsl_out/paths.h"
#include "glsl_out/schedule.h"
#include "glsl_out/webgl_1.h"

#include <limn/glsl.h>

#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { ENTRIES_IN_A_LINE = 6 };

typedef struct writer {
    lm_write_options options;
    lm_graph graph;
    lm_id outputs[LM_PLANES + 1]; // the colour, and where it discards
    bool discards;
    lm_schedule schedule;
    lm_shader_inputs inputs;
    lm_written_paths paths;
    lm_listing out;
    int indent;
    bool has_checked_loop;
    const char *obstacle;
} writer;

#define PRINT(w, ...) lm_listing_print(&(w)->out, __VA_ARGS__)
#define START_LINE(w, ...) (PRINT(w, "%*s", 4 * (w)->indent, ""), PRINT(w, __VA_ARGS__))

static const lm_node *node_at(const writer *w, lm_id id) { return lm_node_at(&w->graph, id); }
static const lm_scheduled *scheduled(const writer *w, lm_id id) { return &w->schedule.nodes[id]; }

static const char *type_of(const writer *w, lm_id id) {
    return node_at(w, id)->op == LM_OP_SAMPLE ? "vec4" : lm_type_spelling(node_at(w, id)->type);
}

static const lm_spelling *spelling_of(const writer *w, lm_op op) {
    return w->options.is_webgl_1 ? lm_webgl_1_spelling(op) : &lm_spellings[op];
}

// ---- Expressions. They nest no deeper than the schedule allows. ----

static void write_expression(writer *w, lm_id id);

// In brackets, unless it binds at least as tightly as `loosest`.
static void write_value(writer *w, lm_id id, lm_precedence loosest) {
    if (scheduled(w, id)->variable) {
        PRINT(w, "_%u", scheduled(w, id)->variable);
        return;
    }
    bool is_bracketed = spelling_of(w, node_at(w, id)->op)->precedence > loosest;
    if (is_bracketed) PRINT(w, "(");
    write_expression(w, id);
    if (is_bracketed) PRINT(w, ")");
}

static lm_precedence operand_precedence(lm_precedence own, int arg) {
    if (own == LM_CALL) return LM_CHOICE;
    return arg == 0 && (own == LM_SUM || own == LM_PRODUCT) ? own : own - 1;
}

static void write_spelled(writer *w, const char *text, lm_precedence precedence,
                          const lm_id *args) {
    for (const char *mark; (mark = strchr(text, '$')); text = mark + 2) {
        lm_listing_write(&w->out, text, (size_t)(mark - text));
        write_value(w, args[mark[1] - '0'], operand_precedence(precedence, mark[1] - '0'));
    }
    PRINT(w, "%s", text);
}

static void write_read(writer *w, const lm_node *read) {
    uint32_t number = lm_table_read_by(&w->graph, read);
    lm_array_slice slice = lm_find_slice(&w->inputs, &w->graph, number);
    if (!slice.param) {
        PRINT(w, "limn_table%u(", number);
        write_spelled(w, "$0)", LM_CALL, read->args);
        return;
    }
    lm_open_slice(&w->out, &w->inputs, slice);
    write_spelled(w, "clamp($0", LM_CALL, read->args);
    PRINT(w, ", 0, %u)]", w->graph.tables.items[number].count - 1);
    lm_close_slice(&w->out, slice);
}

static void write_sample(writer *w, const lm_node *sample) {
    uint32_t texture = w->graph.tables.items[lm_table_read_by(&w->graph, sample)].first;
    const lm_id *at = node_at(w, sample->args[0])->args;
    lm_sampling sampling = node_at(w, sample->args[2])->value.u;
    lm_open_sample(&w->out, &w->inputs, texture, sampling);
    bool is_texel = sampling == LM_SAMPLE_TEXEL, flips = w->options.flips_textures;
    write_spelled(w, is_texel ? "ivec2($0, " : "vec2($0, ", LM_CALL, at);
    if (flips && is_texel) {
        PRINT(w, "float(textureSize(%s, ", lm_sampler_name(&w->inputs, texture));
        write_spelled(w, "int($2)).y - 1) - ", LM_CALL, at);
    } else if (flips) {
        PRINT(w, "1.0 - ");
    }
    write_value(w, at[1], flips ? LM_PRODUCT : LM_CHOICE);
    bool is_plain = sampling == LM_SAMPLE_BIAS && !at[2] && w->options.host != LM_HOST_PREFIXED;
    write_spelled(w, is_texel ? "), int($2))" : is_plain ? "))" : "), $2)", LM_CALL, at);
}

static void write_expression(writer *w, lm_id id) {
    const lm_node *node = node_at(w, id);
    switch (node->op) {
    case LM_OP_CONST: lm_write_literal(&w->out, node->type, node->value); break;
    case LM_OP_UNIFORM: lm_write_input(&w->out, &w->inputs, node->args[0]); break;
    case LM_OP_READ: write_read(w, node); break;
    case LM_OP_SAMPLE: write_sample(w, node); break;
    case LM_OP_CALL:
        PRINT(w, w->options.is_webgl_1 ? "limn_path%u(" : "limn_path(%u, ",
              w->paths.starts[lm_called_table(node_at(w, node->args[2])->value.u)]);
        write_spelled(w, "vec2($0, $1))", LM_CALL, node->args);
        break;
    case LM_OP_CHANNEL:
        PRINT(w, "_%u.%c", scheduled(w, node->args[0])->variable,
              "rgba"[node_at(w, node->args[1])->value.u]);
        break;
    default:
        write_spelled(w, spelling_of(w, node->op)->text, spelling_of(w, node->op)->precedence,
                      node->args);
    }
}

// ---- Tables. Each is one or more arrays, and a function that reads them. ----

static void write_entries(writer *w, lm_table table, uint32_t first) {
    const lm_id *entries = w->graph.table_entries.items + table.first;
    PRINT(w, " = %s[](", type_of(w, *entries));
    for (uint32_t i = first; i < table.count && i < first + LM_WEBGL_LONGEST_ARRAY; i++) {
        if (i > first) PRINT(w, ",");
        if ((i - first) % ENTRIES_IN_A_LINE == 0) PRINT(w, "\n%*s", 4 * w->indent + 3, "");
        PRINT(w, " ");
        write_value(w, entries[i], LM_CHOICE);
    }
    PRINT(w, ")");
}

// WebGL 1 takes only a constant index, so an entry is found by bisection.
static void write_choice(writer *w, uint32_t number, uint32_t first, uint32_t end,
                         bool is_constant) {
    uint32_t middle = (first + end) / 2;
    if (end - first > 1) {
        PRINT(w, "%s(i < %u ? ", end - first > 2 ? "\n        " : "", middle);
        write_choice(w, number, first, middle, is_constant);
        PRINT(w, " : ");
        write_choice(w, number, middle, end, is_constant);
        PRINT(w, ")");
    } else if (is_constant) {
        write_value(w, w->graph.table_entries.items[w->graph.tables.items[number].first + first],
                    LM_CHOICE);
    } else {
        PRINT(w, "limn_table%u_0[%u]", number, first);
    }
}

static void declare_table(writer *w, uint32_t number) {
    lm_table table = w->graph.tables.items[number];
    if (lm_find_slice(&w->inputs, &w->graph, number).param) return;
    const char *type = type_of(w, w->graph.table_entries.items[table.first]);
    bool is_constant = lm_table_is_constant(&w->graph, number);
    if (w->options.is_webgl_1) {
        if (!is_constant) PRINT(w, "\n%s limn_table%u_0[%u];", type, number, table.count);
        PRINT(w, "\n%s limn_table%u(int i) {\n    return ", type, number);
        write_choice(w, number, 0, table.count, is_constant);
        PRINT(w, ";\n}\n");
        return;
    }
    uint32_t first = 0;
    for (; first < table.count; first += LM_WEBGL_LONGEST_ARRAY) {
        PRINT(w, "\n%s%s limn_table%u_%u[%u]", is_constant ? "const " : "", type, number, first,
              table.count - first < LM_WEBGL_LONGEST_ARRAY ? table.count - first
                                                           : LM_WEBGL_LONGEST_ARRAY);
        if (is_constant) write_entries(w, table, first);
        PRINT(w, ";");
    }
    PRINT(w, "\n%s limn_table%u(int i) {\n    i = clamp(i, 0, %u);\n", type, number,
          table.count - 1);
    while (first -= LM_WEBGL_LONGEST_ARRAY)
        PRINT(w, "    if (i >= %u) return limn_table%u_%u[i - %u];\n", first, number, first, first);
    PRINT(w, "    return limn_table%u_0[i];\n}\n", number);
}

static void fill_table(writer *w, uint32_t number) {
    lm_table table = w->graph.tables.items[number];
    if (lm_find_slice(&w->inputs, &w->graph, number).param) return;
    bool is_by_element = w->options.is_webgl_1; // WebGL 1 cannot assign a whole array
    for (uint32_t first = 0; first < table.count;
         first += is_by_element ? 1 : LM_WEBGL_LONGEST_ARRAY) {
        START_LINE(w, is_by_element ? "limn_table%u_0[%u] = " : "limn_table%u_%u", number, first);
        if (is_by_element)
            write_value(w, w->graph.table_entries.items[table.first + first], LM_CHOICE);
        else
            write_entries(w, table, first);
        PRINT(w, ";\n");
    }
}

// ---- Statements ----

// Ends a statement that assigns a value.
static void end_assignment(writer *w, lm_id value) {
    write_value(w, value, LM_CHOICE);
    PRINT(w, ";\n");
}

static void close_block(writer *w, const char *rest) {
    w->indent--;
    START_LINE(w, "}%s\n", rest);
}

static void write_block(writer *w, uint32_t block);

#define EACH_MEMBER(id, w, owner) \
    for (lm_id id = scheduled(w, owner)->members; id; id = scheduled(w, id)->next)

static void write_exit(writer *w, lm_id repeat) {
    START_LINE(w, "if (!");
    write_value(w, node_at(w, repeat)->args[0], LM_CALL);
    PRINT(w, ") {\n");
    w->indent++;
    write_block(w, scheduled(w, repeat)->inner + LM_LOOP_EXIT);
    EACH_MEMBER(result, w, repeat) {
        START_LINE(w, "_%u = ", scheduled(w, result)->variable);
        end_assignment(w, node_at(w, result)->args[0]);
    }
    START_LINE(w, "break;\n");
    close_block(w, "");
}

static void write_step_check(writer *w, const lm_node *loop) {
    bool is_finite = lm_loop_is_finite(loop);
    if (w->options.checked_loops < (is_finite ? LM_CHECK_ALL : LM_CHECK_UNBOUNDED)) return;
    START_LINE(w, "if (!limn_step(%u, %s)) break;\n", node_at(w, loop->args[1])->value.u,
               is_finite ? "true" : "false");
    w->has_checked_loop = true;
}

// The next values have variables of their own, so the carries all change at once.
static void write_loop(writer *w, lm_id repeat) {
    lm_id loop = node_at(w, repeat)->args[1], enter = node_at(w, loop)->args[0];
    EACH_MEMBER(result, w, repeat) {
        START_LINE(w, "%s _%u = ", type_of(w, result), scheduled(w, result)->variable);
        lm_write_literal(&w->out, node_at(w, result)->type, (lm_word){0});
        PRINT(w, ";\n");
    }
    bool always_enters = lm_is_const(&w->graph, enter) && node_at(w, enter)->value.u;
    START_LINE(w, "%s", "");
    write_spelled(w, always_enters ? "{\n" : "if ($0) {\n", LM_CALL, &enter);
    w->indent++;
    EACH_MEMBER(carry, w, loop) {
        START_LINE(w, "%s _%u = ", type_of(w, carry), scheduled(w, carry)->variable);
        end_assignment(w, node_at(w, carry)->args[0]);
    }
    if (w->options.is_webgl_1)
        START_LINE(w, "for (int limn_iteration = 0; limn_iteration < %d; limn_iteration++) {\n",
                   LM_WEBGL_1_ITERATIONS);
    else
        START_LINE(w, "while (true) {\n");
    w->indent++;
    write_step_check(w, node_at(w, loop));
    write_block(w, scheduled(w, repeat)->inner + LM_LOOP_HEAD);
    write_exit(w, repeat);
    write_block(w, scheduled(w, repeat)->inner + LM_LOOP_REST);
    EACH_MEMBER(carry, w, loop) {
        START_LINE(w, "%s _%u_next = ", type_of(w, carry), scheduled(w, carry)->variable);
        end_assignment(w, node_at(w, carry)->args[2]);
    }
    EACH_MEMBER(carry, w, loop) {
        START_LINE(w, "_%u = _%u_next;\n", scheduled(w, carry)->variable,
                   scheduled(w, carry)->variable);
    }
    close_block(w, "");
    close_block(w, "");
}

#define EACH_SELECT(id, w, first)                                                 \
    for (lm_id id = first; scheduled(w, id)->inner == scheduled(w, first)->inner; \
         id = scheduled(w, id)->next)

// Writes the selects that share an `if` with this one, and returns the last of them.
static lm_id write_branch(writer *w, lm_id first) {
    lm_id last = first;
    EACH_SELECT(select, w, first) {
        START_LINE(w, "%s _%u;\n", type_of(w, select), scheduled(w, last = select)->variable);
    }
    START_LINE(w, "%s", "");
    write_spelled(w, "if ($0) {\n", LM_CALL, node_at(w, first)->args);
    for (uint32_t side = 0; side < 2; side++) {
        w->indent++;
        write_block(w, scheduled(w, first)->inner + side);
        EACH_SELECT(select, w, first) {
            START_LINE(w, "_%u = ", scheduled(w, select)->variable);
            end_assignment(w, node_at(w, select)->args[1 + side]);
        }
        close_block(w, side ? "" : " else {");
    }
    return last;
}

static void write_definition(writer *w, lm_id id) {
    if (!scheduled(w, id)->variable) return;
    START_LINE(w, "%s _%u = ", type_of(w, id), scheduled(w, id)->variable);
    write_expression(w, id);
    PRINT(w, ";\n");
}

static void write_block(writer *w, uint32_t block) {
    uint32_t written = 0; // the blocks of the latest select
    for (lm_id id = w->schedule.blocks.items[block].first; id; id = scheduled(w, id)->next) {
        const lm_scheduled *own = scheduled(w, id);
        if (id >= w->graph.nodes.count) {
            fill_table(w, id - (lm_id)w->graph.nodes.count);
        } else if (node_at(w, id)->op == LM_OP_REPEAT) {
            write_loop(w, id);
        } else if (lm_is_branch(&w->schedule, own)) {
            id = write_branch(w, id);
        } else {
            for (uint32_t side = 0; side < 2 && own->inner && own->inner != written; side++)
                write_block(w, own->inner + side);
            written = own->inner;
            write_definition(w, id);
        }
    }
}

// ---- The whole shader ----

static void write_text(writer *w, const bool *is_used) {
    const lm_write_options *o = &w->options;
    PRINT(w, "#version %s\n", o->is_webgl_1 ? "100" : "300 es");
    if (o->is_webgl_1 && (is_used[LM_OP_DDX] || is_used[LM_OP_DDY]))
        PRINT(w, "#extension GL_OES_standard_derivatives : enable\n");
    PRINT(w,
          "// Written by limn. The colour has straight alpha.\n"
          "precision highp float;\n"
          "precision highp int;\n"
          "precision highp sampler2D;\n\n%s",
          o->is_webgl_1 ? "" : "out vec4 limn_color;\n");
    lm_declare_inputs(&w->out, &w->inputs, is_used[LM_OP_SAMPLE]);
    for (lm_op op = 0; op < LM_OP_COUNT; op++)
        if (is_used[op] && spelling_of(w, op)->definition)
            PRINT(w, "\n%s\n", spelling_of(w, op)->definition);
    for (uint32_t i = 0; i < w->graph.tables.count; i++)
        if (scheduled(w, (lm_id)w->graph.nodes.count + i)->uses) declare_table(w, i);
    PRINT(w, "\n%s", o->head ? o->head : "");
    if (is_used[LM_OP_CALL] && o->is_webgl_1) {
        lm_declare_path_lists(&w->out, &w->paths, &w->graph);
    } else if (is_used[LM_OP_CALL]) {
        bool is_checked = o->checked_loops == LM_CHECK_ALL;
        lm_declare_paths(&w->out, &w->paths, o->host == LM_HOST_LIMN,
                         is_checked ? "limn_step(0, true)" : "true");
        w->has_checked_loop |= is_checked;
    }
    PRINT(w, "void main() {\n    vec2 limn_at = gl_FragCoord.xy%s;\n", o->shift ? o->shift : "");
    w->indent++;
    write_block(w, 0);
    PRINT(w, "    %s = ", o->is_webgl_1 ? "gl_FragColor" : "limn_color");
    write_spelled(w, "vec4($0, $1, $2, $3);\n", LM_CALL, w->outputs);
    if (w->discards) write_spelled(w, "    bool limn_is_discarded = $4;\n", LM_CALL, w->outputs);
    PRINT(w, "%s%s}\n", o->tail ? o->tail : "",
          w->discards ? "    if (limn_is_discarded) discard;\n" : "");
}

// Only limn can give a shader a texture of its own. For other hosts the paths are constants.
static bool add_paths(writer *w, limn_error *error) {
    lm_texels *texels = &w->paths.texels;
    for (lm_id id = 0; id < w->graph.nodes.count; id++) {
        if (node_at(w, id)->op != LM_OP_CALL || !scheduled(w, id)->uses) continue;
        uint32_t table = lm_called_table(node_at(w, node_at(w, id)->args[2])->value.u);
        if (!lm_add_written_path(&w->paths, &w->graph, table, error)) return false;
    }
    if (w->options.host != LM_HOST_LIMN)
        return texels->count <= LM_MAX_CONSTANT_TEXELS ||
               lm_fail(error, LIMN_ERROR_LIMIT,
                       "a shader that stands alone takes paths of about 5,000 lines and arcs in "
                       "all, and these have more; export a page, or bake a texture");
    while (texels->count % LM_PATH_TEXTURE_WIDTH)
        if (!LM_PUSH(*texels, (lm_texel){0})) return lm_fail_memory(error);
    return true;
}

static bool write_graph(writer *w, limn_error *error) {
    if (!lm_schedule_graph(&w->schedule, &w->graph, w->outputs, LM_PLANES + (size_t)w->discards))
        return lm_fail_memory(error);
    bool is_used[LM_OP_COUNT] = {false};
    for (lm_id id = 0; id < w->graph.nodes.count; id++)
        is_used[node_at(w, id)->op] |= scheduled(w, id)->uses > 0;
    if (!add_paths(w, error)) return false;
    if (w->schedule.operations > LM_MAX_WRITTEN_OPERATIONS)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "this picture takes %zu operations, and at most %d can be written as GLSL "
                       "or drawn from it by OpenGL",
                       w->schedule.operations, LM_MAX_WRITTEN_OPERATIONS);
    if (w->options.is_webgl_1 && (w->obstacle = lm_webgl_1_obstacle(&w->schedule, &w->inputs)))
        return true;
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return lm_fail_memory(error);
    locale_t callers = uselocale(plain);
    write_text(w, is_used);
    uselocale(callers);
    freelocale(plain);
    return !w->out.failed || lm_fail_memory(error);
}

bool lm_write_shader(const limn_program *program, lm_write_options options, lm_written *written,
                     limn_error *error) {
    writer w = {options, .discards = options.host == LM_HOST_LIMN && program->lower_discarding};
    lm_lowering *lower = w.discards ? program->lower_discarding : program->lower_picture;
    lm_float_mode mode = lm_flush_denormals();
    lm_graph_init(&w.graph, NULL);
    w.graph.backend = LM_BACKEND_GLSL;
    bool ok = lm_shader_inputs_init(&w.inputs, program, options.host, options.frame, error) &&
              lower(program, &w.graph, w.outputs, error) && lm_graph_check(&w.graph, error);
    w.inputs.is_webgl_1 = options.is_webgl_1;
    ok = ok && write_graph(&w, error);
    lm_float_mode_restore(mode);
    *written = (lm_written){lm_listing_take(&w.out), w.inputs.names, w.has_checked_loop,
                            w.paths.texels, w.obstacle};
    w.inputs.names = NULL;
    free(w.paths.starts);
    lm_shader_inputs_free(&w.inputs);
    lm_schedule_free(&w.schedule);
    lm_graph_free(&w.graph);
    return ok;
}

void lm_written_free(lm_written *written) {
    for (char **name = written->names; name && *name; name++) free(*name);
    free((void *)written->names);
    free(written->text);
    free(written->paths.items);
    *written = (lm_written){0};
}

char *limn_program_glsl(const limn_program *program, const limn_frame *frame, limn_error *error) {
    if (!program) {
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "the program is NULL");
        return NULL;
    }
    lm_written written;
    char *text = NULL;
    if (lm_write_shader(program, (lm_write_options){LM_HOST_PREFIXED, .frame = frame}, &written,
                        error)) {
        text = written.text;
        written.text = NULL;
    }
    lm_written_free(&written);
    return text;
}
