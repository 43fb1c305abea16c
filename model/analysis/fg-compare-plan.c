#include "fg-compare-plan.h"

#include <glib/gi18n.h>

#include "fg-keywords.h"

#define MIN_SHARE_OF_BASE 0.02

static const char *
describe_cost (FgCostKind kind)
{
  const FgFrameWords *words = fg_frame_words_get (kind);

  return words->has_cost ? fg_translate_keyword (words->cost_keyword) : C_ ("keyword", "no frames");
}

static FgCostKind
get_cost_kind (const FgScope *run)
{
  return run->frames->n_frames > 0 ? run->frames->cost_kind : FG_COST_NONE;
}

/* Returns: (transfer full): a plan that borrows the scopes. */
FgComparePlan
fg_compare_plan_make (const FgComparison *sides)
{
  const GPtrArray *base = sides->base;
  const GPtrArray *next = sides->next;
  FgComparePlan self = { g_ptr_array_new (), base->len,
                         base->len > 1 && next->len > 1 ? FG_TEST_RUNS : FG_TEST_BATCHES };

  g_assert (base->len > 0 && next->len > 0);

  FgCostKind first_kind = get_cost_kind (g_ptr_array_index (base, 0));
  for (guint i = 0; i < base->len + next->len; i++)
    {
      FgScope *run = i < base->len ? g_ptr_array_index (base, i) : g_ptr_array_index (next, i - base->len);

      g_ptr_array_add (self.runs, run);
      if (get_cost_kind (run) != first_kind)
        /* Translators: each %s is such as "frame time" or "script time" */
        fg_compare_plan_forgo_test (&self, _ ("No verdict: the runs’ costs are not of one kind (%s; %s)"),
                                    describe_cost (first_kind), describe_cost (get_cost_kind (run)));
    }
  return self;
}

void
fg_compare_plan_clear (FgComparePlan *self)
{
  g_clear_pointer (&self->runs, g_ptr_array_unref);
  g_clear_pointer (&self->obstacle, g_free);
}

/* Gives up testing. If this is called more than once, the first reason is kept. */
void
fg_compare_plan_forgo_test (FgComparePlan *self, const char *format, ...)
{
  va_list arguments;

  if (self->test == FG_TEST_NONE)
    return;
  self->test = FG_TEST_NONE;
  va_start (arguments, format);
  self->obstacle = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

void
fg_compare_plan_require_frames (FgComparePlan *self, const FgScope *run)
{
  gsize count = fg_selection_count_frames (run->selection);

  if (count < FG_COMPARE_MIN_FRAMES)
    fg_compare_plan_forgo_test (self,
                                _ ("No verdict: telling a change from noise takes %d frames or intervals in "
                                   "each run, and one has %u"),
                                FG_COMPARE_MIN_FRAMES, (guint) count);
}

static double
average (const double *values, gsize count, gsize stride)
{
  double sum = 0;

  for (gsize i = 0; i < count; i++)
    sum += values[i * stride];
  return sum / (double) count;
}

/* @per_run: a figure for each run. @batches: (nullable): FG_N_BATCHES figures for each run. */
FgDifference
fg_compare_plan_measure (const FgComparePlan *self, const double *per_run, const double *batches)
{
  gsize n_base = self->n_base;
  gsize n_next = self->runs->len - n_base;
  FgDifference change = { average (per_run, n_base, 1), average (per_run + n_base, n_next, 1), { NAN, NAN } };

  if (self->test == FG_TEST_RUNS)
    change.evidence = fg_test_runs (per_run, n_base, per_run + n_base, n_next);
  else if (self->test == FG_TEST_BATCHES && batches != NULL)
    {
      double base[FG_N_BATCHES];
      double next[FG_N_BATCHES];

      for (guint i = 0; i < FG_N_BATCHES; i++)
        {
          base[i] = average (batches + i, n_base, FG_N_BATCHES);
          next[i] = average (batches + n_base * FG_N_BATCHES + i, n_next, FG_N_BATCHES);
        }
      change.evidence = fg_test_batches (base, next);
    }
  return change;
}

static gsize
find_selected_frame (const FgSelection *selection, gsize rank)
{
  const FgSelectionPart *part = selection->parts;

  for (; rank >= part->n_frames; part++)
    rank -= part->n_frames;
  return part->first_frame + rank;
}

static gboolean
is_selected (gsize frame, gconstpointer selection)
{
  return fg_selection_has_frame (selection, frame);
}

/* Returns: (transfer full): one of FG_N_BATCHES equal parts of the run's frames, or of its time if it has
 * too few. */
FgScope *
fg_scope_new_batch (const FgScope *run, guint batch)
{
  gsize count = fg_selection_count_frames (run->selection);

  if (count >= FG_N_BATCHES)
    {
      gsize first = find_selected_frame (run->selection, count * batch / FG_N_BATCHES);
      gsize last = find_selected_frame (run->selection, count * (batch + 1) / FG_N_BATCHES - 1);

      return fg_scope_with_selection (
          run, fg_selection_new_where (run->frames, first, last - first + 1, is_selected, run->selection));
    }

  FgRange bounds = fg_selection_get_bounds (run->selection, run->profile);
  gint64 length_ns = (bounds.end_ns - bounds.start_ns) / FG_N_BATCHES;
  gint64 start_ns = bounds.start_ns + length_ns * batch;
  return fg_scope_with_selection (
      run, fg_selection_new_time (run->frames, (FgRange){ start_ns, start_ns + length_ns }));
}

/* Gives a verdict on a cost, if it was tested. A change under @smallest is too slight to matter. */
void
fg_difference_judge (FgDifference *self, double p_limit, double smallest)
{
  double change = self->next - self->base;

  if (isnan (self->evidence.p_value) || isnan (change))
    self->verdict = FG_VERDICT_NONE;
  else if (self->evidence.p_value > p_limit || change == 0
           || fabs (change) < fmax (smallest, MIN_SHARE_OF_BASE * self->base))
    self->verdict = FG_VERDICT_SAME;
  else
    self->verdict = change > 0 ? FG_VERDICT_SLOWER : FG_VERDICT_FASTER;
}

/* Returns: the rise in percent that a regression gate tests: NAN with no verdict, 0 unless slower,
 * infinite for a cost that is new. */
double
fg_difference_get_rise_pct (const FgDifference *self)
{
  if (self->verdict != FG_VERDICT_SLOWER)
    return self->verdict == FG_VERDICT_NONE ? (double) NAN : 0;
  return self->base > 0 ? 100 * (self->next - self->base) / self->base : (double) INFINITY;
}
