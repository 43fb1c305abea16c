/* Groups counters into the chart's panels, and chooses which series are shown. */
#pragma once

#include "fg-canvas.h"

typedef struct
{
  const FgCounter *counter;
  gboolean is_shown;
  guint style;         /* picks its colour and dashes */
  gboolean starts_row; /* of a legend that wraps */
  FgBox chip;          /* in the legend, once painted; no width if it did not fit */
} FgChartSeries;

typedef struct
{
  FgCounterRole role;
  const char *unit;
  GArray *series; /* FgChartSeries */
  gboolean has_lines;
  guint n_wraps; /* the legend's rows after the first; only a picture has any */
} FgChartPanel;

GArray *fg_chart_arrange (const GPtrArray *counters, GHashTable *toggled, GHashTable *leaks);
