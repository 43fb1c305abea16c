/* Statistics of the selected frames' cost. */
#pragma once

#include "fg-scope.h"

/* Times are nanoseconds, and NAN where no selected frame has a cost. */
typedef struct
{
  gsize n_frames;
  gsize n_over_budget;
  double mean_ns;
  double median_ns;
  double p99_ns;
  double max_ns;
} FgFrameStats;

FgFrameStats fg_frame_stats_measure (const FgScope *scope);
