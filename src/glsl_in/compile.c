// From a shader's files to a program: each likely dialect is tried until one compiles.
#include "glsl_in/compile.h"

#include "base/sized.h"
#include "glsl_in/assemble.h"
#include "glsl_in/diagnostic.h"
#include "glsl_in/glslang.h"
#include "glsl_in/hosts.h"
#include "glsl_in/library_hint.h"
#include "glsl_in/other_kinds.h"
#include "glsl_in/path_calls.h"
#include "glsl_in/scope_marks.h"
#include "glsl_in/text.h"
#include "glsl_in/workarounds/macro_limits.h"
#include "glsl_in/workarounds/names.h"
#include "glsl_in/workarounds/numbers.h"
#include "glsl_in/workarounds/size_limits.h"
#include "glsl_in/workarounds/surplus.h"
#include "shape/shader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Compiling a body in one dialect.
typedef struct attempt {
    const lm_body *body;
    const lm_field_request *request;
    lm_path_loader *loader;
    lm_dialect dialect;
    lm_listing draft, whole;      // the text without and with what the hosts supply
    uint32_t draft_start;         // the line at which the body starts
    lm_declarations declarations; // of the draft
    char field_functions[512];    // the user's own, as far as they fit, for messages
    lm_entry entry;
    lm_spirv_words spirv;
    // After a failure: the line of the body that it reached, or FINAL if no dialect would help.
    uint32_t reached;
    limn_error error;
} attempt;

static const uint32_t FINAL = UINT32_MAX;

static void attempt_free(attempt *a) {
    lm_listing_free(&a->draft);
    lm_listing_free(&a->whole);
    lm_declarations_free(&a->declarations);
    free(a->spirv.items);
}

static lm_place place_of(const attempt *a, const lm_token *token) {
    return lm_listing_place(&a->draft, &a->body->files.map, token->line);
}

// The first bracket that nothing closes, or NULL.
static const lm_token *unclosed_bracket(const lm_tokens *tokens) {
    for (const lm_token *token = tokens->items; token && token->kind != LM_TOKEN_END; token++) {
        if (!lm_token_opens(token)) continue;
        const lm_token *close = lm_closing_bracket(token);
        if (close->kind == LM_TOKEN_END) return token;
        token = close;
    }
    return NULL;
}

// The user cannot see the text after the body, so an error there is shown where it has its cause.
static bool fail_after_body(attempt *a, const lm_diagnostic *diagnostic) {
    const lm_tokens *tokens = &a->declarations.tokens;
    const lm_token *open = unclosed_bracket(tokens);
    if (open)
        return lm_fail_at(&a->error, LIMN_ERROR_SOURCE, place_of(a, open),
                          "this '%.*s' is never closed", LM_SPELLING(open));
    const lm_token *last = tokens->count ? &tokens->items[tokens->count - 1] : NULL;
    if (last && !last->in_directive && !lm_token_in(last, "; }"))
        return lm_fail_at(&a->error, LIMN_ERROR_SOURCE, place_of(a, last),
                          "the shader ends in the middle of a declaration");
    if (lm_entry_is_wrapped(&a->entry) && !a->body->is_expression)
        return lm_fail_at(&a->error, LIMN_ERROR_SOURCE, place_of(a, a->entry.function->name),
                          "%.*s must be declared as %s", LM_SPELLING(a->entry.function->name),
                          lm_entry_signature(&a->entry));
    const lm_body *body = a->body;
    uint32_t line = body->tokens.count ? body->tokens.items[body->tokens.count - 1].line : 1;
    return lm_fail_at(&a->error, LIMN_ERROR_SOURCE, lm_body_place(body, line), "%s",
                      diagnostic->cause);
}

// Rewords an error in an expression. glslang's is about the wrapper, which the user never wrote.
static const char *expression_cause(const attempt *a, const char *cause) {
    if (!a->body->is_expression) return cause;
    if (!strncmp(cause, "'return'", strlen("'return'")))
        return "the expression must give one float, a distance such as length(p) - 0.5";
    if (!strcmp(cause, "'x' is not declared") || !strcmp(cause, "'y' is not declared"))
        return "the point is the vec2 p, so write p.x and p.y";
    if (strstr(cause, "wrong operand types") &&
        strchr(lm_main_file(&a->body->files.map)->text, '^'))
        return "'^' is not a power in GLSL; write x * x or pow(x, 2.0)";
    return cause;
}

