// A definition stays if its name is mentioned by the user's text, in any branch of an #if, or by
// another definition that stays. A comment stays with the line below it.
#include "export/unused.h"

#include "glsl_in/declarations.h"
#include "glsl_in/token_map.h"

#include <stdlib.h>
#include <string.h>

typedef enum line_kind {
    LINE_EMPTY, // or a comment
    LINE_FRAME, // a guard or a condition in a built-in file, which stays if anything there does
    LINE_UNUSED,
    LINE_USED,
} line_kind;

typedef struct definition {
    const lm_token *name, *first, *last;
} definition;

typedef struct sieve {
    const lm_source_map *map;
    lm_declarations all;
    LM_ARRAY(definition) definitions;
    lm_token_map mentioned;
    uint8_t *lines;     // a line_kind for each, from 1
    bool *is_file_used; // by its number
    bool failed;
} sieve;

static bool is_built_in(const sieve *s, lm_place place) {
    return place.line && place.file != s->map->files.items && !place.file->on_disk &&
           strcmp(place.file->name, "<defines>") != 0;
}

static bool *file_use(const sieve *s, lm_place place) {
    return &s->is_file_used[place.file - s->map->files.items];
}

static void set_lines(sieve *s, const lm_token *first, const lm_token *last, line_kind kind) {
    memset(s->lines + first->line, (int)kind, last->line - first->line + 1);
}

static void use(sieve *s, const lm_token *first, const lm_token *last) {
    set_lines(s, first, last, LINE_USED);
    lm_place place = lm_source_map_find(s->map, first->line);
    if (place.line) *file_use(s, place) = true;
    for (const lm_token *token = first; token <= last; token++)
        if (token->kind == LM_TOKEN_NAME)
            s->failed |= !lm_token_map_add(&s->mentioned, token, sizeof *token);
}

static void add_definition(sieve *s, definition found, line_kind kind) {
    set_lines(s, found.first, found.last, kind);
    s->failed |= !LM_PUSH(s->definitions, found);
}

// Of the text that limn generates, only functions can go, such as those of the other styles.
static void find_globals(sieve *s) {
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
static const lm_token *add_directive(sieve *s, const lm_token *hash) {
    const lm_token *name = hash + 2, *last = lm_directive_end(hash) - 1;
    if (lm_token_is(hash + 1, "define"))
        add_definition(s, (definition){name, hash, last}, name == last ? LINE_FRAME : LINE_UNUSED);
    else
        set_lines(s, hash, last, LINE_FRAME);
    return last;
}

// A line such as "LIMN_POLYGON(sdPolygon, 3) LIMN_POLYLINE(sdPolyline, 3)" defines each first
// argument. Returns its last token.
static const lm_token *add_macro_calls(sieve *s, const lm_token *first) {
    const lm_token *last = first;
    while (last[1].kind != LM_TOKEN_END && last[1].line == first->line) last++;
    for (const lm_token *token = first; token < last; token++)
        if (lm_token_is(token, "("))
            add_definition(s, (definition){token + 1, first, last}, LINE_UNUSED);
    return last;
}

// Whatever is no definition and no frame is in use.
static void find_macros_and_uses(sieve *s) {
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
static void follow_mentions(sieve *s) {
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
static void settle_lines(sieve *s, uint32_t last_line) {
    for (uint32_t line = last_line; line > 0; line--) {
        lm_place place = lm_source_map_find(s->map, line);
        if (s->lines[line] == LINE_FRAME && *file_use(s, place)) s->lines[line] = LINE_USED;
        if (place.line && !is_built_in(s, place)) s->lines[line] = LINE_USED;
    }
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static void write_used(const sieve *s, const char *text, char *copy) {
    for (uint32_t line = 1; *text; line++) {
        // A paragraph of comments shares the fate of the line after it.
        const char *below = text;
        uint32_t judge = line;
        for (; s->lines[judge] == LINE_EMPTY && *below && *below != '\n'; judge++)
            below = next_line(below);
        size_t length = strcspn(text, "\n");
        if (s->lines[judge] == LINE_USED) copy = mempcpy(copy, text, length);
        text += length;
        if (*text) *copy++ = *text++;
    }
    *copy = '\0';
}

char *lm_blank_unused(const char *assembled, const lm_source_map *map, const char *root) {
    uint32_t line_count = 1;
    for (const char *at = assembled; (at = strchr(at, '\n')); at++) line_count++;
    sieve s = {map, .lines = calloc(line_count + 2, 1),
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
        settle_lines(&s, line_count);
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
