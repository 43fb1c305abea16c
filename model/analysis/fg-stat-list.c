#include "fg-stat-list.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-frame-stats.h"
#include "fg-order-stats.h"
#include "fg-sorted-times.h"

/* A step is the difference in cost between neighbouring frames. */
static const struct
{
  const char *key;
  const char *title;
  double from_ns;
} step_bins[FG_N_STEP_BINS] = {
  /* Translators: a step is the difference in cost between one frame and the next */
  { "step_bin_1", N_ ("Steps under 2 ms"), 0 },          { "step_bin_2", N_ ("Steps of 2 to 4 ms"), 2e6 },
  { "step_bin_3", N_ ("Steps of 4 to 8 ms"), 4e6 },      { "step_bin_4", N_ ("Steps of 8 to 12 ms"), 8e6 },
  { "step_bin_5", N_ ("Steps of 12 ms or more"), 12e6 },
};

/* @bin: from 0 */
const char *
fg_step_bin_get_key (guint bin)
{
  return step_bins[bin].key;
}

/* Returns: the smallest step that falls in @bin. */
double
fg_step_bin_get_start_ms (guint bin)
{
  return step_bins[bin].from_ns / 1e6;
}

static void
add (GArray *list, const char *key, const char *title, const char *unit, double value)
{
  FgStat stat = { key, title, unit, value };

  g_array_append_val (list, stat);
}

static double
to_fps (double time_ns)
{
  return fg_ratio (1e9, time_ns);
}

static double
sum_of (const double *values, gsize count)
{
  double sum = 0;

  for (gsize i = 0; i < count; i++)
    sum += values[i];
  return sum;
}

/* Returns: the fraction at which fg_quantile() gives Hyndman and Fan's type 8, which lies further out in the
 * tails than type 7. */
static double
to_type_8 (gsize count, double fraction)
{
  double position = ((double) count + 1.0 / 3) * fraction - 2.0 / 3;

  return count > 1 ? position / (double) (count - 1) : 0;
}

/* Returns: the type 8 quantile of the frames' rates, which ascend as their times descend. */
static double
find_rate_quantile (const double *sorted_ns, gsize count, double fraction)
{
  double position = (double) (count - 1) * CLAMP (to_type_8 (count, fraction), 0, 1);
  gsize below = (gsize) position;
  double low = to_fps (sorted_ns[count - 1 - below]);

  return below + 1 < count ? low + (position - (double) below) * (to_fps (sorted_ns[count - 2 - below]) - low)
                           : low;
}

static void
add_capframex_variants (GArray *list, const double *sorted_ns, gsize count)
{
  double p99_ns = fg_quantile (sorted_ns, count, to_type_8 (count, 0.99));
  double share_ns = sum_of (sorted_ns, count) / 100;
  gsize tail = count;
  gsize reached = count;

  while (tail > 0 && sorted_ns[tail - 1] >= p99_ns)
    tail--;
  for (double spent_ns = 0; reached > 0 && spent_ns < share_ns;)
    spent_ns += sorted_ns[--reached];

  add (list, "capframex_p99_ms", _ ("CapFrameX 99th percentile"), "ms", p99_ns / 1e6);
  add (list, "capframex_p1_fps", _ ("CapFrameX P1"), "FPS", find_rate_quantile (sorted_ns, count, 0.01));
  add (list, "capframex_p01_fps", _ ("CapFrameX P0.1"), "FPS", find_rate_quantile (sorted_ns, count, 0.001));
  /* xgettext:no-c-format */
  add (list, "capframex_low1_average_fps", _ ("CapFrameX 1% low average"), "FPS",
       to_fps (fg_ratio (sum_of (sorted_ns + tail, count - tail), (double) (count - tail))));
  /* xgettext:no-c-format */
  add (list, "capframex_low1_integral_fps", _ ("CapFrameX 1% low integral"), "FPS",
       reached < count ? to_fps (sorted_ns[reached]) : (double) NAN);
}

/* Only frame time gives a rate: with any other cost, @count is 0 and the figures are empty. */
static void
add_rates (GArray *list, const double *sorted_ns, gsize count)
{
  gsize n_slowest = (count + 99) / 100;

  add (list, "avg_fps", _ ("Average rate"), "FPS",
       to_fps (fg_ratio (sum_of (sorted_ns, count), (double) count)));
  /* xgettext:no-c-format */
  add (list, "p1_fps", _ ("1% low"), "FPS", to_fps (fg_quantile (sorted_ns, count, 0.99)));
  /* xgettext:no-c-format */
  add (list, "p01_fps", _ ("0.1% low"), "FPS", to_fps (fg_quantile (sorted_ns, count, 0.999)));
  add (list, "slowest_1pct_fps", _ ("Average of the slowest 1%"), "FPS",
       to_fps (fg_ratio (sum_of (sorted_ns + count - n_slowest, n_slowest), (double) n_slowest)));
}

