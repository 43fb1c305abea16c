#include "fg-log-clock.h"

#include <math.h>

/* A clock with steps this fine is taken as it stands. */
#define PRECISE_NS 1500
/* Frame times are rounded too, so their sum drifts from the best of clocks. */
#define DRIFT_NS (250 * FG_US)
/* A clock and a frame time may be read at different moments, so a smaller misfit gets no warning. */
#define SLACK_NS (5 * FG_MS)

void
fg_log_timeline_init (FgLogTimeline *self, const FgLogClock *clock)
{
  *self = (FgLogTimeline){ .clock = *clock, .zero_s = NAN, .last_reading = NAN };
}

/* Returns: the instant at which the clock read @clock_s, which may be before zero; or FG_NO_TIME. */
gint64
fg_log_timeline_locate (const FgLogTimeline *self, double clock_s)
{
  double time_ns = (clock_s - self->zero_s) * 1e9;

  return fabs (time_ns) < (double) FG_LONGEST_FRAME_NS ? llround (time_ns) : FG_NO_TIME;
}

static void
tally (FgFrameTally *self, guint64 frame)
{
  if (self->count++ == 0)
    self->first_frame = frame;
}

/* Returns: how far the start of a frame may be from where @reading puts it, either way. */
static gint64
get_margin (const FgLogClock *clock, gint64 cost_ns, double reading)
{
  double last_digit = fmax (floor (log10 (fabs (reading))) + 1 - clock->n_digits, -clock->n_decimals);
  double step_ns = fmin (pow (10, last_digit) / clock->per_second * 1e9, 1e15);
  gint64 rounding_ns = step_ns > PRECISE_NS ? llround (step_ns / 2) : 0;

  return clock->edge == FG_CLOCK_WITHIN ? rounding_ns + cost_ns / 2 : rounding_ns;
}

/* Returns: how long after a frame's start the clock is read. */
static gint64
get_reading_delay (const FgLogClock *clock, gint64 cost_ns)
{
  if (clock->edge == FG_CLOCK_WITHIN)
    return cost_ns / 2;
  return clock->edge == FG_CLOCK_AT_END ? cost_ns : 0;
}

static void
set_error (FgLogTimeline *self, gint64 error_ns, gint64 margin_ns)
{
  self->min_error_ns = error_ns - margin_ns;
  self->max_error_ns = error_ns + margin_ns;
}

/* The clock puts the next frame at least @excess_ns after the last. Returns: the gap to leave. */
static gint64
open_gap (FgLogTimeline *self, gint64 excess_ns, gint64 margin_ns)
{
  if (excess_ns <= DRIFT_NS)
    {
      self->min_error_ns = self->max_error_ns;
      return excess_ns;
    }

  /* The likeliest gap is taken, because the shortest would fall further behind with every hole. */
  gint64 spread_ns = (self->max_error_ns - self->min_error_ns) / 2;
  gint64 gap_ns = excess_ns + margin_ns + spread_ns;
  set_error (self, self->max_error_ns - spread_ns, margin_ns);
  self->n_ahead++;
  if (gap_ns > SLACK_NS)
    tally (&self->holes, self->n_frames);
  return gap_ns;
}

/* The clock leaves the next frame @lack_ns less than it cost. Returns: by how much to shorten it. */
static gint64
cut_frame (FgLogTimeline *self, gint64 lack_ns, gint64 margin_ns, gint64 cost_ns)
{
  gint64 cut_ns = lack_ns;

  /* A rounded clock hides most of a wrong edge, so there the least sign of one counts. */
  self->n_behind += lack_ns > (margin_ns > 0 ? PRECISE_NS : DRIFT_NS);
  if (lack_ns > MAX (SLACK_NS, cost_ns / 2))
    {
      tally (&self->disagreements, self->n_frames);
      /* The frame time is not to be believed, so the frame ends where the clock most likely says. */
      cut_ns += margin_ns + (self->max_error_ns - self->min_error_ns) / 2;
    }
  if (cut_ns >= cost_ns)
    cut_ns = 0;
  /* What was known of a vague clock's error has been proved wrong, so this reading replaces it. */
  if (margin_ns > 0 && lack_ns > DRIFT_NS)
    set_error (self, self->min_error_ns - lack_ns + cut_ns - margin_ns, margin_ns);
  else
    self->max_error_ns = self->min_error_ns;
  return cut_ns;
}

/* Places the next frame, as @self->last. @reading: in the clock's own unit; may be NAN */
void
fg_log_timeline_add (FgLogTimeline *self, gint64 cost_ns, double reading)
{
  double clock_s = reading / self->clock.per_second;
  gboolean goes_back = isfinite (reading) && reading < self->last_reading;
  gboolean sets_zero = isfinite (reading) && (isnan (self->zero_s) || goes_back);
  FgRange *frame = &self->last;

  *frame = (FgRange){ frame->end_ns, frame->end_ns + cost_ns };
  self->n_frames++;
  if (goes_back)
    tally (&self->disagreements, self->n_frames);
  if (sets_zero)
    self->zero_s =
        clock_s - (double) (self->clock.edge == FG_CLOCK_AT_END ? frame->end_ns : frame->start_ns) / 1e9;

  gint64 time_ns = fg_log_timeline_locate (self, clock_s);
  if (time_ns == FG_NO_TIME)
    {
      self->n_unclocked++;
      return;
    }
  self->last_reading = reading;

  gint64 margin_ns = get_margin (&self->clock, cost_ns, reading);
  gint64 lead_ns = time_ns - get_reading_delay (&self->clock, cost_ns) - frame->start_ns;
  if (sets_zero)
    set_error (self, self->clock.edge == FG_CLOCK_WITHIN ? lead_ns : 0, margin_ns);
  else if (lead_ns - margin_ns > self->max_error_ns)
    {
      frame->start_ns += open_gap (self, lead_ns - margin_ns - self->max_error_ns, margin_ns);
      frame->end_ns = frame->start_ns + cost_ns;
    }
  else if (lead_ns + margin_ns < self->min_error_ns)
    frame->end_ns -= cut_frame (self, self->min_error_ns - lead_ns - margin_ns, margin_ns, cost_ns);
  else
    {
      self->min_error_ns = MAX (self->min_error_ns, lead_ns - margin_ns);
      self->max_error_ns = MIN (self->max_error_ns, lead_ns + margin_ns);
    }
}
