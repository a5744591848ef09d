// Writing code as a shader: its functions, its tables, and one statement after another.
#include "glsl_out/writer.h"

#include "base/denormals.h"
#include "glsl_out/layout.h"
#include "glsl_out/spelling.h"
#include "glsl_out/writer_inputs.h"
#include "render/frame.h"
#include "render/values.h"

#include <limn/glsl.h>

#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { ENTRIES_IN_A_LINE = 6 };

// A texture is one run of texels, level after level.
static const char texel_definition[] =
    "int texel(sampler2D image, int levels, int index) {\n"
    "    ivec2 size = textureSize(image, 0);\n"
    "    int level = 0;\n"
    "    for (int i = 1; i < 15; i++) {\n"
    "        if (i >= levels || index < size.x * size.y) break;\n"
    "        index -= size.x * size.y;\n"
    "        size = max(size >> 1, 1);\n"
    "        level = i;\n"
    "    }\n"
    "    index = clamp(index, 0, size.x * size.y - 1);\n"
    "    ivec2 at = ivec2(index % size.x, index / size.x);\n"
    "    ivec4 bytes = ivec4(texelFetch(image, at, level) * 255.0 + 0.5);\n"
    "    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;\n"
    "}";

typedef struct writer {
    const lm_subject *subject;
    lm_laid_code laid;
    lm_written *written;
    lm_listing *out;
    int indent;
} writer;

static void start_line(writer *w) { lm_listing_print(w->out, "%*s", 4 * w->indent, ""); }

// ---- Expressions. They nest no deeper than the layout folds. ----

static void write_expression(writer *w, const lm_laid_instr *instr);

// In brackets, unless it holds together at least as tightly as `loosest`.
static void write_value(writer *w, uint32_t index, lm_type type, lm_grip loosest) {
    const lm_laid_value *value = &w->laid.values[index];
    bool is_bracketed = !value->variable && lm_spellings[value->instr.op].grip > loosest;
    lm_open_cast(w->out, value->instr.type, type);
    if (is_bracketed) lm_listing_print(w->out, "(");
    if (value->variable)
        lm_listing_print(w->out, "v%u", value->variable);
    else
        write_expression(w, &value->instr);
    if (is_bracketed) lm_listing_print(w->out, ")");
    lm_close_cast(w->out, value->instr.type, type);
}

static void write_operand(writer *w, const lm_laid_instr *instr, int arg, lm_type type,
                          lm_grip loosest) {
    if (instr->is_literal[arg])
        lm_write_literal(w->out, type, (lm_word){.u = instr->args[arg]});
    else
        write_value(w, instr->args[arg], type, loosest);
}

static void write_read(writer *w, const lm_laid_instr *read) {
    lm_table table = w->subject->code->tables.items[read->args[1]];
    lm_type type = w->laid.tables[read->args[1]].type;
    lm_open_cast(w->out, type, read->type);
    if (table.count) {
        lm_listing_print(w->out, "table%u[clamp(", read->args[1]);
        write_operand(w, read, 0, LM_INT, LM_CHOICE);
        lm_listing_print(w->out, ", 0, %u)]", table.count - 1);
    } else {
        lm_listing_print(w->out, "texel(");
        lm_write_texture(w->out, w->subject, table.first);
        lm_listing_print(w->out, ", ");
        write_operand(w, read, 0, LM_INT, LM_CHOICE);
        lm_listing_print(w->out, ")");
    }
    lm_close_cast(w->out, type, read->type);
}

static lm_grip operand_grip(lm_grip grip, int arg) {
    if (grip == LM_CALL) return LM_CHOICE;
    return arg == 0 && (grip == LM_SUM || grip == LM_PRODUCT) ? grip : grip - 1;
}

static void write_operation(writer *w, const lm_laid_instr *instr) {
    const lm_spelling *spelling = &lm_spellings[instr->op];
    const char *text = spelling->text;
    for (const char *mark; (mark = strchr(text, '$')); text = mark + 2) {
        int arg = mark[1] - '0';
        lm_type type = instr->op != LM_OP_SELECT ? lm_ops[instr->op].operand_type
                       : arg                     ? instr->type
                                                 : LM_MASK;
        lm_listing_write(w->out, text, (size_t)(mark - text));
        write_operand(w, instr, arg, type, operand_grip(spelling->grip, arg));
    }
    lm_listing_print(w->out, "%s", text);
}

static void write_expression(writer *w, const lm_laid_instr *instr) {
    if (instr->op == LM_OP_UNIFORM)
        lm_write_input(w->out, w->subject, instr->args[0], instr->type);
    else if (instr->op == LM_OP_READ)
        write_read(w, instr);
    else
        write_operation(w, instr);
}

// ---- Tables ----

