/* The change in each function's self time for a frame. */
#include <glib/gi18n.h>

#include "fg-call-tree-filter.h"
#include "fg-call-tree-match.h"
#include "fg-compare-plan.h"
#include "fg-compare.h"
#include "fg-order-stats.h"

#define MIN_SHARE_OF_SUM 0.01
#define MIN_LENGTH_WITHOUT_FRAMES_NS (2 * FG_SECOND)
/* The machine's speed is read from this many functions or more, each with this share of the sum. */
#define MIN_FUNCTIONS_FOR_SPEED 8
#define MIN_SHARE_FOR_SPEED 0.002
#define MAX_SPEED_RATIO 1.15
#define ROUNDING_SHARE 1e-6

typedef struct
{
  const FgSymbol *symbol; /* in the first profile that has it; NULL for the sum of all */
  FgDifference change;
  double costs[]; /* of each run; then, if they are tested, of each run's batches */
} Function;

typedef struct
{
  FgComparePlan plan;
  gboolean is_per_second;
  gboolean is_per_run;     /* a run has no length to divide by */
  gboolean counts_samples; /* there are no times */
  double common_change;    /* the share by which all functions changed alike, which verdicts leave out */
  GPtrArray *functions;    /* (element-type Function): the sum comes first */
  GHashTable *by_symbol;   /* FgSymbol → Function */
} Comparison;

static guint
hash_symbol (gconstpointer symbol)
{
  return (guint) fg_symbol_hash_identity (symbol, 0);
}

static gboolean
symbols_match (gconstpointer first, gconstpointer second)
{
  const FgSymbol *a = first;
  const FgSymbol *b = second;

  return g_str_equal (a->name, b->name) && g_strcmp0 (a->file, b->file) == 0
         && g_strcmp0 (a->group, b->group) == 0;
}

static Function *
add_function (Comparison *self, const FgSymbol *symbol)
{
  gsize n_costs = (gsize) self->plan.runs->len * (self->plan.test == FG_TEST_BATCHES ? 1 + FG_N_BATCHES : 1);
  Function *function = g_malloc0 (sizeof *function + n_costs * sizeof (double));

  function->symbol = symbol;
  g_ptr_array_add (self->functions, function);
  if (symbol != NULL)
    g_hash_table_insert (self->by_symbol, (gpointer) symbol, function);
  return function;
}

typedef struct
{
  gboolean has_any;
  gboolean has_buckets;
  gboolean has_summary;
  gboolean has_partial;
  gboolean has_times;
} Contents;

static Contents
inspect_tracks (const FgScope *run)
{
  Contents contents = { 0 };

  for (guint32 i = 0; i < run->profile->n_tracks; i++)
    {
      const FgTrack *track = &run->profile->tracks[i];

      if (!fg_scope_counts_track (run, i))
        continue;
      contents.has_any = TRUE;
      contents.has_buckets |= track->kind == FG_TRACK_BUCKETED;
      contents.has_summary |= track->kind == FG_TRACK_SUMMARY;
      contents.has_partial |= track->is_partial;
      contents.has_times |= track->kind == FG_TRACK_TIMED;
      for (gsize k = 0; k < track->n_buckets && !contents.has_times; k++)
        for (gsize e = 0; e < track->buckets[k].n_entries; e++)
          contents.has_times |= !isnan (track->entries[track->buckets[k].first_entry + e].self_ns);
    }
  return contents;
}

/* Returns: whether every run has functions to compare. */
gboolean
fg_compare_has_stacks (const FgComparison *sides)
{
  g_auto (FgComparePlan) plan = fg_compare_plan_make (sides);

  for (guint i = 0; i < plan.runs->len; i++)
    if (!inspect_tracks (g_ptr_array_index (plan.runs, i)).has_any)
      return FALSE;
  return TRUE;
}

