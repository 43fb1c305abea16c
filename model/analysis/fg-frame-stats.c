#include "fg-frame-stats.h"

#include "fg-order-stats.h"

/* As fg_quantile(), but in linear time, as this runs at every step of a drag. It reorders @values. */
static double
select_quantile (gint64 *values, gsize count, double fraction)
{
  if (count == 0)
    return NAN;

  double position = (double) (count - 1) * fraction;
  gsize below = (gsize) position;
  double low = (double) fg_select_nth (values, count, below);
  double high = below + 1 < count ? (double) fg_select_nth (values + below + 1, count - below - 1, 0) : low;

  return low + (position - (double) below) * (high - low);
}

FgFrameStats
fg_frame_stats_measure (const FgScope *scope)
{
  FgFrameStats stats = { .n_frames = fg_selection_count_frames (scope->selection), .max_ns = NAN };
  g_autofree gint64 *costs_ns = g_new (gint64, stats.n_frames + 1);
  gsize count = 0;
  double sum_ns = 0;

  FG_FOR_EACH_FRAME (scope->selection, i)
    {
      const FgFrame *frame = &scope->frames->frames[i];

      if (frame->cost_ns == FG_NO_TIME)
        continue;
      costs_ns[count++] = frame->cost_ns;
      sum_ns += (double) frame->cost_ns;
      stats.max_ns = fmax (stats.max_ns, (double) frame->cost_ns);
      stats.n_over_budget += fg_scope_grade_frame (scope, frame) != FG_FRAME_WITHIN_BUDGET;
    }
  stats.mean_ns = fg_ratio (sum_ns, (double) count);
  stats.median_ns = select_quantile (costs_ns, count, 0.5);
  stats.p99_ns = select_quantile (costs_ns, count, 0.99);
  return stats;
}
