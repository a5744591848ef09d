// Laying code out for a written shader.
#include "glsl_out/layout.h"

#include <stdlib.h>

enum { LARGEST_EXPRESSION = 6 }; // operations; about a line of text

// `first` is where the values that the instruction refers to start.
static lm_laid_instr convert(const lm_instr *instr, uint32_t first) {
    lm_laid_instr converted = {.op = instr->op, .type = instr->type};
    for (int arg = 0; arg < 3; arg++) {
        converted.is_literal[arg] = lm_is_immediate(instr, arg);
        converted.args[arg] = instr->args[arg] + (converted.is_literal[arg] ? 0 : first);
    }
    return converted;
}

static void gather(lm_laid_code *laid, const lm_code *code) {
    uint32_t first = (uint32_t)code->prelude.count;
    for (uint32_t i = 0; i < first; i++)
        laid->values[i].instr = convert(&code->prelude.items[i], 0);
    uint32_t loops[LM_MAX_LOOP_DEPTH + 1] = {0}, depth = 0;
    for (uint32_t i = first; i < laid->count; i++) {
        lm_laid_value *value = &laid->values[i];
        lm_laid_instr *instr = &value->instr;
        *instr = convert(&code->tape.items[i - first], first);
        value->loop = instr->op == LM_OP_RESULT ? laid->values[instr->args[1]].loop : loops[depth];
        if (instr->op == LM_OP_LOOP) loops[++depth] = i + 1;
        if (instr->op == LM_OP_REPEAT) depth--;
    }
    for (size_t i = 0; i < code->tape_patches.count; i++) {
        lm_patch patch = code->tape_patches.items[i];
        lm_laid_instr *instr = &laid->values[first + patch.to / 3].instr;
        instr->is_literal[patch.to % 3] = false;
        instr->args[patch.to % 3] = patch.from;
    }
    for (size_t i = 0; i < code->table_patches.count; i++)
        laid->entries[code->table_patches.items[i].to] = code->table_patches.items[i].from + 1;
}

static void use_table(lm_laid_code *laid, const lm_code *code, const lm_laid_instr *read) {
    lm_laid_table *table = &laid->tables[read->args[1]];
    lm_table words = code->tables.items[read->args[1]];
    if (table->is_read) {
        if (table->type != read->type) table->type = LM_INT;
        return;
    }
    *table = (lm_laid_table){true, true, words.count ? read->type : LM_INT};
    laid->operations += words.count;
    for (uint32_t i = words.first; i < words.first + words.count; i++) {
        if (!laid->entries[i]) continue;
        table->is_constant = false;
        laid->values[laid->entries[i] - 1].uses++;
    }
}

static void count_uses(lm_laid_code *laid, const lm_code *code) {
    for (uint32_t i = laid->count; i--;) {
        lm_laid_value *value = &laid->values[i];
        value->uses += value->instr.op == LM_OP_OUTPUT;
        if (!value->uses) continue;
        laid->operations++;
        if (value->instr.op == LM_OP_READ) use_table(laid, code, &value->instr);
        for (int arg = 0; arg < 3; arg++) {
            if (value->instr.is_literal[arg]) continue;
            laid->values[value->instr.args[arg]].uses++;
            laid->values[value->instr.args[arg]].user_loop = value->loop;
        }
    }
}

// A derivative gets a variable so that it is never under a `?`, where GLSL leaves it undefined.
static bool can_fold(const lm_laid_value *value) {
    lm_op op = value->instr.op;
    return (lm_is_point_op(op) || op == LM_OP_READ) && value->uses == 1 &&
           value->user_loop == value->loop && value->size < LARGEST_EXPRESSION;
}

static void choose_variables(lm_laid_code *laid) {
    uint32_t variables = 0;
    for (lm_laid_value *value = laid->values; value < laid->values + laid->count; value++) {
        lm_op op = value->instr.op;
        if (!value->uses || !lm_ops[op].arity || op == LM_OP_LOOP || op == LM_OP_REPEAT ||
            op == LM_OP_OUTPUT)
            continue;
        value->size = 1;
        for (int arg = 0; arg < 3; arg++) {
            if (value->instr.is_literal[arg]) continue;
            const lm_laid_value *operand = &laid->values[value->instr.args[arg]];
            if (!operand->variable) value->size += operand->size;
        }
        if (!can_fold(value)) value->variable = ++variables;
    }
}

bool lm_lay_out(lm_laid_code *laid, const lm_code *code) {
    size_t count = code->prelude.count + code->tape.count;
    *laid = (lm_laid_code){.values = calloc(count, sizeof *laid->values),
                           .count = (uint32_t)count,
                           .tables = calloc(code->tables.count + 1, sizeof *laid->tables),
                           .entries = calloc(code->table_words.count + 1, sizeof *laid->entries)};
    if (!laid->values || !laid->tables || !laid->entries) return false;
    gather(laid, code);
    count_uses(laid, code);
    choose_variables(laid);
    return true;
}

void lm_laid_code_free(lm_laid_code *laid) {
    free(laid->values);
    free(laid->tables);
    free(laid->entries);
}
