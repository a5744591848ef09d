// Writing a file into a body, with its includes in their places.
#include "glsl_in/splice.h"

#include "base/utf8.h"
#include "glsl_in/source_limits.h"
#include "glsl_in/text.h"
#include "glsl_in/workarounds/names.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PROBLEMS = 10000 };

// How far one file has been written.
typedef struct cursor {
    uint32_t file;
    const char *written;
    size_t outer_branches; // those open where the file starts
    uint32_t if_line;      // of its outermost open #if
} cursor;

static void copy_until(lm_splicer *s, cursor *at, const char *end) {
    lm_listing_write(&s->body->listing, at->written, (size_t)(end - at->written));
    at->written = end;
}

// Leaves out a directive, and keeps its line ends and any comment after it.
static void drop_directive(lm_splicer *s, cursor *at, const lm_token *hash) {
    const lm_token *last = lm_directive_end(hash) - 1;
    copy_until(s, at, hash->text);
    for (uint32_t line = hash->line; line < last->line; line++)
        lm_listing_write(&s->body->listing, "\n", 1);
    at->written = last->text + last->length;
}

static bool write_problem(lm_splicer *s, limn_status status, uint32_t file, uint32_t line,
                          const char *cause) {
    lm_body *body = s->body;
    if (body->problems.count == MAX_PROBLEMS) {
        lm_problem first = body->problems.items[0];
        return lm_fail_at(s->error, first.status,
                          lm_files_place(&body->files, first.file, first.line), "%s", first.cause);
    }
    lm_listing_print(&body->listing, " " LM_PROBLEM_PREFIX "%zu ", body->problems.count);
    char *copy = strdup(cause);
    if (copy && LM_PUSH(body->problems, (lm_problem){status, file, line, copy})) return true;
    free(copy);
    return lm_fail_memory(s->error);
}

static const char *describe_character(uint32_t code) {
    if (code == '"')
        return "the start of a string that does not end on its line; to go on in the next, close "
               "it and open another";
    if (code == '\'') return "a single quote, where a string takes double ones";
    if (code >= 0x2018 && code <= 0x201f) return "a curly quote, where GLSL has only \"";
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) return "a dash; type '-' for minus";
    if (code >= 0xff01 && code <= 0xff5e) return "a full-width character; type its ASCII form";
    return code < 0x80 ? "not part of GLSL" : "not ASCII, which GLSL allows only in comments";
}

static bool replace_foreign(lm_splicer *s, cursor *at, const lm_token *token) {
    copy_until(s, at, token->text);
    at->written += token->length;
    size_t spaces = strspn(at->written, " \t");
    if (*token->text == '\\' && at->written[spaces] == '\n') {
        at->written += spaces;
        lm_listing_print(&s->body->listing, token->in_directive ? "\\" : " \\");
        return true;
    }
    uint32_t code;
    lm_utf8_decode(token->text, &code);
    char cause[200];
    if (code == 0xfffd || code < ' ' || (code >= 0x7f && code < 0xa0))
        (void)snprintf(cause, sizeof cause, "this line has %s character outside a comment",
                       code == 0xfffd ? "a non-ASCII" : "a control");
    else
        (void)snprintf(cause, sizeof cause, "'%.*s' (U+%04X) is %s", LM_SPELLING(token), code,
                       describe_character(code));
    return write_problem(s, LIMN_ERROR_SOURCE, at->file, token->line, cause);
}

static bool replace_string(lm_splicer *s, cursor *at, const lm_token *token) {
    copy_until(s, at, token->text);
    at->written += token->length;
    lm_listing_print(&s->body->listing, " " LM_STRING_PREFIX "%zu ", s->body->strings.count);
    return LM_PUSH(s->body->strings, (lm_string){token->text + 1, token->length - 2, at->file}) ||
           lm_fail_memory(s->error);
}