/* Returns: whether the runs' figures have a unit in common. */
static gboolean
choose_method (Comparison *self)
{
  FgComparePlan *plan = &self->plan;
  guint n_timed = 0;

  for (guint i = 0; i < plan->runs->len; i++)
    {
      const FgScope *run = g_ptr_array_index (plan->runs, i);
      const FgScope *first = g_ptr_array_index (plan->runs, 0);
      Contents contents = inspect_tracks (run);

      n_timed += contents.has_times != FALSE;
      self->is_per_run |= run->profile->duration_ns == 0;
      self->is_per_second |= fg_selection_count_frames (run->selection) == 0 || !run->frames->words->has_cost
                             || (run->frames->words->cost_is_load) != (first->frames->words->cost_is_load);
      if (contents.has_partial)
        fg_compare_plan_forgo_test (
            plan, _ ("No verdict: a range has only its spikes’ lists, which leave out most of the work"));
      else if (contents.has_summary)
        fg_compare_plan_forgo_test (
            plan, _ ("No verdict: a run has only totals for the whole capture, which show no noise"));
      else if (run->frames->n_frames > 0 || contents.has_buckets)
        fg_compare_plan_require_frames (plan, run);
      else if (fg_selection_get_length_ns (run->selection, run->profile) < MIN_LENGTH_WITHOUT_FRAMES_NS)
        fg_compare_plan_forgo_test (plan,
                                    _ ("No verdict: a run has no frames, and is under two seconds long"));
    }
  self->counts_samples = n_timed == 0;
  return n_timed == 0 || n_timed == plan->runs->len;
}

/* Returns: how many frames, or seconds, the figures of @scope cover. */
static double
get_extent (const Comparison *self, const FgScope *scope)
{
  g_autoptr (FgSelection) selection = inspect_tracks (scope).has_summary
                                          ? fg_selection_new_all (scope->frames)
                                          : fg_scope_dup_counted_selection (scope);

  if (self->is_per_run)
    return 1;
  return self->is_per_second ? (double) fg_selection_get_length_ns (selection, scope->profile) / 1e9
                             : fg_selection_weigh_frames (selection, scope->frames);
}

/* Adds the costs of @scope to @slot of each function. Returns: its extent. */
static double
add_costs (Comparison *self, const FgScope *scope, gsize slot)
{
  g_autoptr (GArray) rows = fg_call_tree_flatten (fg_scope_get_tree (scope), FG_BY_FUNCTION);
  Function *sum = g_ptr_array_index (self->functions, 0);

  for (guint i = 0; i < rows->len; i++)
    {
      const FgFlatRow *row = &g_array_index (rows, FgFlatRow, i);
      const FgSymbol *symbol = &scope->profile->symbols[row->symbol];
      Function *function = g_hash_table_lookup (self->by_symbol, symbol);
      double cost = self->counts_samples ? row->figures.self_samples : row->figures.self_ns / 1e6;

      if (isnan (cost))
        continue;
      if (function == NULL)
        function = add_function (self, symbol);
      function->costs[slot] += cost;
      sum->costs[slot] += cost;
    }
  return get_extent (self, scope);
}

static void
divide_slot (Comparison *self, gsize slot, double extent)
{
  for (guint i = 0; i < self->functions->len; i++)
    {
      Function *function = g_ptr_array_index (self->functions, i);

      function->costs[slot] = fg_ratio (function->costs[slot], extent);
    }
}

/* Trims @run to its frames. Work before the first frame or after the last belongs to no frame, and would
 * bias the comparison by the runs' lengths. */
static FgScope *
dup_framed_part (const FgScope *run)
{
  const FgFrameSet *frames = run->frames;

  if (run->selection->kind == FG_SELECTION_ALL && frames->n_frames > 0)
    return fg_scope_with_selection (run, fg_selection_new_frames (frames, 0, frames->n_frames - 1));
  if (run->selection->kind == FG_SELECTION_TIME && fg_selection_count_frames (run->selection) > 0)
    {
      FgRange range = run->selection->parts[0].range;

      range.start_ns = MAX (range.start_ns, frames->frames[0].start_ns);
      range.end_ns = MIN (range.end_ns, frames->frames[frames->n_frames - 1].end_ns);
      if (range.end_ns > range.start_ns)
        return fg_scope_with_selection (run, fg_selection_new_time (frames, range));
    }
  return fg_scope_ref (run);
}

