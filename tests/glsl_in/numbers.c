// Shaders with thousands of numbers, which limn writes another way for glslang.
#include "glsl_in/workarounds/numbers.h"
#include "glsl_in/green.h"

#include <math.h>
#include <stdlib.h>

enum { COUNT = 3500 };

typedef void item_writer(FILE *out, rng *r, int index);

// `pattern` has a "%s" for the items.
static char *generate(const char *pattern, item_writer *write_item) {
    char *items, *text;
    size_t length;
    FILE *out = open_memstream(&items, &length);
    rng r = {3};
    for (int i = 0; i < COUNT; i++) write_item(out, &r, i);
    assert_int_equal(fclose(out), 0);
    assert_true(asprintf(&text, pattern, items) > 0);
    free(items);
    return text;
}

// Also checks that the text is one whose numbers are spelled out. Frees it.
static void assert_spelled_out_and_green(char *text) {
    lm_declarations all = {0};
    lm_edits edits;
    assert_true(lm_declarations_scan(&all, text) && lm_edits_init(&edits, &all.tokens));
    assert_true(lm_has_many_numbers(&all.tokens) && lm_spell_out_numbers(&all, &edits));
    limn_program *program = compile_text(text);
    limn_frame frame = limn_default_frame(COUNT, 1);
    picture drawn = draw_frame(cpu_engine(), program, &frame);
    assert_picture_is(&drawn, OPAQUE_GREEN);
    picture_free(&drawn);
    limn_program_destroy(program);
    lm_edits_free(&edits);
    lm_declarations_free(&all);
}

// A float of any size and sign, and its bits.
static void write_float_and_bits(FILE *out, rng *r, int index) {
    float value = ldexpf((float)rng_between(r, -1, 1), (int)rng_below(r, 200) - 100);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    fprintf(out, index % 2 ? "Pair(%.8e, %uu), " : "Pair(%.8Ef, 0x%Xu), ", value, bits);
}

static void a_table_keeps_every_bit(void **state) {
    assert_spelled_out_and_green(
        generate("#version 300 es\nstruct Pair { float value; uint bits; }; out vec4 color;\n"
                 "const Pair pairs[] = Pair[](%s Pair(0., 0u));\n"
                 "void main() { Pair p = pairs[int(gl_FragCoord.x)];\n"
                 "color = " VERDICT("floatBitsToUint(p.value) == p.bits") "; }\n",
                 write_float_and_bits));
}

static void write_step(FILE *out, rng *r, int index) {
    fprintf(out, "if (x > %d.25) n = %d;\n", index, 7 * index);
}

static void what_must_be_constant_stays_so(void **state) {
    assert_spelled_out_and_green(generate(
        "#version 100\nvoid main() { const int size = 300; float list[size + 1], "
        "x = gl_FragCoord.x; int n = -1;\n%s gl_FragColor = " VERDICT("n == 7 * int(x)") "; }\n",
        write_step));
}

static void write_square(FILE *out, rng *r, int index) { fprintf(out, "%d, ", index * index); }

static void a_table_may_size_an_array(void **state) {
    assert_spelled_out_and_green(
        generate("#version 330\nconst int t[] = int[](%s 0); int list[t[3]]; out vec4 color;\n"
                 "void main() { int x = int(gl_FragCoord.x);\n"
                 "color = " VERDICT("t[x] == x * x && list.length() == 9") "; }\n",
                 write_square));
}

static void an_error_keeps_its_line_and_its_words(void **state) {
    char *text = generate("void main() { float x; int n;\n%sx = gone; }\n", write_step);
    assert_error(compile_text_error(text), LIMN_ERROR_SOURCE, "test.frag:3502:", "'gone'");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_keeps_every_bit),
        cmocka_unit_test(what_must_be_constant_stays_so),
        cmocka_unit_test(a_table_may_size_an_array),
        cmocka_unit_test(an_error_keeps_its_line_and_its_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
