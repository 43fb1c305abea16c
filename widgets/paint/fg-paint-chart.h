/* The per-second chart: a panel for each role and unit, with a legend above it. */
#pragma once

#include "fg-chart-panels.h"
#include "fg-paint-state.h"

/* A plot is never lower than this, which holds its two labels. A chart with less room scrolls. */
#define FG_LOWEST_PLOT 32

double fg_chart_measure (const GArray *panels, double row_height, double plot_height);
void fg_chart_wrap_legends (FgCanvas *ruler, const FgPaintState *state, GArray *panels);
void fg_paint_chart (FgCanvas *canvas, const FgPaintState *state, GArray *panels);
double fg_counter_get_value_at (const FgCounter *counter, gint64 time_ns);
