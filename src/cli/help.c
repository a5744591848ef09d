// A command's help starts with its common options. The others follow under headings that all
// commands share.
#include "cli/help.h"

#include <string.h>

enum { HELP_COLUMN = 28 };

// The last takes any option that no other names.
static const struct topic {
    const char *heading, *names;
} topics[] = {
    {"The input", "expression field pass set unit define include-dir common host input-host"},
    {"Characters", "font text text-file characters"},
    {"Size and place", "size dpi view region width height scale page em max-size at point nan"},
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

static void print_option(const lm_option *option) {
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    column += printf("--%s %s", option->name, option->value ? option->value : "");
    if (column > HELP_COLUMN) { // a long list of values has the line to itself
        putchar('\n');
        column = 0;
    }
    for (const char *line = option->help; *line; column = 0) {
        int length = (int)strcspn(line, "\n");
        printf("%*s %.*s\n", HELP_COLUMN - column, "", length, line);
        line += length + (line[length] == '\n');
    }
}

// The place of a name among words that spaces part, or -1.
static int place_among(const char *names, const char *name) {
    for (int place = 0; *names; place++) {
        size_t length = strcspn(names, " ");
        if (length == strlen(name) && memcmp(names, name, length) == 0) return place;
        names += length + (names[length] == ' ');
    }
    return -1;
}

// Section 0 has the common options, and each later one a topic's. Within it, options go by `place`.
static size_t section_of(const lm_command *command, const char *name, int *place) {
    size_t section = 0;
    for (const char *names = command->common; names; names = topics[section++].names)
        if ((*place = place_among(names, name)) >= 0) return section;
    *place = 0;
    return section;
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
                print_option(option);
            }
        }
    }
}

void lm_print_help(const lm_command *command) {
    printf("Usage: limn %s %s [options]\n\n%s\n", command->name,
           command->takes_many ? "[INPUT...]" : "INPUT", command->about);
    puts("INPUT is a GLSL file, a drawing, - for standard input, or -e EXPR. A drawing is an\n"
         "SVG, one element of one as in logo.svg#id, a PNG or a JPEG, and is in millimetres.\n"
         "Defaults are in brackets.");
    for (size_t section = 0; section <= LM_COUNT(topics); section++)
        print_section(command, section);
    printf("\nExamples:\n%s", command->examples);
}
