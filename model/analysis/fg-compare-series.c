#include "fg-compare-series.h"

#include "fg-order-stats.h"

/* Of a long or dense run, only so many frames are read. */
#define MOST_FRAMES 4000
#define MOST_SPANS 2e6
#define FEWEST_FRAMES 300
/* Multiples of the golden ratio pick frames evenly, and in step with no period of the program's. */
#define GOLDEN_RATIO 0.6180339887498949
#define CAP_IN_MEDIANS 3
/* The low measure is the mean between these quantiles. */
#define LOW_FROM 0.05
#define LOW_TO 0.3

static void
add_to_slot (const guint32 *slots, guint32 symbol, double time_ns, double *sums_ns)
{
  if (symbol != FG_NONE && slots[symbol] != FG_NONE)
    sums_ns[slots[symbol]] += time_ns;
}

/* @slots: (array): for each symbol, the index in @sums_ns to add its self time to, or FG_NONE. */
void
fg_track_add_self_times (const FgTrack *track, const FgProfile *profile, FgRange range, const guint32 *slots,
                         double *sums_ns)
{
  for (guint32 row = 0; row < track->n_rows; row++)
    {
      FgSpanRange spans = fg_track_get_row (track, row, range);

      for (const FgSpan *span = spans.begin; span < spans.end; span++)
        {
          const FgCallNode *node = &profile->nodes[span->node];
          double time_ns = (double) fg_range_overlap_ns (range, span->start_ns, fg_span_end_ns (span));

          add_to_slot (slots, node->symbol, time_ns, sums_ns);
          if (track->layer != FG_LAYER_SAMPLES && node->depth > 0)
            add_to_slot (slots, profile->nodes[node->parent].symbol, -time_ns, sums_ns);
        }
    }
}

/* Returns: (transfer full) (element-type gsize) */
static GArray *
pick_frames (const FgScope *run)
{
  GArray *picked = g_array_new (FALSE, FALSE, sizeof (gsize));
  double n_spans = 1;

  for (guint32 i = 0; i < run->profile->n_tracks; i++)
    if (fg_scope_counts_track (run, i))
      n_spans += (double) run->profile->tracks[i].n_spans;

  double affordable = MOST_SPANS * (double) run->frames->n_frames / n_spans;
  double share =
      CLAMP (affordable, FEWEST_FRAMES, MOST_FRAMES) / (double) fg_selection_count_frames (run->selection);
  FG_FOR_EACH_FRAME (run->selection, frame)
    if (fmod ((double) frame * GOLDEN_RATIO, 1) < share)
      g_array_append_val (picked, frame);
  return picked;
}

/* @slots: as for fg_track_add_self_times(). Returns: (transfer full) */
FgSelfSeries
fg_self_series_measure (const FgScope *run, const guint32 *slots, guint32 n_slots)
{
  g_autoptr (GArray) picked = pick_frames (run);
  g_autofree double *sums_ns = g_new0 (double, n_slots + 1);
  FgSelfSeries self = { picked->len, g_new0 (float, (gsize) picked->len *n_slots + 1) };

  for (gsize i = 0; i < self.n_frames; i++)
    {
      const FgFrame *frame = &run->frames->frames[g_array_index (picked, gsize, i)];

      for (guint32 track = 0; track < run->profile->n_tracks; track++)
        if (fg_scope_counts_track (run, track))
          fg_track_add_self_times (&run->profile->tracks[track], run->profile,
                                   (FgRange){ frame->start_ns, frame->end_ns }, slots, sums_ns);
      for (guint32 slot = 0; slot < n_slots; slot++)
        {
          self.self_ms[slot * self.n_frames + i] = (float) (sums_ns[slot] / 1e6);
          sums_ns[slot] = 0;
        }
    }
  return self;
}

/* Returns: how many of @times are above 0. Those are put in @sorted. */
static gsize
sort_positive (const float *times, gsize count, double *sorted)
{
  gsize n_sorted = 0;

  for (gsize i = 0; i < count; i++)
    if (times[i] > 0)
      sorted[n_sorted++] = times[i];
  fg_sort_doubles (sorted, n_sorted);
  return n_sorted;
}

/* @sorted: the times of the @n_run frames, of @n_frames, in which a function ran. @measures: (out) */
static void
measure (const double *sorted, gsize n_run, gsize n_frames, double measures[FG_N_MEASURES])
{
  /* Each batch has its own cap, so that the batches also show how uncertain the median is. */
  double cap = n_run > 0 ? CAP_IN_MEDIANS * fg_quantile (sorted, n_run, 0.5) : 0;
  gsize low_first = (gsize) (LOW_FROM * (double) n_run);
  gsize low_last = (gsize) (LOW_TO * (double) n_run);

  for (guint i = 0; i < FG_N_MEASURES; i++)
    measures[i] = 0;
  for (gsize i = 0; i < n_run; i++)
    {
      measures[FG_MEASURE_MEAN] += sorted[i];
      measures[FG_MEASURE_CAPPED] += fmin (sorted[i], cap);
      if (i >= low_first && i <= low_last)
        measures[FG_MEASURE_LOW] += sorted[i] * (double) n_run / (double) (low_last - low_first + 1);
    }
  for (guint i = 0; i < FG_N_MEASURES; i++)
    measures[i] /= (double) MAX (n_frames, 1);
}

FgSeriesSummary
fg_self_series_summarize (const FgSelfSeries *self, guint32 slot)
{
  const float *times = self->self_ms + slot * self->n_frames;
  g_autofree double *sorted = g_new0 (double, self->n_frames + 1);
  FgSeriesSummary summary = { .n_frames_run = sort_positive (times, self->n_frames, sorted) };

  if (summary.n_frames_run == 0)
    return summary;

  double median = fg_quantile (sorted, summary.n_frames_run, 0.5);
  summary.median_ms = median * (double) summary.n_frames_run / (double) self->n_frames;
  measure (sorted, summary.n_frames_run, self->n_frames, summary.whole);
  for (gsize batch = 0; batch < FG_N_BATCHES; batch++)
    {
      gsize first = self->n_frames * batch / FG_N_BATCHES;
      gsize count = self->n_frames * (batch + 1) / FG_N_BATCHES - first;
      double measures[FG_N_MEASURES];

      measure (sorted, sort_positive (times + first, count, sorted), count, measures);
      for (guint i = 0; i < FG_N_MEASURES; i++)
        summary.batches[i][batch] = measures[i];
    }
  return summary;
}

void
fg_self_series_clear (FgSelfSeries *self)
{
  g_clear_pointer (&self->self_ms, g_free);
}
