// Taking a variable out of a shader. After certain instructions the machine copies it to a cell of
// its own, which branches and loops then carry to the end like any other.
#include "spirv/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct scan {
    const lm_module *module;
    lm_watch watch;
    const uint32_t *first, *end; // the watched function's instructions
    limn_error *error;
    uint32_t first_line;        // the one in force where the function starts, or 0
    const lm_source_file *file; // of the watched line
} scan;

static bool is_within(const scan *s, const uint32_t *instruction) {
    return instruction >= s->first && instruction < s->end;
}

bool lm_can_watch(const lm_module *module, const uint32_t *instruction) {
    if (lm_opcode(instruction) != SpvOpVariable) return false;
    uint32_t id = instruction[2], storage = instruction[3];
    return (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate) &&
           (!lm_is_made_up(module, id) || strcmp(lm_name_of(module, id), LM_FIELD_VARIABLE) == 0) &&
           module->ids[id].first_use &&
           lm_opcode(lm_defining(module, lm_pointee(module, id))) == SpvOpTypeFloat;
}

static bool is_candidate(const scan *s, const uint32_t *instruction) {
    return lm_can_watch(s->module, instruction) &&
           (is_within(s, instruction) || instruction[3] == SpvStorageClassPrivate);
}

// The variable of the watched name that an instruction writes to, or 0.
static uint32_t written_by(const scan *s, const uint32_t *instruction) {
    uint32_t target;
    if (lm_opcode(instruction) == SpvOpStore)
        target = instruction[1];
    else if (lm_opcode(instruction) == SpvOpExtInst) // modf
        target = instruction[lm_word_count(instruction) - 1];
    else
        return 0;
    bool is_watched = is_candidate(s, lm_defining(s->module, target)) &&
                      strcmp(lm_name_of(s->module, target), s->watch.variable) == 0;
    return is_watched ? target : 0;
}

static void enter(scan *s, const uint32_t *function) {
    s->first = s->end = function;
    while (lm_opcode(s->end) != SpvOpFunctionEnd) s->end += lm_word_count(s->end);
}

static scan start_scan(const lm_module *module, lm_watch watch, limn_error *error) {
    scan s = {module, watch, module->words, module->words, .error = error};
    for (size_t i = 0; i < module->functions.count && s.first == s.end; i++) {
        uint32_t id = module->functions.items[i].id;
        if (lm_function_is_named(module, id, watch.function)) enter(&s, lm_defining(module, id));
    }
    return s;
}

void lm_list_fields(const lm_module *module, const char *function, const char *other_fields,
                    char list[LM_FIELD_LIST_SIZE]) {
    enum { MAX_SHOWN = 40 };
    scan s = start_scan(module, (lm_watch){.function = function}, NULL);
    const char *names[MAX_SHOWN + 1];
    size_t count = 0;
    (void)snprintf(list, LM_FIELD_LIST_SIZE, "%s", other_fields ? other_fields : "");
    LM_EACH_INSTRUCTION(at, module) {
        if (!is_candidate(&s, at)) continue;
        size_t i = 0, used = strlen(list);
        for (names[count] = lm_name_of(module, at[2]); strcmp(names[i], names[count]) != 0;) i++;
        if (i < count) continue;
        if (count == MAX_SHOWN) {
            (void)snprintf(list + used, LM_FIELD_LIST_SIZE - used, " and more");
            return;
        }
        (void)snprintf(list + used, LM_FIELD_LIST_SIZE - used, "%s%s", used ? ", " : "",
                       names[count++]);
    }
}

static bool fail_unknown(const scan *s, const char *other_fields) {
    char list[LM_FIELD_LIST_SIZE];
    lm_list_fields(s->module, s->watch.function, other_fields, list);
    return lm_fail(s->error, LIMN_ERROR_ARGUMENT,
                   "no function 'float %s(vec2)' and no float variable '%s' in %s; %s%s",
                   s->watch.variable, s->watch.variable, s->watch.function,
                   *list ? "the fields are " : "this shader has no field", list);
}

// A whole name counts for more than the end of a path.
static bool find_file(scan *s) {
    const lm_source_map *map = s->module->map;
    const char *wanted = s->watch.file;
    if (!wanted) s->file = map ? map->files.items : NULL;
    for (size_t i = 0; wanted && map && i < map->files.count; i++) {
        const char *name = map->files.items[i].name;
        size_t extra = strlen(name) - strlen(wanted);
        bool is_end = strlen(name) > strlen(wanted) && name[extra - 1] == '/' &&
                      strcmp(name + extra, wanted) == 0;
        if (strcmp(name, wanted) == 0 || (is_end && !s->file)) s->file = &map->files.items[i];
    }
    return s->file || !wanted ||
           lm_fail(s->error, LIMN_ERROR_ARGUMENT, "the shader includes no file '%s'", wanted);
}

// The line in the watched file, or 0.
static uint32_t own_line(const scan *s, uint32_t assembled_line) {
    lm_place place = lm_source_map_find(s->module->map, assembled_line);
    return place.file && place.file == s->file ? place.line : 0;
}

// Moves on to another function, if only that one assigns the variable on the watched line.
static scan follow_line(const scan *entry) {
    scan found = *entry, current = *entry;
    uint32_t line = 0;
    LM_EACH_INSTRUCTION(at, entry->module) {
        if (lm_opcode(at) == SpvOpLine) line = own_line(entry, at[2]);
        if (lm_opcode(at) == SpvOpFunction) {
            enter(&current, at);
            current.first_line = line;
        }
        if (line != entry->watch.line || !written_by(&current, at)) continue;
        if (is_within(entry, at)) return *entry;
        found = current;
    }
    return found;
}

