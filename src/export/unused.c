// A definition stays if its name is mentioned by the user's text, in any branch of an #if, or by
// another definition that stays. A comment stays with the line below it.
#include "export/unused.h"

#include "glsl_in/declarations.h"
#include "glsl_in/token_map.h"

#include <stdlib.h>
#include <string.h>

typedef enum line_kind {
    LINE_EMPTY, // or a comment
    LINE_GUARD, // a guard or a condition in a built-in file, which stays if anything there does
    LINE_UNUSED,
    LINE_USED,
} line_kind;

typedef struct definition {
    const lm_token *name, *first, *last;
} definition;

typedef struct usage {
    const lm_source_map *map;
    lm_declarations all;
    LM_ARRAY(definition) definitions;
    lm_token_map mentioned;
    uint8_t *lines;     // a line_kind for each, from 1
    bool *is_file_used; // by its number
    bool failed;
} usage;

static bool is_built_in(const usage *s, lm_place place) {
    return place.line && place.file != s->map->files.items && !place.file->on_disk &&
           strcmp(place.file->name, "<defines>") != 0;
}

static bool *file_use(const usage *s, lm_place place) {
    return &s->is_file_used[place.file - s->map->files.items];
}

static void set_lines(usage *s, const lm_token *first, const lm_token *last, line_kind kind) {
    memset(s->lines + first->line, (int)kind, last->line - first->line + 1);
}

static void use(usage *s, const lm_token *first, const lm_token *last) {
    set_lines(s, first, last, LINE_USED);
    lm_place place = lm_source_map_find(s->map, first->line);
    if (place.line) *file_use(s, place) = true;
    for (const lm_token *token = first; token <= last; token++)
        if (token->kind == LM_TOKEN_NAME)
            s->failed |= !lm_token_map_add(&s->mentioned, token, sizeof *token);
}

static void add_definition(usage *s, definition found, line_kind kind) {
    set_lines(s, found.first, found.last, kind);
    s->failed |= !LM_PUSH(s->definitions, found);
}

// Of the text that limn generates, only functions can go, such as those of the other styles.
static void find_globals(usage *s) {
    for (size_t i = 0; i < s->all.list.count; i++) {
        const lm_declaration *global = &s->all.list.items[i];
        if (!global->name || global->depth || global->kind == LM_DECLARES_MEMBER ||
            lm_token_is(global->name, "main"))
            continue;
        lm_place place = lm_source_map_find(s->map, global->type->line);
        if (is_built_in(s, place) || (!place.line && global->kind == LM_DECLARES_FUNCTION))
            add_definition(s, (definition){global->name, global->type, global->end}, LINE_UNUSED);
    }
}

// Returns its last token. A macro with no body is a guard.
static const lm_token *add_directive(usage *s, const lm_token *hash) {
    const lm_token *name = hash + 2, *last = lm_directive_end(hash) - 1;
    if (lm_token_is(hash + 1, "define"))
        add_definition(s, (definition){name, hash, last}, name == last ? LINE_GUARD : LINE_UNUSED);
    else
        set_lines(s, hash, last, LINE_GUARD);
    return last;
}

// A line such as "LIMN_POLYGON(sdPolygon, 3) LIMN_POLYLINE(sdPolyline, 3)" defines each first
// argument. Returns its last token.
static const lm_token *add_macro_calls(usage *s, const lm_token *first) {
    const lm_token *last = first;
    while (last[1].kind != LM_TOKEN_END && last[1].line == first->line) last++;
    for (const lm_token *token = first; token < last; token++)
        if (lm_token_is(token, "("))
            add_definition(s, (definition){token + 1, first, last}, LINE_UNUSED);
    return last;
}

// Whatever is neither a definition nor a guard is in use.
static void find_macros_and_uses(usage *s) {
    for (const lm_token *token = s->all.tokens.items; token->kind != LM_TOKEN_END; token++) {
        if (s->lines[token->line] == LINE_UNUSED) continue;
        bool is_ours = is_built_in(s, lm_source_map_find(s->map, token->line));
        if (is_ours && token->kind == LM_TOKEN_DIRECTIVE)
            token = add_directive(s, token);
        else if (is_ours && !strncmp(token->text, "LIMN_", strlen("LIMN_")))
            token = add_macro_calls(s, token);
        else
            use(s, token, token);
    }
}

// Most definitions come before their uses, so a few passes from the end reach them all.
static void follow_mentions(usage *s) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = s->definitions.count; i--;) {
            const definition *d = &s->definitions.items[i];
            if (s->lines[d->first->line] == LINE_USED || !lm_token_map_find(&s->mentioned, d->name))
                continue;
            use(s, d->first, d->last);
            has_grown = true;
        }
    }
}

// The user's lines all stay, comments too.
static void keep_remaining_lines(usage *s, uint32_t last_line) {
    for (uint32_t line = last_line; line > 0; line--) {
        lm_place place = lm_source_map_find(s->map, line);
        if (s->lines[line] == LINE_GUARD && *file_use(s, place)) s->lines[line] = LINE_USED;
        if (place.line && !is_built_in(s, place)) s->lines[line] = LINE_USED;
    }
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static void write_used(const usage *s, const char *text, char *copy) {
    for (uint32_t line = 1; *text; line++) {
        // A block of comments is kept only if the line after it is.
        const char *below = text;
        uint32_t code_line = line;
        for (; s->lines[code_line] == LINE_EMPTY && *below && *below != '\n'; code_line++)
            below = next_line(below);
        size_t length = strcspn(text, "\n");
        if (s->lines[code_line] == LINE_USED) copy = mempcpy(copy, text, length);
        text += length;
        if (*text) *copy++ = *text++;
    }
    *copy = '\0';
}

char *lm_blank_unused(const char *assembled, const lm_source_map *map, const char *root) {
    uint32_t line_count = 1;
    for (const char *at = assembled; (at = strchr(at, '\n')); at++) line_count++;
    usage s = {map, .lines = calloc(line_count + 2, 1),
               .is_file_used = calloc(map->files.count, sizeof(bool))};
    char *copy = malloc(strlen(assembled) + 1);
    s.failed =
        !copy || !s.lines || !s.is_file_used || !lm_declarations_scan(&s.all, strdup(assembled));
    lm_token name = {.text = root, .length = (uint32_t)strlen(root)};
    s.failed = s.failed || !lm_token_map_add(&s.mentioned, &name, sizeof name);
    if (!s.failed) {
        find_globals(&s);
        find_macros_and_uses(&s);
        follow_mentions(&s);
        keep_remaining_lines(&s, line_count);
        write_used(&s, assembled, copy);
    }
    lm_token_map_free(&s.mentioned);
    lm_declarations_free(&s.all);
    free(s.definitions.items);
    free(s.is_file_used);
    free(s.lines);
    if (!s.failed) return copy;
    free(copy);
    return NULL;
}

void lm_close_gaps(char *text) {
    char *kept = text;
    for (const char *at = text; *at; at++) {
        size_t spaces = kept > text && kept[-1] == '\n' ? strspn(at, " ") : 0;
        if (at[spaces] == '\n') at += spaces;
        if (*at != '\n' || kept - text < 2 || kept[-1] != '\n' || kept[-2] != '\n') *kept++ = *at;
    }
    *kept = '\0';
}
