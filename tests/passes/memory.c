// Running out of memory at each allocation in turn gives an error. The linker sends the library's
// calls of the allocator here, and a sanitized build finds any leak.
#include "glsl_in/compile.h"
#include "loading.h"
#include "support/failing_allocator.h"

limn_program *__real_lm_compile_body(lm_body *body, const limn_shader *shader, limn_error *error);

// The compiler makes thousands of allocations, and each trial would have to run it again.
limn_program *__wrap_lm_compile_body(lm_body *body, const limn_shader *shader, limn_error *error) {
    are_allocations_spared = true;
    limn_program *program = __real_lm_compile_body(body, shader, error);
    are_allocations_spared = false;
    return program;
}

// `value` is for iChannel1, or NULL.
static bool load(const char *path, const char *value, long failing, limn_error *error) {
    limn_shader shader = limn_default_shader(path);
    allocation_count = 0;
    failing_allocation = failing;
    limn_pipeline *pipeline = limn_compile_pipeline(&shader, error);
    bool is_loaded = pipeline && (!value || limn_pipeline_set_sampler(pipeline, NULL, "iChannel1",
                                                                      value, &shader, error));
    failing_allocation = -1;
    limn_pipeline_destroy(pipeline);
    return is_loaded;
}

static void fail_each_allocation(const char *text, const char *value) {
    limn_error error;
    write_text("a", text);
    if (!load("a", value, -1, &error)) fail_msg("%s", error.message);
    for (long i = 0, count = allocation_count; i < count; i++) {
        if (load("a", value, i, &error)) fail_msg("the failure of allocation %ld is unreported", i);
        if (!strstr(error.message, "memory"))
            fail_msg("allocation %ld gives: %s", i, error.message);
    }
}

static void an_export_survives_each_failed_allocation(void **state) {
    fail_each_allocation(
        "{\"renderpass\": [{\"type\": \"sound\"}, {\"type\": \"common\", \"code\": \"\"},"
        "{\"type\": \"image\", \"inputs\": [{\"channel\": 0, \"type\": \"texture\"}],"
        "\"code\": \"" MAIN("o = " READ(0) ";") "\"}]}",
        NULL);
}

static void directives_survive_each_failed_allocation(void **state) {
    write_text("b.glsl", "void main() {}");
    fail_each_allocation("#iKeyboard\n#iUniform float x in {0, 1}\n#iChannel0 \"b.glsl\"\n"
                         "void main() { gl_FragColor = texture2D(iChannel0, vec2(x)); }",
                         NULL);
}

static void macros_survive_each_failed_allocation(void **state) {
    fail_each_allocation("uniform sampler2D u_buffer0;\n#ifdef BUFFER_0\n#endif\nvoid main() {}",
                         NULL);
}

static void setting_a_sampler_survives_each_failed_allocation(void **state) {
    fail_each_allocation(MAIN("o = " READ(1) ";"), "self");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(an_export_survives_each_failed_allocation),
        test_in_folder(directives_survive_each_failed_allocation),
        test_in_folder(macros_survive_each_failed_allocation),
        test_in_folder(setting_a_sampler_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
