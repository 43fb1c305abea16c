#include "fg-order-stats.h"

/* Returns: the value that sorting would put at @nth. It takes linear time, and reorders @values. */
gint64
fg_select_nth (gint64 *values, gsize count, gsize nth)
{
  gsize low = 0;
  gsize high = count;

  for (;;)
    {
      g_assert (low <= nth && nth < high && high - low > 0);

      gint64 pivot = values[low + (gsize) g_random_int () % (high - low)];
      gsize below = low;
      gsize above = high;

      for (gsize i = low; i < above;)
        {
          gint64 value = values[i];

          if (value < pivot)
            {
              values[i++] = values[below];
              values[below++] = value;
            }
          else if (value > pivot)
            {
              values[i] = values[--above];
              values[above] = value;
            }
          else
            i++;
        }
      if (nth < below)
        high = below;
      else if (nth >= above)
        low = above;
      else
        return pivot;
    }
}

/* Returns: the quantile by linear interpolation (Hyndman and Fan's type 7); NAN if @count is 0. */
double
fg_quantile (const double *sorted, gsize count, double fraction)
{
  if (count == 0)
    return NAN;

  double position = (double) (count - 1) * CLAMP (fraction, 0, 1);
  gsize below = (gsize) position;
  if (below + 1 >= count)
    return sorted[count - 1];
  return sorted[below] + (position - (double) below) * (sorted[below + 1] - sorted[below]);
}

/* Sorts @values. Returns: their median; NAN if @count is 0. */
double
fg_median (double *values, gsize count)
{
  fg_sort_doubles (values, count);
  return fg_quantile (values, count, 0.5);
}

/* @items each begin with a gint64 time, and are sorted by it. Returns: how many lie before @time_ns. */
gsize
fg_count_before (gconstpointer items, gsize count, gsize item_size, gint64 time_ns)
{
  gsize low = 0;

  for (gsize high = count; low < high;)
    {
      gsize middle = low + (high - low) / 2;

      if (*(const gint64 *) (gconstpointer) ((const guint8 *) items + middle * item_size) < time_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
