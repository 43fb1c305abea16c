#include "fg-metric.h"

#include "fg-profile.h"

/* Each is NAN if no point has a value. */
typedef struct
{
  double sum;
  double min;
  double max;
} Summary;

/* Points and ranges are both in time order, so one pass over each is enough. */
static Summary
summarise (guint32 counter, const FgMetricInput *input)
{
  Summary summary = { NAN, NAN, NAN };
  gsize range = 0;

  for (gsize i = 0; counter != FG_NONE && i < input->profile->counters[counter].n_points; i++)
    {
      const FgPoint *point = &input->profile->counters[counter].points[i];

      while (range < input->n_ranges && input->ranges[range].end_ns <= point->time_ns)
        range++;
      if (range < input->n_ranges
          && fg_range_touches (input->ranges[range], point->time_ns, point->time_ns + point->length_ns))
        {
          summary.sum = fg_add_known (summary.sum, point->value);
          summary.min = isnan (summary.min) || point->value < summary.min ? point->value : summary.min;
          summary.max = isnan (summary.max) || point->value > summary.max ? point->value : summary.max;
        }
    }
  return summary;
}

double
fg_metric_sum (const FgMetric *metric, const FgMetricInput *input)
{
  return summarise (metric->counter, input).sum;
}

double
fg_metric_min (const FgMetric *metric, const FgMetricInput *input)
{
  return summarise (metric->counter, input).min;
}

double
fg_metric_max (const FgMetric *metric, const FgMetricInput *input)
{
  return summarise (metric->counter, input).max;
}

/* Returns: the sum of the metric's counter over the sum of its divisor. */
double
fg_metric_ratio (const FgMetric *metric, const FgMetricInput *input)
{
  return fg_ratio (summarise (metric->counter, input).sum, summarise (metric->divisor, input).sum);
}
