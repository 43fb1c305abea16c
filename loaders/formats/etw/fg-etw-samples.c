/* How long samples last, and the CPU use that they show. */
#include <glib/gi18n.h>

#include "fg-etw-trace.h"

#define DEFAULT_INTERVAL_NS FG_MS

/* The interval applies to the samples that follow. The first interval also applies to earlier samples. */
void
fg_etw_set_interval (FgEtwTrace *self, gint64 interval_ns)
{
  self->interval_ns = interval_ns;
  if (self->first_interval_ns == 0)
    self->first_interval_ns = interval_ns;
}

/* Returns: the track for the samples of @thread, which is the builder's. */
guint32
fg_etw_get_track (FgEtwTrace *self, guint32 thread)
{
  while (G_UNLIKELY (self->tracks.len <= thread))
    FG_VECTOR_PUSH (&self->tracks, guint32) = FG_NONE;

  guint32 *track = &FG_VECTOR_AT (&self->tracks, guint32, thread);
  if (G_UNLIKELY (*track == FG_NONE))
    *track = fg_builder_add_track (self->builder, thread, FG_LAYER_SAMPLES, FG_TRACK_TIMED);
  return *track;
}

/* @cpu: or FG_NONE
 * Returns: (transfer none): the sample, valid until the next. Its node is the track's root so far. */
FgSpan *
fg_etw_add_sample (FgEtwTrace *self, guint32 track, gint64 time_ns, guint32 cpu, gboolean is_idle)
{
  gint64 second = time_ns / FG_SECOND;
  guint32 index = fg_pair_map_number (&self->tally_ids, 0, (guint32) second);
  FgSpan *sample = fg_vector_extend (fg_builder_get_spans (self->builder, track), 1);

  if (index == self->tallies.len)
    FG_VECTOR_PUSH (&self->tallies, FgEtwTally) = (FgEtwTally){ second, 0, 0 };
  FG_VECTOR_AT (&self->tallies, FgEtwTally, index).n_all++;
  FG_VECTOR_AT (&self->tallies, FgEtwTally, index).n_busy += !is_idle;
  if (cpu != FG_NONE)
    self->n_sampled_cpus = MAX (self->n_sampled_cpus, cpu + 1);
  *sample = (FgSpan){ time_ns, self->interval_ns, fg_builder_get_root (self->builder, track), 0 };
  return sample;
}

/* A thread runs in one place at a time, so a sample ends at the next at the latest. */
static void
finish_track (FgEtwTrace *self, guint32 track)
{
  const FgVector *spans = fg_builder_get_spans (self->builder, track);

  fg_builder_sort_samples (self->builder, track);

  FgSpan *all = spans->data;
  for (gsize i = 0; i < spans->len; i++)
    {
      if (all[i].length_ns == 0)
        all[i].length_ns = self->first_interval_ns;
      if (i + 1 < spans->len)
        all[i].length_ns = MIN (all[i].length_ns, all[i + 1].start_ns - all[i].start_ns);
      if (self->is_end_fixed)
        all[i].length_ns = MIN (all[i].length_ns, self->end_ns - all[i].start_ns);
      self->end_ns = MAX (self->end_ns, fg_span_end_ns (&all[i]));
    }
}

/* A trace with no idle samples has probably had them filtered out, so it gives no estimate. */
static void
estimate_cpu_use (FgEtwTrace *self)
{
  const FgEtwTally *all = self->tallies.data;
  gboolean has_idle = FALSE;

  for (gsize i = 0; i < self->tallies.len; i++)
    has_idle = has_idle || all[i].n_busy < all[i].n_all;
  for (gsize i = 0; has_idle && i < self->tallies.len; i++)
    {
      gint64 start_ns = all[i].second * FG_SECOND;

      FG_VECTOR_PUSH (&self->cpu_estimates, FgPoint) =
          (FgPoint){ start_ns, MIN (FG_SECOND, self->end_ns - start_ns),
                     100 * (double) all[i].n_busy / (double) all[i].n_all };
    }
}

void
fg_etw_finish_samples (FgEtwTrace *self)
{
  if (self->tallies.len > 0 && self->first_interval_ns == 0)
    {
      self->first_interval_ns = DEFAULT_INTERVAL_NS;
      fg_builder_note (self->builder, _ ("The trace states no sampling interval, so 1 ms is assumed"));
    }
  for (gsize i = 0; i < self->tracks.len; i++)
    if (FG_VECTOR_AT (&self->tracks, guint32, i) != FG_NONE)
      finish_track (self, FG_VECTOR_AT (&self->tracks, guint32, i));
  estimate_cpu_use (self);
}
