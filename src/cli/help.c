// A command's help starts with its common options. The others follow under headings that all
// commands share.
#include "cli/help.h"

#include <string.h>

enum { HELP_COLUMN = 29, LINE_COLUMNS = 80 };

// The last takes any option that no other names.
static const struct topic {
    const char *heading, *names;
} topics[] = {
    {"The input", "expression field pass set unit define include-dir common host input-host"},
    {"Characters", "font text text-file characters"},
    {"Size and position", "size dpi view region width height scale page em max-size at point nan"},
    {"Time", "time frames duration frame first-frame fps shutter shutter-samples"},
    {"The picture", "style exact samples"},
    {"The outline",
     "layer level tolerance offset corners miter-limit bit fill-holes no-arcs min-width"},
    {"The texture", "sdf alpha msdf mtsdf range"},
    {"The output", "output format depth quality straight-alpha json bmfont webgl name all port"},
    {"How it is computed", "device instruction-set threads max-steps no-prune no-jit stats"},
    {"Other options", NULL},
};

void lm_print_overview(FILE *to) {
    fputs("limn draws with 2D signed distance fields.\n\n"
          "Usage: limn COMMAND INPUT [options]\n"
          "       limn --version\n",
          to);
    const char *heading = "";
    for (const lm_command *const *command = lm_commands; *command; command++) {
        if (strcmp(heading, (*command)->heading) != 0)
            fprintf(to, "\n%s:\n", heading = (*command)->heading);
        fprintf(to, "  %-8s %s\n", (*command)->name, (*command)->summary);
    }
    fputs("\nExamples:\n"
          "  limn render shapes.frag --size 1920x1080 -o shapes.png\n"
          "  limn trace logo.svg --offset 3mm --fill-holes -o sticker.svg\n"
          "  limn atlas --font Roboto -o roboto.png\n\n"
          "'limn COMMAND --help' lists a command's options.\n",
          to);
}

// The length of the text up to where a line may end. A line that started with a dash would look
// like an option's row, and a default stays with its label.
static int unbreakable_length(const char *text) {
    const char *end = text + strcspn(text, " \n");
    while (*end == ' ' && (end[1] == '-' || (*text == '(' && end[-1] == ':')))
        end += 1 + strcspn(end + 1, " \n");
    return (int)(end - text);
}

// The cursor is at `indent` already.
static void print_wrapped(const char *text, int indent) {
    int column = indent;
    for (char space = 0; *text; text += space != 0) {
        int length = unbreakable_length(text);
        if (space == '\n' || (space && column + 1 + length > LINE_COLUMNS))
            column = printf("\n%*s", indent, "") - 1;
        else if (space)
            column += printf(" ");
        column += printf("%.*s", length, text);
        text += length;
        space = *text;
    }
    putchar('\n');
}

// A zeroed row if the command has no words of its own for the option.
static lm_option_help own_help(const lm_command *command, const char *name) {
    for (const lm_option_help *own = command->shared_help; own && own->name; own++)
        if (strcmp(own->name, name) == 0) return *own;
    return (lm_option_help){0};
}

static void print_option(const lm_command *command, const lm_option *option) {
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    column += printf("--%s %s", option->name, option->value ? option->value : "");
    if (column >= HELP_COLUMN) { // a long list of values has the line to itself
        putchar('\n');
        column = 0;
    }
    printf("%*s", HELP_COLUMN - column, "");
    const char *own = own_help(command, option->name).help;
    print_wrapped(own ? own : option->help, HELP_COLUMN);
}

// The place of a name among words with spaces between them, or -1.
static int place_among(const char *names, const char *name) {
    for (int place = 0; *names; place++) {
        size_t length = strcspn(names, " ");
        if (length == strlen(name) && memcmp(names, name, length) == 0) return place;
        names += length + (names[length] == ' ');
    }
    return -1;
}

// Section 0 has the common options, and each later one a topic's. `place` gets the option's order
// within its section.
static size_t section_of(const lm_command *command, const char *name, int *place) {
    if ((*place = place_among(command->common, name)) >= 0) return 0;
    const char *heading = own_help(command, name).heading;
    size_t topic = 0;
    for (; topics[topic].names; topic++) {
        *place = place_among(topics[topic].names, name);
        if (heading ? strcmp(heading, topics[topic].heading) == 0 : *place >= 0) break;
    }
    if (*place < 0) *place = 0;
    return topic + 1;
}

static void print_section(const lm_command *command, size_t section) {
    const lm_option *const tables[] = {command->options, lm_shared_option_table};
    const char *heading = section ? topics[section - 1].heading : "Common options";
    for (int wanted = 0, last = 0, place; wanted <= last; wanted++) {
        for (size_t i = 0; i < LM_COUNT(tables); i++) {
            for (const lm_option *option = tables[i]; option->name; option++) {
                if (section_of(command, option->name, &place) != section) continue;
                if (place > last) last = place;
                if (place != wanted) continue;
                if (heading) printf("\n%s:\n", heading);
                heading = NULL;
                print_option(command, option);
            }
        }
    }
}

void lm_print_help(const lm_command *command) {
    printf("Usage: limn %s %s [options]\n\n", command->name,
           command->takes_many ? "[INPUT...]" : "INPUT");
    print_wrapped(command->about, 0);
    printf("\nINPUT is a GLSL file or a drawing%s.\n",
           command->needs_file ? "" : ", or - to read either from standard input");
    print_wrapped("A field gives the signed distance at each point, as float sdf(vec2 p) does. "
                  "A drawing is an SVG, PNG or JPEG file used as a shape, measured in millimetres; "
                  "logo.svg#id is one element of an SVG.",
                  0);
    for (size_t section = 0; section <= LM_COUNT(topics); section++)
        print_section(command, section);
    printf("\nExamples:\n%s", command->examples);
}