// Of the variables with the watched name, a line means the last that was written by then, unless
// that one has gone out of scope and left another in view. Returns 0 after an error.
static uint32_t variable_at_line(const scan *s) {
    uint32_t line = s->first_line, last_line = line, variable = 0;
    for (const uint32_t *at = s->first; at < s->end; at += lm_word_count(at)) {
        if (lm_opcode(at) == SpvOpLine) line = own_line(s, at[2]);
        if (line > last_line) last_line = line;
        uint32_t written = line <= s->watch.line ? written_by(s, at) : 0;
        uint32_t scope_end = s->module->ids[written].scope_end;
        if (written && (!scope_end || own_line(s, scope_end) >= s->watch.line)) variable = written;
    }
    if (s->watch.line > last_line + 1)
        return lm_fail(s->error, LIMN_ERROR_ARGUMENT,
                       "line %u is past the end of %s, whose last statement is on line %u",
                       s->watch.line, s->watch.function, last_line);
    if (!variable)
        lm_error_set(s->error, LIMN_ERROR_ARGUMENT, "%s gives '%s' no value by line %u",
                     s->watch.function, s->watch.variable, s->watch.line);
    return variable;
}

// A line leaves the variable as the last write up to it did. Passing the line counts too, since in
// a loop that write may stand further down.
static bool mark_up_to_line(const scan *s, lm_watched *watched) {
    uint32_t variable = variable_at_line(s), line = s->first_line;
    bool is_written = false;
    for (const uint32_t *at = s->first; variable && at < s->end; at += lm_word_count(at)) {
        if (lm_opcode(at) == SpvOpLine) line = own_line(s, at[2]);
        bool writes = line <= s->watch.line && written_by(s, at) == variable;
        is_written |= writes;
        if (writes || (is_written && line == s->watch.line))
            watched->variables[at - s->module->words] = variable;
    }
    return variable != 0;
}

// A turn counts only the assignments that the line itself makes. So does a line of an include,
// which may have none of the entry's statements.
static bool mark_line(scan s, lm_watched *watched) {
    uint32_t line = 0;
    bool is_written = false;
    LM_EACH_INSTRUCTION(at, s.module) {
        if (lm_opcode(at) == SpvOpLine) line = own_line(&s, at[2]);
        if (lm_opcode(at) == SpvOpFunction) enter(&s, at);
        if (line != s.watch.line) continue;
        is_written |= (watched->variables[at - s.module->words] = written_by(&s, at)) != 0;
    }
    return is_written ||
           lm_fail(s.error, LIMN_ERROR_ARGUMENT, "line %u%s%s assigns no float variable '%s'",
                   s.watch.line, s.watch.file ? " of " : "", s.watch.file ? s.watch.file : "",
                   s.watch.variable);
}

// With no line, a name means the function's own variable, else the global one, and only else one
// that hides another in an inner block. 0 is no variable, and ranks lowest.
static int rank(const lm_module *module, uint32_t variable) {
    if (!variable || module->ids[variable].scope_end) return variable != 0;
    return lm_defining(module, variable)[3] == SpvStorageClassPrivate ? 2 : 3;
}

static bool mark(scan s, const char *other_fields, lm_watched *watched) {
    const lm_module *module = s.module;
    if (s.watch.turn || s.watch.file) return mark_line(s, watched);
    if (s.watch.line) s = follow_line(&s);
    int best = 0;
    LM_EACH_INSTRUCTION(at, module) {
        if (rank(module, written_by(&s, at)) > best) best = rank(module, written_by(&s, at));
    }
    if (!best) return fail_unknown(&s, other_fields);
    if (s.watch.line) return mark_up_to_line(&s, watched);
    LM_EACH_INSTRUCTION(at, module) {
        uint32_t variable = written_by(&s, at);
        if (rank(module, variable) == best) watched->variables[at - module->words] = variable;
    }
    return true;
}

lm_watched *lm_watch_variable(const lm_module *module, lm_watch watch, const char *other_fields,
                              limn_error *error) {
    scan s = start_scan(module, watch, error);
    lm_watched *watched = calloc(1, sizeof *watched + module->word_count * sizeof(uint32_t));
    if (watched) watched->turn = watch.turn;
    if (watched ? find_file(&s) && mark(s, other_fields, watched) : lm_fail_memory(error))
        return watched;
    free(watched);
    return NULL;
}

void lm_observe(lm_machine *machine) {
    const lm_watched *watched = machine->watched;
    uint32_t variable = watched->variables[machine->instruction - machine->module->words];
    if (!variable) return;
    lm_graph *g = machine->graph;
    lm_state state = machine->here.state;
    lm_id value = lm_state_get(machine, state, lm_value(machine, variable)[LM_POINTER_CELL]);
    if (watched->turn) {
        lm_id turn =
            lm_op2(g, LM_OP_IADD, lm_state_get(machine, state, LM_CELL_TURN), lm_int(g, 1));
        lm_state_set(machine, state, LM_CELL_TURN, turn);
        value = lm_select(g, lm_op2(g, LM_OP_IEQ, turn, lm_int(g, (int32_t)watched->turn)), value,
                          lm_state_get(machine, state, LM_CELL_WATCHED));
    }
    lm_state_set(machine, state, LM_CELL_WATCHED, value);
}
