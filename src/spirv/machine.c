// Setting a machine up, and stopping it at a limit.
#include "spirv/machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void lm_machine_fail(lm_machine *machine, limn_status status, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    lm_error_set_at(machine->error, status, lm_place_of(machine->module, machine->instruction),
                    "%s", cause);
    longjmp(machine->failure, 1);
}

void lm_machine_fail_memory(lm_machine *machine) {
    lm_fail_memory(machine->error);
    longjmp(machine->failure, 1);
}

static _Noreturn void fail_graph(lm_machine *machine) {
    if (machine->graph->status == LIMN_ERROR_MEMORY) lm_machine_fail_memory(machine);
    limn_error cause;
    lm_graph_check(machine->graph, &cause);
    lm_machine_fail(machine, cause.status, "%s", cause.message);
}

void lm_spend(lm_machine *machine, uint64_t work) {
    if (machine->graph->status) fail_graph(machine);
    machine->work += work;
    if (machine->work > LM_MAX_WORK)
        lm_machine_fail(machine, LIMN_ERROR_LIMIT,
                        "with its calls and loops written out, the shader is past the limit of %d "
                        "instructions",
                        LM_MAX_WORK);
}

void lm_nest(lm_machine *machine) {
    if (++machine->nesting > LM_MAX_NESTING)
        lm_machine_fail(machine, LIMN_ERROR_LIMIT,
                        "calls and loops are nested past the limit of %d", LM_MAX_NESTING);
}

static void *allocate(lm_machine *machine, size_t count, size_t size) {
    void *items = calloc(count + 1, size);
    if (!items) lm_machine_fail_memory(machine);
    return items;
}

static void fill_constants(lm_machine *machine) {
    const lm_module *module = machine->module;
    for (size_t i = 0; i < module->slots.count; i++) {
        lm_slot slot = module->slots.items[i];
        machine->slots[i] =
            slot.type == LM_ANY ? slot.word.u : lm_const(machine->graph, slot.type, slot.word);
    }
    lm_id zeros[] = {[LM_FLOAT] = lm_float(machine->graph, 0.0f),
                     [LM_INT] = lm_int(machine->graph, 0),
                     [LM_MASK] = lm_mask(machine->graph, false)};
    for (size_t i = 0; i < module->cell_types.count; i++)
        machine->blank_cells[i] = zeros[module->cell_types.items[i]];
}

lm_id lm_machine_uniform(lm_machine *machine, lm_type type, uint32_t slot) {
    const lm_placement *placement = &machine->placement;
    if (slot - placement->fixed.slot < placement->fixed.count)
        return placement->fixed.nodes[slot - placement->fixed.slot];
    return lm_uniform(machine->graph, type, placement->slots ? placement->slots[slot] : slot);
}

static void fill_uniform(lm_machine *machine, size_t number) {
    const lm_module *module = machine->module;
    const lm_uniform_info *uniform = &module->uniforms.items[number];
    uint32_t cell = module->uniform_cells.items[number];
    if (!uniform->param.is_read) return;
    if (uniform->param.type == LIMN_PARAMETER_TEXTURE) {
        lm_state_set(machine, machine->here.state, cell, lm_int(machine->graph, (int32_t)number));
        return;
    }
    for (uint32_t i = 0; i < uniform->word_count; i++)
        lm_state_set(
            machine, machine->here.state, cell + i,
            lm_machine_uniform(machine, module->cell_types.items[cell], uniform->slot + i));
}

static void fill_globals(lm_machine *machine) {
    const lm_module *module = machine->module;
    machine->cell_count = module->global_cell_count;
    lm_state_write(machine, machine->here.state, 0, machine->blank_cells, machine->cell_count);
    for (size_t i = 0; i < module->uniforms.count; i++) fill_uniform(machine, i);
    for (size_t i = 0; i < module->globals.count; i++) {
        const uint32_t *variable = lm_defining(module, module->globals.items[i]);
        if (lm_word_count(variable) > 4)
            lm_state_write(machine, machine->here.state, module->ids[variable[2]].cell,
                           lm_value(machine, variable[4]), lm_scalar_count(machine, variable[4]));
    }
}

static void set_up(lm_machine *machine) {
    const lm_module *module = machine->module;
    machine->slots = allocate(machine, module->slots.count, sizeof(lm_id));
    machine->blank_cells = allocate(machine, module->cell_types.count, sizeof(lm_id));
    machine->is_running = allocate(machine, module->functions.count, sizeof(bool));
    machine->least_work = allocate(machine, module->functions.count, sizeof(uint64_t));
    machine->last_waiting = allocate(machine, module->blocks.count, sizeof(uint32_t));
    machine->carry_cache = allocate(machine, module->blocks.count, sizeof(lm_carry_cache_entry));
    // Item 0 of each of these stands for none.
    LM_MACHINE_PUSH(machine, pages, (lm_page){0});
    LM_MACHINE_PUSH(machine, flow_paths, (lm_flow_path){0});
    LM_MACHINE_PUSH(machine, waiting, (lm_waiting){0});
    LM_MACHINE_PUSH(machine, indices, (lm_dynamic_index){0});
    machine->here.state = lm_state_create(machine);
    machine->here.path = lm_add_flow_path(machine, 0, lm_mask(machine->graph, true));
    fill_constants(machine);
    fill_globals(machine);
}

static bool attempt(lm_machine *machine, lm_task *task, void *context) {
    if (setjmp(machine->failure)) return false;
    set_up(machine);
    task(machine, context);
    lm_spend(machine, 0);
    return true;
}

bool lm_machine_run(const lm_module *module, lm_graph *graph, const lm_placement *placement,
                    lm_task *task, void *context, limn_error *error) {
    lm_machine machine = {
        .module = module, .graph = graph, .instruction = module->words, .error = error};
    if (placement) machine.placement = *placement;
    machine.loop = machine.placement.loop;
    bool done = attempt(&machine, task, context);
    free(machine.slots);
    free(machine.path_tables);
    free(machine.blank_cells);
    free(machine.is_running);
    free(machine.least_work);
    free(machine.last_waiting);
    free(machine.pages.items);
    free(machine.flow_paths.items);
    free(machine.waiting.items);
    free(machine.indices.items);
    free(machine.carry_cache);
    free(machine.carried_cells.items);
    free(machine.stack.items);
    return done;
}
