// Calling one of a module's functions from C, on nodes.
#include "spirv/machine.h"

#include <string.h>

const uint32_t *lm_next_parameter(const uint32_t *instruction) {
    do instruction += lm_word_count(instruction);
    while (lm_opcode(instruction) == SpvOpLine || lm_opcode(instruction) == SpvOpNoLine);
    return lm_opcode(instruction) == SpvOpFunctionParameter ? instruction : NULL;
}

// glslang passes everything but a `const` parameter by pointer.
static bool is_pointer(const lm_module *module, const uint32_t *parameter) {
    return lm_opcode(lm_defining(module, parameter[1])) == SpvOpTypePointer;
}

static uint32_t scalars_in(const lm_module *module, const uint32_t *parameter) {
    return module->ids[lm_value_type(module, parameter[2])].size;
}

bool lm_function_is_named(const lm_module *module, uint32_t function, const char *name) {
    const char *mangled = lm_name_of(module, function);
    size_t length = strlen(name);
    return strncmp(mangled, name, length) == 0 && (mangled[length] == '(' || !mangled[length]);
}

uint32_t lm_find_function(lm_machine *machine, const char *name, uint32_t scalar_count) {
    const lm_module *module = machine->module;
    for (size_t i = 0; i < module->functions.count; i++) {
        uint32_t id = module->functions.items[i].id, count = 0;
        if (!lm_function_is_named(module, id, name)) continue;
        for (const uint32_t *p = lm_defining(module, id); (p = lm_next_parameter(p));)
            count += scalars_in(module, p);
        if (count == scalar_count) return id;
    }
    lm_machine_fail(machine, LIMN_ERROR_SOURCE, "there is no function %s of %u numbers", name,
                    scalar_count);
}

// The arguments get cells between the caller's frame and the callee's.
void lm_call_function(lm_machine *machine, uint32_t function, lm_id *arguments, lm_id *result) {
    const lm_module *module = machine->module;
    uint32_t first = machine->cell_count, count = 0;
    for (const uint32_t *p = lm_defining(module, function); (p = lm_next_parameter(p));
         count += scalars_in(module, p)) {
        lm_id *value = lm_value(machine, p[2]);
        if (is_pointer(module, p))
            value[LM_POINTER_CELL] = first + count, value[LM_POINTER_INDEX] = 0;
        else
            memcpy(value, arguments + count, scalars_in(module, p) * sizeof *value);
    }
    lm_state_write(machine, machine->here.state, first, arguments, count);
    machine->cell_count += count;
    machine->work = 0; // the limit is for each call
    lm_call(machine, function, result);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = lm_state_get(machine, machine->here.state, first + i);
    machine->cell_count = first;
}

void lm_set_enclosing_loop(lm_machine *machine, lm_id loop) { machine->loop = loop; }
