// The system's fonts, for the tests of text.
#pragma once

#include "cli/process.h"
#include "import/text/layout.h"

// The file that fc-match gives for a pattern, which lasts until the next call. If the pattern's
// family is not installed, the test is skipped.
const char *file_of(const char *pattern);

// Fails the test unless the font opens.
limn_font *open_font(const char *name);

// `options` are as for sdText. The caller frees the layout's glyphs.
lm_text_layout lay_out(const char *font, const char *text, const char *options);
limn_path *path_of(const char *font, const char *text, const char *options);
double advance_of(const char *font, const char *text, const char *options);

// Makes the files of these patterns the only installed fonts, until forget_font_folder.
void install_only(const char *const *patterns);
int forget_font_folder(void **state);
#define test_with_fonts(test) \
    cmocka_unit_test_setup_teardown(test, folder_enter, forget_font_folder)
