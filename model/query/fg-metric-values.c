#include "fg-metric.h"

#include "fg-selection.h"

/* Each is NAN if no point has a value. */
typedef struct
{
  double sum;
  double min;
  double max;
} Summary;

static Summary
summarise (const FgProfile *profile, guint32 counter, const FgSelection *selection)
{
  Summary summary = { NAN, NAN, NAN };

  for (gsize i = 0; counter != FG_NONE && i < profile->counters[counter].n_points; i++)
    {
      const FgPoint *point = &profile->counters[counter].points[i];

      if (fg_selection_touches (selection, point->time_ns, point->time_ns + point->length_ns))
        {
          summary.sum = fg_add_known (summary.sum, point->value);
          summary.min = fmin (summary.min, point->value);
          summary.max = fmax (summary.max, point->value);
        }
    }
  return summary;
}

static double
measure_time_mean (const FgProfile *profile, guint32 counter, const FgSelection *selection, FgRange period)
{
  gint64 start_ns = fg_selection_get_bounds (selection, profile).start_ns;
  double sum = 0;
  double weight = 0;

  for (gsize i = 0; counter != FG_NONE && i < profile->counters[counter].n_points; i++)
    {
      const FgPoint *point = &profile->counters[counter].points[i];
      gint64 offset_ns = MAX (point->time_ns - start_ns, 0);

      if (isnan (point->value) || offset_ns < period.start_ns || offset_ns >= period.end_ns)
        continue;
      for (gsize k = 0; k < selection->n_parts; k++)
        {
          double inside_ns = (double) fg_range_overlap_ns (selection->parts[k].range, point->time_ns,
                                                           point->time_ns + point->length_ns);

          sum += inside_ns * point->value;
          weight += inside_ns;
        }
    }
  return fg_ratio (sum, weight);
}

static double
measure_events (const FgMetric *self, const FgProfile *profile, const FgSelection *selection)
{
  if (self->events == FG_NONE)
    return NAN;

  const FgEventSeries *series = &profile->event_series[self->events];
  if (self->rule == FG_METRIC_EVENT_BALANCE)
    return fg_event_series_sum (
        series, (FgRange){ G_MININT64, fg_selection_get_bounds (selection, profile).end_ns + 1 });

  double total = 0;
  for (gsize i = 0; i < selection->n_parts; i++)
    total += self->rule == FG_METRIC_EVENT_SUM
                 ? fg_event_series_sum (series, selection->parts[i].range)
                 : (double) fg_event_series_count (series, selection->parts[i].range);
  return total;
}

static double
measure_later_events (const FgMetric *self, const FgProfile *profile, const FgSelection *selection)
{
  if (self->events == FG_NONE)
    return NAN;

  const FgEventSeries *series = &profile->event_series[self->events];
  gint64 end_ns = fg_selection_get_bounds (selection, profile).end_ns;
  gint64 from_ns = end_ns < profile->duration_ns ? end_ns : self->closing_ns;
  gsize first = fg_event_series_find (series, from_ns);
  if (first == series->n_events)
    return NAN;
  if (self->rule == FG_METRIC_LATER_SUM)
    return fg_event_series_sum (series, (FgRange){ from_ns, G_MAXINT64 });
  return (double) (series->times_ns[self->rule == FG_METRIC_LATER_FIRST ? first : series->n_events - 1]
                   - end_ns)
         / 1e9;
}

static double
measure (const FgMetric *self, const FgProfile *profile, const FgSelection *selection)
{
  double seconds = (double) fg_selection_get_length_ns (selection, profile) / 1e9;

  switch (self->rule)
    {
    case FG_METRIC_SUM:
      return summarise (profile, self->counter, selection).sum;
    case FG_METRIC_MIN:
      return summarise (profile, self->counter, selection).min;
    case FG_METRIC_MAX:
      return summarise (profile, self->counter, selection).max;
    case FG_METRIC_RATIO:
      return fg_ratio (summarise (profile, self->counter, selection).sum,
                       summarise (profile, self->divisor, selection).sum);
    case FG_METRIC_TIME_MEAN:
      return measure_time_mean (profile, self->counter, selection, FG_RANGE_ALL);
    case FG_METRIC_TIME_TOTAL:
      return measure_time_mean (profile, self->counter, selection, FG_RANGE_ALL) * seconds;
    case FG_METRIC_PERIOD_MEAN:
      return measure_time_mean (profile, self->counter, selection, self->period);
    case FG_METRIC_EVENT_COUNT:
    case FG_METRIC_EVENT_SUM:
    case FG_METRIC_EVENT_BALANCE:
      return measure_events (self, profile, selection);
    case FG_METRIC_EVENT_RATE:
      return fg_ratio (measure_events (self, profile, selection), seconds);
    case FG_METRIC_LATER_SUM:
    case FG_METRIC_LATER_FIRST:
    case FG_METRIC_LATER_LAST:
      return measure_later_events (self, profile, selection);
    case FG_METRIC_SECONDS:
      return seconds;
    case FG_METRIC_CONSTANT:
      return self->constant;
    default:
      g_assert_not_reached ();
    }
}

/* Returns: the figure for @selection; NAN if it holds no point, or nothing to divide by. */
double
fg_metric_evaluate (const FgMetric *self, const FgProfile *profile, const FgSelection *selection)
{
  return (self->scale != 0 ? self->scale : 1) * measure (self, profile, selection);
}
