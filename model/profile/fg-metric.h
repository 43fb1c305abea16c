/* A format's own figures in the statistics, each worked out from counters or events for any selection. */
#pragma once

#include "fg-types.h"

typedef enum
{
  /* Of the points that touch the selection, each counted once and whole. Gaps are passed over. */
  FG_METRIC_SUM,
  FG_METRIC_MIN,
  FG_METRIC_MAX,
  FG_METRIC_RATIO, /* the sum of @counter over the sum of @divisor */

  /* Of the points, each weighted by its time in the selection. */
  FG_METRIC_TIME_MEAN,
  FG_METRIC_TIME_TOTAL,  /* that mean times the selection's seconds */
  FG_METRIC_PERIOD_MEAN, /* of the points whose selected part begins in @period */

  /* Of the @events in the selection. */
  FG_METRIC_EVENT_COUNT,
  FG_METRIC_EVENT_RATE, /* a second */
  FG_METRIC_EVENT_SUM,
  FG_METRIC_EVENT_BALANCE, /* the sum of all amounts up to the selection's end, that instant included */

  /* Of the @events from the selection's end on; from @closing_ns on if that is the profile's end. */
  FG_METRIC_LATER_SUM,
  FG_METRIC_LATER_FIRST, /* seconds from the selection's end */
  FG_METRIC_LATER_LAST,

  FG_METRIC_SECONDS, /* the selection's length */
  FG_METRIC_CONSTANT,
} FgMetricRule;

typedef struct
{
  const char *key;
  const char *title; /* translated */
  const char *unit;  /* never translated; "" for none */
  FgMetricRule rule;
  guint32 counter;   /* it may be hidden; in a profile, FG_NONE if it had no points */
  guint32 divisor;   /* a counter likewise, for a ratio alone */
  double scale;      /* multiplies the result; 0 stands for 1 */
  guint32 events;    /* a series, or FG_NONE for no figure */
  FgRange period;    /* counted from the selection's start */
  gint64 closing_ns; /* counted from the profile's start */
  double constant;
} FgMetric;

typedef struct _FgProfile FgProfile;
typedef struct _FgSelection FgSelection;

double fg_metric_evaluate (const FgMetric *self, const FgProfile *profile, const FgSelection *selection);
