// What the benchmark publishes: figures, and their places in the manual.
#pragma once

#include "series.h"

#include <stdio.h>

enum { FIGURE_SIZE = 48 };

// A number with three digits or so, as text that lasts to the end of the block. NaN is "n/a".
#define FIGURE(value) format_figure((char[FIGURE_SIZE]){0}, value)
const char *format_figure(char text[FIGURE_SIZE], double value);

// The median of the rounds and half the distance between their quartiles, as in "2.30 ±4%". One
// disturbed round moves neither. A ratio's median is bold.
#define SPREAD(s) format_spread((char[FIGURE_SIZE]){0}, s, "", "")
#define SPREAD_MS(s) format_spread((char[FIGURE_SIZE]){0}, s, "", " ms")
#define RATIO(above, below) format_spread((char[FIGURE_SIZE]){0}, divide(above, below), "**", "**")
const char *format_spread(char text[FIGURE_SIZE], series s, const char *before, const char *after);

// Replaces what is between each <!-- NAME --> and the next <!-- end --> in the performance page and
// the READMEs under `root`. With NULL for that, it does nothing.
void publish(const char *root, const char *name, const char *text);
void publish_count(const char *root, const char *name, size_t count);

// Paragraphs and tables that are written to `to`. Closing prints and publishes them.
typedef struct block {
    FILE *to;
    char *text;
    size_t length;
} block;

void open_block(block *b);
void close_block(block *b, const char *root, const char *name);
