// A module's places, functions, variables and types, as the shader's author knows them.
#pragma once

#include "probe/probe.h"
#include "render/program.h"
#include "spirv/journal.h"
#include "spirv/module.h"

typedef struct lm_probe_type {
    limn_probe_type info;                // it owns the name
    uint32_t id;                         // in the module
    const struct lm_module_names *names; // its owner
} lm_probe_type;

static inline const lm_probe_type *lm_type_of_value(limn_probe_value value) {
    return (const lm_probe_type *)value.type;
}

typedef struct lm_module_names {
    const lm_module *module;
    const char *entry;    // as lm_shader_entry gives it
    uint32_t *lines;      // for each word that starts an instruction: its assembled line
    char **functions;     // by id
    lm_probe_type *types; // by id
    uint32_t id_count;
} lm_module_names;

// NULL when memory runs out.
lm_module_names *lm_module_names_create(const limn_program *program);
void lm_module_names_destroy(lm_module_names *names);

lm_place lm_instruction_place(const lm_module_names *names, uint32_t instruction);
bool lm_is_in_main_file(const lm_module_names *names, lm_place place);
limn_probe_place lm_event_place(const lm_module_names *names, const lm_event *event);
// Where a function is defined.
limn_probe_place lm_function_place(const lm_module_names *names, uint32_t function);
bool lm_is_built_in(const lm_module_names *names, uint32_t function);

// What an assignment writes to, such as "lights[2].color.xy". `words` are the event's values.
typedef struct lm_assignee {
    char *name; // from malloc; NULL when memory runs out
    const lm_probe_type *type;
    uint32_t index_count; // how many of the words come before the value
    bool is_field;
} lm_assignee;

lm_assignee lm_assignee_of(const lm_module_names *names, const lm_event *assignment,
                           const lm_word *words);

// The function or operator behind an event's instruction, if it can make a NaN; otherwise empty.
const char *lm_operation_name(const lm_module_names *names, const lm_event *event);
