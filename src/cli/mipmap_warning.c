// Warning of a shader that asks for a mipmap level of a texture that has no mipmaps. It then reads
// level 0, and a blur that it expects is lost.
#include "cli/mipmap_warning.h"

#include "base/platform/denormals.h"
#include "cli/messages.h"
#include "shape/shader.h"

#include <stdlib.h>

// In a graph that is built for GLSL, each sample is one node, and a constant level is visible even
// if it was passed through function calls.
static bool reads_levels(const lm_graph *graph, const bool *is_live, uint32_t texture) {
    for (lm_id id = 0; id < graph->nodes.count; id++) {
        const lm_node *sample = lm_node_at(graph, id);
        if (!is_live[id] || sample->op != LM_OP_SAMPLE) continue;
        uint32_t table = lm_node_at(graph, sample->args[1])->value.u;
        lm_id level = lm_node_at(graph, sample->args[0])->args[2];
        if (graph->tables.items[table].first == texture &&
            (!lm_is_const(graph, level) || lm_node_at(graph, level)->value.f > 0))
            return true;
    }
    return false;
}

static bool lacks_levels(const lm_pipeline_pass *pass, const lm_uniform_info *info) {
    if (info->param.type != LIMN_PARAMETER_TEXTURE) return false;
    const lm_connection *connection = &pass->connections[info->texture];
    if (connection->source) return connection->filter != LIMN_FILTER_MIPMAP;
    const limn_texture *texture = pass->info.values->textures[info->texture];
    return texture && texture->filter != LIMN_FILTER_MIPMAP;
}

static void warn(const lm_pipeline_pass *pass, const lm_uniform_info *info, bool is_alone) {
    const lm_pipeline_pass *source = pass->connections[info->texture].source;
    lm_warn("the shader asks for a smaller level of '%s', which has none, so it reads level 0; add "
            "the levels with --set '%s%s%s=%s,mipmap'",
            info->param.name, is_alone ? "" : pass->info.name, is_alone ? "" : ":",
            info->param.name, source ? source->info.name : "FILE");
}

void lm_warn_of_missing_mipmaps(const lm_pipeline_pass *pass, bool is_alone) {
    const limn_program *program = pass->info.program;
    bool has_candidate = false;
    for (size_t i = 0; i < program->param_count; i++)
        has_candidate |= lacks_levels(pass, &program->params[i].info);
    if (!has_candidate || !lm_is_shader(program) ||
        !lm_module_names_levels(lm_shader_module(program)))
        return;

    lm_graph graph;
    lm_id color[4];
    lm_float_mode mode = lm_flush_denormals();
    lm_graph_init(&graph, NULL);
    graph.backend = LM_BACKEND_GLSL;
    bool is_built = program->lower_picture(program, &graph, color, NULL) && !graph.status;
    lm_float_mode_restore(mode);
    bool *is_live = is_built ? lm_graph_reach(&graph, color, LM_COUNT(color)) : NULL;
    for (size_t i = 0; is_live && i < program->param_count; i++) {
        const lm_uniform_info *info = &program->params[i].info;
        if (lacks_levels(pass, info) && reads_levels(&graph, is_live, info->texture))
            warn(pass, info, is_alone);
    }
    free(is_live);
    lm_graph_free(&graph);
}
