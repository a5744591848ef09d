// The parts of a body in their order: defines, common files, and the source or the expression.
#include "glsl_in/body.h"

#include "glsl_in/other_kinds.h"
#include "glsl_in/splice.h"

#include <stdlib.h>
#include <string.h>

static bool write_define(lm_listing *text, const char *define, limn_error *error) {
    static const char word[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t name = strspn(define, word), head = strcspn(define, "=");
    if (!name || (*define >= '0' && *define <= '9') || (name < head && define[name] != '(') ||
        strpbrk(define, "\n\r") || define[strlen(define) - 1] == '\\')
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "the define '%s' is not NAME or NAME=VALUE on one line", define);
    lm_listing_print(text, "#define %.*s %s\n", (int)head, define,
                     define[head] ? define + head + 1 : "1");
    return !text->failed || lm_fail_memory(error);
}

static bool splice_defines(lm_splicer *s, const char *const *defines) {
    if (!defines || !*defines) return true;
    lm_listing text = {0};
    bool written = true;
    for (; written && *defines; defines++) written = write_define(&text, *defines, s->error);
    uint32_t file;
    written = written && lm_files_add_text(&s->body->files, "<defines>", text.text.items,
                                           text.text.count, &file, s->error);
    lm_listing_free(&text);
    return written && lm_splice_file(s, file);
}

static bool add_main_file(lm_files *files, const limn_shader *shader, limn_error *error) {
    uint32_t file;
    if (shader->expression && (shader->text || shader->path))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "an expression takes the place of a path or a text");
    if (shader->expression && !shader->expression[strspn(shader->expression, " \t\r\n;")])
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the expression is empty");
    if (shader->expression)
        return lm_files_add_text(files, "<expression>", shader->expression,
                                 strlen(shader->expression), &file, error);
    if (shader->text)
        return lm_files_add_text(files, shader->path ? shader->path : "<shader>", shader->text,
                                 shader->length ? shader->length : strlen(shader->text), &file,
                                 error);
    if (shader->path) return lm_files_add_path(files, shader->path, &file, error);
    return lm_fail(error, LIMN_ERROR_ARGUMENT, "a shader needs a path, a text or an expression");
}

// Wraps the expression in a function. An error in the wrapper is shown on the expression's first or
// last line.
static bool splice_expression(lm_splicer *s) {
    lm_listing *listing = &s->body->listing;
    static const char *const libraries[] = {"limn/shapes.glsl", "limn/parts.glsl"};
    for (size_t i = 0; i < LM_COUNT(libraries); i++) {
        uint32_t file;
        if (!lm_files_add_built_in(&s->body->files, libraries[i], &file, s->error) ||
            !lm_splice_file(s, file))
            return false;
    }
    s->body->is_expression = true;
    lm_listing_mark(listing, LM_MAIN_FILE, 1);
    lm_listing_print(listing, "float sdf(vec2 p) { return\n");
    if (!lm_splice_file(s, LM_MAIN_FILE)) return false;
    uint32_t last_line = 1;
    for (const char *at = lm_main_file(&s->body->files.map)->text; at[0] && at[1]; at++)
        last_line += *at == '\n';
    lm_listing_mark(listing, LM_MAIN_FILE, last_line);
    lm_listing_print(listing, "; }\n\n");
    return true;
}

static bool splice_common_tab(lm_splicer *s) {
    lm_body *body = s->body;
    uint32_t file;
    return !body->common_text ||
           (lm_files_add_text(&body->files, body->common_name, body->common_text,
                              strlen(body->common_text), &file, s->error) &&
            lm_splice_file(s, file));
}

bool lm_body_read(lm_body *body, const limn_shader *shader, limn_error *error) {
    lm_splicer s = {.body = body, .folders = shader->include_folders, .error = error};
    lm_listing_write(&body->listing, "", 0);
    if (body->listing.failed) return lm_fail_memory(error);
    bool read = add_main_file(&body->files, shader, error) && splice_defines(&s, shader->defines);
    for (const char *const *path = shader->common_files; read && path && *path; path++) {
        uint32_t file;
        read = lm_files_add_path(&body->files, *path, &file, error) && lm_splice_file(&s, file);
    }
    read = read && splice_common_tab(&s) &&
           (shader->expression ? splice_expression(&s) : lm_splice_file(&s, LM_MAIN_FILE));
    if (read) lm_splicer_finish(&s);
    lm_splicer_free(&s);
    if (!read && !shader->expression) lm_name_other_kind(&body->files, error);
    if (!read) return false;
    if (body->listing.failed || !lm_tokenize(body->listing.text.items, &body->tokens))
        return lm_fail_memory(error);
    body->is_buffer = shader->flags & LIMN_SHADER_BUFFER;
    body->is_host_given = shader->host != NULL;
    body->host = lm_host_find(shader->host, &body->tokens, error);
    return body->host != NULL;
}

void lm_body_free(lm_body *body) {
    lm_files_free(&body->files);
    lm_listing_free(&body->listing);
    lm_listing_free(&body->extensions);
    free(body->tokens.items);
    for (size_t i = 0; i < body->problems.count; i++) free(body->problems.items[i].cause);
    free(body->problems.items);
    free(body->strings.items);
    free(body->directives.uniforms.items);
}

bool lm_body_check_problems(const lm_body *body, const char *text, limn_error *error) {
    const char *marker = strstr(text, LM_PROBLEM_PREFIX);
    size_t number = marker ? strtoul(marker + strlen(LM_PROBLEM_PREFIX), NULL, 10) : SIZE_MAX;
    if (number >= body->problems.count) return true;
    lm_problem problem = body->problems.items[number];
    lm_place place = lm_files_place(&body->files, problem.file, problem.line);
    return lm_fail_at(error, problem.status, place, "%s", problem.cause);
}
