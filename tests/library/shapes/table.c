// The families of shapes, joined into one table.
#include "library/shapes/table.h"

#include <stdlib.h>
#include <string.h>

static const shape_row *const families[] = {straight_rows, star_rows,  round_rows,
                                            figure_rows,   curve_rows, part_rows};

const shape_row *shape_table(size_t index) {
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        for (const shape_row *row = families[i]; row->name; row++)
            if (index-- == 0) return row;
    return NULL;
}

void shape_arguments(const shape_row *row, size_t index, double *a) {
    memset(a, 0, sizeof(arguments));
    rng r = {(index - row->degenerate_count + 1) * 0x9e3779b97f4a7c15u};
    if (index < row->degenerate_count)
        memcpy(a, row->degenerate[index], sizeof(arguments));
    else if (row->generate)
        row->generate(&r, a);
    for (int i = 0; i < MAX_SCALARS; i++) a[i] = (float)a[i];
}

int run_for_each_shape(const char *group, CMUnitTestFunction test) {
    enum { MAX_ROWS = 128 };
    struct CMUnitTest tests[MAX_ROWS];
    const char *only = getenv("LIMN_TEST_SHAPE");
    size_t count = 0;
    const shape_row *row;
    for (size_t i = 0; (row = shape_table(i)); i++) {
        if (count == MAX_ROWS) return 1;
        if (only && strcmp(only, row->name) != 0) continue;
        tests[count++] = (struct CMUnitTest){row->name, test, NULL, NULL, (void *)row};
    }
    return count ? _cmocka_run_group_tests(group, tests, count, NULL, NULL) : 1;
}