static void write_entries(writer *w, uint32_t number) {
    const lm_code *code = w->subject->code;
    lm_table table = code->tables.items[number];
    lm_type type = w->laid.tables[number].type;
    lm_listing_print(w->out, "%s table%u[%u] = %s[](", lm_type_spelling(type), number, table.count,
                     lm_type_spelling(type));
    for (uint32_t i = 0; i < table.count; i++) {
        if (i % ENTRIES_IN_A_LINE == 0) lm_listing_print(w->out, "\n%*s", 4 * w->indent + 4, "");
        uint32_t entry = w->laid.entries[table.first + i];
        if (entry)
            write_value(w, entry - 1, type, LM_CHOICE);
        else
            lm_write_literal(w->out, type,
                             (lm_word){.u = code->table_words.items[table.first + i]});
        if (i + 1 < table.count)
            lm_listing_print(w->out, ",%s", (i + 1) % ENTRIES_IN_A_LINE ? " " : "");
    }
    lm_listing_print(w->out, ");\n");
}

static void write_tables(writer *w, bool constant) {
    for (uint32_t i = 0; i < w->subject->code->tables.count; i++) {
        lm_laid_table table = w->laid.tables[i];
        if (!table.is_read || table.is_constant != constant ||
            !w->subject->code->tables.items[i].count)
            continue;
        start_line(w);
        if (constant) lm_listing_print(w->out, "\nconst ");
        write_entries(w, i);
    }
}

// ---- Statements ----

// Defines a variable as an instruction's first operand, or assigns that if `type_name` is empty.
static void write_copy(writer *w, const lm_laid_value *value, lm_type type, const char *type_name) {
    start_line(w);
    lm_listing_print(w->out, "%s%sv%u = ", type_name, *type_name ? " " : "", value->variable);
    write_operand(w, &value->instr, 0, type, LM_CHOICE);
    lm_listing_print(w->out, ";\n");
}

static void open_block(writer *w, const char *text) {
    lm_listing_print(w->out, "%s{\n", text);
    w->indent++;
}

static void close_block(writer *w) {
    w->indent--;
    start_line(w);
    lm_listing_print(w->out, "}\n");
}

// An OUTPUT ends the tape, so the walks here and below need no other bound.
static void open_loop(writer *w, const lm_laid_value *loop) {
    uint32_t index = (uint32_t)(loop - w->laid.values);
    const lm_laid_value *value = loop;
    while (value->instr.op != LM_OP_REPEAT || value->instr.args[1] != index) value++;
    for (value++; value->instr.op == LM_OP_RESULT; value++) {
        start_line(w);
        lm_listing_print(w->out, "%s v%u = ", lm_type_spelling(value->instr.type), value->variable);
        lm_write_literal(w->out, value->instr.type, (lm_word){0});
        lm_listing_print(w->out, ";\n");
    }
    start_line(w);
    if (!loop->instr.is_literal[0] || !loop->instr.args[0]) {
        lm_listing_print(w->out, "if (");
        write_operand(w, &loop->instr, 0, LM_MASK, LM_CHOICE);
        lm_listing_print(w->out, ") ");
    }
    open_block(w, "");
    for (value = loop + 1; value->instr.op == LM_OP_CARRY; value++)
        write_copy(w, value, value->instr.type, lm_type_spelling(value->instr.type));
    lm_written_loop place = {w->out->lines + 1, loop->instr.args[1]};
    if (!LM_PUSH(w->written->loops, place)) w->out->failed = true;
    start_line(w);
    open_block(w, "while (true) ");
}

// The NEXTs have variables of their own, so the carries all change at once.
static void close_loop(writer *w, const lm_laid_value *repeat) {
    start_line(w);
    lm_listing_print(w->out, "if (!");
    write_operand(w, &repeat->instr, 0, LM_MASK, LM_CALL);
    open_block(w, ") ");
    for (const lm_laid_value *result = repeat + 1; result->instr.op == LM_OP_RESULT; result++)
        write_copy(w, result, result->instr.type, "");
    start_line(w);
    lm_listing_print(w->out, "break;\n");
    close_block(w);
    for (const lm_laid_value *next = repeat - 1; next->instr.op == LM_OP_NEXT; next--) {
        start_line(w);
        lm_listing_print(w->out, "v%u = v%u;\n", w->laid.values[next->instr.args[1]].variable,
                         next->variable);
    }
    close_block(w);
    close_block(w);
}

