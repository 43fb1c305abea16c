#include "fg-frame-legacy.h"

#include <math.h>

void
fg_legacy_timeline_init (FgLegacyTimeline *self, const FgLogClock *clock)
{
  *self = (FgLegacyTimeline){ .clock = *clock, .zero_s = NAN, .last_clock_s = NAN };
}

static FgRange
place_frame (FgLegacyTimeline *self, gint64 cost_ns, double clock_s)
{
  FgRange following = { self->last.end_ns, self->last.end_ns + cost_ns };
  gboolean at_end = self->clock.edge == FG_CLOCK_AT_END;

  if (isfinite (clock_s) && (isnan (self->zero_s) || clock_s < self->last_clock_s))
    {
      self->zero_s = clock_s - (double) (at_end ? following.end_ns : following.start_ns) / 1e9;
      self->last_clock_s = clock_s;
      return following;
    }

  double time_ns = (clock_s - self->zero_s) * 1e9;
  if (!(fabs (time_ns) < (double) FG_LONGEST_FRAME_NS))
    return following;
  self->last_clock_s = clock_s;

  gint64 start_ns = llround (time_ns) - (at_end ? cost_ns : 0);
  if (start_ns + cost_ns <= following.start_ns)
    return following;
  return (FgRange){ MAX (start_ns, following.start_ns), start_ns + cost_ns };
}

/* Places the next row's frame, as @self->last. Returns: FALSE if there was no room left for it. */
gboolean
fg_legacy_timeline_add (FgLegacyTimeline *self, gint64 cost_ns, double reading)
{
  if (MAX (self->last.end_ns, self->total_ns) > FG_TIME_LIMIT_NS - cost_ns)
    return FALSE;
  self->last = place_frame (self, cost_ns, reading / self->clock.per_second);
  self->total_ns += cost_ns;
  return TRUE;
}
