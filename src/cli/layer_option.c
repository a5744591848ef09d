// Parsing FIELD[,KEY=VALUE]...
#include "cli/layer_option.h"

#include "cli/messages.h"
#include "cli/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_DEGREES = 45 };

static const char *const mode_names[] = {"cut", "fill", "hatch", "rings"};

const char *lm_layer_mode_name(limn_layer_mode mode) { return mode_names[mode]; }

static bool parse_mode(const char *text, void *target, limn_error *error) {
    int index;
    if (!lm_parse_choice(text, LM_LAYER_MODES, &index, error)) return false;
    *(limn_layer_mode *)target = (limn_layer_mode)index;
    return true;
}

static bool parse_color(const char *text, void *target, limn_error *error) {
    // Each is the pure colour that laser software looks for. CSS's green is darker.
    static const struct {
        const char *name;
        int32_t rgb;
    } named[] = {{"black", 0},         {"red", 0xff0000},   {"green", 0x00ff00},
                 {"blue", 0x0000ff},   {"cyan", 0x00ffff},  {"magenta", 0xff00ff},
                 {"yellow", 0xffff00}, {"orange", 0xff8000}};
    int32_t *color = target;
    for (size_t i = 0; i < LM_COUNT(named); i++) {
        if (!lm_is_word(text, named[i].name)) continue;
        *color = named[i].rgb;
        return true;
    }
    text += *text == '#';
    uint8_t rgb[4];
    if (lm_read_hex_color(text, strlen(text), rgb) != 3)
        return lm_fail_usage(error,
                             "expected a colour such as #ff0000, or black, red, green, blue, "
                             "cyan, magenta, yellow or orange");
    *color = rgb[0] << 16 | rgb[1] << 8 | rgb[2];
    return true;
}

static bool parse_degrees(const char *text, void *target, limn_error *error) {
    return lm_read_number(text, "deg|degree|degrees|\u00b0", target) ||
           lm_fail_usage(error, "expected degrees, such as 45");
}

#define AT(member) offsetof(lm_layer_option, member)

enum { NAME, MODE, COLOR, OFFSET, SPACING, ANGLE, KEYS };

static const struct {
    const char *words;
    lm_option_parser *parse;
    size_t offset;
} keys[KEYS] = {
    [NAME] = {"name", lm_parse_word, AT(name)},
    [MODE] = {"mode", parse_mode, AT(mode)},
    [COLOR] = {"color|colour", parse_color, AT(color)},
    [OFFSET] = {"offset", lm_parse_length, AT(offset)},
    [SPACING] = {"spacing", lm_parse_positive_length, AT(spacing)},
    [ANGLE] = {"angle", parse_degrees, AT(degrees)},
};

// The key of "KEY=VALUE", or KEYS. `value` gets what follows.
static int find_key(const char *text, const char **value) {
    int key = 0;
    while (key < KEYS && !(*value = lm_scan_word(lm_scan_word(text, keys[key].words), "="))) key++;
    return key;
}

// Cuts the text at its first comma outside brackets, and trims it. `rest` gets NULL after the last.
static char *next_part(char **rest) {
    char *start = *rest + strspn(*rest, " "), *end = start;
    for (int depth = 0; *end && (*end != ',' || depth > 0); end++)
        depth += (*end == '(') - (*end == ')');
    *rest = *end ? end + 1 : NULL;
    while (end > start && end[-1] == ' ') end--;
    *end = '\0';
    return start;
}

static bool parse_setting(const char *part, lm_layer_option *layer, bool is_given[KEYS],
                          limn_error *error) {
    const char *value;
    int key = find_key(part, &value);
    if (key == KEYS && lm_is_word(part, LM_LAYER_MODES))
        return lm_fail_usage(error, "write mode=%s", part);
    if (key == KEYS) {
        lm_error_set(error, LIMN_ERROR_ARGUMENT,
                     "'%s' is not one of mode=, color=, offset=, spacing=, angle= and name=", part);
        if (part - layer->parts >= 2)
            lm_explain_comma(layer->text + (part - layer->parts) - 2, error);
        return false;
    }
    if (is_given[key])
        return lm_fail_usage(error, "%.*s is given twice", (int)strcspn(part, " ="), part);
    is_given[key] = true;
    return keys[key].parse(value, (char *)layer + keys[key].offset, error) ||
           lm_blame(error, "%s", part);
}

bool lm_parse_layer(const char *text, lm_layer_option *layer, limn_error *error) {
    *layer =
        (lm_layer_option){text, strdup(text), .color = LIMN_NEXT_COLOR, .degrees = DEFAULT_DEGREES};
    if (!layer->parts) return lm_fail_memory(error);
    char *rest = layer->parts;
    const char *value;
    if (find_key(text, &value) == KEYS) layer->field = next_part(&rest);
    if (layer->field && !*layer->field) layer->field = NULL;
    bool is_given[KEYS] = {0};
    while (rest) {
        const char *part = next_part(&rest);
        if (*part && !parse_setting(part, layer, is_given, error)) return false;
    }
    layer->has_offset = is_given[OFFSET];
    if (is_given[SPACING] && layer->mode < LIMN_LAYER_HATCH)
        return lm_fail_usage(error, "spacing is for mode=hatch or mode=rings");
    return !is_given[ANGLE] || layer->mode == LIMN_LAYER_HATCH ||
           lm_fail_usage(error, "angle is for mode=hatch");
}