// Takes over glslang's log for `listing`, in which the body starts at line `start`.
static bool fail_with_log(attempt *a, const lm_listing *listing, uint32_t start, char *log) {
    if (!log) return lm_fail_memory(&a->error);
    lm_remove_scope_marks(log);
    lm_diagnostic diagnostic = lm_diagnostic_from_log(log);
    free(log);
    if (!lm_body_check_problems(a->body, diagnostic.cause, &a->error)) return false;

    uint32_t body_lines = a->body->listing.lines;
    lm_place place = lm_listing_place(listing, &a->body->files.map, diagnostic.line);
    if (diagnostic.line) {
        a->reached = diagnostic.line < start ? 0 : diagnostic.line - start;
        if (a->reached + 1 >= body_lines) return fail_after_body(a, &diagnostic);
        uint32_t line = a->draft_start + a->reached;
        if (!lm_diagnostic_explain_unsupported(&a->declarations.tokens, line, diagnostic.cause,
                                               place, &a->error))
            return false;
        lm_diagnostic_explain_call(&diagnostic, &a->declarations, line);
        lm_suggest_include(&diagnostic, &a->declarations, line);
    } else {
        const lm_declaration *function =
            lm_find_declaration(&a->declarations, LM_DECLARES_FUNCTION, diagnostic.function);
        if (!function)
            function =
                lm_find_declaration(&a->declarations, LM_DECLARES_PROTOTYPE, diagnostic.function);
        place = function ? place_of(a, function->name)
                         : lm_files_place(&a->body->files, LM_MAIN_FILE, 0);
        a->reached = body_lines;
    }
    return lm_fail_at(&a->error, LIMN_ERROR_SOURCE, place, "%s",
                      expression_cause(a, diagnostic.cause));
}

// In `length(p) - 0,5` and `length(p); - 1.`, GLSL would silently drop a part.
static bool check_expression(attempt *a) {
    const lm_declaration *function =
        lm_find_declaration(&a->declarations, LM_DECLARES_FUNCTION, "sdf");
    if (!a->body->is_expression || !function) return true;
    const lm_token *end = lm_expression_end(lm_closing_bracket(function->name + 1) + 2);
    const lm_token *rest = end;
    while (lm_token_is(rest, ";")) rest++;
    if (!lm_token_in(end, ", ;") || rest == function->end) return true;
    return lm_fail_at(&a->error, LIMN_ERROR_SOURCE, place_of(a, end),
                      "this '%.*s' ends the expression early%s", LM_SPELLING(end),
                      rest == end ? "; a decimal point is written '.'"
                                  : "; for statements, write 'float sdf(vec2 p)' in a file");
}

static void list_field_functions(attempt *a) {
    const lm_files *files = &a->body->files;
    char *end = a->field_functions;
    LM_EACH_DECLARATION(global, &a->declarations) {
        if (!lm_is_field_function(global)) continue;
        const lm_source_file *file = place_of(a, global->name).file;
        if (file && files->identities.items[file - files->map.files.items].built_in) continue;
        size_t used = (size_t)(end - a->field_functions), room = sizeof a->field_functions - used;
        if (global->name->length + sizeof ", " <= room)
            end += snprintf(end, room, "%s%.*s", used ? ", " : "", LM_SPELLING(global->name));
    }
}

// Finds what the body declares, after preprocessing.
static bool scan_draft(attempt *a) {
    a->draft_start = lm_assemble(a->body, a->dialect, NULL, NULL, &a->draft);
    if (a->draft.failed) return lm_fail_memory(&a->error);
    char *log, *text = lm_glslang_preprocess(a->draft.text.items, &log);
    if (!text) return fail_with_log(a, &a->draft, a->draft_start, log);
    if (!lm_declarations_scan(&a->declarations, text)) return lm_fail_memory(&a->error);
    list_field_functions(a);
    a->entry = lm_entry_find(&a->declarations, a->request);
    return lm_body_check_problems(a->body, a->declarations.text, &a->error) &&
           lm_check_sizes(&a->declarations, &a->draft, &a->body->files.map, &a->error) &&
           lm_resolve_path_calls(a->loader, a->body, &a->declarations, &a->draft, NULL,
                                 &a->error) &&
           check_expression(a);
}

static bool compile_edited(attempt *a, const char *text, bool spells_out, char **log) {
    lm_declarations all = {0};
    lm_edits edits = {0};
    lm_listing edited = {0};
    bool compiled = false;
    if (lm_declarations_scan(&all, strdup(text)) && lm_edits_init(&edits, &all.tokens) &&
        (!spells_out || lm_spell_out_numbers(&all, &edits)) &&
        (!a->body->strings.count ||
         lm_resolve_path_calls(a->loader, a->body, &all, &a->whole, &edits, NULL))) {
        lm_remove_surplus(&all.tokens, a->dialect, &edits);
        lm_remove_unfolded_const(&all, &edits);
        lm_respell_tokens(&all, a->dialect, &edits);
        lm_mark_scopes(&all, &edits);
        lm_edits_write(&edits, all.text, &edited);
        free(*log);
        *log = NULL;
        compiled = !edits.failed && !edited.failed &&
                   lm_glslang_compile(edited.text.items, &a->spirv, log);
    }
    lm_listing_free(&edited);
    lm_edits_free(&edits);
    lm_declarations_free(&all);
    return compiled;
}

