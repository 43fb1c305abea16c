/* Order statistics. */
#pragma once

#include "fg-key-sort.h"

gint64 fg_select_nth (gint64 *values, gsize count, gsize nth);
double fg_quantile (const double *sorted, gsize count, double fraction);
double fg_median (double *values, gsize count);
gsize fg_count_before (gconstpointer items, gsize count, gsize item_size, gint64 time_ns);
