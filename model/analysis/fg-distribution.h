/* Sorted durations, for a histogram or a percentile curve. */
#pragma once

#include "fg-occurrences.h"

/* A zeroed struct is an empty distribution. */
typedef struct
{
  double *sorted_ns;
  gsize count;
} FgDistribution;

FgDistribution fg_distribution_of_frames (const FgScope *scope);
FgDistribution fg_distribution_of_calls (const FgScope *scope, const char *function, FgOccurrence *slowest);
void fg_distribution_clear (FgDistribution *self);