static void write_statement(writer *w, const lm_laid_value *value) {
    const lm_laid_instr *instr = &value->instr;
    switch (instr->op) {
    case LM_OP_LOOP: open_loop(w, value); break;
    case LM_OP_REPEAT: close_loop(w, value); break;
    case LM_OP_CARRY:
    case LM_OP_RESULT: break;
    case LM_OP_NEXT: {
        lm_type type = w->laid.values[instr->args[1]].instr.type;
        write_copy(w, value, type, lm_type_spelling(type));
        break;
    }
    case LM_OP_OUTPUT:
        start_line(w);
        lm_listing_print(w->out, "color.%c = ", "rgba"[instr->args[1]]);
        write_operand(w, instr, 0, LM_FLOAT, LM_CHOICE);
        lm_listing_print(w->out, ";\n");
        break;
    default:
        if (!value->variable) break;
        start_line(w);
        lm_listing_print(w->out, "%s v%u = ", lm_type_spelling(instr->type), value->variable);
        write_expression(w, instr);
        lm_listing_print(w->out, ";\n");
    }
}

static void write_functions(writer *w) {
    bool is_used[LM_OP_COUNT] = {false}, reads_texture = false;
    for (uint32_t i = 0; i < w->laid.count; i++) {
        const lm_laid_instr *instr = &w->laid.values[i].instr;
        is_used[instr->op] |= w->laid.values[i].uses > 0;
        if (instr->op == LM_OP_READ)
            reads_texture |= !w->subject->code->tables.items[instr->args[1]].count;
    }
    for (int op = 0; op < LM_OP_COUNT; op++)
        if (is_used[op] && lm_spellings[op].definition)
            lm_listing_print(w->out, "\n%s\n", lm_spellings[op].definition);
    if (reads_texture) lm_listing_print(w->out, "\n%s\n", texel_definition);
}

static void write_text(writer *w) {
    lm_listing_print(w->out, "#version 300 es\n"
                             "// Written by limn. The colour has straight alpha.\n"
                             "precision highp float;\n"
                             "precision highp int;\n"
                             "precision highp sampler2D;\n\n"
                             "out vec4 color;\n");
    lm_declare_inputs(w->out, w->subject);
    write_functions(w);
    write_tables(w, true);
    open_block(w, "\nvoid main() ");
    for (uint32_t i = 0; i < w->laid.count; i++) {
        if (i == w->subject->code->prelude.count) write_tables(w, false);
        write_statement(w, &w->laid.values[i]);
    }
    close_block(w);
}

static bool calls_external(const lm_code *code) {
    for (uint32_t i = 0; i < code->tape.count; i++)
        if (code->tape.items[i].op == LM_OP_CALL) return true;
    return false;
}

bool lm_write_shader(const lm_subject *subject, lm_written *written, limn_error *error) {
    *written = (lm_written){0};
    if (calls_external(subject->code))
        return lm_fail(error, LIMN_ERROR_UNSUPPORTED,
                       "an outline's true distance cannot be written as GLSL or drawn by OpenGL; "
                       "draw it on the CPU, or bake it into a texture");
    writer w = {.subject = subject, .written = written, .out = &written->text};
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    written->text.failed = !lm_lay_out(&w.laid, subject->code) || !plain;
    bool fits = w.laid.operations <= LM_MAX_WRITTEN_OPERATIONS;
    if (!written->text.failed && fits) {
        locale_t callers = uselocale(plain);
        lm_float_mode mode = lm_flush_denormals();
        write_text(&w);
        lm_float_mode_restore(mode);
        uselocale(callers);
    }
    if (plain) freelocale(plain);
    lm_laid_code_free(&w.laid);
    if (written->text.failed) return lm_fail_memory(error);
    return fits || lm_fail(error, LIMN_ERROR_LIMIT,
                           "this picture takes %zu operations, and at most %d can be written as "
                           "GLSL or drawn from it by OpenGL",
                           w.laid.operations, LM_MAX_WRITTEN_OPERATIONS);
}

void lm_written_free(lm_written *written) {
    lm_listing_free(&written->text);
    free(written->loops.items);
    *written = (lm_written){0};
}

uint32_t lm_written_source_line(const lm_written *written, uint32_t line) {
    for (size_t i = 0; i < written->loops.count; i++)
        if (written->loops.items[i].line == line) return written->loops.items[i].source_line;
    return 0;
}

char *limn_program_glsl(const limn_program *program, const limn_frame *frame, limn_error *error) {
    if (!program) {
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "the program is NULL");
        return NULL;
    }
    limn_frame chosen;
    lm_inputs inputs = {0};
    lm_output_kind kind = lm_color_output(program);
    lm_code *code = NULL;
    if (lm_frame_read(&chosen, frame, true, error) &&
        lm_inputs_resolve(&inputs, program, &chosen, error))
        code = lm_compile_output(&kind, program, inputs.words.items, error);
    lm_subject subject = {program, code, &chosen, inputs.words.items};
    lm_written written = {0};
    char *text = NULL;
    if (code && lm_write_shader(&subject, &written, error)) {
        text = written.text.text.items;
        written.text.text.items = NULL;
    }
    lm_written_free(&written);
    lm_code_destroy(code);
    lm_inputs_free(&inputs);
    return text;
}
