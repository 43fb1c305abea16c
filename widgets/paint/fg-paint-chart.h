/* The per-second chart: a panel for each role and unit, with a legend above it. */
#pragma once

#include "fg-paint-state.h"

typedef struct
{
  const FgCounter *counter;
  gboolean is_shown;
  guint style; /* picks its colour and dashes */
  FgBox chip;  /* in the legend, once painted; no width if it did not fit */
} FgChartSeries;

typedef struct
{
  FgCounterRole role;
  const char *unit;
  GArray *series; /* FgChartSeries */
  gboolean has_lines;
} FgChartPanel;

GArray *fg_chart_arrange (const GPtrArray *counters, GHashTable *toggled, GHashTable *leaks);
double fg_chart_measure (const GArray *panels, double row_height, double plot_height);
void fg_paint_chart (FgCanvas *canvas, const FgPaintState *state, GArray *panels);
double fg_counter_get_value_at (const FgCounter *counter, gint64 time_ns);
