/* Garbage collection makes memory rise and fall, so the rule follows the series' floor: the lowest value
 * of each quarter. */
#include "fg-leaks.h"

#include <string.h>

#include "fg-order-stats.h"

#define MIN_POINTS 12
#define N_QUARTERS 4
#define MIN_LATE_SHARE (1.0 / 6) /* of the whole rise, so that one step up or a warm-up is no leak */
#define MIN_RISE_SHARE 0.01
#define MIN_RISE_OBJECTS 100
#define COLLECTION_DROP 0.05

static gboolean
counts_objects (const FgCounter *counter)
{
  return strcmp (counter->unit, "objects") == 0;
}

gboolean
fg_leak_applies_to (const FgCounter *counter)
{
  return counter->kind == FG_COUNTER_GAUGE && !counter->is_hidden
         && (counter->role == FG_ROLE_MEMORY || counts_objects (counter));
}

static gboolean
floor_keeps_rising (const FgPoint *lows, const FgCounter *counter)
{
  double rise = lows[N_QUARTERS - 1].value - lows[0].value;

  for (guint i = 1; i < N_QUARTERS; i++)
    {
      double step = lows[i].value - lows[i - 1].value;

      if (step <= 0 || (i > 1 && step < rise * MIN_LATE_SHARE))
        return FALSE;
    }
  return rise >= MIN_RISE_SHARE * lows[0].value && (!counts_objects (counter) || rise >= MIN_RISE_OBJECTS);
}

static gboolean
has_collection (const double *values, gsize count)
{
  for (gsize i = 1; i < count; i++)
    if (values[i - 1] - values[i] > COLLECTION_DROP * fabs (values[i - 1]))
      return TRUE;
  return FALSE;
}

FgLeak
fg_leak_assess (const FgCounter *counter, const FgSelection *selection)
{
  if (!fg_leak_applies_to (counter))
    return (FgLeak){ FG_LEAK_TOO_SHORT, NAN };

  g_autofree double *values = g_new (double, counter->n_points + 1);
  g_autofree gint64 *times_ns = g_new (gint64, counter->n_points + 1);
  gsize count = 0;

  for (gsize i = 0; i < counter->n_points; i++)
    {
      const FgPoint *point = &counter->points[i];

      if (isfinite (point->value)
          && fg_selection_touches (selection, point->time_ns, point->time_ns + point->length_ns))
        {
          times_ns[count] = point->time_ns;
          values[count++] = point->value;
        }
    }
  if (count < MIN_POINTS)
    return (FgLeak){ FG_LEAK_TOO_SHORT, NAN };

  FgPoint lows[N_QUARTERS];
  for (gsize quarter = 0; quarter < N_QUARTERS; quarter++)
    {
      lows[quarter] = (FgPoint){ .value = INFINITY };
      for (gsize i = count * quarter / N_QUARTERS; i < count * (quarter + 1) / N_QUARTERS; i++)
        if (values[i] < lows[quarter].value)
          lows[quarter] = (FgPoint){ times_ns[i], 0, values[i] };
    }

  const FgPoint *last = &lows[N_QUARTERS - 1];
  double minutes = ((double) last->time_ns - (double) lows[0].time_ns) / 60e9;
  FgLeak leak = { has_collection (values, count) ? FG_LEAK_LIKELY : FG_LEAK_GROWING,
                  fg_ratio (last->value - lows[0].value, minutes) };

  /* The lows of a steady sawtooth may drift up, but they stay below the first quarter's median. */
  if (!floor_keeps_rising (lows, counter) || last->value <= fg_median (values, count / N_QUARTERS))
    leak.verdict = FG_LEAK_STEADY;
  return leak;
}
