/* Aggregates the selected part of a profile into a call tree. */
#pragma once

#include "fg-call-tree.h"
#include "fg-selection.h"

/* The shortest and longest call cannot be found by subtracting gaps, so some selections aggregate faster
 * without them. */
typedef enum
{
  FG_WITH_EXTREMES,
  FG_WITHOUT_EXTREMES,
} FgExtremes;

FgCallTree *fg_aggregate (FgProfile *profile, const FgSelection *selection, const guint8 *tracks);
FgCallTree *fg_aggregate_full (FgProfile *profile, const FgSelection *selection, const guint8 *tracks,
                               FgExtremes extremes);
