// Quantiles, and Nobuyuki Otsu's threshold.
#include "import/bitmap/histogram.h"

size_t lm_count_from(const lm_histogram *histogram, int least) {
    size_t count = 0;
    for (int value = least; value < 256; value++) count += histogram->counts[value];
    return count;
}

int lm_quantile(const lm_histogram *histogram, int least, double share) {
    size_t wanted = (size_t)(share * (double)lm_count_from(histogram, least)), seen = 0;
    for (int value = least; value < 256; value++)
        if ((seen += histogram->counts[value]) > wanted) return value;
    return least;
}

int lm_otsu_threshold(const lm_histogram *histogram, int least) {
    double count = 0, sum = 0, lower_count = 0, lower_sum = 0, best = 0;
    for (int value = 0; value < 256; value++) {
        count += (double)histogram->counts[value];
        sum += (double)histogram->counts[value] * value;
    }
    int threshold = least;
    for (int value = 0; value < 256; value++) {
        if (value >= least && lower_count > 0 && lower_count < count) {
            double apart = (sum - lower_sum) / (count - lower_count) - lower_sum / lower_count;
            double variance = lower_count * (count - lower_count) * apart * apart;
            if (variance > best) best = variance, threshold = value;
        }
        lower_count += (double)histogram->counts[value];
        lower_sum += (double)histogram->counts[value] * value;
    }
    return threshold;
}
