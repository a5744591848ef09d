// Running a fragment shader as a picture: what its inputs hold, and which output is the colour.
#include "spirv/formula.h"
#include "spirv/machine.h"

#include <string.h>

static void write_vector(lm_machine *machine, uint32_t cell, uint32_t size, const lm_id *values) {
    lm_state_write(machine, machine->here.state, cell, values, size);
}

static void fill_frag_coord(lm_machine *machine, uint32_t cell) {
    lm_graph *g = machine->graph;
    lm_id x = machine->placement.x, y = machine->placement.y;
    if (machine->module->origin_upper_left)
        y = lm_sub(g, lm_uniform(g, LM_FLOAT, LM_SLOT_HEIGHT), y);
    float shift = machine->module->pixel_center_integer ? -0.5f : 0.0f;
    write_vector(machine, cell, 4,
                 (lm_id[]){lm_plus(g, x, shift), lm_plus(g, y, shift), lm_float(g, 0.5f),
                           lm_float(g, 1.0f)});
}

// Case does not matter.
static bool mentions(const char *name, const char *word) {
    for (; *name; name++)
        if (strncasecmp(name, word, strlen(word)) == 0) return true;
    return false;
}

// What the vertex shader of a white quad that fills the picture and faces the viewer would give.
static void fill_vector(lm_machine *machine, uint32_t cell, uint32_t size, const char *name) {
    lm_graph *g = machine->graph;
    lm_id zero = lm_float(g, 0.0f), one = lm_float(g, 1.0f);
    if (size > 2 && (mentions(name, "color") || mentions(name, "colour"))) {
        write_vector(machine, cell, size, (lm_id[]){one, one, one, one});
    } else if (size > 2 && mentions(name, "normal")) {
        write_vector(machine, cell, size, (lm_id[]){zero, zero, one, zero});
    } else if (strcmp(name, "surfacePosition") == 0) {
        // GLSL Sandbox counts from the centre, in heights of the picture.
        lm_id height = lm_uniform(g, LM_FLOAT, LM_SLOT_HEIGHT);
        lm_id middle = lm_mul(g, lm_uniform(g, LM_FLOAT, LM_SLOT_WIDTH), lm_float(g, 0.5f));
        lm_id x = lm_div(g, lm_sub(g, machine->placement.x, middle), height);
        lm_id y = lm_plus(g, lm_div(g, machine->placement.y, height), -0.5f);
        write_vector(machine, cell, size, (lm_id[]){x, y, zero, one});
    } else {
        lm_id u = lm_div(g, machine->placement.x, lm_uniform(g, LM_FLOAT, LM_SLOT_WIDTH));
        lm_id v = lm_div(g, machine->placement.y, lm_uniform(g, LM_FLOAT, LM_SLOT_HEIGHT));
        lm_quad quad = machine->module->quad;
        if (quad == LM_QUAD_FROM_TOP) v = lm_sub(g, one, v);
        if (quad == LM_QUAD_WITH_POSITION && size == 4 && strcmp(name, LM_QUAD_POSITION) == 0) {
            u = lm_plus(g, lm_times(g, u, 2.0f), -1.0f);
            v = lm_plus(g, lm_times(g, v, 2.0f), -1.0f);
        }
        write_vector(machine, cell, size, (lm_id[]){u, v, zero, one});
    }
}

static void fill_varying(lm_machine *machine, uint32_t cell, uint32_t type, const char *name) {
    const lm_module *module = machine->module;
    SpvOp op = lm_opcode(lm_defining(module, type));
    if (op == SpvOpTypeVector && module->cell_types.items[cell] == LM_FLOAT)
        fill_vector(machine, cell, module->ids[type].size, name);
    if (op != SpvOpTypeStruct && op != SpvOpTypeArray) return;
    for (uint32_t i = 0; i < lm_part_count(module, type); i++) {
        lm_part part = lm_part_of(module, type, (int32_t)i);
        fill_varying(machine, cell + part.offset, part.type,
                     op == SpvOpTypeStruct ? lm_member_name(module, type, i) : name);
    }
}

