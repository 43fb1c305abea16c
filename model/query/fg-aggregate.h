/* From a profile and a selection to figures. */
#pragma once

#include "fg-call-tree.h"
#include "fg-selection.h"

/* The shortest and longest call cannot be had by subtraction, so some selections are quicker without. */
typedef enum
{
  FG_WITH_EXTREMES,
  FG_WITHOUT_EXTREMES,
} FgExtremes;

FgCallTree *fg_aggregate (FgProfile *profile, const FgSelection *selection, const guint8 *tracks);
FgCallTree *fg_aggregate_full (FgProfile *profile, const FgSelection *selection, const guint8 *tracks,
                               FgExtremes extremes);
