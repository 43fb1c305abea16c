/* A format's own figures in the statistics, each worked out by a function for any selection. */
#pragma once

#include "fg-types.h"

typedef struct _FgProfile FgProfile;
typedef struct _FgMetric FgMetric;

/* The selected time, as plain ranges. */
typedef struct
{
  const FgProfile *profile;
  const FgRange *ranges; /* in time order, with no overlap; they may reach beyond the profile */
  gsize n_ranges;
  FgRange bounds; /* from the first range's start to the last one's end, within the profile */
  double seconds; /* how much of the profile is selected */
} FgMetricInput;

/* It may run on any thread. Returns: the figure before scaling, or NAN if there is none. */
typedef double (*FgMetricFunc) (const FgMetric *metric, const FgMetricInput *input);

struct _FgMetric
{
  const char *key;
  const char *title; /* translated */
  const char *unit;  /* never translated; "" for none */
  FgMetricFunc measure;
  guint32 counter;    /* it may be hidden; in a profile, FG_NONE if it had no points */
  guint32 divisor;    /* a second counter, for a ratio */
  double scale;       /* multiplies the result; 0 stands for 1 */
  gconstpointer data; /* (nullable): for @measure; the builder copies @data_size bytes of it */
  gsize data_size;
};

/* These measure the counter's points that touch the selection, each once and whole. Gaps are skipped. */
double fg_metric_sum (const FgMetric *metric, const FgMetricInput *input);
double fg_metric_min (const FgMetric *metric, const FgMetricInput *input);
double fg_metric_max (const FgMetric *metric, const FgMetricInput *input);
double fg_metric_ratio (const FgMetric *metric, const FgMetricInput *input);

/* Defined in query/fg-metric-values.c, the layer that knows selections. */
typedef struct _FgSelection FgSelection;
double fg_metric_evaluate (const FgMetric *self, const FgProfile *profile, const FgSelection *selection);
