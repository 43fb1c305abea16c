/* The figures of a study's groups, and how far they can be trusted. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-significance.h"
#include "fg-study-private.h"

#define ERROR_RATE 0.05
/* Runs whose lengths differ by more than this factor hardly show the same scene. */
#define MAX_LENGTH_RATIO 1.5

/* @group: (nullable). Returns: the plain mean of the runs' values; NAN if any run has none. */
double
fg_study_group_get_mean (const FgStudyGroup *group, const char *key)
{
  double sum = 0;

  if (group == NULL)
    return NAN;
  for (guint i = 0; i < group->runs->len; i++)
    sum += fg_stat_list_get (((FgStudyRun *) g_ptr_array_index (group->runs, i))->stats, key);
  return sum / group->runs->len;
}

/* @group: (nullable). Steps are pooled, so a long run weighs more than a short one. */
double
fg_study_group_get_step_pct (const FgStudyGroup *group, guint bin)
{
  double steps = 0;

  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    steps += fg_study_group_get_mean (group, fg_step_bin_get_key (i));
  return fg_ratio (100 * fg_study_group_get_mean (group, fg_step_bin_get_key (bin)), steps);
}

double
fg_study_run_get_step_pct (const FgStudyRun *run, guint bin)
{
  double steps = 0;

  for (guint i = 0; i < FG_N_STEP_BINS; i++)
    steps += fg_stat_list_get (run->stats, fg_step_bin_get_key (i));
  return fg_ratio (100 * fg_stat_list_get (run->stats, fg_step_bin_get_key (bin)), steps);
}

/* Returns: (transfer full): a value for each run of @group. */
static double *
dup_values (const FgStudyGroup *group, const char *key)
{
  double *values = g_new (double, group->runs->len);

  for (guint i = 0; i < group->runs->len; i++)
    values[i] = fg_stat_list_get (((FgStudyRun *) g_ptr_array_index (group->runs, i))->stats, key);
  return values;
}

/* Returns: how @group differs from the baseline in the statistic @key, by Welch's test of their runs. */
FgStudyChange
fg_study_get_change (const FgStudy *self, const FgStudyGroup *group, const char *key)
{
  const FgStudyGroup *baseline = self->baseline;
  double ratio = fg_ratio (fg_study_group_get_mean (group, key), fg_study_group_get_mean (baseline, key));
  FgStudyChange change = { 100 * (ratio - 1), FG_STUDY_UNTESTED };

  if (baseline == NULL || group == baseline || group->runs->len < 2 || baseline->runs->len < 2)
    return change;

  g_autofree double *base = dup_values (baseline, key);
  g_autofree double *values = dup_values (group, key);
  double p_value = fg_test_runs (base, baseline->runs->len, values, group->runs->len).p_value;
  if (!isnan (p_value))
    change.verdict = p_value < ERROR_RATE ? FG_STUDY_BEYOND_SPREAD : FG_STUDY_WITHIN_SPREAD;
  return change;
}

gboolean
fg_study_has_frames (const FgStudy *self)
{
  for (guint i = 0; i < self->runs->len; i++)
    if (fg_study_get_run (self, i)->costs.count > 0)
      return TRUE;
  return FALSE;
}

/* Adds the statistic @key to the figures if some run has it. */
static void
offer_figure (FgStudy *self, const char *key)
{
  for (guint i = 0; i < self->runs->len && self->n_figures < FG_STUDY_MAX_FIGURES; i++)
    if (!isnan (fg_stat_list_get (fg_study_get_run (self, i)->stats, key)))
      {
        self->figures[self->n_figures++] = fg_stat_list_find (self->stats, key);
        return;
      }
}

void
fg_study_choose_figures (FgStudy *self)
{
  /* The first line that the runs have a value for is shown. */
  static const char *const choices[][FG_STUDY_MAX_FIGURES] = {
    { "avg_fps", "p1_fps", "p01_fps" },
    { "mean_ms", "p99_ms", "max_ms" },
    { "cpu_pct", "context_switches_per_s", "dpcs_per_s", "interrupts_per_s", "processes_at_end",
      "working_set_mib" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (choices) && self->n_figures == 0; i++)
    for (gsize k = 0; k < FG_STUDY_MAX_FIGURES && choices[i][k] != NULL; k++)
      offer_figure (self, choices[i][k]);
  if (self->n_figures > 0)
    return;
  for (guint i = 0; i < self->stats->len; i++)
    if (strcmp (g_array_index (self->stats, FgStat, i).key, "frames") != 0)
      offer_figure (self, g_array_index (self->stats, FgStat, i).key);
}

static gboolean
games_differ (const FgStudy *self)
{
  const FgFact *first = NULL;

  for (guint i = 0; i < self->runs->len; i++)
    {
      const FgFact *game = fg_profile_find_fact (fg_study_get_run (self, i)->scope->profile, "game");

      if (game != NULL && first != NULL && g_strcmp0 (game->text, first->text) != 0)
        return TRUE;
      if (first == NULL)
        first = game;
    }
  return FALSE;
}

static double
get_seconds (const FgStudyRun *run)
{
  double seconds = fg_stat_list_get (run->stats, "seconds");

  return isnan (seconds)
             ? fg_stat_list_get (run->stats, "frames") * fg_stat_list_get (run->stats, "mean_ms") / 1000
             : seconds;
}

/* Returns: (transfer full) (element-type utf8): why the runs may not be comparable, in sentences with no
 * full stop. */
GPtrArray *
fg_study_dup_doubts (const FgStudy *self)
{
  GPtrArray *doubts = g_ptr_array_new_with_free_func (g_free);
  gboolean costs_differ = FALSE;
  double shortest_s = NAN;
  double longest_s = NAN;

  for (guint i = 0; i < self->runs->len; i++)
    {
      const FgStudyRun *run = fg_study_get_run (self, i);

      costs_differ |= run->scope->frames->cost_kind != fg_study_get_run (self, 0)->scope->frames->cost_kind;
      if (run->costs.count == 0 || run->scope->frames->words->has_frame_rate)
        {
          shortest_s = fmin (shortest_s, get_seconds (run));
          longest_s = fmax (longest_s, get_seconds (run));
        }
    }
  if (costs_differ)
    g_ptr_array_add (doubts,
                     g_strdup (_ ("The runs’ costs are not of one kind, so their figures do not compare")));
  if (games_differ (self))
    g_ptr_array_add (doubts, g_strdup (_ ("The runs are not all of one game")));
  if (longest_s > MAX_LENGTH_RATIO * shortest_s && self->spec->range_kind != FG_RANGE_FRAMES)
    g_ptr_array_add (
        doubts,
        g_strdup_printf (_ ("The runs last from %.1f s to %.1f s, so they may not show the same thing"),
                         shortest_s, longest_s));
  return doubts;
}