static bool read_include_name(const lm_token *token, char name[PATH_MAX], limn_error *error) {
    const char *text = token->in_directive ? token->text : "";
    char closer = *text == '<' ? '>' : '"';
    size_t length = *text == '<' || *text == '"' ? strcspn(text + 1, ">\"\n") : 0;
    if (!length || length >= PATH_MAX || text[1 + length] != closer)
        return lm_fail(error, LIMN_ERROR_SOURCE, "#include needs a name in %s\"quotes\" or <>",
                       *text & 0x80 ? "straight, not curly, " : "");
    for (size_t i = 0; i < length; i++) name[i] = (char)(text[1 + i] == '\\' ? '/' : text[1 + i]);
    name[length] = '\0';
    return true;
}

static bool find_include(lm_splicer *s, uint32_t from, const lm_token *argument, uint32_t *file,
                         limn_error *error) {
    char name[PATH_MAX];
    if (s->depth > LM_MAX_INCLUDE_DEPTH)
        return lm_fail(error, LIMN_ERROR_LIMIT, "includes nest past the limit of %d files",
                       LM_MAX_INCLUDE_DEPTH);
    return read_include_name(argument, name, error) &&
           lm_files_add_include(&s->body->files, name, from, s->folders, file, error);
}

// As an #error, a directive's failure counts only where no #if hides it.
static bool write_failure(lm_splicer *s, uint32_t file, uint32_t line, const limn_error *failure) {
    lm_listing *listing = &s->body->listing;
    lm_listing_mark(listing, file, line);
    lm_listing_print(listing, "#error");
    if (!write_problem(s, failure->status, file, line, failure->message)) return false;
    lm_listing_write(listing, "\n", 1);
    return true;
}

// Leaves out a directive, and ends the line so that other text can take its place. Returns the
// directive's last line.
static uint32_t cut_directive(lm_splicer *s, cursor *at, const lm_token *hash) {
    const lm_token *last = lm_directive_end(hash) - 1;
    copy_until(s, at, hash->text);
    at->written = last->text + last->length;
    lm_listing_write(&s->body->listing, "\n", 1);
    return last->line;
}

static bool include(lm_splicer *s, cursor *at, const lm_token *hash, const lm_token *argument) {
    uint32_t last_line = cut_directive(s, at, hash);
    uint32_t file;
    limn_error failure;
    if (find_include(s, at->file, argument, &file, &failure)) {
        if (!lm_splice_file(s, file)) return false;
    } else if (!write_failure(s, at->file, hash->line, &failure)) {
        return false;
    }
    lm_listing_mark(&s->body->listing, at->file, last_line);
    return true;
}

// The shader's own #version outranks that of a file that it includes.
static void note_version(lm_splicer *s, uint32_t file, const lm_token *keyword) {
    lm_version_line *version = &s->body->version;
    if (version->line && (version->file == LM_MAIN_FILE || file != LM_MAIN_FILE)) return;
    ptrdiff_t arguments = lm_directive_end(keyword) - keyword - 1;
    lm_token none = {.text = ""};
    *version = (lm_version_line){file, keyword->line, arguments > 0 ? keyword[1] : none,
                                 arguments > 1 ? keyword[2] : none};
}

// The line moves to the top without any #if around it, since enabling an unknown one is harmless.
static void note_extension(lm_splicer *s, uint32_t file, const lm_token *keyword) {
    const lm_token *name = keyword + 1, *last = lm_directive_end(keyword) - 1;
    if (last < name || name->kind != LM_TOKEN_NAME || lm_token_is(last, "disable") ||
        lm_token_in(name, "all GL_GOOGLE_include_directive GL_ARB_shading_language_include"))
        return;
    lm_listing_mark(&s->body->extensions, file, keyword->line);
    lm_listing_print(&s->body->extensions, "#extension %.*s : enable\n", LM_SPELLING(name));
}

static uint32_t current_branch(const lm_splicer *s) {
    return s->branches.count ? s->branches.items[s->branches.count - 1] : 0;
}

