// Counts of byte values.
#pragma once

#include <stddef.h>

typedef struct lm_histogram {
    size_t counts[256];
} lm_histogram;

// How many values are `least` or more.
size_t lm_count_from(const lm_histogram *histogram, int least);
// Of the values from `least` up, the one that has this share of them below it.
int lm_quantile(const lm_histogram *histogram, int least, double share);
// The least value of the upper class by Otsu's method, from `least` up; `least` if nothing splits.
int lm_otsu_threshold(const lm_histogram *histogram, int least);
