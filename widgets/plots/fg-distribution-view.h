/* The histogram and percentile curve of the selected frames. */
#pragma once

#include "fg-plot.h"

#define FG_TYPE_DISTRIBUTION_VIEW (fg_distribution_view_get_type ())
G_DECLARE_FINAL_TYPE (FgDistributionView, fg_distribution_view, FG, DISTRIBUTION_VIEW, FgPlot)
