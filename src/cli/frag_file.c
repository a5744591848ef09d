// Making a .frag, and warning of whatever its host will need or do differently.
#include "cli/frag_file.h"

#include "cli/messages.h"
#include "cli/replay.h"
#include "export/fragment.h"
#include "pipeline/pipeline.h"
#include "shape/shader.h"

#include <string.h>

bool lm_frag_options_resolve(lm_frag_options *frag, lm_shared_options *shared, bool is_page,
                             limn_error *error) {
    if (frag->webgl && strcmp(frag->webgl, "1") != 0 && strcmp(frag->webgl, "2") != 0)
        return lm_fail_usage(error, "--webgl %s: expected 1 or 2", frag->webgl);
    if (is_page && frag->webgl)
        return lm_fail_usage(error, "--webgl is for a .frag; a page always uses WebGL 2");
    if (is_page && frag->input_host && shared->host)
        return lm_fail_usage(error, "for a page, --host and --input-host mean the same; give one");
    if (!is_page && !(frag->host = lm_frag_host_named(shared->host, error))) return false;
    if (!is_page || frag->input_host) shared->host = frag->input_host;
    if (frag->input_host) shared->host_option = "--input-host";
    return true;
}

static void warn_of_uniforms(const lm_pipeline_pass *pass, const lm_fragment *fragment) {
    const limn_program *program = pass->info.program;
    const limn_values *values = pass->info.values;
    char *const *written = fragment->written.names;
    const limn_parameter_info *param;
    for (size_t i = 0; (param = limn_program_parameter(program, i)); i++) {
        const char *name = fragment->adapted.names[i];
        if (!name) continue;
        if (written && strcmp(written[i], param->name) != 0)
            lm_warn("the host refuses the name '%s', so the .frag calls that uniform '%s'",
                    param->name, name);
        if (param->type != LIMN_PARAMETER_TEXTURE) continue;
        const lm_pipeline_pass *source = pass->connections[program->params[i].info.texture].source;
        if (source)
            lm_warn("the .frag's host must supply '%s' with the buffer of the pass '%s'", name,
                    source->info.name);
        else if (lm_values_is_set(values, i))
            lm_warn("a .frag holds no texture, so its host must supply '%s'; a .html holds it",
                    name);
    }
}

static void warn_of_zeros(const lm_frag_host *host, const limn_program *program,
                          const lm_fragment *fragment) {
    const limn_parameter_info *param;
    for (size_t i = 0; host->is_closed && (param = limn_program_parameter(program, i)); i++) {
        const char *name = fragment->adapted.names[i];
        if (name && strncmp(name, host->sampler_stem, strlen(host->sampler_stem)) != 0)
            lm_warn("%s cannot set '%s', so it is zero there; give it a value with --set",
                    host->title, param->name);
    }
}

static void warn_of_text(const lm_frag_host *host, const lm_fragment *fragment, bool has_own_text) {
    const lm_written *written = &fragment->written;
    if (written->paths.count > LM_MANY_CONSTANT_TEXELS)
        lm_warn("a .frag holds the edges of text and drawings as constants, and a driver can "
                "take many seconds to compile these; a .html, or a texture from limn bake, has "
                "no such cost");
    if (fragment->webgl == 2 && fragment->obstacle)
        lm_warn("this shader needs WebGL 2 for %s, so the .frag is GLSL ES 3.00",
                fragment->obstacle);
    if (!written->names || !has_own_text || written->paths.count) return;
    if (fragment->is_flipped)
        lm_warn("%s loads pictures the other way up, so the .frag is generated code, with the "
                "source in a comment",
                host->title);
    else
        lm_warn("WebGL%s cannot take this shader's own text, so the .frag is generated code, with "
                "the source in a comment%s",
                fragment->has_newer_text ? " 1" : "",
                fragment->has_newer_text ? "; --webgl 2 keeps the text" : "");
}

char *lm_make_frag(const lm_frag_options *frag, const lm_shared_options *shared,
                   const lm_input *input, const limn_frame *frame, limn_error *error) {
    if (!shared->pass && lm_input_reads_buffers(input)) {
        lm_fail_usage(error, "a .frag holds one pass, and this shader has buffers; export a .html, "
                             "or each pass in turn with --pass NAME");
        return NULL;
    }
    lm_fragment_options options = {frag->host, frag->webgl ? *frag->webgl - '0' : 0,
                                   lm_input_is_buffer(input)};
    lm_fragment fragment;
    char *text = NULL;
    if (lm_export_fragment(input->program, frame, options, &fragment, error)) {
        warn_of_text(frag->host, &fragment, lm_is_shader(input->program) && !shared->field);
        warn_of_uniforms(lm_find_pass(input->pipeline, input->pass, NULL), &fragment);
        warn_of_zeros(frag->host, input->program, &fragment);
        text = fragment.adapted.text;
        fragment.adapted.text = NULL;
    }
    lm_fragment_free(&fragment);
    return text;
}