// glslang gets the text preprocessed and edited, with no token moved to another line. If it fails
// with the numbers spelled out, it is tried with them as they were written.
static bool compile_whole(attempt *a, char **log) {
    char *text = lm_glslang_preprocess(a->whole.text.items, log);
    bool compiled =
        text &&
        ((lm_has_many_numbers(&a->declarations.tokens) && compile_edited(a, text, true, log)) ||
         compile_edited(a, text, false, log));
    free(text);
    return compiled;
}

static bool translate(attempt *a) {
    uint32_t start = lm_assemble(a->body, a->dialect, &a->declarations, &a->entry, &a->whole);
    if (a->whole.failed) return lm_fail_memory(&a->error);
    char *log;
    if (!compile_whole(a, &log)) return fail_with_log(a, &a->whole, start, log);
    if (a->entry.kind != LM_ENTRY_NONE) return true;
    a->reached = a->body->listing.lines;
    return lm_entry_fail_missing(&a->entry, &a->declarations, a->field_functions,
                                 lm_main_file(&a->body->files.map), &a->error);
}

// The program takes the body's files, the imports and the attempt's text.
static limn_program *make_program(attempt *a, lm_body *body, limn_error *error) {
    lm_source source = {.map = body->files.map,
                        .glsl = a->whole.text.items,
                        .host = body->host->name,
                        .imports = a->loader->imports};
    a->loader->imports = (lm_imports){0};
    if (a->entry.is_variable) {
        free(source.glsl);
        source.glsl = NULL;
    }
    source.map.runs.items = a->whole.runs.items;
    source.map.runs.count = a->whole.runs.count;
    source.map.runs.capacity = a->whole.runs.capacity;
    body->files.map = (lm_source_map){0};
    a->whole = (lm_listing){0};
    lm_compiled_shader shader = {.words = a->spirv.items,
                                 .word_count = a->spirv.count,
                                 .assign_roles = lm_hosts_assign_roles,
                                 .quad = body->host->quad,
                                 .field = lm_entry_watch(&a->entry),
                                 .style = a->request->style,
                                 .other_fields = a->field_functions};
    return lm_program_from_shader(&shader, &source, error);
}

// If all fail, the dialect that read furthest is taken to be the one meant, and its error stands.
static limn_program *compile_body(lm_body *body, const lm_field_request *request,
                                  lm_path_loader *loader, limn_error *error) {
    lm_dialect dialects[LM_MAX_DIALECTS];
    size_t count = lm_dialects_of(body, dialects, error);
    uint32_t furthest = 0;
    limn_error failure;
    for (size_t i = 0; i < count && furthest != FINAL; i++) {
        attempt a = {.body = body,
                     .request = request,
                     .loader = loader,
                     .dialect = dialects[i],
                     .reached = FINAL};
        bool compiled = scan_draft(&a) && translate(&a);
        limn_program *program = compiled ? make_program(&a, body, error) : NULL;
        attempt_free(&a);
        if (compiled) return program;
        if (i > 0 && a.reached <= furthest) continue;
        furthest = a.reached;
        failure = a.error;
    }
    if (count && error) *error = failure;
    return NULL;
}

limn_program *lm_compile_body(lm_body *body, const limn_shader *shader, limn_error *error) {
    lm_field_request request;
    if (!lm_field_request_read(&request, shader->field, shader->style, error) ||
        !lm_check_macros(body, error))
        return NULL;
    lm_path_loader loader = {.files = &body->files, .folders = shader->include_folders};
    limn_program *program = compile_body(body, &request, &loader, error);
    if (!program && !body->is_expression) lm_name_other_kind(&body->files, error);
    lm_path_loader_free(&loader);
    return program;
}

// This error replaces any that came from reading the JSON as GLSL.
static bool check_not_json(const lm_body *body, limn_error *error) {
    const lm_source_file *file = body->files.map.files.items;
    if (!body->files.map.files.count || !lm_text_is_json(file->text)) return true;
    return lm_fail(error, LIMN_ERROR_UNSUPPORTED,
                   "%s is JSON and not GLSL; for a Shadertoy export, call limn_compile_pipeline",
                   file->name);
}

limn_program *limn_compile_shader(const limn_shader *shader, limn_error *error) {
    limn_shader options;
    if (!lm_read_sized(&options, sizeof options, shader, "limn_default_shader", error)) return NULL;
    lm_body body = {0};
    bool is_read = lm_body_read(&body, &options, error);
    bool is_ready = (options.expression || check_not_json(&body, error)) && is_read &&
                    lm_hosts_check_passes(&body, error);
    limn_program *program = is_ready ? lm_compile_body(&body, &options, error) : NULL;
    lm_body_free(&body);
    return program;
}
