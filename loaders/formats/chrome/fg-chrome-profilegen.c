/* V8 samples an idle thread too, but HashLink stops sampling while a game waits for the display. So in
 * ProfileGen's files a long gap is a pause, by the rule for the dump that the file was made from. The dump
 * states its sampling interval; here that has to be estimated from the gaps. */
#include "fg-chrome-profilegen.h"

#include "fg-hashlink-sampling.h"
#include "fg-order-stats.h"

/* The median of fewer gaps than this says little about the interval. */
#define MIN_GAPS 8
/* A starved sampler catches up with samples that are closer together than this. */
#define BURST_GAP_NS (50 * FG_US)

/* Reorders @values: (element-type gint64). Returns: their lower median, or 0 if there are none. */
static gint64
select_median (FgVector *values)
{
  return values->len > 0 ? fg_select_nth (values->data, values->len, (values->len - 1) / 2) : 0;
}

/* Returns: the mean gap within a typical frame. Stalls and the bursts that follow them cancel out in it. */
static gint64
get_typical_mean_gap (const FgSpan *samples, const FgVector *frame_ends)
{
  g_auto (FgVector) means = FG_VECTOR_INIT (gint64);
  gsize first = 0;

  for (gsize i = 0; i < frame_ends->len; i++)
    {
      gsize last = FG_VECTOR_AT (frame_ends, gsize, i);

      if (last > first)
        FG_VECTOR_PUSH (&means, gint64) =
            (samples[last].start_ns - samples[first].start_ns) / (gint64) (last - first);
      first = last + 1;
    }
  return select_median (&means);
}

/**
 * fg_chrome_trim_profilegen_pauses:
 * @samples: (element-type FgSpan): one thread's, in order, each lasting until the next
 * @frame_ends: (element-type gsize): the index of each frame's last sample, ascending
 */
void
fg_chrome_trim_profilegen_pauses (FgBuilder *builder, FgVector *samples, const FgVector *frame_ends)
{
  g_auto (FgVector) gaps = FG_VECTOR_INIT (gint64);
  FgSpan *all = samples->data;

  for (gsize i = 0; i < samples->len; i++)
    if (all[i].length_ns > 0)
      FG_VECTOR_PUSH (&gaps, gint64) = all[i].length_ns;
  if (gaps.len < MIN_GAPS)
    {
      /* With no interval to go by, only the gaps between frames are known to hold a wait. */
      for (gsize i = 0; i < frame_ends->len; i++)
        all[FG_VECTOR_AT (frame_ends, gsize, i)].length_ns = 0;
      return;
    }

  gint64 interval_ns = select_median (&gaps);
  gint64 mean_gap_ns = get_typical_mean_gap (all, frame_ends);
  if (interval_ns < BURST_GAP_NS && fg_hashlink_is_burst (interval_ns, mean_gap_ns))
    {
      interval_ns = mean_gap_ns;
      fg_hashlink_warn_of_starved_sampler (builder);
    }

  FgSpan *last = &all[samples->len - 1];
  for (FgSpan *sample = all; sample < last; sample++)
    if (sample->length_ns > fg_hashlink_get_longest_gap (interval_ns))
      sample->length_ns = interval_ns;
  last->length_ns = MIN (interval_ns, FG_TIME_LIMIT_NS - last->start_ns);
}
