// A label is short text that any of limn's file formats can hold.
#include "base/label.h"
#include "support/test.h"

#include <string.h>

enum { MOST = 8 };

static void assert_refused(const char *text, const char *cause) {
    limn_error error;
    assert_false(lm_check_label("a name", text, MOST, &error));
    assert_non_null(strstr(error.message, cause));
}

static void text_in_any_script_is_taken(void **state) {
    assert_true(lm_check_label("a name", "a <b> ~\"", MOST, NULL));
    assert_true(lm_check_label("a name", "\u00a0\u4e2d\ufffd", MOST, NULL));
}

static void what_a_file_cannot_hold_is_refused_with_its_cause(void **state) {
    assert_refused("", "from 1 to 8 bytes");
    assert_refused("123456789", "from 1 to 8 bytes");
    assert_refused("caf\xe9", "UTF-8");
    assert_refused("a\nb", "control character");
    assert_refused("a\x7f", "control character");
    assert_refused("a\xc2\x85", "control character");
    assert_refused("a\xef\xbf\xbe", "U+FFFE");
    assert_refused("a\xef\xbf\xbf", "U+FFFF");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_in_any_script_is_taken),
        cmocka_unit_test(what_a_file_cannot_hold_is_refused_with_its_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