static void fill_inputs(lm_machine *machine) {
    const lm_module *module = machine->module;
    for (size_t i = 0; i < module->globals.count; i++) {
        uint32_t id = module->globals.items[i];
        const lm_definition *input = &module->ids[id];
        if (lm_defining(module, id)[3] != SpvStorageClassInput || !input->first_use) continue;
        if (input->is_frag_coord)
            fill_frag_coord(machine, input->cell);
        else if (input->is_front_facing)
            lm_state_set(machine, machine->here.state, input->cell, lm_mask(machine->graph, true));
        else
            fill_varying(machine, input->cell, lm_pointee(module, id), lm_name_of(module, id));
    }
}

// The id of the used colour output at the lowest location, or 0.
static uint32_t find_output(const lm_module *module) {
    uint32_t best = 0;
    for (size_t i = 0; i < module->globals.count; i++) {
        uint32_t id = module->globals.items[i];
        const char *name = lm_name_of(module, id);
        bool is_color = strncmp(name, "gl_", 3) != 0 || strcmp(name, "gl_FragColor") == 0 ||
                        strcmp(name, "gl_FragData") == 0;
        if (lm_defining(module, id)[3] == SpvStorageClassOutput && is_color &&
            module->ids[id].first_use &&
            (!best || module->ids[id].location < module->ids[best].location))
            best = id;
    }
    return best;
}

static uint32_t channel_count(lm_machine *machine, uint32_t output) {
    const lm_module *module = machine->module;
    if (!output) return 0;
    if (module->cell_types.items[module->ids[output].cell] != LM_FLOAT) {
        machine->instruction = module->words + module->ids[output].first_use;
        lm_machine_fail(machine, LIMN_ERROR_UNSUPPORTED,
                        "an integer output is not supported: '%s' must be a float or a vec",
                        lm_name_of(module, output));
    }
    uint32_t type = lm_pointee(module, output);
    while (lm_opcode(lm_defining(module, type)) == SpvOpTypeArray)
        type = lm_part_of(module, type, 0).type;
    return module->ids[type].size;
}

typedef struct entry_task {
    const lm_watched *watched;
    lm_outputs *outputs;
} entry_task;

static void run_entry(lm_machine *machine, void *context) {
    enum { ALPHA = 3 };
    lm_graph *g = machine->graph;
    const entry_task *task = context;
    machine->watched = task->watched;
    lm_id zero = lm_float(g, 0.0f), one = lm_float(g, 1.0f);
    uint32_t output = find_output(machine->module), channels = channel_count(machine, output);
    uint32_t cell = machine->module->ids[output].cell;
    if (channels > ALPHA) lm_state_set(machine, machine->here.state, cell + ALPHA, one);
    lm_state_set(machine, machine->here.state, LM_CELL_WATCHED, lm_float(g, LM_UNASSIGNED_FIELD));
    fill_inputs(machine);

    lm_call(machine, machine->module->entry_point, NULL);

    lm_id discarded = lm_state_get(machine, machine->here.state, LM_CELL_DISCARDED);
    for (uint32_t i = 0; i < 4; i++) {
        lm_id missing = i == ALPHA ? one : zero;
        lm_id value = i < channels ? lm_state_get(machine, machine->here.state, cell + i) : missing;
        task->outputs->color[i] = lm_select(g, discarded, zero, value);
    }
    task->outputs->is_discarded = discarded;
    task->outputs->field = lm_state_get(machine, machine->here.state, LM_CELL_WATCHED);
}

bool lm_lower_entry(const lm_module *module, const lm_watched *watched, lm_graph *graph,
                    const lm_placement *placement, lm_outputs *outputs, limn_error *error) {
    if (!module->entry_point) return lm_fail(error, LIMN_ERROR_SOURCE, "the shader has no main");
    return lm_machine_run(module, graph, placement, run_entry, &(entry_task){watched, outputs},
                          error);
}

void lm_module_set_quad(lm_module *module, lm_quad quad) { module->quad = quad; }

bool lm_module_discards(const lm_module *module) {
    for (size_t i = 0; i < module->blocks.count; i++) {
        SpvOp op = lm_opcode(module->words + module->blocks.items[i].last);
        if (op == SpvOpKill || op == SpvOpTerminateInvocation) return true;
    }
    return false;
}
