/* Aggregates the selected part of a profile into a call tree. */
#pragma once

#include "fg-call-tree.h"
#include "fg-node-sums.h"

FgCallTree *fg_aggregate (FgProfile *profile, const FgSelection *selection, const guint8 *tracks);
FgCallTree *fg_aggregate_full (FgProfile *profile, const FgSelection *selection, const guint8 *tracks,
                               FgDetail detail);
