// Ratios and quantiles of measurements.
#include "series.h"

#include <math.h>
#include <stdlib.h>

bool sits_out(const series *ms, int round) { return round % 2 && ms->at[round - 1] > SLOW_MS; }

series divide(series above, series below) {
    for (int round = 0; round < ROUNDS; round++) above.at[round] /= below.at[round];
    return above;
}

series constant(double value) {
    series s;
    for (int round = 0; round < ROUNDS; round++) s.at[round] = value;
    return s;
}

static int by_value_with_nan_last(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return isnan(a) || isnan(b) ? !isnan(b) - !isnan(a) : (a > b) - (a < b);
}

double quantile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, by_value_with_nan_last);
    while (count > 0 && isnan(values[count - 1])) count--;
    if (count == 0) return NAN;
    double place = share * (double)(count - 1);
    double below = values[(size_t)floor(place)], above = values[(size_t)ceil(place)];
    return below + (above - below) * (place - floor(place));
}

double median(series s) { return quantile(s.at, ROUNDS, 0.5); }
double lowest(series s) { return quantile(s.at, ROUNDS, 0); }
double highest(series s) { return quantile(s.at, ROUNDS, 1); }
