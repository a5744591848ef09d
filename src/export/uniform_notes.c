// Finding each uniform's declaration in the files as they were written, with their comments.
#include "export/uniform_notes.h"

#include "export/range_comment.h"
#include "glsl_in/token.h"
#include "render/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COMMENT_BYTES = 256 };

// The inverse of lm_source_map_find. Lines that limn puts first count as the main file's first too,
// so the last run that holds the line is the one. 0 if none does.
static uint32_t assembled_line(const lm_source_map *map, uint32_t file, uint32_t line) {
    uint32_t end = UINT32_MAX;
    for (size_t i = map->runs.count; i-- > 0; end = map->runs.items[i].first) {
        lm_source_run run = map->runs.items[i];
        if (run.file == file && run.line && run.line <= line && line - run.line < end - run.first)
            return run.first + line - run.line;
    }
    return 0;
}

// The first comment after a token on its line.
static lm_parameter_range range_beside(const lm_token *name) {
    char line[COMMENT_BYTES];
    (void)snprintf(line, sizeof line, "%.*s", (int)strcspn(name->text, "\n"), name->text);
    for (const char *slash = line; (slash = strchr(slash, '/')); slash++)
        if (slash[1] == '/' || slash[1] == '*') return lm_read_range_comment(slash + 2);
    return (lm_parameter_range){0};
}

// A struct's members, such as "light.color", all get the note of their variable.
static void note_name(const limn_program *program, uint32_t file, const lm_token *name,
                      lm_uniform_note *notes) {
    const lm_source_map *map = &program->source.map;
    for (size_t i = 0; i < program->param_count; i++) {
        const char *whole = program->params[i].info.param.name;
        if (notes[i].line || strncmp(whole, name->text, name->length) != 0 ||
            !strchr(".[", whole[name->length]))
            continue;
        const char *start = name->text;
        while (start > map->files.items[file].text && start[-1] != '\n') start--;
        notes[i] = (lm_uniform_note){assembled_line(map, file, name->line),
                                     (uint32_t)(name->text - start), range_beside(name)};
    }
}

// Returns the last token of the declaration that follows `keyword`. A block's members count too.
static const lm_token *note_declaration(const limn_program *program, uint32_t file,
                                        const lm_token *keyword, lm_uniform_note *notes) {
    const lm_token *token = keyword + 1;
    const lm_token *end = keyword->in_directive ? lm_directive_end(keyword) : NULL;
    for (int depth = 0; token->kind != LM_TOKEN_END && (!end || token < end); token++) {
        if (token->kind == LM_TOKEN_NAME) note_name(program, file, token, notes);
        depth += lm_token_is(token, "{") - lm_token_is(token, "}");
        if (depth <= 0 && lm_token_is(token, ";")) break;
        if (lm_token_is(token, "=")) token = lm_expression_end(token) - 1;
    }
    return end ? end - 1 : token - 1;
}

lm_uniform_note *lm_read_uniform_notes(const limn_program *program) {
    const lm_source_map *map = &program->source.map;
    lm_uniform_note *notes = calloc(program->param_count + 1, sizeof *notes);
    for (uint32_t file = 0; notes && file < map->files.count; file++) {
        lm_tokens tokens = {0};
        if (!lm_tokenize(map->files.items[file].text, &tokens)) free(notes), notes = NULL;
        for (const lm_token *token = tokens.items; notes && token->kind != LM_TOKEN_END; token++)
            if (lm_token_in(token, "uniform iUniform"))
                token = note_declaration(program, file, token, notes);
        free(tokens.items);
    }
    return notes;
}
