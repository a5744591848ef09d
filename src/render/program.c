// Making and releasing programs.
#include "render/program.h"

#include "render/frame.h"
#include "render/picture.h"
#include "render/values.h"

#include <stdlib.h>

void lm_imports_free(lm_imports *imports) {
    for (size_t i = 0; i < imports->paths.count; i++) limn_path_destroy(imports->paths.items[i]);
    for (size_t i = 0; i < imports->files.count; i++) free(imports->files.items[i]);
    for (size_t i = 0; i < imports->warnings.count; i++) free(imports->warnings.items[i]);
    free((void *)imports->paths.items);
    free((void *)imports->files.items);
    free((void *)imports->warnings.items);
}

void lm_source_free(lm_source *source) {
    lm_source_map_free(&source->map);
    free(source->glsl);
    lm_imports_free(&source->imports);
}

limn_program *lm_program_create(limn_error *error) {
    limn_program *program = calloc(1, sizeof *program);
    if (program)
        atomic_init(&program->references, 1);
    else
        lm_fail_memory(error);
    return program;
}

limn_program *lm_program_finish(limn_program *program, limn_error *error) {
    limn_frame frame;
    lm_inputs inputs = {0};
    bool is_indexed = lm_index_params(program, error);
    if (is_indexed && program->stack) return program;
    if (is_indexed && lm_frame_read(&frame, NULL, true, error) &&
        lm_inputs_resolve(&inputs, program, &frame, error))
        program->code = lm_compile_output(&lm_picture_output, program, inputs.words.items, error);
    lm_inputs_free(&inputs);
    if (program->code) return program;
    limn_program_destroy(program);
    return NULL;
}

limn_program *lm_program_retain(const limn_program *program) {
    limn_program *shared = (limn_program *)program;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void limn_program_destroy(limn_program *program) {
    if (!program || atomic_fetch_sub(&program->references, 1) > 1) return;
    lm_code_destroy(program->code);
    free(program->params);
    lm_name_index_free(&program->param_names);
    if (program->recipe) program->free_recipe(program->recipe);
    lm_source_free(&program->source);
    free(program);
}

lm_default lm_default_of(const lm_program_param *param, uint32_t word) {
    const limn_parameter_info *own = &param->info.param;
    if (param->is_view) return (lm_default){LM_QUANTITY_VIEW_X + word, -1};
    if (own->type == LIMN_PARAMETER_TEXTURE)
        return (lm_default){LM_QUANTITY_TEXTURE_WIDTH + word, (int)param->info.texture};
    if (own->role == LIMN_ROLE_NONE) return (lm_default){LM_QUANTITY_NONE, -1};
    uint32_t rows = (uint32_t)own->rows;
    return (lm_default){param->quantities[word % rows],
                        own->role == LIMN_ROLE_TEXTURE_SIZE ? param->measures[word / rows] : -1};
}

const lm_program_param *lm_program_view(const limn_program *program) {
    size_t count = program ? program->param_count : 0;
    return count > 0 && program->params[count - 1].is_view ? &program->params[count - 1] : NULL;
}

bool limn_program_has_field(const limn_program *program) { return program && program->lower_field; }
bool limn_program_has_view(const limn_program *program) { return lm_program_view(program) != NULL; }

const limn_parameter_info *limn_program_parameter(const limn_program *program, size_t index) {
    bool exists = program && index < program->param_count && !program->params[index].is_view;
    return exists ? &program->params[index].info.param : NULL;
}
