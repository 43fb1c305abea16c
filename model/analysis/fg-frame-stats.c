#include "fg-frame-stats.h"

#include "fg-order-stats.h"
#include "fg-sorted-times.h"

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

static void
find_quantiles (const FgScope *scope, FgFrameStats *stats)
{
  if (fg_scope_find_carry (scope) != NULL)
    {
      g_auto (FgSortedTimes) sorted = fg_sort_costs (scope->profile, scope->frames, scope->selection);

      stats->median_ns = fg_quantile (sorted.ns, sorted.count, 0.5);
      stats->p99_ns = fg_quantile (sorted.ns, sorted.count, 0.99);
      return;
    }

  g_autofree gint64 *costs_ns = g_new (gint64, stats->n_frames + 1);
  gsize count = 0;
  FG_FOR_EACH_FRAME (scope->selection, i)
    if (scope->frames->frames[i].cost_ns != FG_NO_TIME)
      costs_ns[count++] = scope->frames->frames[i].cost_ns;
  stats->median_ns = select_quantile (costs_ns, count, 0.5);
  stats->p99_ns = select_quantile (costs_ns, count, 0.99);
}

/* Of the frames that have a cost */
typedef struct
{
  gsize count;
  gsize n_over_budget;
  double sum_ns;
  double max_ns;
} Totals;

static Totals
add_up (const FgScope *scope)
{
  FgCarry *carry = fg_scope_find_carry (scope);
  g_autofree char *name = g_strdup_printf ("totals %a %d", scope->budget_ns, scope->frames->has_no_display);
  Totals totals = { .max_ns = NAN };
  gsize first = fg_carry_recall_struct (carry, scope->frames, name, &totals, sizeof totals);

  FG_FOR_EACH_FRAME_FROM (scope->selection, first, i)
    {
      const FgFrame *frame = &scope->frames->frames[i];

      if (frame->cost_ns == FG_NO_TIME)
        continue;
      totals.count++;
      totals.sum_ns += (double) frame->cost_ns;
      totals.max_ns = fmax (totals.max_ns, (double) frame->cost_ns);
      totals.n_over_budget += fg_scope_grade_frame (scope, frame) != FG_FRAME_WITHIN_BUDGET;
    }
  fg_carry_keep_struct (carry, scope->frames, name, &totals, sizeof totals);
  return totals;
}

FgFrameStats
fg_frame_stats_measure (const FgScope *scope)
{
  Totals totals = add_up (scope);
  FgFrameStats stats = { .n_frames = fg_selection_count_frames (scope->selection),
                         .n_over_budget = totals.n_over_budget,
                         .mean_ns = fg_ratio (totals.sum_ns, (double) totals.count),
                         .max_ns = totals.max_ns };

  find_quantiles (scope, &stats);
  return stats;
}
