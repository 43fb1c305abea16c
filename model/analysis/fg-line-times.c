#include "fg-line-times.h"

typedef struct
{
  GArray *lines; /* FgLineTime */
  FgPairMap numbers;
} LineSums;

/* Samples are cut and counted as fg_aggregate() does, so a function's lines add up to its self time. */
static void
add_samples (LineSums *self, const FgProfile *profile, FgSpanRange run, FgRange range)
{
  for (const FgSpan *span = run.begin; span < run.end; span++)
    {
      guint32 symbol = profile->nodes[span->node].symbol;

      if (symbol == FG_NONE)
        continue;

      guint32 number = fg_pair_map_intern (&self->numbers, symbol, span->detail, self->lines->len);
      if (number == self->lines->len)
        g_array_append_vals (self->lines, &(FgLineTime){ symbol, span->detail, 0, 0 }, 1);

      FgLineTime *line = &g_array_index (self->lines, FgLineTime, number);
      line->self_ns += (double) fg_range_overlap_ns (range, span->start_ns, fg_span_end_ns (span));
      line->samples += span->start_ns >= range.start_ns ? 1 : 0;
    }
}

static gint
compare_largest_first (gconstpointer first, gconstpointer second)
{
  const FgLineTime *a = first;
  const FgLineTime *b = second;

  if (a->self_ns != b->self_ns)
    return FG_COMPARE (b->self_ns, a->self_ns);
  return a->symbol != b->symbol ? FG_COMPARE (a->symbol, b->symbol) : FG_COMPARE (a->detail, b->detail);
}

/* Returns: (transfer full) (element-type FgLineTime): the most time first, hidden functions included. */
GArray *
fg_line_times_measure (const FgScope *scope)
{
  const FgProfile *profile = scope->profile;
  LineSums sums = { g_array_new (FALSE, FALSE, sizeof (FgLineTime)) };

  for (guint32 t = 0; t < profile->n_tracks; t++)
    {
      const FgTrack *track = &profile->tracks[t];

      if (track->layer != FG_LAYER_SAMPLES || track->n_rows == 0 || !fg_scope_counts_track (scope, t))
        continue;
      for (gsize i = 0; i < scope->selection->n_parts; i++)
        {
          FgRange range = scope->selection->parts[i].range;

          add_samples (&sums, profile, fg_track_get_row (track, 0, range), range);
        }
    }
  fg_pair_map_clear (&sums.numbers);
  g_array_sort (sums.lines, compare_largest_first);
  return sums.lines;
}
