/* Adds up the spans of a track by node, with the help of sums that were made beforehand. */
#pragma once

#include "fg-profile.h"

/* What the spans of one node add up to. All zeros is empty, and it fits in half a cache line. */
typedef struct
{
  guint64 count;
  guint64 length_ns;
  gint64 longest_ns;
  gint64 shortest_inverted; /* G_MAXINT64 less the shortest */
} FgSpanSums;

void fg_span_sums_prepare (FgProfile *profile);
void fg_span_sums_add (FgProfile *profile, const FgTrack *track, FgSpanRange run, FgSpanSums *by_node,
                       guint8 *is_added);
void fg_span_sums_subtract (FgProfile *profile, const FgTrack *track, FgSpanRange run, FgSpanSums *by_node);
