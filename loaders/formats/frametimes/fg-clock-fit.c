#include "fg-clock-fit.h"

#include <math.h>

/* Fewer digits than this are round figures, not a rounded clock. */
#define MIN_DIGITS 3
#define MAX_DIGITS 15
#define MAX_DECIMALS 12
/* Rounding changes the step between two different readings by less than this factor. */
#define STEP_TOLERANCE 2.1

/* Seconds, milliseconds, microseconds, the usual ticks of Windows, and nanoseconds. */
static const double units_per_second[] = { 1, 1e3, 1e6, 1e7, 1e9 };

#define N_UNITS G_N_ELEMENTS (units_per_second)

static gboolean
is_same (double a, double b)
{
  return isnan (a) == isnan (b) && !islessgreater (a, b);
}

static gboolean
repeats (const FgLogRow *row, const FgLogRow *first)
{
  return is_same (row->frame_time, first->frame_time) && is_same (row->reading, first->reading)
         && (row->type != FG_ROW_UNTYPED || !isnan (row->reading));
}

/* With frame generation, a present has a row for each time that it was shown, all with one clock reading and
 * one frame time. At most one of them is the rendered frame.
 * Returns: how many of @rows, from the first on, are of one present. @n_rows must be at least 1. */
gsize
fg_log_rows_count_present (const FgLogRow *rows, gsize n_rows, const FgLogClock *clock)
{
  gboolean has_rendered = rows[0].type == FG_ROW_RENDERED;
  gsize count = 1;

  for (; clock->joins_repeats && count < n_rows && repeats (&rows[count], rows); count++)
    if (rows[count].type == FG_ROW_RENDERED)
      {
        if (has_rendered)
          break;
        has_rendered = TRUE;
      }
  return count;
}

static gboolean
fits_decimals (double reading, int n_decimals)
{
  double steps = fabs (reading) * pow (10, n_decimals);

  return fabs (steps - round (steps)) < 1e-6 + steps * 1e-15;
}

/* Values are looked at rather than their text, which a spreadsheet may have padded or trimmed.
 * Returns: @stated, with the precision of the readings in @rows. */
FgLogClock
fg_log_clock_fit_digits (const FgLogClock *stated, const FgLogRow *rows, gsize n_rows)
{
  FgLogClock clock = *stated;

  clock.n_digits = MIN_DIGITS;
  clock.n_decimals = 0;
  for (gsize i = 0; i < n_rows; i++)
    if (isnormal (rows[i].reading))
      {
        int n_whole = (int) floor (log10 (fabs (rows[i].reading))) + 1;
        int n_decimals = MIN (clock.n_decimals, clock.n_digits - n_whole);

        while (n_decimals < MIN (MAX_DECIMALS, MAX_DIGITS - n_whole)
               && !fits_decimals (rows[i].reading, n_decimals))
          n_decimals++;
        clock.n_decimals = MAX (clock.n_decimals, n_decimals);
        clock.n_digits = MAX (clock.n_digits, n_whole + n_decimals);
      }
  return clock;
}

/* The steps between a clock's different readings, compared with the frame times between them. */
typedef struct
{
  gsize n_steps;
  gsize n_fitting[N_UNITS];
  gsize n_too_short[N_UNITS];
} UnitVotes;

/* The frames of a step took from @least_ms to @most_ms, depending on which edge the clock marks. */
static void
vote_on_step (UnitVotes *votes, double step, double least_ms, double most_ms)
{
  votes->n_steps++;
  for (gsize unit = 0; unit < N_UNITS; unit++)
    {
      double step_ms = 1000 * step / units_per_second[unit];

      if (step_ms < least_ms / STEP_TOLERANCE)
        votes->n_too_short[unit]++;
      else if (step_ms < most_ms * STEP_TOLERANCE)
        votes->n_fitting[unit]++;
    }
}

static UnitVotes
vote_on_units (const FgLogClock *clock, const FgLogRow *rows, gsize n_rows)
{
  UnitVotes votes = { 0 };
  const FgLogRow *from = NULL;
  double between_ms = 0;

  for (gsize i = 0; i < n_rows; i += fg_log_rows_count_present (rows + i, n_rows - i, clock))
    {
      const FgLogRow *to = &rows[i];

      if (!isfinite (to->reading) || (from != NULL && is_same (to->reading, from->reading)))
        {
          between_ms += to->frame_time;
          continue;
        }
      if (from != NULL && to->reading > from->reading)
        vote_on_step (&votes, to->reading - from->reading,
                      between_ms + fmin (from->frame_time, to->frame_time),
                      between_ms + fmax (from->frame_time, to->frame_time));
      from = to;
      between_ms = 0;
    }
  return votes;
}