// Whether this is an include guard whose macro nothing has defined yet.
static bool is_fresh_guard(const lm_splicer *s, const lm_token *keyword) {
    const lm_token *name = keyword + 1;
    const lm_listing *listing = &s->body->listing;
    return lm_token_is(keyword, "ifndef") && name->kind == LM_TOKEN_NAME &&
           name[1].kind == LM_TOKEN_DIRECTIVE && lm_token_is(name + 2, "define") &&
           lm_tokens_equal(name, name + 3) &&
           !memmem(listing->text.items, listing->text.count, name->text, name->length);
}

static bool follow_branches(lm_splicer *s, cursor *at, const lm_token *keyword, bool starts_file) {
    bool is_outermost = s->branches.count == at->outer_branches;
    if (lm_token_in(keyword, "elif else endif")) {
        if (is_outermost)
            return lm_fail_at(s->error, LIMN_ERROR_SOURCE,
                              lm_files_place(&s->body->files, at->file, keyword->line),
                              "this #%.*s has no #if", LM_SPELLING(keyword));
        s->branches.count--;
    }
    if (!lm_token_in(keyword, "if ifdef ifndef elif else")) return true;
    if (is_outermost) at->if_line = keyword->line;
    uint32_t branch =
        starts_file && is_fresh_guard(s, keyword) ? current_branch(s) : ++s->branch_count;
    return LM_PUSH(s->branches, branch) || lm_fail_memory(s->error);
}

static bool add_keyboard(lm_splicer *s, lm_listing *out, limn_error *error) {
    uint32_t file;
    if (!lm_files_add_built_in(&s->body->files, "editor/keyboard.glsl", &file, error)) return false;
    lm_listing_write(out, "\n", 1);
    lm_listing_mark(out, file, 1);
    lm_listing_print(out, "%s", s->body->files.map.files.items[file].text);
    return true;
}

static bool declare(lm_splicer *s, uint32_t file, const lm_token *keyword, lm_listing *out,
                    limn_error *error) {
    lm_directives *all = &s->body->directives;
    bool had_keyboard = all->has_keyboard;
    if (!s->body->takes_directives)
        return lm_fail(error, LIMN_ERROR_UNSUPPORTED,
                       "#%.*s sets one of the shader's inputs, which a program alone does not "
                       "hold; call limn_compile_pipeline",
                       LM_SPELLING(keyword));
    return lm_read_editor_directive(all, keyword, file, current_branch(s) != 0, out, error) &&
           (all->has_keyboard == had_keyboard || add_keyboard(s, out, error));
}

// The editor declares everything at the top. Within an #if, a declaration has to stay where it is.
static bool replace_editor_directive(lm_splicer *s, cursor *at, const lm_token *hash) {
    lm_listing *out = current_branch(s) ? &s->body->listing : &s->preamble;
    uint32_t last_line = cut_directive(s, at, hash);
    lm_listing_mark(out, at->file, hash->line);
    limn_error failure;
    bool is_declared = declare(s, at->file, hash + 1, out, &failure);
    lm_listing_write(out, "\n", 1);
    if (!is_declared && !write_failure(s, at->file, hash->line, &failure)) return false;
    lm_listing_mark(&s->body->listing, at->file, last_line);
    return true;
}

static bool splice_directive(lm_splicer *s, cursor *at, const lm_token *hash, bool starts_file) {
    const lm_token *keyword = hash + 1;
    if (lm_directive_end(hash) == keyword) return true;
    if (lm_token_is(keyword, "pragma") && keyword[1].in_directive &&
        lm_token_is(keyword + 1, "include"))
        keyword++;
    if (lm_token_is(keyword, "include")) return include(s, at, hash, keyword + 1);
    if (lm_is_editor_directive(keyword)) return replace_editor_directive(s, at, hash);
    if (lm_token_is(keyword, "version")) note_version(s, at->file, keyword);
    if (lm_token_is(keyword, "extension")) note_extension(s, at->file, keyword);
    if (lm_token_in(keyword, "version extension line pragma")) drop_directive(s, at, hash);
    return follow_branches(s, at, keyword, starts_file);
}

