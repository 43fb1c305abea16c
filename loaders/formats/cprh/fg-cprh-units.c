/* Infers what the format does not state: how long a tick is, and where each interval lies in time. */
#include <glib/gi18n.h>

#include "fg-cprh-history.h"
#include "fg-order-stats.h"

/* These bounds are a factor of 1000 apart, as the units are, so only one unit can give a load between them.
 */
#define LOWEST_LOAD 0.0012
#define HIGHEST_LOAD 1.2

#define DATE_TICK_NS 100
#define DATE_TICKS_MASK (G_MAXUINT64 >> 2)
#define DATE_TICKS_AT_1970 G_GUINT64_CONSTANT (621355968000000000)

static const double units_ns[] = { 1e9, 1e6, 1e3, 1 };

static double
get_median (FgVector *values)
{
  return values->len > 0 ? fg_median (values->data, values->len) : (double) NAN;
}

static double
get_median_elapsed (const FgCprhHistory *self)
{
  g_auto (FgVector) values = FG_VECTOR_INIT (double);

  FG_CPRH_FOR_EACH (self, interval)
    if (interval->elapsed > 0)
      FG_VECTOR_PUSH (&values, double) = interval->elapsed;
  return get_median (&values);
}

/* Returns: the median of mean cycle over budget, were a tick 1 ns; NAN if the engine never ran. */
static double
get_typical_load (const FgCprhHistory *self)
{
  g_auto (FgVector) values = FG_VECTOR_INIT (double);

  FG_CPRH_FOR_EACH (self, interval)
    if (!fg_cprh_is_stop (interval))
      FG_VECTOR_PUSH (&values, double) =
          (double) interval->cycle->total / interval->cycle->count / fg_cprh_get_budget_ns (interval);
  return get_median (&values);
}

static gboolean
is_about_a_second (double length_ns)
{
  return length_ns >= 0.5e9 && length_ns <= 2e9;
}

static double
get_factor (const FgCprhHistory *self)
{
  if (self->factor_numerator <= 0 || self->factor_denominator <= 0)
    return 1;
  return (double) self->factor_numerator / (double) self->factor_denominator;
}

/* Returns: the length of a tick that makes sense of the file; NAN if none does. */
static double
infer_tick_ns (const FgCprhHistory *self)
{
  const double factors[] = { get_factor (self), 1 / get_factor (self), 1 };
  double elapsed = get_median_elapsed (self);
  double load = get_typical_load (self);

  for (gsize u = 0; u < G_N_ELEMENTS (units_ns); u++)
    {
      double tick_ns = factors[0] * units_ns[u];

      if (is_about_a_second (elapsed * tick_ns) && (isnan (load) || load * tick_ns <= HIGHEST_LOAD))
        return tick_ns;
    }
  for (gsize f = 0; f < G_N_ELEMENTS (factors); f++)
    for (gsize u = 0; u < G_N_ELEMENTS (units_ns); u++)
      {
        double tick_ns = factors[f] * units_ns[u];

        if (load * tick_ns > LOWEST_LOAD && load * tick_ns <= HIGHEST_LOAD)
          return tick_ns;
      }
  return NAN;
}

/* @given_tick_ns: the user's, or 0 */
void
fg_cprh_choose_tick (FgCprhHistory *self, double given_tick_ns)
{
  self->tick_ns = given_tick_ns > 0 ? given_tick_ns : infer_tick_ns (self);
  if (given_tick_ns > 0)
    fg_builder_note (self->builder, _ ("Times are read with a tick taken as %g ns, as asked"), self->tick_ns);
  else if (!isnan (self->tick_ns))
    fg_builder_note (self->builder, _ ("The file names no time unit; it is read with a tick taken as %g ns"),
                     self->tick_ns);
  else
    {
      self->tick_ns = get_factor (self) * 1e3;
      fg_builder_warn (
          self->builder, self->intervals.len > 0,
          _ ("No time unit fits this file, so its times are a guess, with a tick taken as %g ns"),
          self->tick_ns);
    }
}

/* Returns: FG_NO_TIME for a date before 1970 or after 2096. A local date's ticks are UTC already. */
gint64
fg_cprh_date_to_unix_ns (guint64 date)
{
  guint64 ticks = date & DATE_TICKS_MASK;

  if (ticks < DATE_TICKS_AT_1970 || ticks - DATE_TICKS_AT_1970 > FG_TIME_LIMIT_NS / DATE_TICK_NS)
    return FG_NO_TIME;
  return (gint64) (ticks - DATE_TICKS_AT_1970) * DATE_TICK_NS;
}

/* Returns: the unit of the intervals' elapsed times; 0 if the values are not durations. */
static double
choose_elapsed_unit_ns (const FgCprhHistory *self)
{
  double elapsed = get_median_elapsed (self);

  if (is_about_a_second (elapsed * self->tick_ns))
    return self->tick_ns;
  if (is_about_a_second (elapsed * 1e6))
    {
      fg_builder_note (self->builder, _ ("The intervals’ lengths are taken to be in milliseconds"));
      return 1e6;
    }
  if (self->intervals.len > 0)
    fg_builder_note (self->builder, _ ("Every interval is taken to last one second"));
  return 0;
}

static gint64
round_ns (double time_ns)
{
  return (gint64) llround (fmin (time_ns, (double) FG_TIME_LIMIT_NS));
}

static void
set_frame (const FgCprhHistory *self, FgCprhInterval *interval, gint64 start_ns, double unit_ns)
{
  gint64 length_ns = round_ns (interval->elapsed * unit_ns);
  gint64 end_ns = MIN (start_ns + (length_ns > 0 ? length_ns : FG_SECOND), FG_TIME_LIMIT_NS);

  interval->frame = FG_FRAME_INIT (start_ns, end_ns);
  interval->frame.cost_ns = FG_NO_TIME;
  if (!fg_cprh_is_stop (interval))
    {
      interval->frame.cost_ns = round_ns (interval->cycle->max * self->tick_ns);
      interval->frame.budget_ns = round_ns (fg_cprh_get_budget_ns (interval));
    }
}

/* Gives each interval its frame, the first starting at 0, and the profile its wall clock. */
void
fg_cprh_place_intervals (FgCprhHistory *self)
{
  double unit_ns = choose_elapsed_unit_ns (self);
  gint64 origin_ns = FG_NO_TIME;
  FgFrame none = FG_FRAME_INIT (-1, 0);
  FgFrame *last = &none;
  guint64 n_misdated = 0;

  FG_CPRH_FOR_EACH (self, interval)
    {
      gint64 date_ns = fg_cprh_date_to_unix_ns (interval->date);
      gint64 start_ns = last->end_ns;

      if (date_ns != FG_NO_TIME && origin_ns == FG_NO_TIME)
        {
          origin_ns = date_ns - start_ns;
          fg_builder_set_wall_clock (self->builder, origin_ns / FG_US);
          if ((interval->date & ~DATE_TICKS_MASK) == 0)
            fg_builder_note (self->builder, _ ("The file’s dates have no time zone, and are taken as UTC"));
        }
      if (date_ns != FG_NO_TIME && date_ns - origin_ns > last->start_ns)
        start_ns = MIN (date_ns - origin_ns, FG_TIME_LIMIT_NS);
      else
        n_misdated += !fg_cprh_is_stop (interval);
      last->end_ns = MIN (last->end_ns, start_ns);
      set_frame (self, interval, start_ns, unit_ns);
      last = &interval->frame;
    }
  fg_builder_warn (
      self->builder, n_misdated,
      _ ("An interval whose clock went back or is impossible was put at the end of the one before"));
}
