// A quantity that is measured once in each of several rounds, and its statistics.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whatever is compared takes turns in each round, so that a machine's drift falls on all alike.
enum { ROUNDS = 5, SLOW_MS = 1000 };

// A round that was not measured holds NaN.
typedef struct series {
    double at[ROUNDS];
} series;

// Whether work is too slow to be timed in this round as well as in the one before.
bool sits_out(const series *ms, int round);

series divide(series above, series below);
series constant(double value);

// The value with this share of the others below it. NaNs are left out, and the rest are sorted.
double quantile(double *values, size_t count, double share);
double median(series s);
double lowest(series s);
double highest(series s);