static bool splice_tokens(lm_splicer *s, cursor *at, const lm_token *first) {
    const lm_token *token = first;
    for (bool in_error = false; token->kind != LM_TOKEN_END; token++) {
        if (token->kind == LM_TOKEN_OPEN_COMMENT)
            return lm_fail_at(s->error, LIMN_ERROR_SOURCE,
                              lm_files_place(&s->body->files, at->file, token->line),
                              "this comment is never closed");
        if (token->text < at->written) continue;
        if (token->kind == LM_TOKEN_DIRECTIVE) {
            in_error = lm_token_is(token + 1, "error");
            if (!splice_directive(s, at, token, token == first)) return false;
        }
        if (lm_needs_space_after(token)) {
            copy_until(s, at, token->text + token->length);
            lm_listing_write(&s->body->listing, " ", 1);
        }
        bool is_error_text = in_error && token->in_directive;
        if (token->kind == LM_TOKEN_FOREIGN && !is_error_text && !replace_foreign(s, at, token))
            return false;
        if (token->kind == LM_TOKEN_STRING && !is_error_text && !replace_string(s, at, token))
            return false;
    }
    if (s->branches.count > at->outer_branches)
        return lm_fail_at(s->error, LIMN_ERROR_SOURCE,
                          lm_files_place(&s->body->files, at->file, at->if_line),
                          "this #if has no #endif");
    copy_until(s, at, token->text);
    // The empty line ends any macro or comment that a last backslash would carry on.
    lm_listing_write(&s->body->listing, "\n", 1);
    return true;
}

// Whether the preprocessor cannot reach this point without having read the file.
static bool is_surely_included(const lm_splicer *s, lm_inclusion earlier) {
    if (!earlier.is_seen) return false;
    bool sure = earlier.is_open || earlier.branch == 0;
    for (size_t i = 0; i < s->branches.count; i++) sure |= s->branches.items[i] == earlier.branch;
    return sure;
}

static bool splice_text(lm_splicer *s, uint32_t file) {
    const lm_source_file *source = &s->body->files.map.files.items[file];
    cursor at = {file, source->text, s->branches.count, 0};
    if (s->body->listing.text.count + strlen(source->text) > LM_MAX_SOURCE_BYTES)
        return lm_fail(s->error, LIMN_ERROR_LIMIT, "%s takes the shader past its limit of %d MiB",
                       source->name, LM_MAX_SOURCE_MIB);
    lm_tokens tokens = {0};
    lm_listing_mark(&s->body->listing, file, 1);
    bool spliced = lm_tokenize(at.written, &tokens) ? splice_tokens(s, &at, tokens.items)
                                                    : lm_fail_memory(s->error);
    free(tokens.items);
    return spliced;
}

// If an #if may have hidden the earlier copy of a file, it is spliced again under an include guard.
bool lm_splice_file(lm_splicer *s, uint32_t file) {
    while (s->inclusions.count <= file)
        if (!LM_PUSH(s->inclusions, (lm_inclusion){0})) return lm_fail_memory(s->error);
    lm_inclusion earlier = s->inclusions.items[file];
    if (is_surely_included(s, earlier)) return true;
    s->inclusions.items[file] = (lm_inclusion){true, true, current_branch(s)};

    lm_listing *listing = &s->body->listing;
    bool guarded = earlier.is_seen || current_branch(s);
    lm_listing_mark(listing, file, 0);
    if (guarded)
        lm_listing_print(listing, "#ifndef LIMN_FILE_%u\n#define LIMN_FILE_%u\n", file, file);
    s->depth++;
    if (!splice_text(s, file)) return false;
    s->depth--;
    if (guarded) {
        lm_listing_mark(listing, file, 0);
        lm_listing_print(listing, "#endif\n");
    }
    s->inclusions.items[file].is_open = false;
    return true;
}

void lm_splicer_finish(lm_splicer *s) {
    if (!s->preamble.lines && !s->preamble.failed) return;
    lm_listing_append(&s->preamble, &s->body->listing);
    lm_listing_free(&s->body->listing);
    s->body->listing = s->preamble;
    s->preamble = (lm_listing){0};
}

void lm_splicer_free(lm_splicer *s) {
    lm_listing_free(&s->preamble);
    free(s->inclusions.items);
    free(s->branches.items);
}
