// A probe as lines to read: the place, the function, and what happened there, indented by depth.
#include "cli/probe_text.h"

#include "cli/float_text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_ELEMENTS = 16 };

typedef struct layout {
    int place_width, function_width;
    bool shows_all;
} layout;

static void print_float(float value) {
    if (!isfinite(value)) {
        fputs(lm_unusual_float_name(value), stdout);
        return;
    }
    char text[32];
    (void)snprintf(text, sizeof text, "%.9g", lm_shortest_decimal(value));
    printf("%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

static void print_value(const layout *l, limn_probe_value value);

static void print_named(const layout *l, limn_probe_value value, bool is_first) {
    if (!is_first) fputs(", ", stdout);
    if (value.name && *value.name) printf(value.scalars ? "%s: " : "out %s", value.name);
    if (value.scalars) print_value(l, value);
}

static void print_parts(const layout *l, limn_probe_value value) {
    size_t count = value.type->part_count;
    bool is_cut = !l->shows_all && value.type->form == LIMN_PROBE_LIST && count > SHOWN_ELEMENTS;
    printf("%s(", value.type->name);
    for (size_t i = 0; i < (is_cut ? SHOWN_ELEMENTS : count); i++)
        print_named(l, limn_probe_part(value, i), i == 0);
    fputs(is_cut ? ", ...)" : ")", stdout);
}

static void print_value(const layout *l, limn_probe_value value) {
    switch (value.type->form) {
    case LIMN_PROBE_FLOAT: print_float(value.scalars->f); break;
    case LIMN_PROBE_INT: printf("%d", value.scalars->i); break;
    case LIMN_PROBE_UINT: printf("%uu", value.scalars->u); break;
    case LIMN_PROBE_BOOL: fputs(value.scalars->u ? "true" : "false", stdout); break;
    case LIMN_PROBE_SAMPLER: fputs(limn_probe_sampler(value), stdout); break;
    default: print_parts(l, value);
    }
}

static void print_result(const layout *l, const char *before, limn_probe_value value) {
    if (!value.type) return;
    fputs(before, stdout);
    print_value(l, value);
}

// A control character in a file's name would break the line, or drive the terminal.
static void print_name(const char *name) {
    for (; *name; name++) putchar((unsigned char)*name < ' ' || *name == '\x7f' ? '?' : *name);
}

static int print_place(limn_probe_place place) {
    print_name(place.file);
    return (int)strlen(place.file) + printf(":%u", place.line);
}

static bool ends_with_return(const limn_probe_entry *call) {
    const limn_probe_entry *last = NULL;
    for (size_t i = 0; limn_probe_child(call, i); i++) last = limn_probe_child(call, i);
    return last && last->kind == LIMN_PROBE_RETURN;
}

static void print_call(const layout *l, const limn_probe_entry *call) {
    printf("%s(", call->name);
    for (size_t i = 0; i < call->argument_count; i++) print_named(l, call->arguments[i], i == 0);
    putchar(')');
    if (!ends_with_return(call)) print_result(l, " -> ", call->value);
}

static void print_statement(const layout *l, const limn_probe *probe,
                            const limn_probe_entry *entry) {
    const char *plural = entry->number == 1 ? "" : "s";
    switch (entry->kind) {
    case LIMN_PROBE_ASSIGNMENT:
        fputs(entry->name, stdout);
        print_result(l, " = ", entry->value);
        break;
    case LIMN_PROBE_CALL: print_call(l, entry); break;
    case LIMN_PROBE_RETURN:
        fputs("return", stdout);
        print_result(l, " ", entry->value);
        break;
    case LIMN_PROBE_LOOP: printf("loop of %u step%s", entry->number, plural); break;
    case LIMN_PROBE_STEP: printf("step %u", entry->number); break;
    case LIMN_PROBE_FOLD: printf("... %u step%s, which --all shows", entry->number, plural); break;
    case LIMN_PROBE_DISCARD: fputs("discard", stdout); break;
    case LIMN_PROBE_NAN:
        printf(*probe->nan->operation ? "!! '%s' makes the NaN" : "!! the NaN is born",
               probe->nan->operation);
    }
}

static void print_entries(const layout *l, const limn_probe *probe, const limn_probe_entry *parent,
                          int depth) {
    const limn_probe_entry *entry;
    for (size_t i = 0; (entry = limn_probe_child(parent, i)); i++) {
        int width = print_place(entry->place);
        printf("%*s  %-*s  %*s", l->place_width - width, "", l->function_width,
               entry->place.function, 2 * depth, "");
        print_statement(l, probe, entry);
        putchar('\n');
        print_entries(l, probe, entry, depth + 1);
    }
}

static void measure(layout *l, const limn_probe_entry *parent) {
    const limn_probe_entry *entry;
    for (size_t i = 0; (entry = limn_probe_child(parent, i)); i++) {
        int place = snprintf(NULL, 0, "%s:%u", entry->place.file, entry->place.line);
        int function = (int)strlen(entry->place.function);
        if (place > l->place_width) l->place_width = place;
        if (function > l->function_width) l->function_width = function;
        measure(l, entry);
    }
}

static void print_birth(const limn_probe *probe) {
    limn_nan_birth nan = *probe->nan;
    fputs("the NaN is born at ", stdout);
    print_place(nan.place);
    printf(", in %s", nan.place.function);
    if (*nan.operation) printf(", from '%s'", nan.operation);
    if (nan.x != probe->x || nan.y != probe->y)
        printf(", at pixel %d,%d; a derivative brings it here", nan.x, nan.y);
    putchar('\n');
}

static void print_heading(const limn_probe *probe, const lm_probe_label *label) {
    printf("pixel %d,%d", probe->x, probe->y);
    if (label->pass) {
        fputs(" of ", stdout);
        print_name(label->pass);
        printf(" in frame %d", label->frame);
    }
    putchar('\n');
}

static void print_vec4(const char *name, const float channels[4]) {
    printf("%s vec4(", name);
    for (int i = 0; i < 4; i++) {
        print_float(channels[i]);
        fputs(i < 3 ? ", " : ")", stdout);
    }
}

void lm_probe_print(const limn_probe *probe, const lm_probe_label *label, bool shows_all) {
    layout l = {.shows_all = shows_all};
    measure(&l, probe->top);
    print_heading(probe, label);
    print_entries(&l, probe, probe->top, 0);
    if (probe->is_cut_short) return;
    if (probe->has_field) {
        fputs("field ", stdout);
        print_float(probe->field);
        putchar('\n');
    }
    const uint8_t *bytes = probe->bytes;
    if (label->is_buffer) {
        print_vec4("the buffer holds", label->texel);
        putchar('\n');
    } else {
        print_vec4("colour", probe->color);
        printf(", drawn as #%02x%02x%02x%02x\n", bytes[0], bytes[1], bytes[2], bytes[3]);
    }
    if (probe->nan) print_birth(probe);
}
