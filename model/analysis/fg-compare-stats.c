/* Two sets of runs' statistics, side by side, and the whole comparison that they complete. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-compare-series.h"
#include "fg-compare-waits.h"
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
  fg_difference_judge (&change);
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

/* Returns: (transfer full) (array): for each symbol, slot 0 if it waits and otherwise FG_NONE; NULL if none
 * waits. */
static guint32 *
dup_wait_slots (const FgScope *run)
{
  g_autofree guint8 *waits = fg_find_waiting_functions (run);

  if (memchr (waits, TRUE, run->profile->n_symbols) == NULL)
    return NULL;

  guint32 *slots = g_new (guint32, run->profile->n_symbols);
  for (guint32 i = 0; i < run->profile->n_symbols; i++)
    slots[i] = waits[i] ? 0 : FG_NONE;
  return slots;
}

/* @batches: (out) (array): FG_N_BATCHES means. Returns: the mean time in which the frames' thread worked; NAN
 * if that is not recorded. */
static double
measure_busy_ms (const FgScope *run, double *batches)
{
  const FgTrack *track = fg_profile_find_track (run->profile, run->frames->thread, FG_LAYER_DEFAULT);
  g_autofree guint32 *slots = track != NULL ? dup_wait_slots (run) : NULL;
  gsize n_frames = fg_selection_count_frames (run->selection);
  double counts[FG_N_BATCHES] = { 0 };
  double sum_ms = 0;
  double count = 0;
  gsize rank = 0;

  FG_FOR_EACH_FRAME (run->selection, i)
    {
      const FgFrame *frame = &run->frames->frames[i];
      gsize batch = rank++ * FG_N_BATCHES / n_frames;
      double waited_ns = 0;

      if (frame->busy_ns == FG_NO_TIME)
        continue;
      if (slots != NULL)
        fg_track_add_self_times (track, run->profile, (FgRange){ frame->start_ns, frame->end_ns }, slots,
                                 &waited_ns);
      batches[batch] += ((double) frame->busy_ns - waited_ns) / 1e6;
      counts[batch]++;
    }
  for (guint i = 0; i < FG_N_BATCHES; i++)
    {
      sum_ms += batches[i];
      count += counts[i];
      batches[i] = fg_ratio (batches[i], counts[i]);
    }
  return fg_ratio (sum_ms, count);
}

static FgDifference
compare_busy_time (const FgComparePlan *plan)
{
  g_autofree double *per_run = g_new0 (double, plan->runs->len);
  g_autofree double *batches = g_new0 (double, (gsize) plan->runs->len *FG_N_BATCHES);

  for (gsize i = 0; i < plan->runs->len; i++)
    per_run[i] = measure_busy_ms (g_ptr_array_index (plan->runs, i), batches + i * FG_N_BATCHES);

  FgDifference change = fg_compare_plan_measure (plan, per_run, batches);
  fg_difference_judge (&change);
  return change;
}

/* A busy machine lengthens frames by itself. Then a verdict stands only if a steadier figure agrees. */
static void
doubt_if_disturbed (FgDifference *change, const FgFunctionChanges *functions, const FgDifference *steadier)
{
  int direction = fg_difference_get_direction (change);
  gboolean is_confirmed = fg_difference_get_direction (steadier) == direction;

  if (functions->is_disturbed && (change->reason == FG_REASON_SMALL || (direction != 0 && !is_confirmed)))
    fg_difference_set_same (change, FG_REASON_BUSY_MACHINE);
}

/* Busy time includes pre-emption, so one run a side proves a change only if the functions show it too. */
static void
doubt_if_unexplained (FgDifference *busy, const FgFunctionChanges *functions)
{
  int direction = fg_difference_get_direction (busy);
  gboolean is_explained = fg_difference_get_direction (&functions->work) == direction
                          || fg_function_changes_show (functions, direction);

  if (functions->test == FG_TEST_BATCHES && direction != 0 && !is_explained)
    fg_difference_set_same (busy, FG_REASON_NEEDS_RUNS);
}

static gboolean
is_tail (const char *key)
{
  static const char *const keys[] = { "p99_ms",           "max_ms",       "p1_fps", "p01_fps",
                                      "slowest_1pct_fps", "mean_step_ms", NULL };

  return g_strv_contains (keys, key) || g_str_has_prefix (key, "capframex_");
}

/* The slowest frames are too few to cut into batches, so only several runs show their noise. */
static void
judge_tail (const FgComparePlan *plan, const FgStat *stat, FgDifference *change)
{
  if (plan->test == FG_TEST_BATCHES)
    {
      change->reason = change->base == change->next ? FG_REASON_NO_CHANGE : FG_REASON_NEEDS_RUNS;
      return;
    }
  fg_difference_judge (change);
  if (fg_difference_get_direction (change) != 0 && g_str_equal (stat->unit, "FPS"))
    fg_difference_set_changed (change, 1 / change->base, 1 / change->next, change->reason);
}

