/* Two sets of runs' statistics, side by side. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-compare-plan.h"
#include "fg-compare.h"
#include "fg-frame-stats.h"
#include "fg-stat-list.h"

static FgComparePlan
make_plan (const FgComparison *sides)
{
  FgComparePlan plan = fg_compare_plan_make (sides);

  for (guint i = 0; i < plan.runs->len; i++)
    {
      const FgScope *run = g_ptr_array_index (plan.runs, i);

      if (run->frames->n_frames == 0 || !run->frames->words->has_cost)
        fg_compare_plan_forgo_test (&plan, _ ("No verdict: a run has no frames"));
      fg_compare_plan_require_frames (&plan, run);
    }
  return plan;
}

static double
measure_centre_ms (const FgScope *scope, gboolean is_median)
{
  FgFrameStats stats = fg_frame_stats_measure (scope);

  return (is_median ? stats.median_ns : stats.mean_ns) / 1e6;
}

static FgDifference
compare_centre (const FgComparePlan *plan, gboolean is_median)
{
  g_autofree double *per_run = g_new0 (double, plan->runs->len);
  g_autofree double *batches = g_new0 (double, (gsize) plan->runs->len *FG_N_BATCHES);

  for (gsize i = 0; i < plan->runs->len; i++)
    {
      const FgScope *run = g_ptr_array_index (plan->runs, i);

      per_run[i] = measure_centre_ms (run, is_median);
      for (guint k = 0; plan->test == FG_TEST_BATCHES && k < FG_N_BATCHES; k++)
        {
          g_autoptr (FgScope) batch = fg_scope_new_batch (run, k);

          batches[i * FG_N_BATCHES + k] = measure_centre_ms (batch, is_median);
        }
    }

  FgDifference change = fg_compare_plan_measure (plan, per_run, batches);
  fg_difference_judge (&change, FG_COMPARE_ERROR_RATE, 0);
  return change;
}

/* Returns: by what percentage the mean frame cost is slower; 0 if it is not, and NAN with no verdict. */
double
fg_compare_mean_cost (const FgComparison *sides)
{
  g_auto (FgComparePlan) plan = make_plan (sides);
  FgDifference mean = compare_centre (&plan, FALSE);

  return fg_difference_get_rise_pct (&mean);
}

static FgDifference
compare_stat (const FgComparePlan *plan, const GPtrArray *lists, const char *key, const FgDifference *mean)
{
  if (strcmp (key, "mean_ms") == 0)
    return *mean;
  if (strcmp (key, "median_ms") == 0)
    return compare_centre (plan, TRUE);

  g_autofree double *per_run = g_new0 (double, lists->len);
  for (guint i = 0; i < lists->len; i++)
    per_run[i] = fg_stat_list_get (g_ptr_array_index (lists, i), key);

  FgDifference change = fg_compare_plan_measure (plan, per_run, NULL);
  /* FPS is the reciprocal of the mean cost, so the two get the same verdict. */
  if (strcmp (key, "avg_fps") == 0 && !isnan (change.next - change.base))
    {
      change.verdict = mean->verdict;
      if (plan->test == FG_TEST_BATCHES)
        change.evidence.noise = fg_ratio (change.next * mean->evidence.noise, mean->base);
    }
  return change;
}

/* Returns: (transfer full) */
FgStatChanges
fg_compare_stats (const FgComparison *sides)
{
  g_auto (FgComparePlan) plan = make_plan (sides);
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (FgStat));
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (FgStatChange));
  FgDifference mean = compare_centre (&plan, FALSE);

  for (guint i = 0; i < plan.runs->len; i++)
    {
      g_ptr_array_add (lists, fg_stat_list_measure (g_ptr_array_index (plan.runs, i)));
      fg_stat_list_add_missing (all, g_ptr_array_index (lists, i));
    }
  for (guint i = 0; i < all->len; i++)
    {
      const FgStat *stat = &g_array_index (all, FgStat, i);
      FgStatChange row = { *stat, compare_stat (&plan, lists, stat->key, &mean) };

      if (!isnan (row.change.base) || !isnan (row.change.next))
        g_array_append_val (changes, row);
    }
  return (FgStatChanges){ changes, plan.test, g_steal_pointer (&plan.obstacle) };
}

void
fg_stat_changes_clear (FgStatChanges *self)
{
  g_clear_pointer (&self->changes, g_array_unref);
  g_clear_pointer (&self->obstacle, g_free);
}