static void
measure_run (Comparison *self, gsize index)
{
  const FgScope *run = g_ptr_array_index (self->plan.runs, index);
  g_autoptr (FgScope) whole = dup_framed_part (run);

  divide_slot (self, index, add_costs (self, whole, index));
  for (guint i = 0; self->plan.test == FG_TEST_BATCHES && i < FG_N_BATCHES; i++)
    {
      g_autoptr (FgScope) batch = fg_scope_new_batch (run, i);
      gsize slot = self->plan.runs->len + index * FG_N_BATCHES + i;

      divide_slot (self, slot, add_costs (self, batch, slot));
    }
}

/* Returns: the median of new over base, clamped to how much a machine's speed can vary; 1 if there are too
 * few functions to estimate it. */
static double
find_common_ratio (const Comparison *self)
{
  const Function *sum = g_ptr_array_index (self->functions, 0);
  g_autofree double *ratios = g_new (double, self->functions->len);
  gsize count = 0;

  for (guint i = 1; i < self->functions->len; i++)
    {
      const FgDifference *change = &((const Function *) g_ptr_array_index (self->functions, i))->change;

      if (MIN (change->base, change->next) > MIN_SHARE_FOR_SPEED * sum->change.base)
        ratios[count++] = change->next / change->base;
    }
  if (count < MIN_FUNCTIONS_FOR_SPEED)
    return 1;
  fg_sort_doubles (ratios, count);
  return fmin (fmax (fg_quantile (ratios, count, 0.5), 1 / MAX_SPEED_RATIO), MAX_SPEED_RATIO);
}

/* Returns: the p-value of the part of @function's change that the common @ratio does not explain. */
static double
test_beyond_ratio (const Comparison *self, const Function *function, double ratio)
{
  gsize n_runs = self->plan.runs->len;
  gsize n_costs = n_runs * (1 + FG_N_BATCHES);
  g_autofree double *costs = g_memdup2 (function->costs, n_costs * sizeof *costs);

  for (gsize i = 0; i < n_costs; i++)
    if ((i < n_runs ? i : (i - n_runs) / FG_N_BATCHES) < self->plan.n_base)
      costs[i] *= ratio;

  FgDifference rest = fg_compare_plan_measure (&self->plan, costs, costs + n_runs);
  double change = function->change.next - function->change.base;

  return (rest.next - rest.base) * change > ROUNDING_SHARE * change * change ? rest.evidence.p_value : 1;
}

/* Batches cannot show that a whole run was slow, so a function must also stand out from the rest. The error
 * rate is then shared out by cost (weighted Benjamini–Hochberg), or many tiny functions would use it up. */
static void
adjust_p_values (Comparison *self)
{
  const Function *sum = g_ptr_array_index (self->functions, 0);
  double ratio = find_common_ratio (self);

  self->common_change = ratio - 1;
  for (guint i = 1; i < self->functions->len; i++)
    {
      Function *function = g_ptr_array_index (self->functions, i);
      FgDifference *change = &function->change;
      double weight =
          (self->functions->len - 1) * (change->base + change->next) / (sum->change.base + sum->change.next);

      if (!isnan (change->evidence.p_value) && weight > 0)
        change->evidence.p_value =
            fmax (change->evidence.p_value, test_beyond_ratio (self, function, ratio)) / weight;
    }
}

/* Returns: the largest rise of a slower function, or of their sum. */
static double
assign_verdicts (Comparison *self)
{
  const FgComparePlan *plan = &self->plan;
  const Function *sum = g_ptr_array_index (self->functions, 0);
  g_autofree double *p_values = g_new (double, self->functions->len);
  gsize n_tested = 0;
  double worst_pct = NAN;

  for (guint i = 0; i < self->functions->len; i++)
    {
      Function *function = g_ptr_array_index (self->functions, i);

      function->change = fg_compare_plan_measure (plan, function->costs, function->costs + plan->runs->len);
    }
  if (plan->test == FG_TEST_BATCHES)
    adjust_p_values (self);
  for (guint i = 0; i < self->functions->len; i++)
    {
      const Function *function = g_ptr_array_index (self->functions, i);

      if (!isnan (function->change.evidence.p_value))
        p_values[n_tested++] = function->change.evidence.p_value;
    }

  double p_limit = plan->test == FG_TEST_BATCHES
                       ? fg_find_discovery_limit (p_values, n_tested, FG_COMPARE_ERROR_RATE)
                       : FG_COMPARE_ERROR_RATE;
  for (guint i = 0; i < self->functions->len; i++)
    {
      Function *function = g_ptr_array_index (self->functions, i);

      fg_difference_judge (&function->change, p_limit, MIN_SHARE_OF_SUM * sum->change.base);
      worst_pct = fmax (worst_pct, fg_difference_get_rise_pct (&function->change));
    }
  return self->functions->len > 1 ? worst_pct : (double) NAN;
}

