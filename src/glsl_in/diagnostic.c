// The first error of glslang's log, in the words of someone who writes shaders. What follows the
// first is mostly its consequences.
#include "glsl_in/diagnostic.h"

#include "base/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct phrase {
    const char *theirs, *ours;
} phrase;

#define NO_MATCH "is not a function that takes these arguments"

// Whole reasons. Ours follow the quoted token.
static const phrase reasons[] = {
    {"undeclared identifier", "is not declared"},
    {"no matching overloaded function found", NO_MATCH},
    {"redefinition", "is already defined"},
    {"function already has a body", "is already defined"},
    {"Reserved word.", "is a reserved word in GLSL"},
};

// Parts of reasons: the parser's names for tokens, and the qualifiers that clutter types.
static const phrase phrases[] = {
    {"syntax error, ", "syntax error: "},
    {"IDENTIFIER", "name"},
    {"TYPE_NAME", "type name"},
    {"FLOATCONSTANT", "number"},
    {"UINTCONSTANT", "number"},
    {"INTCONSTANT", "number"},
    {"STRING_LITERAL", "string"},
    {"SEMICOLON", "';'"},
    {"COMMA", "','"},
    {"COLON", "':'"},
    {"DOT", "'.'"},
    {"EQUAL", "'='"},
    {"STAR", "'*'"},
    {"SLASH", "'/'"},
    {"PLUS", "'+'"},
    {"DASH", "'-'"},
    {"QUESTION", "'?'"},
    {"LEFT_PAREN", "'('"},
    {"RIGHT_PAREN", "')'"},
    {"LEFT_BRACE", "'{'"},
    {"RIGHT_BRACE", "'}'"},
    {"LEFT_BRACKET", "'['"},
    {"RIGHT_BRACKET", "']'"},
    {"LEFT_ANGLE", "'<'"},
    {"RIGHT_ANGLE", "'>'"},
    {"memory exhausted", "statements nest past the compiler's limit of about 1400 here"},
    {"maximum nesting depth exceeded", "conditions nest past the compiler's limit of 64"},
    {"$end", "end of file"},
    {"' temp ", "'"},
    {"' const ", "'"},
    {"' global ", "'"},
    {"' uniform ", "'"},
    {"' smooth in ", "'"},
    {"' in ", "'"},
    {"' out ", "'"},
    {"' inout ", "'"},
    {"' fragColor ", "'"},
    {" FragColor'", "'"},
    {"highp ", ""},
    {"mediump ", ""},
    {"lowp ", ""},
    {" (or there is no acceptable conversion)", ""},
    {"Macro redefined; different substitutions:",
     "a macro that -D or an earlier line defines needs #ifndef around it here:"},
};

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

// Writes "vec3" for "3-component vector of float", and returns the length that it stands for.
static size_t write_type(const char *text, FILE *out) {
    static const phrase vectors[] = {{"-component vector of float", "vec"},
                                     {"-component vector of int", "ivec"},
                                     {"-component vector of uint", "uvec"},
                                     {"-component vector of bool", "bvec"}};
    if (*text < '2' || *text > '4') return 0;
    for (size_t i = 0; i < LM_COUNT(vectors); i++)
        if (starts_with(text + 1, vectors[i].theirs)) {
            (void)fprintf(out, "%s%c", vectors[i].ours, *text);
            return 1 + strlen(vectors[i].theirs);
        }
    if (text[1] != 'X' || !text[2] || !starts_with(text + 3, " matrix of float")) return 0;
    if (text[0] == text[2])
        (void)fprintf(out, "mat%c", text[0]);
    else
        (void)fprintf(out, "mat%cx%c", text[0], text[2]);
    return strlen("2X2 matrix of float");
}

static size_t write_phrase(const char *text, FILE *out) {
    for (size_t i = 0; i < LM_COUNT(phrases); i++)
        if (starts_with(text, phrases[i].theirs)) {
            (void)fputs(phrases[i].ours, out);
            return strlen(phrases[i].theirs);
        }
    return write_type(text, out);
}

// The parser's name for a keyword is that keyword in capitals.
static size_t write_keyword(const char *text, FILE *out) {
    size_t length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
    if (length < 2 || text[length] == '_') return 0;
    (void)fputc('\'', out);
    for (size_t i = 0; i < length; i++) (void)fputc(text[i] | 0x20, out);
    (void)fputc('\'', out);
    return length;
}

static void write_reason(const char *reason, FILE *out) {
    bool is_syntax = starts_with(reason, "syntax error");
    for (const char *at = reason; *at;) {
        size_t length = write_phrase(at, out);
        if (!length && is_syntax && at > reason && at[-1] == ' ') length = write_keyword(at, out);
        if (!length && (*at != ' ' || at[1] != ' ')) (void)fputc(*at, out);
        at += length ? length : 1;
    }
}

