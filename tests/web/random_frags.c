// Writes random shaders for random.js: on each line, the JSON of what `limn export` makes of one,
// and of what the CPU draws. Usage: test-web-random_frags COUNT
#include "export/base64.h"
#include "export/fragment.h"
#include "support/picture.h"
#include "support/random_shader.h"
#include "support/words.h"

#include <jansson.h>

// WebGL 1 has no operations on bits. With no subtraction, no constant index becomes negative.
static void replace_bits(char *source) {
    for (char *c = source + 1; *c; c++)
        if (strchr("&^-", *c) && c[-1] != *c && c[1] != *c) *c = *c == '&' ? '%' : '+';
}

static void write_case(int seed, int webgl) {
    char *source = random_shader((uint64_t)seed, SHADER_ES | SHADER_PAST_WEBGL | SHADER_UNSET);
    if (webgl == 1) replace_bits(source);
    limn_program *program = compile_text(source);
    limn_frame frame = limn_default_frame(48, 32);
    lm_fragment_options options = {lm_frag_host_named(NULL, NULL), .webgl = webgl};
    lm_fragment fragment;
    assert_true(lm_export_fragment(program, &frame, options, &fragment, NULL));

    limn_values *values = limn_values_create(program, NULL);
    frame.values = values;
    assert_true(limn_values_set_float(values, "level", (float)(seed % 8), NULL));
    picture drawn = draw_frame(cpu_engine(), program, &frame);
    lm_listing pixels = {0};
    lm_write_base64(&pixels, drawn.pixels, (size_t)drawn.width * (size_t)drawn.height * 4);
    json_t *line =
        json_pack("{ss sb si ss}", "text", fragment.adapted.text, "isOwn", !fragment.written.names,
                  "level", seed % 8, "pixels", pixels.text.items);
    assert_int_equal(json_dumpf(line, stdout, 0), 0);
    putchar('\n');

    json_decref(line);
    lm_listing_free(&pixels);
    picture_free(&drawn);
    limn_values_destroy(values);
    lm_fragment_free(&fragment);
    limn_program_destroy(program);
    free(source);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    for (int seed = 1; seed <= scaled((int)strtol(argv[1], NULL, 10)); seed++)
        write_case(seed, seed % 8 == 3 ? 1 : 2);
    return 0;
}