typedef struct
{
  double counts[FG_N_STEP_BINS];
  double sum_ns;
  gsize previous; /* the last frame with a cost */
} Steps;

/* Steps are measured only between adjacent frames, never across a gap in the selection. */
static void
add_steps (GArray *list, const FgScope *scope, gboolean has_costs)
{
  const FgFrame *frames = scope->frames->frames;
  FgCarry *carry = fg_scope_find_carry (scope);
  Steps steps = { .previous = G_MAXSIZE };
  gsize first = fg_carry_recall_struct (carry, scope->frames, "steps", &steps, sizeof steps);

  FG_FOR_EACH_FRAME_FROM (scope->selection, first, i)
    {
      if (frames[i].cost_ns == FG_NO_TIME)
        continue;
      if (i > 0 && steps.previous == i - 1)
        {
          double step_ns = fabs ((double) frames[i].cost_ns - (double) frames[steps.previous].cost_ns);
          guint bin = FG_N_STEP_BINS - 1;

          while (bin > 0 && step_ns < step_bins[bin].from_ns)
            bin--;
          steps.counts[bin]++;
          steps.sum_ns += step_ns;
        }
      steps.previous = i;
    }
  fg_carry_keep_struct (carry, scope->frames, "steps", &steps, sizeof steps);
  add (list, "mean_step_ms", _ ("Mean step from one frame to the next"), "ms",
       fg_ratio (steps.sum_ns / 1e6, sum_of (steps.counts, FG_N_STEP_BINS)));
  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    add (list, step_bins[i].key, _ (step_bins[i].title), "", has_costs ? steps.counts[i] : (double) NAN);
}

static void
add_frame_stats (GArray *list, const FgScope *scope, const FgFrameStats *stats)
{
  const FgFrameWords *words = scope->frames->words;
  gboolean has_costs = !isnan (stats->mean_ns);
  g_auto (FgSortedTimes) sorted = fg_sort_costs (scope->profile, scope->frames, scope->selection);
  gsize n_times = words->has_frame_rate ? sorted.count : 0;

  add (list, "frames", _ (words->frames_title), "", (double) stats->n_frames);
  add (list, "mean_ms", _ (words->mean_title), "ms", stats->mean_ns / 1e6);
  add (list, "median_ms", _ (words->median_title), "ms", stats->median_ns / 1e6);
  add (list, "p99_ms", _ ("99th percentile"), "ms", stats->p99_ns / 1e6);
  add (list, "max_ms", _ (words->worst_title), "ms", stats->max_ns / 1e6);
  add (list, "over_budget", _ (words->over_budget_title), "",
       has_costs ? (double) stats->n_over_budget : (double) NAN);
  add_rates (list, sorted.ns, n_times);
  add_steps (list, scope, has_costs);
  if (n_times > 0)
    add_capframex_variants (list, sorted.ns, n_times);
}

/* Returns: (transfer full) (element-type FgStat): its texts last as long as the scope's profile. */
GArray *
fg_stat_list_measure (const FgScope *scope)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (FgStat));
  FgFrameStats stats = fg_frame_stats_measure (scope);
  gboolean has_costs = !isnan (stats.mean_ns);

  if (has_costs)
    add_frame_stats (list, scope, &stats);
  for (guint32 i = 0; i < scope->profile->n_metrics; i++)
    {
      const FgMetric *metric = &scope->profile->metrics[i];

      add (list, metric->key, metric->title, metric->unit,
           fg_metric_evaluate (metric, scope->profile, scope->selection));
    }
  if (!has_costs)
    add_frame_stats (list, scope, &stats);
  return list;
}

/* Returns: (transfer none) (nullable) */
const FgStat *
fg_stat_list_find (const GArray *list, const char *key)
{
  for (guint i = 0; i < list->len; i++)
    if (strcmp (g_array_index (list, FgStat, i).key, key) == 0)
      return &g_array_index (list, FgStat, i);
  return NULL;
}

/* Returns: the value of @key; NAN if there is none. */
double
fg_stat_list_get (const GArray *list, const char *key)
{
  const FgStat *stat = fg_stat_list_find (list, key);

  return stat != NULL ? stat->value : (double) NAN;
}

/* Appends the statistics that only @other has, as formats differ in their own. */
void
fg_stat_list_add_missing (GArray *list, const GArray *other)
{
  for (guint i = 0; i < other->len; i++)
    if (fg_stat_list_find (list, g_array_index (other, FgStat, i).key) == NULL)
      g_array_append_val (list, g_array_index (other, FgStat, i));
}
