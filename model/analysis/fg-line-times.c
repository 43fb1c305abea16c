#include "fg-line-times.h"

/* The samples that have one call node and one line stack. */
typedef struct
{
  guint32 node;
  guint32 stack; /* FG_NONE for none */
  double self_ns;
  double samples;
} SampleGroup;

typedef struct
{
  const FgProfile *profile;
  GArray *lines;       /* FgLineTime */
  GArray *last_groups; /* guint: for each line, the last group in its total, counted from 1 */
  FgPairMap numbers;   /* symbol and source line → an index into both */
} LineSums;

/* Samples are cut and counted as fg_aggregate() does, so a function's lines add up to its self time. */
static void
add_samples (GArray *groups, FgPairMap *numbers, FgSpanRange run, FgRange range)
{
  for (const FgSpan *span = run.begin; span < run.end; span++)
    {
      gboolean has_lines = (span->detail & FG_DETAIL_SOURCE_LINE) != 0;
      guint32 stack = has_lines ? span->detail & ~FG_DETAIL_SOURCE_LINE : FG_NONE;
      guint32 number = fg_pair_map_number (numbers, span->node, stack);

      if (number == groups->len)
        g_array_append_vals (groups, &(SampleGroup){ span->node, stack, 0, 0 }, 1);

      SampleGroup *group = &g_array_index (groups, SampleGroup, number);
      group->self_ns += (double) fg_range_overlap_ns (range, span->start_ns, fg_span_end_ns (span));
      group->samples += span->start_ns >= range.start_ns ? 1 : 0;
    }
}

/* Returns: (transfer full) (element-type SampleGroup) */
static GArray *
group_samples (const FgScope *scope)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (SampleGroup));
  g_auto (FgPairMap) numbers = { 0 };

  for (guint32 t = 0; t < scope->profile->n_tracks; t++)
    {
      const FgTrack *track = &scope->profile->tracks[t];

      if (track->layer != FG_LAYER_SAMPLES || track->n_rows == 0 || !fg_scope_counts_track (scope, t))
        continue;
      for (gsize i = 0; i < scope->selection->n_parts; i++)
        {
          FgRange range = scope->selection->parts[i].range;

          add_samples (groups, &numbers, fg_track_get_row (track, 0, range), range);
        }
    }
  return groups;
}

/* Returns: the index of the sums of @node's function at the line of @stack, which may be FG_NONE. */
static guint32
find_line (LineSums *self, guint32 node, guint32 stack)
{
  guint32 symbol = self->profile->nodes[node].symbol;
  guint32 line = stack != FG_NONE ? self->profile->line_stacks[stack].line : FG_NONE;
  guint32 number = fg_pair_map_number (&self->numbers, symbol, line);

  if (number == self->lines->len)
    {
      FgLineTime sums = { .symbol = symbol,
                          .detail = line != FG_NONE ? FG_DETAIL_SOURCE_LINE | stack : 0,
                          .total_ns = self->profile->has_callers_lines ? 0 : (double) NAN };

      g_array_append_val (self->lines, sums);
      g_array_set_size (self->last_groups, self->lines->len);
    }
  return number;
}

static void
add_self (LineSums *self, const SampleGroup *group, guint32 stack, double share)
{
  guint32 number = find_line (self, group->node, stack);
  FgLineTime *line = &g_array_index (self->lines, FgLineTime, number);

  line->self_ns += share * group->self_ns;
  line->samples += share * group->samples;
}

/* A line that recursion puts on a stack several times counts once. */
static void
add_total (LineSums *self, guint32 number, guint group_number, double time_ns)
{
  if (g_array_index (self->last_groups, guint, number) == group_number)
    return;
  g_array_index (self->last_groups, guint, number) = group_number;
  g_array_index (self->lines, FgLineTime, number).total_ns += time_ns;
}

/* A group's node is not its stack's where a collection interrupted the line. */
static void
add_totals (LineSums *self, const SampleGroup *group, guint group_number)
{
  const FgLineStack *stacks = self->profile->line_stacks;

  add_total (self, find_line (self, group->node, group->stack), group_number, group->self_ns);
  for (guint32 stack = group->stack; stack != FG_NONE; stack = stacks[stack].caller)
    add_total (self, find_line (self, stacks[stack].node, stack), group_number, group->self_ns);
}

/* Returns: (transfer full) (array): for each call node, the sum of its lines' ticks. */
static double *
sum_ticks (const FgProfile *profile)
{
  double *ticks = g_new0 (double, profile->n_nodes + 1);

  for (guint32 i = 0; i < profile->n_line_stacks; i++)
    ticks[profile->line_stacks[i].node] += profile->line_stacks[i].ticks;
  return ticks;
}

static gint
compare_largest_first (gconstpointer first, gconstpointer second)
{
  const FgLineTime *a = first;
  const FgLineTime *b = second;

  if (a->self_ns != b->self_ns)
    return FG_COMPARE (b->self_ns, a->self_ns);
  if (isless (a->total_ns, b->total_ns) || isgreater (a->total_ns, b->total_ns))
    return FG_COMPARE (b->total_ns, a->total_ns);
  return a->symbol != b->symbol ? FG_COMPARE (a->symbol, b->symbol) : FG_COMPARE (a->detail, b->detail);
}

