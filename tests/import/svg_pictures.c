// The drawings in drawings/, beside what rsvg-convert paints of them.
#include "cli/process.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 400 };

// Whether librsvg paints all of a pixel and its neighbours, or none of them.
static bool is_all(const unsigned char *pixels, int at, int alpha) {
    static const int steps[] = {0, -1, 1, -SIDE, SIDE};
    for (int i = 0; i < 5; i++)
        if (pixels[4 * (at + steps[i]) + 3] != alpha) return false;
    return true;
}

static void compare(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.svg", DRAWINGS, name);
    if (run(WORDS("sh", "-c", "command -v rsvg-convert"))->status != 0) skip();
    succeed(WORDS("rsvg-convert", "-w", "400", "-h", "400", path, "-o", "theirs.png"));
    bytes theirs = read_png("theirs.png", SIDE, SIDE);
    bytes ours = output_of(RENDER(path, "--size", "400x400", "--style", "mask", "-o", "-"));
    assert_int_equal(ours.count, theirs.count);
    int painted = 0;
    for (int at = SIDE; at < SIDE * (SIDE - 1); at++) {
        int coverage = (unsigned char)ours.data[4 * at];
        painted += coverage == 255;
        if (is_all((unsigned char *)theirs.data, at, coverage < 128 ? 255 : 0))
            fail_msg("%s differs at %d, %d", name, at % SIDE, at / SIDE);
    }
    assert_in_range(painted, SIDE * SIDE / 20, SIDE * SIDE * 3 / 4);
    free(ours.data);
    free(theirs.data);
}

static void strokes(void **state) { compare("strokes"); }
static void structure(void **state) { compare("structure"); }

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(strokes), test_in_folder(structure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
