#include "metrics/histogram.h"

#include <string.h>

#define BIN FL_US(10)

bool fl_histogram_add(fl_histogram *histogram, fl_time value) {
    fl_time rounded = (value + BIN / 2) / BIN * BIN;
    size_t at = 0;
    for (size_t end = histogram->bins.count; at < end;) {
        size_t middle = (at + end) / 2;
        if (histogram->bins.items[middle].value < rounded)
            at = middle + 1;
        else
            end = middle;
    }
    if (at == histogram->bins.count || histogram->bins.items[at].value != rounded) {
        if (!FL_RESERVE(histogram->bins, histogram->bins.count + 1))
            return false;
        fl_histogram_bin *bin = &histogram->bins.items[at];
        memmove(bin + 1, bin, (histogram->bins.count++ - at) * sizeof *bin);
        *bin = (fl_histogram_bin){rounded, 0};
    }
    histogram->bins.items[at].count++;
    histogram->count++;
    histogram->sum += value;
    return true;
}

fl_time fl_histogram_percentile(const fl_histogram *histogram, uint64_t percent) {
    if (!histogram->count)
        return 0;
    uint64_t rank = (histogram->count * percent + 99) / 100;
    const fl_histogram_bin *bin = histogram->bins.items;
    for (; rank > bin->count; bin++)
        rank -= bin->count;
    return bin->value;
}