typedef struct
{
  FgComparePlan plan;
  const FgFunctionChanges *functions;
  GPtrArray *lists; /* (element-type GArray): each run's FgStats */
  FgDifference mean;
  FgDifference median;
} Comparison;

static FgDifference
compare_stat (const Comparison *self, const FgStat *stat)
{
  if (g_str_equal (stat->key, "mean_ms"))
    return self->mean;
  if (g_str_equal (stat->key, "median_ms"))
    return self->median;

  g_autofree double *per_run = g_new0 (double, self->lists->len);
  for (guint i = 0; i < self->lists->len; i++)
    per_run[i] = fg_stat_list_get (g_ptr_array_index (self->lists, i), stat->key);

  FgDifference change = fg_compare_plan_measure (&self->plan, per_run, NULL);
  /* FPS is the reciprocal of the mean cost, so the two get the same verdict. */
  if (g_str_equal (stat->key, "avg_fps") && !isnan (change.next - change.base))
    {
      change.verdict = self->mean.verdict;
      change.reason = self->mean.reason;
      change.shown_pct = self->mean.shown_pct;
      if (self->plan.test == FG_TEST_BATCHES)
        change.evidence.noise = fg_ratio (change.next * self->mean.evidence.noise, self->mean.base);
    }
  else if (is_tail (stat->key))
    {
      judge_tail (&self->plan, stat, &change);
      doubt_if_disturbed (&change, self->functions, &self->median);
    }
  return change;
}

static void
add_row (GArray *changes, FgStat stat, FgDifference change)
{
  FgStatChange row = { stat, change };

  if (!isnan (change.base) || !isnan (change.next))
    g_array_append_val (changes, row);
}

/* These are a comparison's own, and follow the statistics of a single run. */
static void
add_work_and_hitches (const Comparison *self, const FgCauseChanges *causes, GArray *changes)
{
  const FgFrameWords *words = ((const FgScope *) g_ptr_array_index (self->plan.runs, 0))->frames->words;

  if (words->has_frame_rate)
    {
      FgDifference busy = compare_busy_time (&self->plan);

      doubt_if_disturbed (&busy, self->functions, &self->functions->work);
      doubt_if_unexplained (&busy, self->functions);
      add_row (changes, (FgStat){ "busy_ms", _ ("Mean busy time"), "ms" }, busy);
    }
  add_row (changes,
           (FgStat){ "hitches_per_min",
                     words->cost_is_load ? _ ("Dropouts a minute") : _ ("Hitches a minute"), "" },
           causes->rate);
  if (!words->cost_is_load)
    add_row (changes, (FgStat){ "lost_ms_per_min", _ ("Time lost to hitches a minute"), "ms" }, causes->lost);
}

static FgStatChanges
compare_stats (const FgComparison *sides, const FgFunctionChanges *functions, const FgCauseChanges *causes)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (FgStat));
  Comparison self = { make_plan (sides), functions, lists };
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (FgStatChange));

  self.mean = compare_centre (&self.plan, FALSE);
  self.median = compare_centre (&self.plan, TRUE);
  doubt_if_disturbed (&self.median, functions, &functions->work);
  doubt_if_disturbed (&self.mean, functions, &self.median);
  for (guint i = 0; i < self.plan.runs->len; i++)
    {
      g_ptr_array_add (lists, fg_stat_list_measure (g_ptr_array_index (self.plan.runs, i)));
      fg_stat_list_add_missing (all, g_ptr_array_index (lists, i));
    }
  for (guint i = 0; i < all->len; i++)
    add_row (changes, g_array_index (all, FgStat, i), compare_stat (&self, &g_array_index (all, FgStat, i)));
  add_work_and_hitches (&self, causes, changes);

  FgStatChanges result = { changes, self.plan.test, g_steal_pointer (&self.plan.obstacle) };
  fg_compare_plan_clear (&self.plan);
  return result;
}

/* Returns: (transfer none) (nullable) */
const FgDifference *
fg_stat_changes_find (const FgStatChanges *self, const char *key)
{
  for (guint i = 0; i < self->changes->len; i++)
    if (g_str_equal (g_array_index (self->changes, FgStatChange, i).stat.key, key))
      return &g_array_index (self->changes, FgStatChange, i).change;
  return NULL;
}

/* Returns: (transfer full) */
FgChanges
fg_changes_find (const FgComparison *sides, FgGrouping grouping)
{
  FgChanges self = { fg_compare_functions (sides, grouping) };

  self.causes = fg_compare_causes (sides, &self.functions);
  self.stats = compare_stats (sides, &self.functions, &self.causes);
  return self;
}

void
fg_changes_clear (FgChanges *self)
{
  fg_function_changes_clear (&self->functions);
  g_clear_pointer (&self->causes.changes, g_array_unref);
  g_clear_pointer (&self->causes.obstacle, g_free);
  g_clear_pointer (&self->stats.changes, g_array_unref);
  g_clear_pointer (&self->stats.obstacle, g_free);
}
