// The one function that a shader declares and limn computes: the distance to a path.
#include "path/path.h"
#include "spirv/machine.h"

#include <stdlib.h>

void lm_module_set_paths(lm_module *module, limn_path *const *paths, size_t count) {
    module->paths = paths;
    module->path_count = count;
    for (size_t i = 0; count && i < module->functions.count; i++)
        if (!module->path_function &&
            lm_function_is_named(module, module->functions.items[i].id, LM_PATH_FUNCTION))
            module->path_function = module->functions.items[i].id;
}

bool lm_run_path_call(lm_machine *machine, const uint32_t *instruction) {
    const lm_module *module = machine->module;
    if (instruction[3] != module->path_function || lm_word_count(instruction) != 6) return false;
    lm_graph *g = machine->graph;
    lm_id chosen = *lm_value(machine, instruction[5]), *result = lm_value(machine, instruction[2]);
    uint32_t number = lm_node_at(g, chosen)->value.u;
    if (!lm_is_const(g, chosen) || number >= module->path_count)
        lm_machine_fail(machine, LIMN_ERROR_SOURCE, "a path must be named by a string");
    if (!module->paths[number]->edges.count) {
        *result = lm_float(g, LM_UNASSIGNED_FIELD);
        return true;
    }
    if (!machine->path_tables &&
        !(machine->path_tables = calloc(module->path_count, sizeof(uint32_t))))
        lm_machine_fail_memory(machine);
    uint32_t *table = &machine->path_tables[number];
    if (!*table) *table = 1 + lm_table_of_path(g, module->paths[number]->tree);
    const lm_id *point = lm_value(machine, instruction[4]);
    *result = lm_call_path(g, *table - 1, LM_PATH_DISTANCE, point[0], point[1]);
    return true;
}
