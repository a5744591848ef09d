// Cutting GLSL into tokens. Spaces and comments are the gaps between them.
#include "glsl_in/token.h"

#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool lm_is_word_character(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

size_t lm_fold_name(const char *name, const char *dropped, char *folded, size_t size) {
    size_t length = 0;
    for (; *name && length < size - 1; name++)
        if (!strchr(dropped, *name))
            folded[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name + 'a' - 'A' : *name);
    folded[length] = '\0';
    return length;
}

// The length of the space, comment or line continuation at `text`, or 0.
static size_t gap_length(const char *text) {
    if (*text == ' ' || *text == '\t') return 1;
    if (*text == '\\') return text[1] == '\n' ? 2 : 0;
    if (*text != '/') return 0;
    if (text[1] == '/') return strcspn(text, "\n");
    const char *end = text[1] == '*' ? strstr(text + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - text) : 0;
}

static size_t number_length(const char *text) {
    size_t n = 1;
    while (lm_is_word_character(text[n]) || text[n] == '.' ||
           ((text[n] == '+' || text[n] == '-') && (text[n - 1] | 0x20) == 'e'))
        n++;
    return n;
}

static size_t symbol_length(const char *text) {
    size_t n = text[1] == text[0] && strchr("+-<>&|^#", text[0]) ? 2 : 1;
    return n + (text[n] == '=' && strchr("+-*/%<>&|^=!", text[0]));
}

size_t lm_string_length(const char *text) {
    if (*text != '"') return 0;
    for (size_t n = 1; text[n] && text[n] != '\n' && text[n] != '\r'; n++) {
        if (text[n] == '"') return n + 1;
        n += text[n] == '\\' && (text[n + 1] == '"' || text[n + 1] == '\\');
    }
    return 0;
}

static lm_token read_token(const char *text) {
    lm_token_kind kind = LM_TOKEN_FOREIGN;
    size_t length = 1;
    if (is_digit(*text) || (*text == '.' && is_digit(text[1]))) {
        kind = LM_TOKEN_NUMBER;
        length = number_length(text);
    } else if (lm_is_word_character(*text)) {
        kind = LM_TOKEN_NAME;
        while (lm_is_word_character(text[length])) length++;
    } else if (*text == '/' && text[1] == '*') {
        kind = LM_TOKEN_OPEN_COMMENT;
        length = strlen(text);
    } else if (lm_string_length(text)) {
        kind = LM_TOKEN_STRING;
        length = lm_string_length(text);
    } else if (strchr("+-*/%<>&|^=!~?:;,.()[]{}#", *text)) {
        kind = LM_TOKEN_SYMBOL;
        length = symbol_length(text);
    } else {
        while ((text[length] & 0xc0) == 0x80) length++;
    }
    return (lm_token){.text = text, .length = (uint32_t)length, .kind = kind};
}

bool lm_tokenize(const char *text, lm_tokens *tokens) {
    uint32_t line = 1;
    bool starts_line = true, in_directive = false;
    tokens->count = 0;
    while (*text) {
        size_t gap = gap_length(text);
        if (gap) {
            while (gap--) line += *text++ == '\n';
        } else if (*text == '\n') {
            text++;
            line++;
            starts_line = true;
            in_directive = false;
        } else {
            lm_token token = read_token(text);
            if (starts_line && *text == '#') {
                token.kind = LM_TOKEN_DIRECTIVE;
                in_directive = true;
            }
            token.line = line;
            token.in_directive = in_directive;
            if (!LM_PUSH(*tokens, token)) return false;
            starts_line = false;
            text += token.length;
        }
    }
    if (!LM_PUSH(*tokens, (lm_token){.text = text, .line = line})) return false;
    tokens->count--;
    return true;
}

bool lm_token_is(const lm_token *token, const char *text) {
    return *token->text == *text && !strncmp(token->text, text, token->length) &&
           !text[token->length];
}

bool lm_token_in(const lm_token *token, const char *words) {
    if (token->kind == LM_TOKEN_END) return false;
    for (const char *word = words; (word = strchr(word, *token->text)); word++)
        if ((word == words || word[-1] == ' ') && !strncmp(word, token->text, token->length) &&
            (word[token->length] == ' ' || !word[token->length]))
            return true;
    return false;
}

bool lm_word_in(const char *word, const char *words) {
    lm_token token = {word, (uint32_t)strlen(word), .kind = *word ? LM_TOKEN_NAME : LM_TOKEN_END};
    return lm_token_in(&token, words);
}

bool lm_tokens_equal(const lm_token *a, const lm_token *b) {
    return a->length == b->length && !memcmp(a->text, b->text, a->length);
}

bool lm_tokens_mention(const lm_tokens *tokens, const char *text) {
    size_t length = strlen(text);
    for (size_t i = 0; i < tokens->count; i++)
        if (tokens->items[i].length == length && lm_token_is(&tokens->items[i], text)) return true;
    return false;
}

bool lm_token_is_numeric_type(const lm_token *token) {
    return lm_token_in(token, "float int uint bool vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 "
                              "uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 "
                              "mat3x3 mat3x4 mat4x2 mat4x3 mat4x4");
}

bool lm_token_opens(const lm_token *token) {
    return *token->text == '(' || *token->text == '[' || *token->text == '{';
}

bool lm_token_closes(const lm_token *token) {
    return *token->text == ')' || *token->text == ']' || *token->text == '}';
}

const lm_token *lm_closing_bracket(const lm_token *open) {
    const lm_token *token = open;
    for (size_t depth = 0; token->kind != LM_TOKEN_END; token++) {
        depth += lm_token_opens(token);
        if (lm_token_closes(token) && --depth == 0) break;
    }
    return token;
}

const lm_token *lm_expression_end(const lm_token *token) {
    while (token->kind != LM_TOKEN_END && !lm_token_closes(token) && !lm_token_in(token, ", ;")) {
        if (lm_token_opens(token)) token = lm_closing_bracket(token);
        if (token->kind != LM_TOKEN_END) token++;
    }
    return token;
}

const lm_token *lm_directive_end(const lm_token *token) {
    do token++;
    while (token->in_directive && token->kind != LM_TOKEN_DIRECTIVE);
    return token;
}
