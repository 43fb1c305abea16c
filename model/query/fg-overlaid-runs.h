/* The other runs of a comparison, laid over one run's frames so that their first frames meet. */
#pragma once

#include "fg-comparison.h"

typedef struct
{
  const FgFrameSet *frames; /* borrowed from the comparison */
  FgSide side;
  gint64 shift_ns; /* what to add to a time of the run underneath, to get the time in this one */
} FgOverlaidRun;

GArray *fg_list_overlaid_runs (const FgComparison *sides, const FgScope *own);
double fg_overlaid_runs_find_longest_ns (const GArray *runs);
double fg_overlaid_runs_find_highest_mean_ns (const GArray *runs);
gint64 fg_find_overlaid_end_ns (const FgComparison *sides, const FgScope *own);