static gint
compare_largest_rise_first (gconstpointer first, gconstpointer second)
{
  const FgFunctionChange *a = first;
  const FgFunctionChange *b = second;
  double a_rise = a->change.next - a->change.base;
  double b_rise = b->change.next - b->change.base;

  if (!isfinite (a_rise) != !isfinite (b_rise))
    return isfinite (a_rise) ? -1 : 1;
  if (isfinite (a_rise) && a_rise != b_rise)
    return FG_COMPARE (b_rise, a_rise);
  return g_ascii_strcasecmp (a->symbol->name, b->symbol->name);
}

static GArray *
list_changes (const Comparison *self, const FgProfile *newest)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (FgFunctionChange));
  g_autoptr (GHashTable) new_symbols = g_hash_table_new (hash_symbol, symbols_match);

  for (guint32 i = newest->n_symbols; i-- > 0;)
    if (!fg_symbol_is_container (&newest->symbols[i]))
      g_hash_table_add (new_symbols, (gpointer) &newest->symbols[i]);
  for (guint i = 1; i < self->functions->len; i++)
    {
      const Function *function = g_ptr_array_index (self->functions, i);
      const FgSymbol *match = g_hash_table_lookup (new_symbols, function->symbol);
      guint32 new_symbol = match != NULL ? (guint32) (match - newest->symbols) : FG_NONE;

      g_array_append_vals (changes, &(FgFunctionChange){ function->symbol, new_symbol, function->change }, 1);
    }
  g_array_sort (changes, compare_largest_rise_first);
  return changes;
}

/* Returns: (transfer full) */
FgFunctionChanges
fg_compare_functions (const FgComparison *sides)
{
  g_autoptr (GPtrArray) functions = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_symbol = g_hash_table_new (hash_symbol, symbols_match);
  Comparison self = { fg_compare_plan_make (sides), .functions = functions, .by_symbol = by_symbol };
  const FgScope *newest = g_ptr_array_index (sides->next, 0);
  double worst_pct = NAN;

  if (!fg_compare_has_stacks (sides))
    {
      fg_compare_plan_forgo_test (&self.plan,
                                  _ ("A run has no stacks, so only its statistics can be compared"));
      worst_pct = fg_compare_mean_cost (sides);
    }
  else if (!choose_method (&self))
    {
      g_free (self.plan.obstacle);
      self.plan.obstacle = g_strdup (_ ("Times cannot be compared with counts of samples"));
    }
  else
    {
      add_function (&self, NULL);
      for (guint i = 0; i < self.plan.runs->len; i++)
        measure_run (&self, i);
      worst_pct = assign_verdicts (&self);
    }

  FgFunctionChanges result = {
    .changes = list_changes (&self, newest->profile),
    .test = self.plan.test,
    .obstacle = g_steal_pointer (&self.plan.obstacle),
    .counts_samples = self.counts_samples,
    .is_per_second = self.is_per_second && !self.is_per_run,
    .is_per_run = self.is_per_run,
    .common_change = self.common_change,
    .worst_rise_pct = worst_pct,
  };
  fg_compare_plan_clear (&self.plan);
  return result;
}

void
fg_function_changes_clear (FgFunctionChanges *self)
{
  g_clear_pointer (&self->changes, g_array_unref);
  g_clear_pointer (&self->obstacle, g_free);
}
