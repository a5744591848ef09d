// The words that say how text is set.
#include "import/text_options.h"
#include "support/test.h"

static void words_set_their_members_in_any_order(void **state) {
    limn_typesetting t;
    assert_true(lm_parse_typesetting(" line-height=1.5, middle\tspacing=-.25 right ", &t, NULL));
    assert_true(t.align == LIMN_ALIGN_RIGHT && t.anchor == LIMN_ANCHOR_MIDDLE);
    assert_true(t.letter_spacing == -0.25 && t.line_height == 1.5);
    assert_true(lm_parse_typesetting("", &t, NULL));
    limn_typesetting defaults = limn_default_typesetting();
    assert_memory_equal(&t, &defaults, sizeof t);
}

static void a_bad_word_is_named(void **state) {
    static const char *const cases[][2] = {
        {"top centered", "'centered' is not a text option; they are left,"},
        {"spacing", "'spacing' is not"},
        {"spacing= 1", "'spacing=' needs a number"},
        {"spacing=1em", "'spacing=1em' needs a number"},
        {"line-height=nan", "needs a number"},
        {"left top right", "'left' and 'right'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        limn_typesetting t;
        limn_error error;
        assert_false(lm_parse_typesetting(cases[i][0], &t, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_set_their_members_in_any_order),
        cmocka_unit_test(a_bad_word_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