/* Samples with no line are shared out among their node's lines in proportion to those lines' ticks.
 * Returns: (transfer full) (element-type FgLineTime): the most self time first, hidden functions included. */
GArray *
fg_line_times_measure (const FgScope *scope)
{
  const FgProfile *profile = scope->profile;
  g_autoptr (GArray) groups = group_samples (scope);
  g_autoptr (GArray) last_groups = g_array_new (FALSE, TRUE, sizeof (guint));
  g_autofree double *ticks = sum_ticks (profile);
  g_auto (FgPairMap) groups_to_share = { 0 }; /* by node */
  LineSums sums = { profile, g_array_new (FALSE, FALSE, sizeof (FgLineTime)), last_groups };

  for (guint i = 0; i < groups->len; i++)
    {
      const SampleGroup *group = &g_array_index (groups, SampleGroup, i);

      if (profile->nodes[group->node].symbol == FG_NONE)
        continue;
      if (group->stack == FG_NONE && ticks[group->node] > 0)
        fg_pair_map_intern (&groups_to_share, group->node, 0, i);
      else
        add_self (&sums, group, group->stack, 1);
      if (profile->has_callers_lines)
        add_totals (&sums, group, i + 1);
    }
  for (guint32 i = 0; i < profile->n_line_stacks && groups_to_share.count > 0; i++)
    {
      const FgLineStack *stack = &profile->line_stacks[i];
      guint32 group = fg_pair_map_lookup (&groups_to_share, stack->node, 0);

      if (stack->ticks > 0 && group != FG_NONE)
        add_self (&sums, &g_array_index (groups, SampleGroup, group), i, stack->ticks / ticks[stack->node]);
    }
  fg_pair_map_clear (&sums.numbers);
  g_array_sort (sums.lines, compare_largest_first);
  return sums.lines;
}

/* @source_line: the index of the one line to consider, or FG_NONE for any.
 * Returns: (transfer full) (element-type FgLineTime): the line and the chain of callers through which
 * @symbol took the most time, innermost first. Each has the total of that chain alone, and no self time. It
 * is empty if the function did not run at a known line. */
GArray *
fg_line_times_find_costliest_stack (const FgScope *scope, guint32 symbol, guint32 source_line)
{
  const FgProfile *profile = scope->profile;
  const FgLineStack *stacks = profile->line_stacks;
  g_autoptr (GArray) groups = group_samples (scope);
  g_autofree double *totals_ns = g_new0 (double, profile->n_line_stacks + 1);
  GArray *chain = g_array_new (FALSE, FALSE, sizeof (FgLineTime));
  guint32 costliest = FG_NONE;
  double most_ns = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      const SampleGroup *group = &g_array_index (groups, SampleGroup, i);

      if (group->stack != FG_NONE)
        totals_ns[group->stack] += group->self_ns;
    }
  for (guint32 i = profile->n_line_stacks; i-- > 0;)
    {
      if (stacks[i].caller != FG_NONE)
        totals_ns[stacks[i].caller] += totals_ns[i];
      if (profile->nodes[stacks[i].node].symbol == symbol && stacks[i].line != FG_NONE
          && (source_line == FG_NONE || stacks[i].line == source_line) && totals_ns[i] > most_ns)
        {
          costliest = i;
          most_ns = totals_ns[i];
        }
    }
  for (guint32 i = costliest; i != FG_NONE; i = stacks[i].caller)
    if (stacks[i].line != FG_NONE)
      {
        FgLineTime call = { profile->nodes[stacks[i].node].symbol, FG_DETAIL_SOURCE_LINE | i, NAN, NAN,
                            totals_ns[i] };

        g_array_append_val (chain, call);
      }
  return chain;
}

/* Where samples have no stack of lines, it goes by self time.
 * Returns: the index of the source line at which @symbol took the most time, or FG_NONE. */
guint32
fg_line_times_find_costliest_line (const FgScope *scope, guint32 symbol)
{
  const FgProfile *profile = scope->profile;

  if (profile->n_source_lines == 0)
    return FG_NONE;

  g_autoptr (GArray) times = fg_line_times_find_costliest_stack (scope, symbol, FG_NONE);
  if (times->len == 0)
    {
      g_array_unref (times);
      times = fg_line_times_measure (scope);
    }
  for (guint i = 0; i < times->len; i++)
    {
      const FgLineTime *time = &g_array_index (times, FgLineTime, i);
      const FgSourceLine *line = fg_profile_get_source_line (profile, time->detail);

      if (time->symbol == symbol && line != NULL && line->line > 0)
        return (guint32) (line - profile->source_lines);
    }
  return FG_NONE;
}

/* Returns: whether lines' times are shared out by ticks that were counted over the whole recording. */
gboolean
fg_line_times_are_estimates (const FgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_line_stacks; i++)
    if (profile->line_stacks[i].ticks > 0)
      return TRUE;
  return FALSE;
}
