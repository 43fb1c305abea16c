/* CPU and memory by the second, on the frame bars' axis. */
#pragma once

#include "fg-time-plot.h"

#define FG_TYPE_CHART (fg_chart_get_type ())
G_DECLARE_FINAL_TYPE (FgChart, fg_chart, FG, CHART, FgTimePlot)
