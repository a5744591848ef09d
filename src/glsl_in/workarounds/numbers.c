// glslang searches all earlier constants for each new one, so its time grows with the square of
// their count. Written in base 256 with the base in a variable, all numbers share a few hundred
// constants. Every step of that arithmetic is exact, and lowering folds it away.
#include "glsl_in/workarounds/numbers.h"

#include "glsl_in/token_map.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MANTISSA_BITS = 24,
    BREAK_EVEN = 3000, // searching this many constants takes as long as one spelled-out number
};

#define SMALLEST 1e-30 // so that the power of two is no denormal

static void spell_out_float(lm_edits *edits, const lm_token *token) {
    char *end;
    double value = strtod(token->text, &end);
    end += *end == 'f' || *end == 'F';
    if (end != token->text + token->length || value < SMALLEST || value > 1 / SMALLEST) return;
    int exponent;
    unsigned whole = (unsigned)ldexpf(frexpf((float)value, &exponent), MANTISSA_BITS);
    lm_edit_replace(edits, token, "(((limn_base * %u. + %u.) * limn_base + %u.) * %.8e)",
                    whole >> 16, whole >> 8 & 255, whole & 255, ldexp(1, exponent - MANTISSA_BITS));
}

static void spell_out_integer(lm_edits *edits, const lm_token *token) {
    char *end;
    unsigned long long value = strtoull(token->text, &end, 0);
    bool is_unsigned = *end == 'u' || *end == 'U';
    if (end + is_unsigned != token->text + token->length || value > UINT32_MAX) return;
    if (value <= UINT16_MAX)
        lm_edit_replace(edits, token, "(limn_radix * %llu + %llu)", value >> 8, value & 255);
    else
        lm_edit_replace(edits, token,
                        "(((limn_radix * %llu + %llu) * limn_radix + %llu) * limn_radix + %llu)",
                        value >> 24, value >> 16 & 255, value >> 8 & 255, value & 255);
    if (is_unsigned) lm_edit_prepend(edits, token, "uint");
}

static bool is_float(const lm_token *token) {
    size_t digits = strspn(token->text, "0123456789");
    return digits < token->length && strchr(".eE", token->text[digits]);
}

// The last token of what starts here and must stay constant, or else the token itself.
static const lm_token *constant_end(const lm_token *token) {
    if (lm_token_is(token, "[")) return lm_closing_bracket(token);
    if (!lm_token_in(token, "const case")) return token;
    const char *end = lm_token_is(token, "case") ? ":" : ";";
    while (token->kind != LM_TOKEN_END && !lm_token_is(token, end)) token++;
    return token;
}

// glslang searches for constant vectors too, so a number counts as new if it has a new neighbour in
// a list.
bool lm_has_many_numbers(const lm_tokens *tokens) {
    if (tokens->count < BREAK_EVEN) return false;
    lm_token_map seen = {0};
    size_t count = 0;
    for (const lm_token *token = tokens->items, *end = token + tokens->count; token < end;
         token++) {
        if (token->kind != LM_TOKEN_NUMBER) continue;
        const lm_token *last = token;
        if (lm_token_is(token + 1, ",") && token + 2 < end) last += 2 + lm_token_is(token + 2, "-");
        lm_token pair = *token;
        pair.length = (uint32_t)(last->text - token->text) + last->length;
        if (!lm_token_map_add(&seen, &pair, sizeof pair)) break;
        count++;
    }
    bool is_cheaper = seen.count * seen.count > BREAK_EVEN * count;
    lm_token_map_free(&seen);
    return is_cheaper;
}

// NULL for a global that stays as it is. One with a single number may be the size of an array.
static const lm_token *start_of_value(const lm_declaration *global) {
    if (global->kind == LM_DECLARES_FUNCTION) return lm_closing_bracket(global->name + 1);
    if (global->kind != LM_DECLARES_GLOBAL ||
        (global->storage != LM_STORAGE_NONE && global->storage != LM_STORAGE_CONST))
        return NULL;
    int numbers = 0;
    for (const lm_token *token = global->initialiser; token && token < global->end; token++)
        numbers += token->kind == LM_TOKEN_NUMBER;
    return numbers > 1 && !(lm_token_in(global->type, "int uint") && !global->is_array)
               ? global->initialiser
               : NULL;
}

bool lm_spell_out_numbers(const lm_declarations *declarations, lm_edits *edits) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return false;
    locale_t callers = uselocale(plain);
    bool is_changed = false;
    LM_EACH_DECLARATION(global, declarations) {
        const lm_token *token = start_of_value(global);
        if (!token) continue;
        lm_edit_remove_const(edits, global);
        if (!is_changed)
            lm_edit_prepend(edits, global->start, "float limn_base = 256.; int limn_radix = 256; ");
        is_changed = true;
        for (; token < global->end; token = constant_end(token) + 1) {
            if (token->kind != LM_TOKEN_NUMBER || token->in_directive) continue;
            if (is_float(token))
                spell_out_float(edits, token);
            else
                spell_out_integer(edits, token);
        }
    }
    uselocale(callers);
    freelocale(plain);
    return is_changed;
}
