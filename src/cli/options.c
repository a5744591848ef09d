// Option tables over getopt_long.
#include "cli/options.h"

#include "cli/messages.h"

#include <assert.h>
#include <getopt.h>
#include <string.h>

enum {
    MAX_OPTIONS = 64,
    OPERAND = 1,      // what getopt_long returns for a word that is not an option
    FIRST_CODE = 256, // plus its index, for an option that has no letter
};

typedef struct parser {
    size_t count;
    const lm_option *options[MAX_OPTIONS];
    void *targets[MAX_OPTIONS];
    const char *values[MAX_OPTIONS]; // the last that each option was given, or NULL
    struct option names[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
} parser;

static void prepare(parser *p, const lm_option_group *groups) {
    char *letter = stpcpy(p->letters, "-:"); // operands in place; a missing value is ':'
    for (size_t g = 0; groups[g].table; g++) {
        for (const lm_option *option = groups[g].table; option->name; option++, p->count++) {
            assert(p->count < MAX_OPTIONS);
            p->options[p->count] = option;
            p->targets[p->count] = (char *)groups[g].settings + option->offset;
            p->names[p->count] =
                (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                option->letter ? option->letter : FIRST_CODE + (int)p->count};
            if (option->letter) *letter++ = option->letter;
            if (option->letter && option->value) *letter++ = ':';
        }
    }
}

// getopt_long takes any unique abbreviation. Refusing them lets options be added without changing
// what a script does.
static bool check_name(const parser *p, const char *word, limn_error *error) {
    size_t dashes = word[1] == '-' ? 2 : 1, length = strcspn(word + dashes, "=");
    const char *meant = NULL;
    for (size_t i = 0; i < p->count; i++) {
        const lm_option *option = p->options[i];
        bool begins_it = length > 1 && strncmp(option->name, word + dashes, length) == 0;
        if (dashes == 1 ? option->letter == word[1] : begins_it && !option->name[length])
            return true;
        if (begins_it && !meant) meant = option->name;
    }
    int shown = (int)(dashes + length);
    if (meant)
        return lm_fail_usage(error, "unknown option '%.*s'; did you mean --%s?", shown, word,
                             meant);
    return lm_fail_usage(error, "unknown option '%.*s'; --help lists the options", shown, word);
}

static bool parse_value(const lm_option *option, const char *text, void *target,
                        limn_error *error) {
    if (option->parse(text, target, error)) return true;
    if (text && !strchr(option->value, ',')) lm_explain_comma(text, error);
    return false;
}

// Two names for one option share a target. Flags and lists lose nothing by being repeated.
static void warn_if_repeated(parser *p, size_t index, const char *value) {
    if (!value || p->options[index]->parse == lm_add_word) return;
    for (size_t i = 0; i < p->count; i++) {
        if (!p->values[i] || p->targets[i] != p->targets[index]) continue;
        lm_warn("--%s is given twice, and only the last counts: '%s' replaces '%s'",
                p->options[index]->name, value, p->values[i]);
        p->values[i] = NULL;
    }
    p->values[index] = value;
}

// `word` is the option as it was typed, and `code` what getopt_long made of it.
static bool take_option(parser *p, const char *word, int code, limn_error *error) {
    if (!check_name(p, word, error)) return false;
    int shown = word[1] == '-' ? (int)strcspn(word, "=") : 2;
    if (code == ':' || (optarg && !*optarg))
        return lm_fail_usage(error, "%.*s needs a value", shown, word);
    for (size_t i = 0; i < p->count; i++) {
        if (p->names[i].val != code) continue;
        if (!parse_value(p->options[i], optarg, p->targets[i], error))
            return lm_blame(error, "%.*s %s", shown, word, optarg ? optarg : "");
        warn_if_repeated(p, i, optarg);
        return true;
    }
    return lm_fail_usage(error, "%.*s takes no value", shown, word);
}

bool lm_parse_options(int argc, char **argv, const lm_option_group *groups, lm_strings *operands,
                      limn_error *error) {
    parser p = {0};
    prepare(&p, groups);
    optind = 0; // resets getopt_long
    for (;;) {
        const char *word = argv[optind ? optind : 1];
        int code = getopt_long(argc, argv, p.letters, p.names, NULL);
        if (code == -1) break;
        bool ok = code == OPERAND ? lm_add_word(word, operands, error)
                                  : take_option(&p, word, code, error);
        if (!ok) return false;
    }
    for (int i = optind; i < argc; i++)
        if (!lm_add_word(argv[i], operands, error)) return false;
    return true;
}

const lm_option *lm_find_option(const lm_option *table, const char *name) {
    while (table->name && strcmp(table->name, name) != 0) table++;
    return table->name ? table : NULL;
}

bool lm_set_option(const lm_option_group *groups, const char *name, const char *text,
                   limn_error *error) {
    for (; groups->table; groups++) {
        const lm_option *option = lm_find_option(groups->table, name);
        if (option)
            return parse_value(option, text, (char *)groups->settings + option->offset, error) ||
                   lm_blame(error, "--%s %s", name, text);
    }
    return lm_fail_usage(error, "unknown option '--%s'", name);
}

bool lm_parse_flag(const char *text, void *target, limn_error *error) {
    (void)text, (void)error;
    *(bool *)target = true;
    return true;
}

bool lm_parse_word(const char *text, void *target, limn_error *error) {
    (void)error;
    *(const char **)target = text;
    return true;
}

bool lm_add_word(const char *text, void *target, limn_error *error) {
    lm_strings *words = target;
    if (!LM_RESERVE(*words, words->count + 2)) return lm_fail_memory(error);
    words->items[words->count++] = text;
    words->items[words->count] = NULL;
    return true;
}
