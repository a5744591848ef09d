// Running out of memory at each allocation in turn, while an SVG is read, gives an error.
#include "svg_cases.h"

#include "support/failing_allocator.h"
#include "support/folder.h"

#include <stdlib.h>

static void each_failure_is_reported(void **state) {
    write_text("a.svg",
               "<?xml version='1.0' encoding='GBK'?>"
               "<svg><style>g > .a{stroke:red;stroke-dasharray:3}</style>"
               "<marker id='m'><rect width='2' height='9'/></marker>"
               "<clipPath id='c' clipPathUnits='objectBoundingBox'><circle r='1'/></clipPath>"
               "<g id='g' clip-path='url(#c)' filter='blur(1)'>"
               "<path class='a' d='M0 0H9V9' style='marker-mid:url(#m)'/></g></svg>");
    limn_importing importing = limn_default_importing();
    importing.id = "g";
    limn_artwork *whole = limn_artwork_load("a.svg", &importing, NULL);
    assert_non_null(whole);
    bool has_failed = true;
    for (failing_allocation = 0; has_failed; failing_allocation++) {
        limn_error error = {0};
        allocation_count = 0;
        limn_artwork *artwork = limn_artwork_load("a.svg", &importing, &error);
        has_failed = allocation_count > failing_allocation;
        if (artwork)
            assert_float_equal(area_of(artwork), area_of(whole), 0);
        else
            assert_int_equal(error.status, LIMN_ERROR_MEMORY);
        limn_artwork_destroy(artwork);
    }
    assert_true(failing_allocation > 20);
    failing_allocation = -1;
    limn_artwork_destroy(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(each_failure_is_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