// `message` reads "'token' : reason".
static void write_cause(char *message, FILE *out) {
    const char *token = "";
    char *reason = *message == '\'' ? strstr(message + 1, "' :") : NULL;
    if (reason) {
        token = message + 1;
        *reason = '\0';
        reason += strlen("' :");
    } else {
        reason = message;
    }
    reason += strspn(reason, " ");
    for (size_t end = strlen(reason); end && reason[end - 1] == ' ';) reason[--end] = '\0';

    for (size_t i = 0; i < LM_COUNT(reasons); i++)
        if (!strcmp(reason, reasons[i].theirs)) {
            (void)fprintf(out, "'%s' %s", token, reasons[i].ours);
            return;
        }
    if (!strcmp(token, "#error")) {
        (void)fprintf(out, "#error %s", reason);
        return;
    }
    if (*token) (void)fprintf(out, "'%s': ", token);
    write_reason(reason, out);
}

// The linker's errors have no line, and name a function on the next.
static bool read_link_error(const char *error, lm_diagnostic *diagnostic) {
    static const phrase link_errors[] = {
        {"Recursion detected:", "is recursive, which GLSL does not allow"},
        {"No function definition (body) found:", "is declared and called but never defined"}};
    for (size_t i = 0; i < LM_COUNT(link_errors); i++) {
        const char *name = strstr(error, link_errors[i].theirs);
        if (!name) continue;
        name += strlen(link_errors[i].theirs);
        name += strspn(name, " \n");
        (void)snprintf(diagnostic->function, sizeof diagnostic->function, "%.*s",
                       (int)strcspn(name, "(\n"), name);
        (void)snprintf(diagnostic->cause, sizeof diagnostic->cause, "'%s' %s", diagnostic->function,
                       link_errors[i].ours);
        return true;
    }
    return false;
}

lm_diagnostic lm_diagnostic_from_log(const char *log) {
    lm_diagnostic diagnostic = {0};
    const char *error = strstr(log, "ERROR: ");
    error = error ? error + strlen("ERROR: ") : log;
    if (starts_with(error, "0:")) {
        char *end;
        diagnostic.line = (uint32_t)strtoul(error + 2, &end, 10);
        error = end + strspn(end, ": ");
    } else if (read_link_error(error, &diagnostic)) {
        return diagnostic;
    }
    char message[sizeof diagnostic.cause];
    (void)snprintf(message, sizeof message, "%.*s", (int)strcspn(error, "\n"), error);
    FILE *out = fmemopen(diagnostic.cause, sizeof diagnostic.cause - 1, "w");
    if (out) {
        write_cause(message, out);
        (void)fclose(out);
    } else {
        memcpy(diagnostic.cause, message, sizeof message);
    }
    return diagnostic;
}

// Tokens keep one space where the source had any.
static void write_parameters(const lm_declaration *function, FILE *out) {
    const lm_token *open = function->name + 1, *close = lm_closing_bracket(open);
    for (const lm_token *token = open; token <= close; token++) {
        bool is_spaced =
            token > open + 1 && token < close && token[-1].text + token[-1].length < token->text;
        (void)fprintf(out, "%s%.*s", is_spaced ? " " : "", LM_SPELLING(token));
    }
}

void lm_diagnostic_explain_call(lm_diagnostic *diagnostic, const lm_declarations *declarations,
                                uint32_t line) {
    char *cause = diagnostic->cause, *reason = strstr(cause, "' " NO_MATCH);
    if (!reason) return;
    lm_token name = {.text = cause + 1, .length = (uint32_t)(reason - cause - 1)};
    size_t used = strlen(cause), shown = 0;
    FILE *out = fmemopen(cause + used, sizeof diagnostic->cause - 1 - used, "w");
    if (!out) return;
    LM_EACH_DECLARATION(global, declarations) {
        if (global->kind != LM_DECLARES_FUNCTION || !lm_tokens_equal(global->name, &name)) continue;
        (void)fputs(shown++ ? " or " : "; it takes ", out);
        write_parameters(global, out);
        if (global->name->line > line) (void)fputs(", which is defined further down", out);
    }
    (void)fclose(out);
}

bool lm_diagnostic_explain_unsupported(const lm_tokens *tokens, uint32_t line, const char *cause,
                                       lm_place place, limn_error *error) {
    if (lm_tokens_mention(tokens, "gl_Position"))
        return lm_fail_at(error, LIMN_ERROR_SOURCE, place,
                          "%s; with gl_Position this is a vertex shader, and limn draws fragment "
                          "shaders",
                          cause);
    if (strncmp(cause, "'texture", strlen("'texture")) != 0) return true;
    for (size_t i = 2; i < tokens->count; i++) {
        const lm_token *token = &tokens->items[i];
        if (token->line == line && lm_token_in(token, "iChannel0 iChannel1 iChannel2 iChannel3") &&
            !strncmp(token[-2].text, "texture", strlen("texture")))
            return lm_fail_at(error, LIMN_ERROR_UNSUPPORTED, place,
                              "%s; %.*s is a 2D texture, since a cube map or a 3D texture is not "
                              "supported",
                              cause, LM_SPELLING(token));
    }
    return true;
}
