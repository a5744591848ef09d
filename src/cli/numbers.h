// Numbers and words as people type them in options, or paste them from GLSL.
//
// Each lm_scan_ function reads from the start of the text, and skips spaces on both sides. It
// returns the text that follows, or NULL if there is no match or the text is NULL.
#pragma once

#include <limn/limn.h>

#define LM_PIXEL_UNITS "px|pixel|pixels"

// The longest match among `words`, which are separated by '|'. ASCII letters match in either case.
const char *lm_scan_word(const char *text, const char *words);

// Whether the whole text is one of them.
bool lm_is_word(const char *text, const char *words);

// The same, and gives that word's index. The error lists the words.
bool lm_parse_choice(const char *text, const char *words, int *index, limn_error *error);

// Writes the words as in ".png, .gif or .mp4", where `prefix` is ".". Returns `text`.
enum { LM_WORD_LIST_BYTES = 128 };
const char *lm_list_words(const char *words, const char *prefix, char text[LM_WORD_LIST_BYTES]);

// The hexadecimal digits of rgb, rgba, rrggbb or rrggbbaa. Gives the number of channels, or 0.
size_t lm_read_hex_color(const char *digits, size_t length, uint8_t channels[4]);

// A finite number, perhaps with a suffix of GLSL as in ".5f" or "3u".
const char *lm_scan_number(const char *text, double *number);

// The start of a list: a bracket, or a constructor such as "vec2(" or "float[3](". `closer` gets
// the bracket that ends the list.
const char *lm_scan_opening(const char *text, const char **closer);

// Whether the text is one number, perhaps followed by one of the words of `units`.
bool lm_read_number(const char *text, const char *units, double *number);

// Whether the text is exactly `count` such numbers, with one of the words of `separators` between
// each pair. They may be in brackets or in a constructor.
bool lm_read_numbers(const char *text, const char *separators, const char *units, double *numbers,
                     size_t count);

bool lm_is_whole(double number, double low, double high);

bool lm_parse_whole(const char *text, int low, int high, int *result, limn_error *error);
