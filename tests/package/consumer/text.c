// Passes a path from liblimn-import to liblimn.
#include <limn/text.h>

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    limn_error error = {LIMN_OK, 0, "the letter is not as high as the font's capitals"};
    limn_font *font = limn_font_open(NULL, &error);
    limn_path *path = font ? limn_text_path(font, "H", NULL, &error) : NULL;
    double excess = path ? limn_path_bounds(path).y1 - limn_font_measures(font)->cap_height : 1;
    limn_path_destroy(path);
    limn_font_destroy(font);
    if (excess > -0.001 && excess < 0.001) return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}
