#include "fg-frame-placer.h"

#include <glib/gi18n.h>

#include "fg-memory-limit.h"

/* Clocks and frame times are rounded, and may be read at different moments of a frame. */
#define CLOCK_SLACK_NS (5 * FG_MS)
#define MAX_SPAN_PER_FRAME_TIME 1.25
/* Leaves room to add a frame to any instant. */
#define LONGEST_NS (FG_TIME_LIMIT_NS / 4)

/* Returns: whether @frame_ms is from one nanosecond to some decades. NAN is not. */
gboolean
fg_frame_time_is_valid (double frame_ms)
{
  return frame_ms >= 1e-6 && frame_ms * 1e6 < (double) LONGEST_NS;
}

/* @builder: (transfer none). @source: the column that holds the frame times */
void
fg_frame_placer_init (FgFramePlacer *self, FgBuilder *builder, const char *source, FgClockEdge edge)
{
  *self = (FgFramePlacer){
    .builder = builder, .edge = edge, .zero_s = NAN, .last_clock_s = NAN, .dropped = FG_NONE
  };
  fg_builder_describe_frames (builder, source, FG_COST_FRAME_TIME, FG_NONE);
}

/* Returns: the instant at which the clock read @clock_s, which may be before zero; or FG_NO_TIME. */
gint64
fg_frame_placer_locate (const FgFramePlacer *self, double clock_s)
{
  double time_ns = (clock_s - self->zero_s) * 1e9;

  return fabs (time_ns) < (double) LONGEST_NS ? llround (time_ns) : FG_NO_TIME;
}

static void
count_disagreement (FgFramePlacer *self)
{
  if (self->n_disagreements++ == 0)
    self->first_disagreement = self->n_frames + 1;
}

/* Where the clock is of no use, the frame follows the one before. */
static FgRange
place_frame (FgFramePlacer *self, gint64 cost_ns, double clock_s)
{
  FgRange following = { self->last.end_ns, self->last.end_ns + cost_ns };
  gboolean at_end = self->edge == FG_CLOCK_AT_END;
  gboolean goes_back = clock_s < self->last_clock_s;

  if (isfinite (clock_s) && (isnan (self->zero_s) || goes_back))
    {
      if (goes_back)
        count_disagreement (self);
      self->zero_s = clock_s - (double) (at_end ? following.end_ns : following.start_ns) / 1e9;
      self->last_clock_s = clock_s;
      return following;
    }

  gint64 time_ns = fg_frame_placer_locate (self, clock_s);
  if (time_ns == FG_NO_TIME)
    {
      self->n_unclocked++;
      return following;
    }
  self->last_clock_s = clock_s;

  gint64 start_ns = at_end ? time_ns - cost_ns : time_ns;
  if (following.start_ns - start_ns > MAX (CLOCK_SLACK_NS, cost_ns / 2))
    count_disagreement (self);
  if (start_ns + cost_ns <= following.start_ns)
    return following;
  return (FgRange){ MAX (start_ns, following.start_ns), start_ns + cost_ns };
}

/* @frame_ms must be valid. @clock_s may be NAN. Returns: FALSE if there was no room left for the frame. */
gboolean
fg_frame_placer_add (FgFramePlacer *self, double frame_ms, double clock_s)
{
  gint64 cost_ns = llround (frame_ms * 1e6);

  if (!fg_memory_limit_allows_step (self->n_frames))
    return FALSE;
  if (MAX (self->last.end_ns, self->total_ns) > FG_TIME_LIMIT_NS - cost_ns)
    {
      self->n_overlong++;
      return FALSE;
    }
  self->last = place_frame (self, cost_ns, clock_s);
  self->total_ns += cost_ns;
  if (self->n_frames++ == 0)
    self->first_cost_ns = cost_ns;

  FgFrame frame = FG_FRAME_INIT (self->last.start_ns, self->last.end_ns);
  frame.cost_ns = cost_ns;
  fg_builder_add_frame (self->builder, &frame);
  return TRUE;
}

/* Gives @counter a value that lasts as long as the latest frame. */
void
fg_frame_placer_add_value (FgFramePlacer *self, guint32 counter, double value)
{
  fg_builder_add_point (self->builder, counter, self->last.start_ns, self->last.end_ns - self->last.start_ns,
                        value);
}

/* Says whether the latest frame never reached the screen. */
void
fg_frame_placer_set_dropped (FgFramePlacer *self, gboolean is_dropped)
{
  if (self->dropped == FG_NONE)
    {
      FgCounter counter = { .name = "Dropped", .kind = FG_COUNTER_DELTA, .is_hidden = TRUE };

      self->dropped = fg_builder_add_counter (self->builder, &counter);
      fg_builder_add_metric (self->builder, &(FgMetric){ .key = "dropped",
                                                         .title = _ ("Frames never shown"),
                                                         .measure = fg_metric_sum,
                                                         .counter = self->dropped,
                                                         .divisor = FG_NONE });
    }
  fg_frame_placer_add_value (self, self->dropped, is_dropped ? 1 : 0);
}

/* Returns: whether much more time went by after the first frame than the later frames account for. */
gboolean
fg_frame_placer_has_holes (const FgFramePlacer *self)
{
  return (double) (self->last.end_ns - self->first_cost_ns)
         > MAX_SPAN_PER_FRAME_TIME * (double) (self->total_ns - self->first_cost_ns);
}

/* Warns of what has gone wrong so far. */
void
fg_frame_placer_report (const FgFramePlacer *self)
{
  fg_builder_warn (
      self->builder, self->n_disagreements,
      _ ("A frame time disagrees with the capture’s clock, first at frame %llu; it is kept as written"),
      (unsigned long long) self->first_disagreement);
  fg_builder_warn (self->builder, self->n_overlong,
                   _ ("A frame that ends over a century into the capture was skipped"));
  if (isnan (self->zero_s))
    fg_builder_note (self->builder,
                     _ ("The capture has no clock in a known unit, so its frames are laid end to end"));
  else
    fg_builder_warn (self->builder, self->n_unclocked,
                     _ ("A frame has no usable timestamp, and is placed right after the one before"));
}