/* Returns: the unit that most steps fit. If none does, rows were left out, and the stated unit is kept unless
 * the frames would take longer than the clock allows. */
static double
choose_unit (const UnitVotes *votes, double stated)
{
  gsize best = 0;

  while (best + 1 < N_UNITS && units_per_second[best] < stated)
    best++;
  while (best > 0 && 2 * votes->n_too_short[best] > votes->n_steps)
    best--;
  for (gsize unit = 0; unit < N_UNITS; unit++)
    if (votes->n_fitting[unit] > votes->n_fitting[best] && 2 * votes->n_fitting[unit] > votes->n_steps)
      best = unit;
  return units_per_second[best];
}

static FgLogTimeline
try_clock (const FgLogClock *clock, const FgLogRow *rows, gsize n_rows)
{
  FgLogTimeline timeline;

  fg_log_timeline_init (&timeline, clock);
  for (gsize i = 0; i < n_rows && timeline.last.end_ns < FG_LONGEST_FRAME_NS;
       i += fg_log_rows_count_present (rows + i, n_rows - i, clock))
    fg_log_timeline_add (&timeline, llround (rows[i].frame_time * 1e6), rows[i].reading);
  return timeline;
}

/* A hole puts a clock ahead of the frame times, but only a wrong edge keeps putting it behind them.
 * Returns: the timeline of the edge that fits best. */
static FgLogTimeline
choose_edge (const FgLogClock *stated, const FgLogRow *rows, gsize n_rows)
{
  FgLogTimeline best = try_clock (stated, rows, n_rows);
  FgLogClock clock = *stated;

  for (clock.edge = FG_CLOCK_AT_END; clock.edge <= FG_CLOCK_WITHIN && best.n_behind > 0; clock.edge++)
    if (clock.edge != stated->edge)
      {
        FgLogTimeline other = try_clock (&clock, rows, n_rows);

        if (other.n_behind < best.n_behind)
          best = other;
      }
  return best;
}

static gboolean
has_repeats (const FgLogRow *rows, gsize n_rows)
{
  for (gsize i = 1; i < n_rows; i++)
    if (fg_log_rows_count_present (rows + i - 1, 2, &(FgLogClock){ .joins_repeats = TRUE }) > 1)
      return TRUE;
  return FALSE;
}

/* @rows: their frame times are in milliseconds.
 * Returns: the way to read the clock that fits @rows best; among equals, the nearest to @stated. */
FgLogClock
fg_log_clock_fit (const FgLogClock *stated, const FgLogRow *rows, gsize n_rows)
{
  FgLogClock clock = fg_log_clock_fit_digits (stated, rows, n_rows);
  UnitVotes votes = vote_on_units (&clock, rows, n_rows);

  clock.per_second = choose_unit (&votes, stated->per_second);

  FgLogTimeline apart = choose_edge (&clock, rows, n_rows);
  if (!has_repeats (rows, n_rows))
    return apart.clock;

  /* Separate presents can look alike too, above all under a rounded clock. */
  clock.joins_repeats = TRUE;
  votes = vote_on_units (&clock, rows, n_rows);
  clock.per_second = choose_unit (&votes, stated->per_second);

  FgLogTimeline joined = choose_edge (&clock, rows, n_rows);
  guint64 joined_misfits = joined.n_ahead + joined.n_behind;
  guint64 apart_misfits = apart.n_ahead + apart.n_behind;
  if (rows[0].type != FG_ROW_UNTYPED)
    return joined_misfits <= apart_misfits ? joined.clock : apart.clock;
  return votes.n_steps > 0 && 2 * joined_misfits < apart.n_behind ? joined.clock : apart.clock;
}

gboolean
fg_log_clock_equal (const FgLogClock *self, const FgLogClock *other)
{
  return is_same (self->per_second, other->per_second) && self->edge == other->edge
         && self->n_digits == other->n_digits && self->n_decimals == other->n_decimals
         && self->joins_repeats == other->joins_repeats;
}
