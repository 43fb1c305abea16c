/* Order statistics. */
#pragma once

#include "fg-types.h"

gint64 fg_select_nth (gint64 *values, gsize count, gsize nth);
void fg_sort_doubles (double *values, gsize count);
double fg_quantile (const double *sorted, gsize count, double fraction);
double fg_median (double *values, gsize count);
gsize fg_count_before (gconstpointer items, gsize count, gsize item_size, gint64 time_ns);
